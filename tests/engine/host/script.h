// Runs a script of engine calls on the host build, through the real glue. tests/engine/script.ts writes them.
//
//   script:    | width: u16 | height: u16 | strip rows: u16 | call ... |
//   call:      | function: u8 | argument ... |, as its signature lists them
//   scalar:    | value: i32 |
//   handle:    | number: u8 |, where 255 is None
//   buffer:    | bytes: u32 | given: u32 | `given` bytes |, then zeros. All ones for `bytes` is None.
//
// Any bytes are a valid script, so the fuzzer runs the same code.
#pragma once

#include <stdint.h>
#include <stdio.h>

// Prints a line for each call to `report`, unless that is null: the error, or the result and the written buffers'
// hashes.
void run_script(const uint8_t *script, size_t size, FILE *report);
