"""The same work done by this checkout and by an earlier commit, in turns."""

import shutil
import subprocess
import sys

from inputs import write_walk, write_world
from measuring import HERE, Job, measure, output_of

ROOT = HERE.parent.parent
OBSERVATORY = ROOT / "worlds" / "observatory.yaml"
AGENT = """
import random, sys, adventure
world, chance = adventure.load(sys.argv[1]), random.Random(1)
for _ in range(30):
    game = adventure.Game(world)
    for _ in range(200):
        game.do(chance.choice(game.actions())).text
"""


def checked_out(commit, folder):
    archive = folder / "earlier.tar"
    subprocess.run(["git", "-C", ROOT, "archive", "-o", archive, commit], check=True)
    shutil.unpack_archive(archive, folder / "earlier")
    return folder / "earlier"


def python_in(checkout, *arguments, stdin=None):
    return Job(["env", f"PYTHONPATH={checkout}", sys.executable, "-P", *arguments], stdin)


def works(folder):
    """Each with its name, Python's arguments, its input and how many runs to take."""
    main = "-m", "adventure"
    walkthrough = output_of(python_in(ROOT, *main, "solve", OBSERVATORY), folder / "walkthrough.txt").read_text()
    (games := folder / "games.txt").write_text(f"{walkthrough}restart\n" * 200)
    (quitting := folder / "quit.txt").write_text("quit\n")
    rooms, moves = write_world(folder / "rooms.yaml", 100), write_walk(folder / "moves.txt", 100)
    yield "`observatory` won 200 times through a pipe", (*main, OBSERVATORY), games, 5
    yield "100,000 piped moves and looks", (*main, rooms), moves, 5
    yield "6,000 steps of an agent in `observatory`", ("-c", AGENT, OBSERVATORY), None, 3
    yield "Start `house` and quit", (*main, "house"), quitting, 21
    yield "Load 10,000 rooms", (*main, write_world(folder / "large.yaml", 10_000)), None, 3
    for name in ("treasures", "cash", "twelve-puzzles"):
        yield f"`solve` {name}", (*main, "solve", ROOT / "tests/worlds/search" / f"{name}.yaml"), None, 3
    for command in ("solve", "check"):
        yield f"`{command} observatory`", (*main, command, OBSERVATORY), None, 3


def rows(folder, commit):
    checkouts = ROOT, checked_out(commit, folder)
    for name, arguments, stdin, runs in works(folder):
        now, then = measure(*(python_in(each, *arguments, stdin=stdin) for each in checkouts), runs=runs)
        yield name, f"{now.seconds:.3f} s", f"{then.seconds:.3f} s", f"{then.seconds / now.seconds:.2f}x"
