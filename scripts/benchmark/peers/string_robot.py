"""An RT-104 that splits and compares strings at each step: MAZE PROGRAM STEPS [--quiet]."""

import sys
from pathlib import Path


def main():
    columns, rows, *cells = map(int, Path(sys.argv[1]).read_text().split())
    program, traced = Path(sys.argv[2]).read_text().splitlines(), len(sys.argv) == 4
    names, offsets = ("North", "East", "South", "West"), ((0, -1), (1, 0), (0, 1), (-1, 0))
    x = y = facing = counter = executed = movements = collisions = 0
    memory, limit = [0] * len(cells), int(sys.argv[3])

    def blocked():
        if facing == 0:
            return y == 0 or cells[y * columns + x] & 1
        if facing == 3:
            return x == 0 or cells[y * columns + x] & 2
        if facing == 1:
            return x == columns - 1 or cells[y * columns + x + 1] & 2
        return y == rows - 1 or cells[(y + 1) * columns + x] & 1

    while executed < limit:
        index, words = counter, program[counter].split()
        counter, executed = counter + 1, executed + 1
        if words[0] == "ava":
            for _ in range(int(words[1])):
                if blocked():
                    collisions += 1
                    break
                x, y, movements = x + offsets[facing][0], y + offsets[facing][1], movements + 1
        elif words[0] in ("tad", "tag"):
            facing, movements = (facing + (1 if words[0] == "tad" else 3)) % 4, movements + 1
        elif words[0] == "met":
            memory[y * columns + x] &= int(words[1])
        elif words[0] == "mou":
            memory[y * columns + x] |= int(words[1])
        elif words[0] == "fin":
            limit = 0
        elif (
            words[0] == "s"
            or (words[0] == "sma" and blocked())
            or (words[0] == "sez" and not int(words[1]) & memory[y * columns + x])
            or (words[0] == "sou" and int(words[1]) | memory[y * columns + x] == 15)
            or (words[0] == "sdi" and "nesw"[facing] == words[1])
        ):
            counter = int(words[-1])
        if traced:
            print(f"{index} : ( {x}, {y} ) {names[facing]}")
    print(f"Number of instructions executed: {executed}\nNumber of movements: {movements}")
    print(f"Number of collisions: {collisions}")


main()
