# The arrows move the ball.
import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
from picogame_input import DOWN, LEFT, RIGHT, UP

WIDTH, HEIGHT = picogame_game.screen()
SIZE = 25

scene, _, _ = picogame_game.setup(background=pg.rgb565(24, 32, 64))
clock = picogame_clock.Clock(50)
buttons = picogame_input.Buttons()

ball = pg.Canvas(SIZE, SIZE, transparent=0)
for shade in range(5):
    ball.fill_circle(12 - shade, 12 - shade, 12 - shade * 2, pg.rgb565(248, 136 + shade * 28, shade * 48))
ball.move(WIDTH // 2, HEIGHT // 2)
scene.add(ball)

while True:
    buttons.poll()
    x = ball.x + 3 * (buttons.is_pressed(RIGHT) - buttons.is_pressed(LEFT))
    y = ball.y + 3 * (buttons.is_pressed(DOWN) - buttons.is_pressed(UP))
    ball.move(max(0, min(x, WIDTH - SIZE)), max(0, min(y, HEIGHT - SIZE)))
    scene.refresh()
    clock.tick()
