from micropython import const

COLUMNS = const(10)
ROWS = const(16)
well = [[0] * COLUMNS for _ in range(ROWS)]
pieces = [
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 0), (0, 1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (1, 2)],
]
dropped = 0
lines = 0


def fits(piece: "list[tuple[int, int]]", x: int, y: int) -> bool:
    for dx, dy in piece:  # noqa: SIM110 (a generator would be slower)
        if y + dy >= ROWS or well[y + dy][x + dx]:
            return False
    return True


def update() -> None:
    global dropped, lines
    piece = pieces[dropped % 3]
    x = dropped * 2 % COLUMNS
    dropped += 1
    y = 0
    while fits(piece, x, y + 1):
        y += 1
    for dx, dy in piece:
        well[y + dy][x + dx] = 1
    for row in well:
        if all(row):
            for i in range(COLUMNS):
                row[i] = 0
            lines += 1


def draw() -> None:
    print(lines * 1000 + sum(sum(row) for row in well))
