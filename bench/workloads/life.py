from micropython import const

SIZE = const(18)
cells = bytearray(SIZE * SIZE)
following = bytearray(SIZE * SIZE)
for row in range(1, SIZE - 1):
    for column in range(1, SIZE - 1):
        cells[row * SIZE + column] = 1 if (column * column + row * 7) % 5 < 2 else 0


def update() -> None:
    global cells, following
    for y in range(1, SIZE - 1):
        for x in range(1, SIZE - 1):
            i = y * SIZE + x
            above = cells[i - SIZE - 1] + cells[i - SIZE] + cells[i - SIZE + 1]
            below = cells[i + SIZE - 1] + cells[i + SIZE] + cells[i + SIZE + 1]
            around = above + cells[i - 1] + cells[i + 1] + below
            following[i] = 1 if around == 3 or (around == 2 and cells[i] == 1) else 0
    cells, following = following, cells


def draw() -> None:
    print(sum(cell * i for i, cell in enumerate(cells)))
