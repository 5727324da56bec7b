"""Sets up the clocks, the pins and the panel. It runs once, and is then dropped from the heap."""

from time import sleep_ms  # type: ignore[attr-defined]

import machine
import sl_config as config
from machine import SPI, Pin
from micropython import const
from sl_engine import begin_frame, end_frame, panel_command, panel_show, panel_start

_CLOCK_HZ = const(125_000_000)

_SWRESET = const(0x01)
_SLPOUT = const(0x11)
_NORON = const(0x13)
_INVOFF = const(0x20)
_DISPON = const(0x29)
_CASET = const(0x2A)
_TEON = const(0x35)
_MADCTL = const(0x36)
_COLMOD = const(0x3A)

# What the makers' drivers add: on the ST7789, the cure for banding in dark green; on the ILI9341, its voltages.
_TUNING = {
    "st7789": (b"\xb0\x00\xc0",),
    "ili9341": (b"\xc0\x23", b"\xc1\x10", b"\xc5\x3e\x28", b"\xc7\x86"),
}


def _output(pin: "int | None", level: int) -> None:
    if pin is not None:
        Pin(pin, Pin.OUT, value=level)


def _command(*values: int) -> None:
    panel_command(bytes(values))


def start(channel_a: int, channel_b: int) -> None:
    block, hz, mode, sck, mosi = config.SPI
    cs, dc, reset, te, backlight, backlight_on = config.PINS
    controller, color_bits, madctl, invert, left, top = config.PANEL

    # With one argument, this would leave the peripherals at 48 MHz and SPI at 24.
    machine.freq(_CLOCK_HZ, _CLOCK_HZ)
    _output(cs, 1)
    spi = SPI(block, hz, polarity=mode & 1, phase=mode & 1, sck=Pin(sck), mosi=Pin(mosi))
    # SPI has also claimed its default MISO pin, which most boards use for something else. So the pins come after it.
    Pin(8 if block else 16, Pin.IN)
    for pin, level in (backlight, 1 - backlight_on), (cs, 1), (dc, 0), (reset, 0):
        _output(pin, level)
    for pin in range(30):
        if config.BUTTON_PINS >> pin & 1 or pin == te:
            Pin(pin, Pin.IN, Pin.PULL_UP)
    # In mode 3 the clock may not idle high until a byte has gone out. The panel is not listening yet.
    spi.write(b"\0")
    wires = 0 if cs is None else 1 << cs, 1 << dc, -1 if te is None else te
    panel_start(bytearray(config.STACK_BYTES), config.FPS, color_bits, top, block, channel_a, channel_b, *wires)

    if reset is None:
        _command(_SWRESET)
    else:
        sleep_ms(10)
        _output(reset, 1)
    sleep_ms(150)
    _command(_SLPOUT)
    sleep_ms(120)
    for setting in _TUNING[controller]:
        panel_command(setting)
    _command(_COLMOD, 0x53 if color_bits == 12 else 0x55)
    _command(_MADCTL, madctl)
    _command(_INVOFF + invert)
    _command(_NORON)
    right = left + config.WIDTH - 1
    _command(_CASET, left >> 8, left & 0xFF, right >> 8, right & 0xFF)
    if te is not None:
        _command(_TEON, 0)

    # The panel's memory holds noise, so it gets a black frame before it is lit.
    begin_frame()
    end_frame()
    panel_show()
    _command(_DISPON)
    sleep_ms(20)
    _output(backlight, backlight_on)
