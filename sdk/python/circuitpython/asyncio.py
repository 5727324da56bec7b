"""MicroPython's `asyncio` without its streams, and with time counted in frames. Tasks take turns in order. If none of
them has shown a frame or set another going, a frame passes."""

import sys

import sl_config
import sl_parts
import sl_screen

if False:  # MicroPython has no typing module.
    from typing import Any, Callable

_tasks: "list[Task]" = []
_current: "Any" = None
# Whether something has happened in this round that another task may be waiting for.
_has_news: bool = False


class CancelledError(BaseException):
    pass


class TimeoutError(Exception):
    pass


def _tell() -> None:
    global _has_news
    _has_news = True


def _until(holds: "Callable[[], object]") -> "Any":
    while not holds():
        yield
        _current._due = sl_screen.now_ns()


class Task(sl_parts.Partial):
    _result: "Any" = None
    _error: "BaseException | None" = None
    _is_awaited = _is_cancelled = False

    def __init__(self, coro: "Any") -> None:
        if not hasattr(coro, "send"):
            raise TypeError("A task needs a coroutine. Call the async function, and pass what it gives.")
        self._coro: "Any" = coro
        # When its last wait was to end.
        self._due = sl_screen.now_ns()
        _tasks.append(self)
        _tell()

    def done(self) -> bool:
        return self._coro is None

    def cancel(self) -> bool:
        self._is_cancelled = True
        _tell()
        return not self.done()

    def __await__(self) -> "Any":
        self._is_awaited = True
        try:
            yield from _until(self.done)
        finally:
            # Whatever cancels the task that waits cancels this one too.
            self.cancel()
        if self._error:
            raise self._error
        return self._result

    __iter__ = __await__

    def _turn(self) -> None:
        global _current
        _current = self
        try:
            if self._is_cancelled:
                self._is_cancelled = False
                self._coro.throw(CancelledError())
            else:
                self._coro.send(None)
            return
        except StopIteration as end:
            self._result = end.value
        except CancelledError as error:
            self._error = error
        except Exception as error:
            self._error = error
            if not self._is_awaited:
                print("Task exception wasn't retrieved")
                sys.print_exception(error)  # type: ignore[attr-defined]
        self._coro = None
        _tasks.remove(self)
        _tell()


def _awaited(what: "Any") -> Task:
    task = what if isinstance(what, Task) else Task(what)
    task._is_awaited = True
    return task


class Event(sl_parts.Partial):
    _is_set = False
    # A task that is waiting wakes even if the event is cleared before its turn.
    _times_set = 0

    def set(self) -> None:
        self._is_set = True
        self._times_set += 1
        _tell()

    def clear(self) -> None:
        self._is_set = False

    def is_set(self) -> bool:
        return self._is_set

    async def wait(self) -> bool:
        before = self._times_set
        await _until(lambda: self._is_set or self._times_set != before)
        return True


class ThreadSafeFlag(Event):
    async def wait(self) -> bool:
        await super().wait()
        self.clear()
        return True


class Lock(sl_parts.Partial):
    def __init__(self) -> None:
        # The task that holds it, and then those that wait.
        self._line: "list[Task]" = []

    def locked(self) -> bool:
        return bool(self._line)

    async def acquire(self) -> bool:
        task = _current
        self._line.append(task)
        try:
            await _until(lambda: self._line[0] is task)
        except CancelledError:
            self._line.remove(task)
            raise
        return True

    def release(self) -> None:
        if not self._line:
            raise RuntimeError("Lock not acquired")
        self._line.pop(0)
        _tell()

    async def __aenter__(self) -> bool:
        return await self.acquire()

    async def __aexit__(self, *error: object) -> None:
        self.release()


def create_task(coro: "Any") -> Task:
    return Task(coro)


def current_task() -> Task:
    return _current


def sleep_ms(ms: float) -> "Any":
    # On picogame, `refresh` does not wait. So a sleep includes that wait, and makes up for the last sleep's rounding.
    task = _current
    task._due = max(task._due, sl_screen.now_ns() - 2000000000 // sl_config.FPS) + int(ms * 1000) * 1000
    yield
    while sl_screen.now_ns() < task._due - 1000000:
        yield


def sleep(seconds: float) -> "Any":
    return sleep_ms(seconds * 1000)


async def _watch(tasks: "list[Task]", holds: "Callable[[], object]") -> None:
    try:
        await _until(holds)
    except CancelledError:
        for task in tasks:
            task.cancel()
        raise


async def gather(*awaited: "Any", return_exceptions: bool = False) -> list:
    tasks = [_awaited(each) for each in awaited]
    errors = lambda: [task._error for task in tasks if task._error and not return_exceptions]  # noqa: E731
    await _watch(tasks, lambda: errors() or all(task.done() for task in tasks))
    for error in errors():
        raise error
    return [task._error or task._result for task in tasks]


async def wait_for_ms(awaited: "Any", ms: "float | None") -> "Any":
    task, start = _awaited(awaited), sl_screen.now_ns()
    await _watch([task], lambda: task.done() or ms is not None and (sl_screen.now_ns() - start) // 1000000 >= ms)
    if task.cancel():
        await _until(task.done)
        if isinstance(task._error, CancelledError):
            raise TimeoutError
    return await task


def wait_for(awaited: "Any", seconds: "float | None") -> "Any":
    return wait_for_ms(awaited, seconds and round(seconds * 1000))


def _run_until(holds: "Callable[[], object]") -> None:
    global _has_news
    while not holds():
        _has_news, before = False, sl_screen.now_ns()
        for task in tuple(_tasks):
            task._turn()
        if _has_news:
            sl_screen.ask()
        elif sl_screen.now_ns() == before:
            sl_screen.show()


def run(coro: "Any") -> "Any":
    main = _awaited(coro)
    _run_until(main.done)
    if main._error:
        raise main._error
    return main._result


class Loop(sl_parts.Partial):
    _is_stopped = False

    def create_task(self, coro: "Any") -> Task:
        return Task(coro)

    def run_until_complete(self, coro: "Any") -> "Any":
        return run(coro)

    def run_forever(self) -> None:
        Loop._is_stopped = False
        _run_until(lambda: Loop._is_stopped or not _tasks)

    def stop(self) -> None:
        Loop._is_stopped = True

    def close(self) -> None:
        pass


def get_event_loop() -> Loop:
    return Loop()


def new_event_loop() -> Loop:
    _tasks.clear()
    return Loop()


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
