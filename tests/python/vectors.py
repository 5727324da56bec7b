# Draws each case of cases.jsonl as one frame, and prints its other results.
import json
from array import array

import picogame as pg
import picogame_game

PALETTE = array("H", [pg.rgb565(i, 37 * i % 256, (101 * i + 60) % 256) for i in range(256)])


def layer(draw):
    return pg.StripDraw(lambda view, vx, vy, vw, vh: draw(view), 0, 0, 320, 240)


def road(c):
    rl, rr = array("h", [0] * c["n"]), array("h", [0] * c["n"])
    pg.road_edges(rl, rr, array("i", c["hw"]), c["n"], c["cx0"], c["dist"], array("i", c["cfg"]))
    arguments = (-c["horizon"], array("h", c["tab"]), rl, rr, c["d05"], c["d07"], array("H", c["colors"]))
    return layer(lambda view: view.road(*arguments)), {"rl": list(rl), "rr": list(rr)}


def mode7(c):
    t = c["texture"]
    w, h, key = t["w"], t["h"], t["transparent"]
    data = bytearray(w * h) if c["pal8"] else array("H", bytes(w * h * 2))
    for y in range(h):
        for x in range(w):
            index = (t["a"] * x + t["b"] * y + t["c"] * (x ^ y) + (x * y >> t["s"])) % 256
            data[y * w + x] = index if c["pal8"] else PALETTE[index]
    if c["pal8"]:
        texture = pg.Bitmap(data, w, h, format=pg.PAL8, palette=PALETTE, transparent=key)
    else:
        texture = pg.Bitmap(data, w, h, transparent=None if key is None else PALETTE[key])
    pose = [c[name] for name in ("z", "rx0", "ry0", "rsx", "rsy", "cam_x", "cam_y")]
    return layer(lambda view: view.mode7(texture, c["horizon"], 0, *pose)), {}


def raycast(c):
    n = c["ncols"]
    top, bot, col, runs = (array("H", [0] * size) for size in (n, n, n, n * 5))
    dist = array("i", [0] * n)
    cells = bytes(int(digit) for digit in "".join(c["map"]))
    pose = [c[name] for name in ("mw", "mh", "posx", "posy", "lrx", "lry", "srx", "sry", "sh", "stride", "ncols")]
    count = pg.raycast(*([cells] + pose + [array("H", c["wcolors"]), top, bot, col, dist, runs]))
    planes = [memoryview(runs)[i * n : i * n + count] for i in range(5)]

    def draw(view):
        view.clear(c["floor"])
        view.fill_rect(0, 0, 320, c["sh"] >> 1, c["sky"])
        view.vspans(*(planes + [count]))

    named = dict(zip(("x0", "x1", "top", "bot", "col"), map(list, planes)))  # noqa: B905
    results = {"top": list(top), "bot": list(bot), "col": list(col), "dist": list(dist), "nruns": count, "runs": named}
    return layer(draw), results


def project(c):
    sx, sy = array("h", [0] * c["n"]), array("h", [0] * c["n"])
    pg.project(array("i", c["cam"]), array("i", c["pts"]), c["n"], sx, sy)
    return layer(lambda view: None), {"sx": list(sx), "sy": list(sy)}


def triangles(c):
    arguments = (array("h", c["verts"]), array("H", c["colors"]), c["n"], c["x_off"], c["y_off"])
    return layer(lambda view: view.fill_triangles(*arguments)), {}


def sprite(c):
    def index(x, y):
        return 0 if (2 * x - 31) ** 2 + (2 * y - 31) ** 2 > 1024 else 1 + (3 * x + 5 * y) % 15

    disc = bytes(index(i % 32, i // 32) for i in range(1024))
    item = pg.Sprite(pg.Bitmap(disc, 32, 32, format=pg.PAL8, palette=PALETTE, transparent=0), c["x"], c["y"])
    item.scale = c["scale_q8"] / 256
    return item, {}


def show(case):
    scene = picogame_game.setup(background=case.get("background", 0))[0]
    item, results = globals()[case["kernel"]](case)
    scene.add(item)
    print(json.dumps(results))
    scene.refresh()


if __name__ == "__main__":
    with open("cases.jsonl") as lines:
        for line in lines:
            show(json.loads(line))
