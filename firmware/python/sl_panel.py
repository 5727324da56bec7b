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


def _mask(pin: "int | None") -> int:
    return 0 if pin is None else 1 << pin


def _command(*values: int) -> None:
    panel_command(bytes(values))


def _set_up_pins() -> None:
    # With one argument, this would leave the peripherals at 48 MHz and SPI at 24.
    machine.freq(_CLOCK_HZ, _CLOCK_HZ)
    _output(config.CS, 1)
    phase = config.SPI_MODE & 1
    spi = SPI(config.SPI, config.SPI_HZ, polarity=phase, phase=phase, sck=Pin(config.SCK), mosi=Pin(config.MOSI))
    # SPI has also claimed its default MISO pin, which most boards use for something else. So the pins come after it.
    Pin(8 if config.SPI else 16, Pin.IN)
    _output(config.BACKLIGHT, 1 - config.BACKLIGHT_ON)
    _output(config.CS, 1)
    _output(config.DC, 0)
    _output(config.RESET, 0)
    if config.TE is not None:
        Pin(config.TE, Pin.IN)
    for pin in range(30):
        if config.BUTTON_PINS >> pin & 1:
            Pin(pin, Pin.IN, Pin.PULL_UP)
    # In mode 3 the clock may not idle high until a byte has gone out. The panel is not listening yet.
    spi.write(b"\0")


def _wake_panel() -> None:
    if config.RESET is None:
        _command(_SWRESET)
    else:
        sleep_ms(10)
        _output(config.RESET, 1)
    sleep_ms(150)
    _command(_SLPOUT)
    sleep_ms(120)
    for setting in _TUNING[config.CONTROLLER]:
        panel_command(setting)
    _command(_COLMOD, 0x53 if config.COLOR_BITS == 12 else 0x55)
    _command(_MADCTL, config.MADCTL)
    _command(_INVOFF + config.INVERT)
    _command(_NORON)
    first, last = config.COLUMN_OFFSET, config.COLUMN_OFFSET + config.WIDTH - 1
    _command(_CASET, first >> 8, first & 0xFF, last >> 8, last & 0xFF)
    if config.TE is not None:
        _command(_TEON, 0)


def start(channel_a: int, channel_b: int) -> None:
    _set_up_pins()
    te = -1 if config.TE is None else config.TE
    wiring = (config.SPI, channel_a, channel_b, _mask(config.CS), _mask(config.DC), te)
    panel_start(bytearray(config.STACK_BYTES), config.FPS, config.COLOR_BITS, config.ROW_OFFSET, *wiring)
    _wake_panel()
    # The panel's memory holds noise, so it gets a black frame before it is lit.
    begin_frame()
    end_frame()
    panel_show()
    _command(_DISPON)
    sleep_ms(20)
    _output(config.BACKLIGHT, config.BACKLIGHT_ON)
