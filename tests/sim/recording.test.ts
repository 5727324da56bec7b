import { describe, expect, test } from "vitest";
import { formatRecording, parseRecording } from "../../sim/recording.ts";

const CLEAN = "stripline input 1\nsave 01ff\n2\n1 right a\n2 left\n";
const EXPECTED = { buttons: Uint8Array.of(0, 0, 24, 4, 4), save: Uint8Array.of(1, 255) };

describe("a recording", () => {
  test.each([
    ["clean", CLEAN],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["a byte-order mark", `\ufeff${CLEAN}`],
    ["blank lines", CLEAN.replaceAll("\n", "\n \n\n")],
    ["capitals", CLEAN.toUpperCase()],
    ["tabs and no-break spaces", CLEAN.replaceAll(" ", "\t\u00a0")],
    ["no header or last line end", "save 01 FF\n2 none # wait\n1 Right+A\n1 left\n1, left"],
  ])("reads the same with %s", (_, text) => {
    expect(parseRecording(text)).toEqual(EXPECTED);
  });

  test("is written as it is read", () => {
    expect(formatRecording(EXPECTED)).toBe(CLEAN);
    const buttons = Uint8Array.from({ length: 256 }, (_, mask) => mask);
    expect(parseRecording(formatRecording({ buttons }))).toEqual({ buttons });
  });

  test.each([
    ["5\n\n3 rihgt", 'lap.txt, line 3: "rihgt" is not a button'],
    ["right 5", 'line 1: expected a number of frames and buttons, such as "50 right a", not "right"'],
    ["-1 a", "expected a number of frames"],
    ["1.5 a", "expected a number of frames"],
    ["stripline input 2", "this is version 2"],
    ["stripline dump 1", 'starts with "stripline input 1"'],
    ["save 1", "pairs of hexadecimal digits"],
    ["save 00\nsave 01", "already a save line"],
    ["99999999999999 a", "at most 10000000 frames"],
    [Buffer.from("\ufeff5 a", "utf16le").toString(), "not UTF-8 text"],
  ])("refuses %j", (text, message) => {
    expect(() => parseRecording(text, "lap.txt")).toThrow(message);
  });
});
