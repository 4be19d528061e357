"""Prints how many steps a second a random agent takes, by the clock and less loading: `WORLD STEPS`."""

import random
import sys
import time

import adventure

world, chance, steps = adventure.load(sys.argv[1]), random.Random(1), int(sys.argv[2])
game, started = adventure.Game(world), time.perf_counter()
for step in range(steps):
    if step % 200 == 0 or game.status != "playing":
        game = adventure.Game(world)
    assert game.do(chance.choice(game.actions())).text is not None
print(steps / (time.perf_counter() - started))
