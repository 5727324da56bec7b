import sl_config
import sl_engine
import sl_host
import sl_parts
import sl_screen

if False:  # MicroPython has no typing module.
    from typing import Iterator


class Clock(sl_parts.Partial):
    """Sets the rate at which `Scene.refresh` lets frames pass. A game sees no real time."""

    def __init__(self, fps: int = 30, max_dt: float = 0.1) -> None:
        sl_screen.has_clock = True
        self.max_dt = max_dt
        self.set_fps(fps)

    def set_fps(self, fps: int) -> None:
        """A rate of 0, which asks for no limit, is 50. None is above 240."""
        fps = min(fps, 240) if fps and fps >= 1 else 50
        self._dt = 1 / fps
        if int(fps) == sl_config.FPS:
            return
        sl_screen.earlier_ns, sl_screen.frames = sl_screen.now_ns(), 0
        sl_config.FPS = int(fps)
        if sl_config.HAS_SOUND:
            was_playing = sl_host.speaker_play(False)
            sl_engine.sound_start(int(fps), sl_config.PULSE_US)
            sl_host.speaker_play(was_playing)
        # Only a real board has a panel.
        if hasattr(sl_engine, "panel_rate"):
            sl_engine.panel_rate(int(fps))

    def tick(self) -> float:
        """Gives the length of a frame. In a loop that never refreshes, it shows the last scene again."""
        sl_screen.pause()
        return min(self._dt, self.max_dt)

    async def tick_async(self) -> float:
        await __import__("asyncio").sleep(0)
        return self.tick()


class FixedStep(sl_parts.Partial):
    """Says how many steps of `dt` seconds the frames since the last call are worth."""

    def __init__(self, step_fps: int = 60, max_steps: int = 5) -> None:
        self.dt = 1 / step_fps
        self._rate, self.max_steps = step_fps, max_steps
        self._done = self._due()

    def _due(self) -> int:
        # Time is rounded down to nanoseconds, which must not lose a step.
        return int((sl_screen.now_ns() + 1000) * self._rate // 1000000000)

    def step_count(self) -> int:
        sl_screen.ask()
        before, self._done = self._done, self._due()
        return min(self._done - before, self.max_steps)

    def steps(self) -> "Iterator[float]":
        for _ in range(self.step_count()):
            yield self.dt


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
