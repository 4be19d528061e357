"""Measures each speed target beside its peer, in one run, and prints a Markdown table."""

import argparse
import functools
import json
import statistics
import sys
import tempfile
from pathlib import Path

import earlier
import scaling
from inputs import write_walk, write_world
from measuring import HERE, Job, adventure, measure, output_of, peer, run

FOLDER = Path((_scratch := tempfile.TemporaryDirectory()).name)
WALL_BITS = "7 5\n3 1 1 3 1 1 3\n2 3 2 0 2 2 0\n2 2 1 1 2 1 3\n3 0 3 2 1 2 0\n2 1 2 1 1 2 5\n"
# Follows the wall for ever, marking and testing cells as it goes.
PROGRAM = "tad\nsma 3\ns 5\ntag\ns 1\nava 1\nsez 1 9\nmet 14\ns 0\nmou 1\nsdi n 0\nsou 14 0\nfin\n"


@functools.cache
def world(rooms):
    return write_world(FOLDER / f"{rooms}.yaml", rooms)


@functools.cache
def script(rooms):
    return write_walk(FOLDER / f"{rooms}.txt", rooms)


def file(name, text):
    (FOLDER / name).write_text(text)
    return FOLDER / name


def result_of(job):
    return json.loads(output_of(job, FOLDER / "result").read_text().splitlines()[-1])


def within(task, rooms):
    return result_of(Job([sys.executable, HERE / "within.py", task, world(rooms), script(rooms)]))


def faster(work, ours, name, theirs, target):
    ratio = theirs.seconds / ours.seconds
    return (
        work,
        f"{ours.seconds:.2f} s",
        f"{name} {theirs.seconds:.2f} s",
        f"{ratio:.1f}x faster",
        f"{target}x",
        ratio >= target,
    )


def at_most(work, ours, beside, value, target, unit="x"):
    return (
        work,
        ours,
        beside,
        f"{value:.{2 if unit == 'x' else 0 if value > 9 else 1}f}{unit}",
        f"at most {target}{unit}",
        value <= target,
    )


def piped():
    peers = [peer("with_adventurelib", 100, *flags, stdin=script(100)) for flags in ((), ("--print",))]
    ours, theirs, bare = measure(adventure(world(100), stdin=script(100)), *peers)
    yield faster("100,000 piped moves and looks, 100 rooms", ours, "adventurelib", theirs, 4)
    yield *faster("The same", ours, "adventurelib with `print` for `say`", bare, 0)[:4], "none", None


def large():
    pairs = [(within("walk", 100), within("walk", 100_000)) for _ in range(3)]
    small, big = map(statistics.median, zip(*pairs, strict=True))
    yield at_most(
        "The same on 100,000 rooms, load excluded", f"{big:.2f} s", f"100 rooms {small:.2f} s", big / small, 1.5
    )


def startup():
    jobs = adventure(stdin=file("quit.txt", "quit\n")), Job([sys.executable, "-c", "import yaml"])
    ours, theirs = (cost.seconds * 1000 for cost in measure(*jobs, runs=41))
    yield at_most("Start `house` and quit", f"{ours:.0f} ms", f"`import yaml` {theirs:.0f} ms", ours / theirs, 2)


def load():
    c_load = Job(
        [sys.executable, "-c", "import sys, yaml; yaml.load(open(sys.argv[1], 'rb'), yaml.CSafeLoader)", world(10_000)]
    )
    ours, theirs, huge = measure(adventure(world(10_000)), c_load, adventure(world(100_000)), runs=3)
    yield faster(
        f"Load 10,000 rooms ({world(10_000).stat().st_size / 1e6:.1f} MB)", ours, "PyYAML's C `load`", theirs, 2
    )
    beside = f"10,000 rooms {ours.seconds:.2f} s"
    yield at_most("Load 100,000 rooms", f"{huge.seconds:.2f} s", beside, huge.seconds / ours.seconds, 12)
    yield at_most("Its memory", "", "", huge.mib, 500, " MiB")


def solve():
    maze = output_of(adventure("generate", "maze", "--size", "1001x1001"), FOLDER / "maze.txt")
    # With the exit in the far corner, as most mazes have it.
    lines = maze.read_text().replace("X", "#").splitlines()
    lines[-2] = lines[-2][:-1] + "X"
    maze = file("maze.txt", "\n".join([*lines, ""]))
    ours, theirs = measure(adventure("solve", maze), peer("with_networkx", maze), runs=3)
    yield faster("`solve` a 1001x1001 maze", ours, "networkx", theirs, 4)
    yield at_most("Its memory", f"{ours.mib:.0f} MiB", f"networkx {theirs.mib:.0f} MiB", ours.mib / theirs.mib, 0.33)


def generate():
    (ours,), (theirs,) = (
        measure(adventure("generate", "maze", "--size", "1001x1001")),
        measure(peer("with_mazelib"), runs=1),
    )
    yield faster("Generate a 1001x1001 maze", ours, "mazelib", theirs, 20)


def robot():
    files = file("walls.txt", WALL_BITS), file("program.txt", PROGRAM)
    for flags in ((), ("--quiet",)):
        jobs = (
            adventure("robot", *files, "--max-steps", 2_000_000, *flags, exit_code=3),
            peer("string_robot", *files, 2_000_000, *flags),
        )
        assert len({output_of(job, FOLDER / "trace").read_bytes() for job in jobs}) == 1, "the two robots disagree"
        ours, theirs = measure(*jobs)
        yield faster(
            f"RT-104, 2,000,000 instructions, {'quiet' if flags else 'traced'}", ours, "string interpreter", theirs, 2
        )


def python():
    ours = statistics.median(within("do", 100) for _ in range(3))
    if options.textworld:
        theirs = result_of(Job([options.textworld, HERE / "peers" / "with_textworld.py"]))
        beside = f"TextWorld {theirs:,.0f} a second", f"{ours / theirs:.0f}x faster", "100x", ours >= 100 * theirs
    else:
        beside = "TextWorld: see --textworld", "", "100x", None
    yield "`Game.do` from Python, with its text", f"{ours:,.0f} a second", *beside


def delays():
    for name, milliseconds in within("delays", 100_000).items():
        yield at_most(f"{name} in 100,000 rooms, after 5,000 moves", "", "", milliseconds, 50, " ms")


def check():
    quest = output_of(adventure("generate", "quest", "--size", 200, "--keys", 40), FOLDER / "quest.yaml")
    checked, solved = measure(adventure("check", "observatory"), adventure("solve", quest), runs=3)
    yield at_most("`check observatory` (34 rooms), dead ends included", "", "", checked.seconds, 10, " s")
    yield at_most("`solve` a 200-room, 40-key quest", "", "", solved.seconds, 5, " s")


def solved(path):
    """Once each, since some take many seconds."""
    solving = adventure("solve", path, "--json", exit_code=int(path.stem == "short-purse"))
    with open(FOLDER / "solution", "wb") as output:
        cost = run(solving, output)
    solution = json.loads((FOLDER / "solution").read_text())
    length = f"{len(solution['commands'])} commands" + ", the shortest" * solution["shortest"]
    return path.stem, length if solution["commands"] else solution["verdict"], f"{cost.seconds:.1f} s"


def print_table(headings, rows):
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for cells in rows:
        print(f"| {' | '.join(cells)} |", flush=True)


ROWS = {row.__name__: row for row in (piped, large, startup, load, solve, generate, robot, python, delays, check)}
parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)} (default: all)")
parser.add_argument(
    "--textworld", metavar="PYTHON", help="a Python that has TextWorld, which is too heavy to install here"
)
parser.add_argument("--scaling", action="store_true", help="instead, show how each feature's cost grows")
parser.add_argument("--hard", action="store_true", help="instead, solve the hard worlds")
parser.add_argument("--beside", metavar="COMMIT", help="instead, compare with an earlier commit")
options = parser.parse_args()
if unknown := set(options.rows) - ROWS.keys():
    parser.error(f"no such row: {', '.join(unknown)}")
with tempfile.TemporaryFile() as output:
    run(adventure("check", "cloak"), output)  # so that no run pays for compiling
if options.scaling:
    print_table(["Work; what grows", "From", "Cost", "10x larger", "100x larger"], scaling.rows(FOLDER))
elif options.hard:
    print_table(["World", "Result", "Time"], map(solved, sorted((HERE / "worlds").iterdir())))
elif options.beside:
    print_table(["Work", "Now", options.beside, "Speed"], earlier.rows(FOLDER, options.beside))
else:
    results = (row for name in options.rows or ROWS for row in ROWS[name]())
    verdicts = {True: "met", False: "MISSED", None: ""}
    headings = ["Work", "adventure", "Beside", "Result", "Target", ""]
    print_table(headings, ([*cells, verdicts[met]] for *cells, met in results))
