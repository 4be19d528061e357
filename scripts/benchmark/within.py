"""Timings taken inside one process, printed as JSON: `walk|do|delays WORLD SCRIPT`, or `hints WORLD GAMES`."""

import functools
import gc
import importlib
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import adventure
from adventure.parser.completion import completions
from adventure.session.help import available
from adventure.session.pipe import play_piped, text_format
from adventure.session.scripts import Script
from adventure.session.session import Session


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def walk(game, script):
    with open(script, "rb") as source, open(os.devnull, "w") as output:
        return seconds(
            lambda: play_piped(Script(Session(game), print), source, output.write, text_format(game, echo=True))
        )


def do(game, script):
    commands = Path(script).read_text().split()
    return len(commands) / seconds(lambda: [game.do(command).text for command in commands])


def delays(game, script):
    """Milliseconds on the clock, after 5,000 moves."""
    session = Session(game)
    for command in Path(script).read_text().split()[:10_000]:
        game.do(command)
    works = {
        "Tab": lambda: [completions(game.play, available(game), line) for line in ("", "go to r")],
        **{command: lambda command=command: session.submit(command) for command in ("map", "undo", "save")},
    }
    timings = {name: [] for name in works}
    with tempfile.TemporaryDirectory() as os.environ["ADVENTURE_DATA"]:
        for name in [*works] * 5:
            started = time.perf_counter()
            assert works[name]()
            timings[name].append(1000 * (time.perf_counter() - started))
    return {name: statistics.median(samples) for name, samples in timings.items()}


def imported_afresh():
    """So that a first hint is helped by nothing that was imported, compiled or searched before."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "adventure"]:
        del sys.modules[name]
    package = importlib.import_module("adventure")
    gc.collect()
    return package


def hints(game, games):
    """Milliseconds for each. The player follows part of a win and strays, then asks, and strays again between hints."""
    win = adventure.solve(game.world).commands
    times = []
    for seed in range(int(games)):
        chance = random.Random(seed)
        package = imported_afresh()
        game = package.Game(package.load(world))
        for command in win[: chance.randrange(len(win))]:
            game.do(command)
        for strays in (chance.choice([3, 10, 40, 150]), 3, 3, 3):
            for _ in range(strays):
                game.do(chance.choice(game.actions() or ["undo"]))
            times.append(1000 * seconds(functools.partial(game.do, "hint")))
    return times


task, world, script = sys.argv[1:]
game = adventure.Game(adventure.load(world))
gc.collect()  # what loading left for the collector is part of loading
print(json.dumps({"walk": walk, "do": do, "delays": delays, "hints": hints}[task](game, script)))
