import { createHash } from "node:crypto";
import type { Board } from "../../sim/micropython/types.ts";
import { BLOCK_BYTES, GAME, HOME } from "../../toolchain/layout.ts";
import { type LinkScript, linkScript, packSource } from "../../toolchain/link-scripts.ts";
import { pythonString } from "../link/python.ts";
import { packFile } from "./delta.ts";
import { damagedInTransfer } from "./problems.ts";

/** Hashing or removing a megabyte of files is one silent step. */
const SLOW_STEP_MS = 30_000;

export interface StoredFile {
  /** Its SHA-256. */
  digest: string;
  size: number;
}

export interface WriteOptions {
  /** A similar file that is on the board already, so that only the differences need to be sent. */
  base?: { path: string; bytes: Uint8Array };
  onProgress?(fileBytes: number): void;
}

export function sha256(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function execPacked(packed: Buffer, globals = "globals()"): string {
  const bytes = `binascii.a2b_base64(b"${packed.toString("base64")}")`;
  return `import binascii,deflate,io\nexec(deflate.DeflateIO(io.BytesIO(${bytes})).read(),${globals})`;
}

/** A Python statement that runs `source`, and is about half its size. */
export function packedExec(source: string, globals?: string): string {
  return execPacked(packSource(source), globals);
}

/** Runs the installed game's copy of a script if that is the same, and otherwise sends it. */
export async function runLinkScript(board: Board, name: LinkScript): Promise<void> {
  const packed = linkScript(name);
  const said = await board.exec(`import deflate,hashlib,io
try:z=open("${GAME}/${name}","rb").read(${packed.length})
except OSError:z=b""
if hashlib.sha256(z).digest().hex()=="${sha256(packed)}":exec(deflate.DeflateIO(io.BytesIO(z)).read());print(1)
del z`);
  if (!said.trim()) await board.exec(execPacked(packed));
}

/** A board's file system, served by firmware/link/files.py until the next reset. */
export class BoardFiles {
  private constructor(readonly board: Board) {}

  static async open(board: Board): Promise<BoardFiles> {
    await runLinkScript(board, "sl_files.z");
    return new BoardFiles(board);
  }

  run(source: string): Promise<string> {
    return this.board.exec(source, { timeoutMs: SLOW_STEP_MS });
  }

  call(name: string, ...values: (string | number | number[][])[]): Promise<string> {
    const literals = values.map((value) => (typeof value === "string" ? pythonString(value) : JSON.stringify(value)));
    return this.run(`${name}(${literals.join(",")})`);
  }

  /** What a folder holds. A folder that does not exist holds nothing. */
  async names(folder: string): Promise<string[]> {
    return JSON.parse(await this.call("show_names", folder));
  }

  /** The paths of a folder and of the folders in it, if it holds anything. */
  async folders(folder: string): Promise<string[]> {
    return JSON.parse(await this.call("show_folders", folder));
  }

  /** The files in a folder, or those whose names have this prefix. */
  async list(folder: string, prefix = ""): Promise<Map<string, StoredFile>> {
    const found: Record<string, [string, number]> = JSON.parse(await this.call("show_files", folder, prefix));
    return new Map(Object.entries(found).map(([name, [digest, size]]) => [name, { digest, size }]));
  }

  async read(path: string): Promise<Buffer> {
    return Buffer.from(await this.call("show_bytes", path), "base64");
  }

  async freeBlocks(): Promise<number> {
    const [blockBytes, blocks] = JSON.parse(await this.call("show_space", HOME));
    return Math.floor((blocks * blockBytes) / BLOCK_BYTES);
  }

  async makeFolder(path: string): Promise<void> {
    await this.call("make_folder", path);
  }

  /** Removes a folder with all that it holds, if it exists. */
  async removeFolder(path: string): Promise<void> {
    await this.call("remove_folder", path);
  }

  /** Replaces `to` in one step, even if the power fails. */
  async rename(from: string, to: string): Promise<void> {
    await this.call("os.rename", from, to);
  }

  /** Copies a file within the board, and checks the copy against the digest of the original. */
  async copy(from: string, to: string, digest: string): Promise<void> {
    if ((await this.call("copy", from, to)).trim() !== digest) throw damagedInTransfer(to);
  }

  /** Writes a file, and checks what the board then reads from it by its hash. */
  async write(path: string, bytes: Uint8Array, { base, onProgress }: WriteOptions = {}): Promise<void> {
    await this.call("writer=Writer", path, base?.path ?? "");
    await this.send(bytes, base?.bytes, onProgress);
    if ((await this.call("writer.finish")).trim() !== sha256(bytes)) throw damagedInTransfer(path);
  }

  /** Gives bytes to the board's `writer`, whose base holds `old`. */
  async send(bytes: Uint8Array, old?: Uint8Array, onProgress?: (bytes: number) => void): Promise<void> {
    for (const { data, fileBytes } of packFile(bytes, old)) {
      await this.board.exec(`writer.add(b"${data.toString("base64")}")`);
      onProgress?.(fileBytes);
    }
  }
}
