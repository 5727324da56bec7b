class Box:
    def __init__(self, x: int, y: int, size: int, speed: int) -> None:
        self.x = x
        self.y = y
        self.size = size
        self.speed = speed

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.x + other.size
            and other.x < self.x + self.size
            and self.y < other.y + other.size
            and other.y < self.y + self.size
        )


bullets = [Box(i * 26, i * 53 % 240, 4, 5 + i % 3) for i in range(12)]
enemies = [Box(i * 71 % 320, i * 14, 20, 1 + i % 4) for i in range(16)]
hits = 0


def update() -> None:
    global hits
    for enemy in enemies:
        enemy.x = (enemy.x + enemy.speed) % 320
    for bullet in bullets:
        bullet.y -= bullet.speed
        if bullet.y < 0:
            bullet.y = 240
        for enemy in enemies:
            if bullet.overlaps(enemy):
                hits += 1
                bullet.y = 240
                break


def draw() -> None:
    print(hits)
