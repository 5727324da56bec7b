from math import atan2, cos, sin, sqrt


class Missile:
    def __init__(self, x: float, y: float, speed: float) -> None:
        self.x = x
        self.y = y
        self.speed = speed


missiles = [Missile(10 + i * 3, 20 + i % 7 * 10, 1 + i % 4 / 4) for i in range(40)]
time = 0.0


def update() -> None:
    global time
    time += 0.0625
    target_x = 80 + 40 * cos(time)
    target_y = 60 + 30 * sin(time)
    for missile in missiles:
        dx = target_x - missile.x
        dy = target_y - missile.y
        distance = sqrt(dx * dx + dy * dy)
        angle = atan2(dy, dx) + 0.5 / (1 + distance)
        step = min(missile.speed, distance / 2)
        missile.x += cos(angle) * step
        missile.y += sin(angle) * step


def draw() -> None:
    print(sum(int(missile.x + missile.y) for missile in missiles))
