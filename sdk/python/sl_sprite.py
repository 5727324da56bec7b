"""picogame's Sprite."""

from math import ceil, cos, floor, sin

from micropython import const
from sl_parts import Partial, shortcut
from sl_pixels import FLIP_X, FLIP_Y, Bitmap, Surface

if False:  # MicroPython has no typing module.
    from typing import Any

# An effect is the engine's style for it.
_FLASH = const(1 << 24)
_SHADOW = const(_FLASH | 16 << 16)
# Bit 30. Bit 31 means nothing to the engine, and with it this is a small integer.
_TINT = const(-1 << 30)
_DITHER_SHIFT = const(25)
_DITHER = const(31 << _DITHER_SHIFT)
_COLOR = const(0xFFFF)
_ONE = const(65536)
_QUARTER_TURN = const(102944)
_RADIAN_STEPS = 65536 * 3.141592653589793 / 180


class Sprite(Partial):
    # A sprite spends RAM only on what it has changed.
    data: "Any" = None
    _scale: float = 1.0
    _angle: float = 0.0
    _anchor: tuple = (0, 0)
    _flips = _effect = 0
    _transpose = False

    def __init__(
        self,
        bitmap: "Bitmap | None",
        x: int = 0,
        y: int = 0,
        *,
        frame: int = 0,
        visible: bool = True,
        flip_x: bool = False,
        flip_y: bool = False,
    ) -> None:
        self._bitmap: "Any" = bitmap
        self.frame, self.visible = frame, visible
        # All that drawing needs but the place and the frame, or () if that has to be worked out again.
        self._look: "Any" = ()
        if flip_x or flip_y:
            self._flips = (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
        self._fx, self._fy = x, y
        self._x, self._y = floor(x), floor(y)

    @shortcut("place", floor, "_fx", "_x", "_fy", "_y")
    def move(self, x: float, y: float) -> None:
        self._fx = x
        self._fy = y
        self._x = floor(x)
        self._y = floor(y)

    @property
    @shortcut("get", "_x")
    def x(self) -> int:
        return self._x

    @x.setter
    @shortcut("place", floor, "_fx", "_x")
    def x(self, value: float) -> None:
        self._fx = value
        self._x = floor(value)

    @property
    @shortcut("get", "_fx")
    def fx(self) -> float:
        return self._fx

    @fx.setter
    @shortcut("place", floor, "_fx", "_x")
    def fx(self, value: float) -> None:
        self._fx = value
        self._x = floor(value)

    @property
    @shortcut("get", "_y")
    def y(self) -> int:
        return self._y

    @y.setter
    @shortcut("place", floor, "_fy", "_y")
    def y(self, value: float) -> None:
        self._fy = value
        self._y = floor(value)

    @property
    @shortcut("get", "_fy")
    def fy(self) -> float:
        return self._fy

    @fy.setter
    @shortcut("place", floor, "_fy", "_y")
    def fy(self, value: float) -> None:
        self._fy = value
        self._y = floor(value)

    @property
    def bitmap(self) -> Bitmap:
        return self._bitmap

    @bitmap.setter
    def bitmap(self, value: "Bitmap | None") -> None:
        if value is not self._bitmap:
            self._bitmap, self._look = value, ()

    @property
    def scale(self) -> float:
        return self._scale

    @scale.setter
    def scale(self, value: float) -> None:
        if value != self._scale:
            self._scale, self._look = value, ()

    @property
    def angle(self) -> float:
        """In degrees, clockwise about the anchor."""
        return self._angle

    @angle.setter
    def angle(self, value: float) -> None:
        if value != self._angle:
            self._angle, self._look = value, ()

    @property
    def anchor(self) -> tuple:
        """The point that lies at x and y, in shares of the width and the height."""
        return self._anchor

    @anchor.setter
    def anchor(self, value: tuple) -> None:
        if value != self._anchor:
            self._anchor, self._look = tuple(value), ()

    @property
    def transpose(self) -> bool:
        """Swaps the axes of a sprite that is neither scaled nor turned."""
        return self._transpose

    @transpose.setter
    def transpose(self, value: bool) -> None:
        if value != self._transpose:
            self._transpose, self._look = value, ()

    @property
    def flip_x(self) -> bool:
        return self._flips & FLIP_X != 0

    @flip_x.setter
    def flip_x(self, value: bool) -> None:
        self._flip(FLIP_X, value)

    @property
    def flip_y(self) -> bool:
        return self._flips & FLIP_Y != 0

    @flip_y.setter
    def flip_y(self, value: bool) -> None:
        self._flip(FLIP_Y, value)

    @property
    def shadow(self) -> bool:
        return self._effect == _SHADOW

    @shadow.setter
    def shadow(self, value: bool) -> None:
        if value or self._effect == _SHADOW:
            self._set_effect(_SHADOW if value else 0)

    @property
    def flash(self) -> int:
        return self._effect & _COLOR if self._effect & ~_COLOR == _FLASH else 0

    @flash.setter
    def flash(self, value: "int | None") -> None:
        if value or self._effect & ~_COLOR == _FLASH:
            self._set_effect(value & _COLOR | _FLASH if value else 0)

    @property
    def tint(self) -> int:
        """A colour that multiplies its pixels."""
        return self._effect & _COLOR if self._effect < 0 else 0

    @tint.setter
    def tint(self, value: "int | None") -> None:
        if value or self._effect < 0:
            self._set_effect(value & _COLOR | _TINT if value else 0)

    @property
    def dither(self) -> int:
        """How many pixels of every 16 are left out."""
        return (self._effect & _DITHER) >> _DITHER_SHIFT

    @dither.setter
    def dither(self, value: int) -> None:
        if value or self._effect & _DITHER:
            self._set_effect(max(0, min(int(value), 16)) << _DITHER_SHIFT)

    def _flip(self, bit: int, on: bool) -> None:
        flips = self._flips | bit if on else self._flips & ~bit
        if flips != self._flips:
            self._flips, self._look = flips, ()

    def _set_effect(self, effect: int) -> None:
        if effect != self._effect:
            self._effect, self._look = effect, ()

    def touch(self) -> None:
        """Tells of an edit to its bitmap's pixels or palette."""
        if self._bitmap:
            self._bitmap._touch()

    @shortcut("overlaps")
    def overlaps(self, other: "Sprite | tuple", inset: int = 0) -> bool:
        """Whether its box touches a sprite's, a point (x, y) or a box (x1, y1, x2, y2)."""
        a = self._box()
        b = other._box() if isinstance(other, Sprite) else other
        return a[0] + inset <= b[-2] and b[0] <= a[2] - inset and a[1] + inset <= b[-1] and b[1] <= a[3] - inset

    @shortcut("near")
    def near(self, other: "Sprite | tuple", r: float) -> bool:
        """Whether its middle is less than `r` from a sprite's, or from a point."""
        look = self._look or self._work_out()
        x = self._x + look[1] + (look[3] >> 1)
        y = self._y + look[2] + (look[4] >> 1)
        if isinstance(other, Sprite):
            look = other._look or other._work_out()
            x -= other._x + look[1] + (look[3] >> 1)
            y -= other._y + look[2] + (look[4] >> 1)
        else:
            x -= other[0]
            y -= other[1]
        return x * x + y * y < r * r

    def _box(self) -> tuple:
        look = self._look or self._work_out()
        x = self._x + look[1]
        y = self._y + look[2]
        return x, y, x + look[3], y + look[4]

    def _work_out(self) -> tuple:
        """The handle, the box from (x, y), the frames, the style, and how it is turned: None if it is upright."""
        bitmap, style = self._bitmap, self._effect | self._flips
        if bitmap is None:
            self._look = None, 0, 0, 0, 0, 1, 0, ()
            return self._look
        width, height, scale = bitmap.width, bitmap.height, int(self._scale * _ONE)
        turn = int(self._angle % 360 * _RADIAN_STEPS) if self._angle else 0
        transposed = self._transpose and scale == _ONE and not turn
        if transposed:
            width, height = height, width
        x, y = int(self._anchor[0] * width), int(self._anchor[1] * height)
        turning = None
        if turn:
            # The engine flips an anchor with its picture, and picogame does not.
            pivot_x = x and width - x if style & FLIP_X else x
            turning = pivot_x, y and height - y if style & FLIP_Y else y, scale, turn, 0, 0
            x, y, width, height = _turned_box(x, y, width, height, scale / _ONE, turn / _ONE)
        elif transposed:
            # That is a quarter turn of its mirror image.
            x, y, style = -x, -y, style ^ FLIP_Y
            turning = 0, 0, _ONE, _QUARTER_TURN, x + width, y
        else:
            # The anchor is a share of the scaled size, so it may lie within a pixel of the bitmap.
            x, y = -int(self._anchor[0] * (width * scale >> 16)), -int(self._anchor[1] * (height * scale >> 16))
            width, height = (width * scale >> 15) + 1 >> 1, (height * scale >> 15) + 1 >> 1
        if style & _DITHER == 16 << _DITHER_SHIFT:
            turning = ()
        self._look = look = bitmap._handle, x, y, width, height, bitmap.frames, style, turning
        return look

    def _paint(self, view: Surface, dx: int, dy: int, area: tuple) -> None:
        """Only for a sprite that is turned. sl_scene.paint draws the others itself."""
        frames, style, turning = self._look[5:]
        if turning:
            handle = self._bitmap._current(view)
            pivot_x, pivot_y, scale, turn, x, y = turning
            x, y = self._x + x + dx, self._y + y + dy
            view._engine.bitmap_anchor(handle, pivot_x, pivot_y)
            view._engine.blit_scaled(view._handle, handle, x, y, scale, turn, self.frame % frames, style)


def _turned_box(x: int, y: int, width: int, height: int, scale: float, angle: float) -> tuple:
    """What a picture covers when it turns about its point (x, y)."""
    across, down = cos(angle) * scale, sin(angle) * scale
    x_middle, y_middle = width / 2 - x, height / 2 - y
    x_reach, y_reach = (abs(across) * width + abs(down) * height) / 2, (abs(down) * width + abs(across) * height) / 2
    x_middle, y_middle = x_middle * across - y_middle * down, x_middle * down + y_middle * across
    left, top = floor(x_middle - x_reach), floor(y_middle - y_reach)
    return left, top, ceil(x_middle + x_reach) - left, ceil(y_middle + y_reach) - top
