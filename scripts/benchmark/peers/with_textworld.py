"""Prints how many moves and looks TextWorld takes a second, in a small generated game."""

import random
import tempfile
import time

import textworld

options = textworld.GameOptions()
options.seeds, options.nb_rooms, options.nb_objects, options.quest_length = 1, 10, 10, 5
with tempfile.TemporaryDirectory() as folder:
    options.path = f"{folder}/game.z8"
    game = textworld.start(textworld.make(options)[0], textworld.EnvInfos(admissible_commands=True))
    state, chance, started = game.reset(), random.Random(1), time.process_time()
    for _ in range(1000):
        moves = [command for command in state.admissible_commands if command.startswith("go ")]
        game.step(chance.choice(moves or ["look"]))
        state, _, done = game.step("look")
        state = game.reset() if done else state
    print(2000 / (time.process_time() - started))
