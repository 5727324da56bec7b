/** link-shortcuts CHIP TOOL_PREFIX OUT.mpy OBJECT...: `make` runs it. */
import { readFileSync, writeFileSync } from "node:fs";
import { CHIPS, type Chip } from "../boards/chips.ts";
import { encodeMpy } from "../toolchain/mpy/encode.ts";
import { linkNative } from "../toolchain/mpy/link.ts";

const [name, toolPrefix, out, ...objects] = process.argv.slice(2);
const { architecture } = CHIPS.find((chip) => chip.name.toLowerCase() === name) as Chip;
const stem = `build/${name}/sl_shortcuts`;
const image = linkNative({ architecture, toolPrefix, script: "firmware/native/module.ld", objects, stem });
// The module's interned names are the constants of an enumeration, in its order.
const names = readFileSync("firmware/shortcuts/names.h", "utf8").match(/(?<=\bQ_)\w+/g) ?? [];
writeFileSync(out, encodeMpy(image, names));
console.log(`${out}: ${image.text.length} bytes of code and data`);
