# Each frame shows one of the helper modules. Only integers and exact fractions go in, so boards must agree.
from array import array

import picogame as pg
import picogame_game
import picogame_iso
import picogame_mode7
import picogame_pool
import picogame_ray

W, H = picogame_game.screen()


def show(*items, **settings):
    scene = picogame_game.setup(**settings)[0]
    scene.add_all(items)
    scene.refresh()


checks = pg.Bitmap(array("H", [1, 2, 2, 1]), 2, 2)
camera = picogame_mode7.Camera(fov=1)
show(
    pg.StripDraw(lambda view, vx, vy, vw, vh: camera.draw(view, checks, 0.25, 0.25, 0, 100, 20, y_off=vy), 0, 50, W, H)
)

caster = picogame_ray.Raycaster(["11111", "10002", "11111"], {1: (1, 1), 2: (2, 3)}, 4, 5)
caster.cast(1.5, 1.5, 0, W, H - 40)
print(caster.solid(4, 1), caster.solid(2, 1), caster.project_sprite(3.5, 1.5), caster.project_sprite(5.5, 1.5))
show(pg.StripDraw(lambda view, vx, vy, vw, vh: caster.draw(view, vx, vy - 40, vw, vh), 0, 40, W, H - 40), top=40)

iso = picogame_iso.IsoView(160, 60, 32, 16)
print(
    iso.to_screen(2, 1, 5),
    iso.screen_to_grid(192, 108),
    iso.cube_faces(0, 0, height_px=10)[0],
    iso.depth(1, 1) > iso.depth(1, 0),
)
verts, colors = array("h", [0] * 72), array("H", [0] * 12)
batch = pg.Triangles(verts, colors)
batch.count = iso.emit_blocks([(0, 0, 40, (1, 2, 3))], verts, colors)
show(batch)

# Two frames side by side, as a tileset and as sprites.
tiles = pg.Bitmap(
    bytes([1, 2, 3, 3, 0, 0, 3, 3]), 2, 2, format=pg.PAL8, palette=array("H", range(4)), frames=2, transparent=0
)
scene = picogame_game.setup(background=9)[0]
scene.add(pg.Tilemap(tiles, 2, 1)).tile(1, 0, 1)
pool = picogame_pool.Pool(scene, tiles, 1, fixed=True)
sprite = pool.spawn()
sprite.fx, sprite.y, sprite.flip_x = 6.5, 0, True
print(pool.spawn(), pool.count(), sprite.x, sprite.fx)
pixels = bytearray(4)
canvas = scene.add(pg.Canvas(2, 1, buffer=pixels))
canvas.pixel(1, 0, pg.rgb565(255, 0, 0))
canvas.move(7, 0)
print(list(pixels))
scene.set_view(1, 0)
scene.refresh()
print("the end")
