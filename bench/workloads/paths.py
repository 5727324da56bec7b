from array import array

from micropython import const

COLUMNS = const(16)
CELLS = const(COLUMNS * 14)
walls = bytearray(CELLS)
distances = array("h", [0] * CELLS)
queue = array("H", [0] * CELLS)
tail = 0
turn = 0
for index in range(CELLS):
    is_edge = index % COLUMNS in (0, COLUMNS - 1) or index < COLUMNS or index >= CELLS - COLUMNS
    walls[index] = is_edge or (index > 2 * COLUMNS and index * index % 11 == 3)


def reach(cell: int, distance: int) -> None:
    global tail
    if not walls[cell] and distances[cell] < 0:
        distances[cell] = distance
        queue[tail] = cell
        tail += 1


def update() -> None:
    global tail, turn
    for i in range(CELLS):
        distances[i] = -1
    tail = 0
    reach(COLUMNS + 1 + turn % 14, 0)
    turn += 1
    head = 0
    while head < tail:
        cell = queue[head]
        distance = distances[cell] + 1
        reach(cell - 1, distance)
        reach(cell + 1, distance)
        reach(cell - COLUMNS, distance)
        reach(cell + COLUMNS, distance)
        head += 1


def draw() -> None:
    print(sum(distances))
