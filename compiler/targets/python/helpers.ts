/**
 * The Python runtime. A game gets only the helpers that it uses, since all of its code sits in RAM.
 * None calls another Python function, so one spare level of the stack is enough for them.
 */
export const helpers = {
  _zeros: `
def _zeros(code, length, size):
    if length < 256:
        return array(code, bytes(length * size))
    # Copying from bytes would need the space twice over. A range needs none, and its first element is 0.
    result = array(code, range(length))
    view = memoryview(result)
    done = 1
    while done < length:
        step = min(done, length - done)
        view[done : done + step] = view[:step]
        done += step
    return result`,

  _slice: `
def _slice(buffer, start, end, code):
    part = buffer[start:end]
    return array(code, part) if type(part) is memoryview else part`,

  _copy: `
def _copy(to, at, source, start, end):
    if end - start < 24 and type(to) is not memoryview and type(source) is not memoryview and to is not source:
        # Slices allocate.
        at -= start
        for i in range(start, end):
            to[at + i] = source[i]
    else:
        to[at : at + end - start] = memoryview(source)[start:end]`,

  _recast: `
def _recast(buffer, old_size, code, size):
    # A memoryview has no cast, so its type code and length are written in place. The code's top bit means writable.
    from struct import pack_into
    from uctypes import bytearray_at

    view = memoryview(buffer)
    pack_into("<II", bytearray_at(id(view), 16), 4, code | 128, len(view) * old_size // size)
    return view`,

  _release: `
def _release(items, index):
    items[index] = None`,

  _truncate: `
def _truncate(items, length):
    # A slice would allocate.
    for _ in range(len(items) - length):
        items.pop()`,

  _div: `
def _div(a, b):
    return a // b if (a < 0) == (b < 0) else -(-a // b)`,

  _rem: `
def _rem(a, b):
    return a % b if (a < 0) == (b < 0) else -(-a % b)`,

  _same: `
def _same(a, b):
    kind = type(a)
    return a == b if kind is type(b) and (kind is int or kind is str) else a is b`,

  _key: `
def _key(value):
    return value if type(value) is int or type(value) is str else (id(value),)`,

  _is_array: `
def _is_array(value):
    return type(value) is list and not (value and value[-1] is ...)`,

  _is_buffer: `
def _is_buffer(value):
    kind = type(value)
    return kind is array or kind is bytearray or kind is memoryview`,

  _fix_text: `
def _fix_text(raw):
    # The shortest decimal that rounds to raw / 65536. 10 ** n is split as 5 ** n << n, to keep integers small.
    sign = "-" if raw < 0 else ""
    raw = abs(raw)
    fraction = raw & 65535
    if not fraction:
        return "%s%d" % (sign, raw >> 16)
    fives = 1
    for digits in range(1, 6):
        fives *= 5
        decimal = (fraction * fives + (32768 >> digits)) >> (16 - digits)
        if abs((decimal << (16 - digits)) - fraction * fives) * 2 < fives:
            return "%s%d.%s" % (sign, raw >> 16, str(decimal + (fives << digits))[1:])`,

  _Uncaught: `
class _Uncaught(Exception):
    pass`,

  _thrown: `
def _thrown(value, message):
    error = _Uncaught(message)
    error.thrown = value
    return error`,
};

export type Helper = keyof typeof helpers;

/** The built-in names that emitted code or a helper may use. */
export const BUILTINS = `abs array bool bytearray bytes chr const dict globals id int len list max memoryview min ord
print range str type Exception RuntimeError`.split(/\s+/);

export const KEYWORDS = `False None True and as assert async await break class continue def del elif else except finally
for from global if import in is lambda nonlocal not or pass raise return super try while with yield`.split(/\s+/);
