import { newBitmap } from "./core.ts";
import { sheet } from "./track.ts";

const ONE = 65536;

/** A bitmap whose sides are powers of two. */
const texture = (g, format = g.pick([0, 1, 1, 2])) =>
  newBitmap(g, { format, width: 1 << g.int(0, 4), height: 1 << g.int(0, 4) });

function tilemap(g) {
  const [handle, columns, rows] = [g.handle(), 1 << g.int(0, 3), 1 << g.int(0, 3)];
  const tiles = texture(g);
  const last = g.shapes.get(tiles)?.frames - (g.chance(0.7) ? 1 : 0);
  const cells = g.array("uint8", columns * rows, () => g.int(0, last));
  g.call("tilemap_init", { handle, tiles, columns, rows, cells });
  return handle;
}

/** A camera near (2, 2) that faces roughly along x. */
function view(g) {
  const angle = g.int(-60, 60) / 100;
  const pose = [g.int(ONE, 3 * ONE), g.int(ONE, 3 * ONE), Math.cos(angle) * ONE, Math.sin(angle) * ONE];
  const lens = [g.int(20, 90) * ONE, g.int(20, 90) * ONE, g.width >> 1, g.int(0, g.height)];
  const rows = [g.int(-3, 5), g.height + g.int(-5, 3)];
  const fog = [g.int(0, 0xffff), g.int(0, 4 * ONE), g.chance(0.3) ? 0 : g.int(0, 20 * ONE)];
  return Int32Array.of(...pose, ...lens, ...rows, g.int(0, 2 * ONE), ...fog, g.int(5 * ONE, 30 * ONE));
}

/** Depths that change in steps, as walls' do. */
function depths(g, count) {
  let depth = 4 * ONE;
  return g.array("int32", count, () => (depth = g.chance(0.15) ? g.int(600, 9 * ONE) : depth + g.int(0, 999)));
}

function billboards(g, count, cutOut = 0) {
  const style = () =>
    g.pick([0, 0, 1 << 22, g.paint() | (1 << 24), g.int(1, 32) << 16, g.int(1, 15) << 25, g.paint() | (1 << 29)]);
  const row = () => [g.int(ONE, 9 * ONE), g.int(0, 4 * ONE), g.int(0, ONE), g.int(-ONE, 3 * ONE), 0, style(), cutOut];
  return Int32Array.from(Array.from({ length: count }, row).flat());
}

/** The five planes of runs: side by side as raycast writes them, or anywhere. */
function spans(g, count) {
  const edges = [0];
  for (let i = 0; i < count; i++) edges.push(edges[i] + g.pick([1, 1, 2, 3, g.int(1, 50)]));
  const adjacent = g.chance(0.7);
  const colors = [g.paint(), g.paint()];
  const plane = (make) => g.array("uint16", count, make);
  return {
    x0s: plane((i) => (adjacent ? edges[i] : g.int(0, g.width))),
    x1s: plane((i) => (adjacent ? edges[i + 1] : g.int(0, g.width + 9))),
    tops: plane(() => g.int(0, g.height >> 1)),
    bots: plane(() => g.int(g.height >> 2, g.height + 9)),
    colors: plane(() => g.pick(colors)),
  };
}

export default {
  mode7: (g) => ({
    texture: texture(g),
    horizon: g.int(-9, g.height >> 1),
    y_off: g.int(-4, 4),
    rsx: g.int(-3000, 3000),
    rsy: g.int(-3000, 3000),
  }),
  ground: (g) => ({
    view: view(g),
    top: g.int(-5, g.height >> 1),
    bottom: g.int(g.height >> 1, g.height + 5),
    texture: g.chance(0.8) ? texture(g) : undefined,
    map: g.chance(0.4) ? tilemap(g) : undefined,
  }),
  raycast(g) {
    const [mw, mh, ncols, crowding] = [g.int(1, 12), g.int(1, 12), g.int(0, 60), g.pick([0, 0.1, 0.4])];
    const position = (size) => g.int(0, size * ONE - 1) & (g.chance(0.2) ? -ONE / 2 : -1);
    const ray = () => g.pick([0, ONE, -ONE, g.int(-300, 300), g.int(-2 * ONE, 2 * ONE), g.int(-ONE, ONE)]);
    return {
      map: g.array("uint8", mw * mh, () => (g.chance(crowding) ? g.int(1, 4) : 0)),
      mw,
      mh,
      posx: position(mw),
      posy: position(mh),
      lrx: ray(),
      lry: ray(),
      srx: ray() >> 5,
      sry: ray() >> 5,
      sh: g.int(0, 240),
      ncols,
      wcolors: g.array("uint16", g.int(4, 10)),
      runs: g.chance(0.8) ? new Uint16Array(g.pick([ncols * 5, ncols * 5 + 7, 20])) : undefined,
      hits: g.chance(0.4) ? new Int32Array(ncols) : undefined,
      view: g.chance(0.5) ? view(g) : undefined,
    };
  },
  vspans(g) {
    const n = g.int(0, 40);
    return { ...spans(g, n), n, x_off: g.int(-5, 5), y_off: g.int(-5, 5) };
  },
  fill_runs(g) {
    const n = g.int(0, 40);
    const planes = Object.values(spans(g, n + g.int(0, 2))).flatMap((plane) => [...plane]);
    return { runs: Uint16Array.from(planes), n, y_off: g.int(-5, 5) };
  },
  walls(g) {
    const ncols = g.int(0, g.width);
    const hits = g.array("int32", ncols, () => g.int(0, 9 * ONE));
    return { view: view(g), textures: texture(g, g.int(1, 2)), dist: depths(g, ncols), hits, ncols };
  },
  sort_billboards: (g) => ({ view: view(g), table: billboards(g, 20), n: g.int(0, 20) }),
  billboard(g) {
    const cutOut = g.int(0, 1);
    return {
      view: view(g),
      table: billboards(g, 5, cutOut),
      bitmap: cutOut ? sheet(g) : g.pick(g.pools.bitmap),
      dist: g.chance(0.7) ? depths(g, g.int(0, g.width + 9)) : undefined,
    };
  },
};
