import { crc32 } from "node:zlib";
import { loadProfile } from "../../boards/index.ts";
import { BoardFiles } from "../../device/deploy/files.ts";
import type { Installable } from "../../device/deploy/folder.ts";
import { install } from "../../device/deploy/install.ts";
import { boardSource } from "../../device/link/python.ts";
import type { Repl } from "../../device/link/repl.ts";
import { encodeImage, IMAGE } from "../../emulator/image.ts";
import type { ByteLink } from "../../sim/micropython/types.ts";
import { mpyCross } from "../../toolchain/mpy-cross.ts";
import { Random } from "../support/random.ts";

/** Bytes that do not compress. */
export function noise(size: number, seed = 1): Uint8Array {
  const random = new Random(seed);
  return Uint8Array.from({ length: size }, () => random.word());
}

/**
 * A game that prints its label if all its files are its own and whole, so that a mixture of two shows.
 * `then` is Python that it runs afterwards.
 */
export async function labelledGame(
  label: string,
  data: Record<string, Uint8Array>,
  then = "pass",
): Promise<Installable> {
  const sums = Object.entries(data).map(([name, bytes]) => [name, bytes.length, bytes.reduce((a, b) => a + b, 0)]);
  const source = `
import os
def play(directory, *_):
    found = []
    for name in sorted(os.listdir(directory)):
        if name.endswith(".bin") and not name.startswith("sl_"):
            data = open(directory + "/" + name, "rb").read()
            found.append([name, len(data), sum(data)])
    print("game", "${label}" if found == ${JSON.stringify(sums.sort())} else found, "<")
    ${then.replaceAll("\n", "\n    ")}
`;
  const files = new Map([["sl_play.mpy", await mpyCross("sl_play.py", source)], ...Object.entries(data)]);
  return { name: "labelled", profile: loadProfile("picopad"), files, lineMap: new Map() };
}

/**
 * A labelled game that also uses these in place, and says "damaged" if the real check refuses them. They are compared
 * with the files through their CRC.
 */
export async function imageGame(label: string, items: Uint8Array[], data = {}): Promise<Installable> {
  const game = await labelledGame(label, data);
  const source = `
import sl_check, sl_label
def play(directory, *_):
    if not sl_check.whole:
        print("game damaged <")
    elif [crc for _, crc, _ in sl_check.read_places(directory + "/sl_places.bin")] != [${items.map((item) => crc32(item))}]:
        print("game mixed <")
    else:
        sl_label.play(directory)
`;
  game.files
    .set("sl_label.mpy", game.files.get("sl_play.mpy"))
    .set("sl_play.mpy", await mpyCross("sl_play.py", source))
    .set("sl_check.mpy", await mpyCross("sl_check.py", boardSource("../python/sl_check.py")))
    .set("sl_rescue.mpy", await mpyCross("sl_rescue.py", ""))
    .set(IMAGE, encodeImage(items.map((bytes, index) => ({ name: `item ${index}`, bytes }))));
  return game;
}

/** What a labelled game says as it starts. */
export async function announcement({ channel }: Repl): Promise<string> {
  const text = (await channel.through("<", 10_000)) ?? "nothing started";
  return /game (.*) <$/.exec(text)?.[1] ?? text;
}

export async function flashAndStart(repl: Repl, game: Installable, options = {}) {
  await repl.reset();
  const installed = await install(repl, game, options);
  await repl.restart();
  return { ...installed, started: await announcement(repl) };
}

/** The digest of every file on a board by its path, with each folder as "folder". */
export async function contents(repl: Repl): Promise<Record<string, string>> {
  await repl.reset();
  const walk = `
import binascii, hashlib, json, os
def digest(path):
    state = hashlib.sha256()
    with open(path, "rb") as file:
        while piece := file.read(1024):
            state.update(piece)
    return binascii.hexlify(state.digest()).decode()
def walk(path):
    for entry in list(os.ilistdir(path or "/")):
        child = path + "/" + entry[0]
        folder = entry[1] == 0x4000
        print(json.dumps([child, "folder" if folder else digest(child)]))
        if folder:
            walk(child)
walk("")`;
  const lines = (await repl.exec(walk)).match(/.+/g) ?? [];
  return Object.fromEntries(lines.map((line) => JSON.parse(line)));
}

export async function freeBlocks(repl: Repl): Promise<number> {
  await repl.reset();
  return (await BoardFiles.open(repl)).freeBlocks();
}

export async function putFiles(repl: Repl, files: Record<string, string | Uint8Array>): Promise<void> {
  await repl.reset();
  const board = await BoardFiles.open(repl);
  for (const [path, bytes] of Object.entries(files)) {
    if (path.endsWith("/")) await board.makeFolder(path.slice(0, -1));
    else await board.write(path, Buffer.from(bytes));
  }
}

/** The same link with some of its methods replaced. */
export function altered(link: ByteLink, changes: Partial<ByteLink>): ByteLink {
  return {
    write: (data) => link.write(data),
    listen: (onData, onLost) => link.listen(onData, onLost),
    after: (ms, callback) => link.after(ms, callback),
    close: () => link.close(),
    ...changes,
  };
}
