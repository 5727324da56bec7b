class Sprite:
    def __init__(self, number: int, depth: int) -> None:
        self.number = number
        self.depth = depth


sprites = [Sprite(number, number * 4) for number in range(48)]
seed = 1


def random(limit: int) -> int:
    global seed
    seed = (seed * 9301 + 49297) % 233280
    return seed % limit


def update() -> None:
    for sprite in sprites:
        sprite.depth += random(31) - 15
    for i in range(1, len(sprites)):
        sprite = sprites[i]
        j = i
        while j > 0 and sprites[j - 1].depth > sprite.depth:
            sprites[j] = sprites[j - 1]
            j -= 1
        sprites[j] = sprite


def draw() -> None:
    print(sum(sprite.number * i for i, sprite in enumerate(sprites)))
