"""Makes every call that has a native shortcut, in its usual case and in those that it leaves to the Python."""

import random
from array import array

import picogame as pg
import picogame_game
import terminalio

ODD = (0, 1, -1, 7, 300, -40000, 70000, (1 << 30) - 64, 1 << 31, 2.5, -0.5, True, None)
METHODS = (
    ("clear", 1),
    ("pixel", 3),
    ("fill_rect", 5),
    ("rect", 5),
    ("line", 5),
    ("circle", 4),
    ("fill_circle", 4),
    ("ring", 5),
    ("fill_round_rect", 6),
    ("ellipse", 5),
    ("fill_ellipse", 5),
    ("fill_triangle", 7),
)


def some(count: int, most: int = 40) -> list:
    return [random.randint(-4, most) for _ in range(count)]


def attempt(call: object, *values: object, **options: object) -> object:
    try:
        return call(*values, **options)
    except (TypeError, ValueError) as error:
        return type(error).__name__


def shapes(view: pg.Canvas, *box: int) -> None:
    print(box, view.width, view.height)
    for name, count in METHODS:
        call = getattr(view, name)
        print(call(*some(count - 1) + [random.getrandbits(16)]), attempt(call, *some(count + 1)), end=" ")
    view.fill_rect(1, 2, 3, color=0xF00F, h=4)
    view.text(2, 3, "one", 0xFFFF)
    view.text(2, 13, "two", 0xFFFF, terminalio.FONT)
    view.text(2, 23, "three", 0xFFFF, None, 31)


def fail(view: pg.Canvas, *box: int) -> None:
    raise ValueError


class Ship(pg.Sprite):
    pass


scene = picogame_game.setup(top=10, left=6)[0]
pixels = bytearray(random.getrandbits(2) for _ in range(24 * 8))
colors = array("H", [0, 0xF8, 0xE007, 0x1F00])
sheet = pg.Bitmap(pixels, 8, 8, format=pg.PAL8, palette=colors, frames=3, transparent=0)
tiles = scene.add(pg.Tilemap(sheet, 5, 4))
sprites = [scene.add((Ship if i & 1 else pg.Sprite)(sheet), fixed=i > 5) for i in range(8)]
strip = scene.add(pg.StripDraw(shapes, 0, 0, 50, 40))
broken = scene.add(pg.StripDraw(fail, 100, 100, 0, 9))
pg.render(None, [pg.StripDraw(shapes, 200, 0, 60, 50), sprites[0]], None, 190, 0, 300, 60)
pg.render(None, [], None, 220, 5, 230, 15, background=9)

for value in ODD:
    ship = Ship(sheet)
    print(attempt(ship.move, value, 3), attempt(ship.move, 3, y=value), ship.x, ship.y, ship.fx, ship.fy, end=" ")
    print(attempt(setattr, ship, "fx", value), attempt(ship.move, 1), ship.x, ship.y, ship.fx, ship.fy, end=" ")
    print(attempt(ship.near, sprites[0], 9), attempt(ship.overlaps, sprites[0]), end=" ")
    print(attempt(sprites[0].near, sprites[1], value), attempt(sprites[0].overlaps, sprites[1], value), end=" ")
    if type(value) is int and abs(value) < 1 << 30:
        print(tiles.tile(value, 1), tiles.tile(1, value, 2), tiles.tile(1, 1, value), tiles.tile(1, 1), end=" ")
    print()

for frame in range(6):
    for sprite in sprites:
        sprite.x, sprite.y = some(2, 24)
        sprite.fy += 0.75
        sprite.frame, sprite.visible = random.randint(-4, 5), random.choice((True, True, 1, "yes", 0, False))
        sprite.scale, sprite.angle = random.choice((1, 1.5, 3)), random.choice((0, 0, 0, 90))
        sprite.anchor = random.choice(((0, 0), (0.5, 1)))
    pairs = [(a, b) for a in sprites for b in sprites + [(9, 9)]]
    print("".join("%d%d%d" % (a.near(b, 11), a.overlaps(b), a.overlaps(b, 3)) for a, b in pairs))
    print([tiles.tile(*some(2, 5) + some(1, 3)) for _ in range(20)], [tiles.tile(x, 2) for x in range(-1, 6)])
    tiles.tile(frame % 5, 0, 1, flip_x=frame > 2)
    strip.x, strip.y = (-20, 60, 300, 400, 70000, 60)[frame], frame * 9
    if frame == 2:
        broken.width = 9
        print(attempt(scene.refresh))
        broken.width = 0
    elif frame == 3:
        colors[1] = 0xFFFF
        sprites[1].touch()
    elif frame == 4:
        scene.set_view(5, -3)
    label = bytearray(b"\7" * 70 * 12)
    print(terminalio.FONT._compose("Label no. %d" % frame, label, 70, 11), sum(i * v for i, v in enumerate(label)))
    scene.refresh()
