from micropython import const

WAITING = const(0)
CHARGING = const(1)
RESTING = const(2)


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))


class Actor:
    def __init__(self, x: int) -> None:
        self.timer = 0
        self.x = x


class Walker(Actor):
    def __init__(self, x: int) -> None:
        super().__init__(x)
        self.direction = 1

    def think(self, player_x: int) -> None:
        self.x += self.direction
        if self.x <= 0 or self.x >= 319:
            self.direction = -self.direction


class Chaser(Actor):
    def think(self, player_x: int) -> None:
        self.x += clamp(player_x - self.x, -2, 2)


class Charger(Actor):
    def __init__(self, x: int) -> None:
        super().__init__(x)
        self.state = WAITING

    def think(self, player_x: int) -> None:
        if self.state == WAITING:
            if abs(player_x - self.x) < 90:
                self.state = CHARGING
        elif self.state == CHARGING:
            self.x = clamp(self.x + (6 if player_x > self.x else -6), 0, 319)
            self.timer += 1
            if self.timer > 4:
                self.state = RESTING
        else:
            self.timer -= 1
            if self.timer == 0:
                self.state = WAITING


actors: "list[Walker | Chaser | Charger]" = []
for i in range(30):
    actors += [Walker(5 + i * 10), Chaser(i * 9), Charger(i * 10)]
frame = 0


def update() -> None:
    global frame
    player_x = frame * 13 % 320
    frame += 1
    for actor in actors:
        actor.think(player_x)


def draw() -> None:
    print(sum(actor.x + actor.timer for actor in actors))
