/** The host call that loads an asset group, served from the contents of sl_assets.bin. */
export function assetCalls(assets: Uint8Array): { readAsset(space: Uint8Array, start: number, length: number): void } {
  return {
    readAsset(space, start, length) {
      if (start < 0 || length < 0 || length > space.length || start + length > assets.length) {
        throw new RangeError("The assets file has no such group.");
      }
      space.set(assets.subarray(start, start + length));
    },
  };
}
