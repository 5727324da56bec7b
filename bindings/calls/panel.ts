import { call } from "./types.ts";

const driver = { internal: true, boardOnly: true } as const;

export const panelCalls = [
  call(
    "panel_start",
    "Takes over an SPI block that is set up, two DMA channels, two timer alarms and, if `cores` is 2, core 1. " +
      "`te` is a pin, or -1. `serve_usb` is the id() of a function that runs a few bytecodes.",
    {
      stack: { buffer: "uint8", writes: true, atLeast: 255 },
      ...{ fps: "int", color_bits: "int", row_offset: "int", spi: "int", channel_a: "int", channel_b: "int" },
      ...{ cs_mask: "int", dc_mask: "int", te: "int", te_delay_us: "int", button_pins: "int", buttons_on: "int" },
      serve_usb: "int",
      ...{ cores: "int", strip_us: "int" },
    },
    driver,
  ),
  call(
    "panel_command",
    "Sends a command and its parameters, after the frame in flight.",
    { bytes: { buffer: "uint8", atLeast: 1 } },
    driver,
  ),
  call(
    "panel_buttons",
    "The pins that count as down for this update: those held, and those tapped since the last.",
    {},
    { ...driver, returns: "int" },
  ),
  call("panel_cores", "How many cores draw.", {}, { ...driver, returns: "int" }),
  call(
    "panel_park",
    "Waits for the frame in flight. Until the next panel_show, flash may then be written.",
    {},
    driver,
  ),
  call("panel_rate", "Changes the number of updates a second.", { fps: "int" }, driver),
  call(
    "panel_offer",
    "May come before a frame's first panel_show. Starts the frame on its way if it is early and the panel is free, " +
      "and then gives the microseconds until the next update is due. Otherwise it gives 0.",
    {},
    { ...driver, returns: "int" },
  ),
  call(
    "panel_show",
    "Starts the finished frame on its way, or drops it, and sleeps until an interrupt. True until the next update is due.",
    {},
    { ...driver, returns: "bool" },
  ),
  call(
    "panel_measure",
    "Reads and clears the driver's counters. From then on, every strip is sent whether or not it has changed.",
    { out: { buffer: "int32", writes: true, atLeast: 8 } },
    driver,
  ),
  call("panel_stop", "Ends the frame in flight at a strip's end, and gives back what panel_start took.", {}, driver),
];
