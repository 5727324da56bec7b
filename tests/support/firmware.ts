/** Official MicroPython's .uf2 file, if it was given. vitest.config.ts hides the variable from the code under test. */
export const firmware = process.env.FIRMWARE_FOR_TESTS || process.env.STRIPLINE_FIRMWARE || undefined;
