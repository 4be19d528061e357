"""Worlds and scripts to measure with."""

import math
import random

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def exits(room, count):
    side = math.isqrt(count - 1) + 1
    x, y = room % side, room // side
    beyond = {way: (x + dx, y + dy) for way, (dx, dy) in STEPS.items()}
    return {way: y * side + x for way, (x, y) in beyond.items() if 0 <= x < side and 0 <= y * side + x < count}


def description(room):
    return f"This is room number {room}. Its walls are bare, and its floor has seen better days than these."


def write_world(path, count):
    """A square of rooms with states, and a creature in every tenth."""
    with open(path, "w") as file:
        file.write("title: Benchmark\nstart: room0\nrooms:\n")
        for room in range(count):
            file.write(f"  room{room}:\n    name: Room {room}\n    description: {description(room)}\n")
            file.write("    state: half-dirty\n    neighbors:\n")
            file.writelines(f"      {way}: room{to}\n" for way, to in exits(room, count).items())
            if room % 10 == 5:
                file.write(f"    creatures:\n      - {{name: Rex{room}, type: animal, description: a terrier}}\n")
    return path


def walk(count, length):
    """Moves that are all possible, with a look after each."""
    chance, room, commands = random.Random(1), 0, []
    while len(commands) < length:
        way, room = chance.choice(list(exits(room, count).items()))
        commands += [way, "look"]
    return commands


def write_walk(path, count, length=100_000):
    path.write_text("\n".join([*walk(count, length), ""]))
    return path
