"""Prints how many steps a second a random agent takes in TextWorldExpress's cooking game, by the clock. Needs Java."""

import random
import sys
import time

from textworld_express import TextWorldExpressEnv

env, chance = TextWorldExpressEnv(envStepLimit=200), random.Random(1)
env.load(gameName="cookingworld", gameParams="")


def play(steps):
    done = True
    for _ in range(steps):
        if done:
            _, info = env.reset(seed=1, gameFold="train")
        _, _, done, info = env.step(chance.choice(info["validActions"]))


play(2000)  # Java is slow until it has compiled itself
started = time.perf_counter()
play(steps := int(sys.argv[1]))
print(steps / (time.perf_counter() - started))
