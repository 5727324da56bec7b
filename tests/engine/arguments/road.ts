export default {
  road_edges: (g) => ({
    n: 30,
    hw: g.array("int32", 30, (i) => i << 16),
    cx0: g.x() << 16,
    dist: g.word() >> g.int(0, 20),
    cfg: Int32Array.of(
      g.int(0, 99999),
      g.int(0, 9999),
      g.int(-9000, 9000),
      g.int(0, 3000),
      g.int(0, 9),
      g.int(0, 3),
      30,
    ),
  }),
  road(g) {
    const rows = g.int(1, 50);
    // A road that follows a box takes over the painting of it.
    if (g.chance(0.6)) g.call("clear", { canvas: g.target, paint: g.paint() });
    const inside = g.chance(0.6);
    return {
      ri0: g.int(-20, 10),
      tab: g.array("int16", rows * 5, (i) => (i % 5 < 2 ? g.int(-1, 12) : g.int(-600, 600))),
      rl: g.array("int16", rows, () => (inside ? g.int(0, g.width >> 2) : g.x() - 20)),
      rr: g.array("int16", rows, () => (inside ? g.width - g.int(0, g.width >> 2) : g.x() + 20)),
      d05: g.word(),
      d07: g.word(),
      colors: g.array("uint16", 6),
    };
  },
};
