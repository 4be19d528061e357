"""Prints, as JSON, the microseconds that some things take in a world, and in one ten times larger."""

import json
import os
import tempfile
import time
from pathlib import Path

from inputs import write_world

import adventure
from adventure.session.session import Session


def each(play, lines, times=30):
    """The best of several, after a first time that may have things to compile."""
    costs = []
    for _ in range(times):
        started = time.process_time()
        for line in lines:
            assert play(line)
        costs.append(time.process_time() - started)
    return min(costs) / len(lines) * 1e6


def take_all(count, head, room):
    items = ", ".join(f"thing {number}" for number in range(count))
    game = adventure.Game(
        adventure.loads(f"{head}\nstart: a\nrooms: {{a: {{{room}items: [{items}]}}, b: {{items: [spare]}}}}")
    )
    return each(game.run, ["take all", "drop all but the lamp"], 3) / count


def in_rooms(count, lines, autosave=False):
    session = Session(adventure.Game(adventure.load(write_world(FOLDER / "rooms.yaml", 10 * count))), autosave)
    session.submit("9e. 9s. 9w. 9n")
    return each(session.submit, lines)


def on_grid(count):
    rows = ["#" * 403, *(f"#{' >'[row == 0]} {'k' * (count // 30):399}#" for row in range(30)), "#" * 403]
    text = "maze: |\n" + "".join(f"  {row}\n" for row in rows) + "legend: {k: coin}\ngoal: {collect: [coin]}"
    game = adventure.Game(adventure.loads(text))
    game.narrator.window = 20, 10
    return each(lambda line: game.do(line).text, ["l"])


LAMP = "inventory: [lamp]\nitems: {lamp: {is: light}}"
WORKS = {
    "Each thing of `take all`, with `carry`": lambda count: take_all(count, f"{LAMP}\ncarry: {count + 1}", ""),
    "Each thing of `take all`, in a dark room": lambda count: take_all(count, LAMP, "dark: yes, "),
    "A turn with its autosave": lambda count: in_rooms(count, ["e", "w"], autosave=True),
    "`go to` a near room": lambda count: in_rooms(count, ["go to room 3", "go to room 0"]),
    "A turn on a pictured grid with many things": on_grid,
}
with tempfile.TemporaryDirectory() as os.environ["ADVENTURE_DATA"]:
    FOLDER = Path(os.environ["ADVENTURE_DATA"])
    print(json.dumps({name: [work(1000), work(10_000)] for name, work in WORKS.items()}))
