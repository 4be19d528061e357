"""Measures each speed target beside its peer, in one run, and prints a Markdown table."""

import argparse
import functools
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import scaling
from earlier import ROOT, both, checked_out, python_in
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


@functools.cache
def before():
    return checked_out(options.beside, FOLDER)


def replayed(name, path, walkthrough, times):
    """Both must win every game, or they have not done the same work."""
    games = file("games.txt", f"{walkthrough.strip()}\nrestart\n" * times)
    for checkout in (ROOT, before()):
        one = python_in(checkout, "-m", "adventure", path, "--json", stdin=file("game.txt", walkthrough))
        assert result_of(one)["status"] == "won"
    ours, theirs = both(before(), path, stdin=games)
    commands = len(games.read_text().splitlines())
    work, _, *rest = faster(f"{name} won {times} times through a pipe", ours, options.beside, theirs, 2)
    return work, f"{ours.seconds:.2f} s, {round(commands / ours.seconds, -3):,.0f} commands a second", *rest


def games():
    path = before() / "worlds/observatory.yaml"  # as it was, since both must load it
    walkthrough = output_of(python_in(before(), "-m", "adventure", "solve", path), FOLDER / "way.txt").read_text()
    yield replayed("`observatory`", path, walkthrough, 700)
    if options.cave:
        lines = Path(options.cave).with_name("walkthrough.txt").read_text().splitlines()
        yield replayed("The cave", options.cave, "".join(f"{line}\n" for line in lines if line[:1] not in "#"), 200)


def rates(*jobs):
    """The median of what each prints, over runs taken in turns."""
    rounds = [[result_of(job) for job in jobs] for _ in range(5)]
    return map(statistics.median, zip(*rounds, strict=True))


def agent():
    path = before() / "worlds/observatory.yaml"
    for steps in (2000, 20_000):
        job = python_in(ROOT, HERE / "agent.py", path, steps)
        ours, theirs = rates(job, python_in(before(), HERE / "agent.py", path, steps))
        work, beside = f"An agent's first {steps:,} steps in `observatory`", f"{options.beside} {theirs:,.0f}"
        yield work, f"{ours:,.0f} a second", beside, f"{ours / theirs:.1f}x faster", "5x", ours >= 5 * theirs
    if shutil.which("java"):
        ours, theirs = rates(job, peer("with_textworld_express", steps))
        beside = f"TextWorldExpress's cooking game {theirs:,.0f}"
        yield "The same", f"{ours:,.0f} a second", beside, f"{ours / theirs:.1f}x faster", "2x", ours >= 2 * theirs


def moves():
    jobs = adventure(world(100), stdin=script(100)), peer("with_adventurelib", 100, "--print", stdin=script(100))
    ours, theirs = measure(*jobs, runs=7)
    yield faster("100,000 piped moves and looks, 100 rooms", ours, "adventurelib, printing the same,", theirs, 2)


def search():
    for name in ("treasures", "cash", "twelve-puzzles"):
        path = ROOT / "tests/worlds/search" / f"{name}.yaml"
        ours, theirs = both(before(), "solve", path, runs=15)  # so short that one busy moment can spoil three
        yield faster(f"`solve` {name}", ours, options.beside, theirs, 5)
    jobs = adventure("check", "observatory"), python_in(before(), "-m", "adventure", "check", "observatory")
    ours, theirs = measure(*jobs)
    yield faster("`check observatory`, with every dead end ruled out", ours, options.beside, theirs, 2)
    for command, limit in (("solve", 10), ("check", 60)) if options.cave else ():
        (cost,) = measure(adventure(command, options.cave), runs=1)
        yield at_most(f"`{command}` the cave", "", "", cost.seconds, limit, " s")


def hints():
    names = [line.split()[0] for line in output_of(adventure("worlds"), FOLDER / "worlds").read_text().splitlines()]
    jobs = {name: Job([sys.executable, HERE / "within.py", "hints", name, 25]) for name in names}
    rounds = [{name: result_of(job) for name, job in jobs.items()} for _ in range(3)]  # each asks for the same hints
    times = {name: [*map(statistics.median, zip(*(each[name] for each in rounds), strict=True))] for name in names}
    name = max(times, key=lambda name: max(times[name]))
    typical = f"in `{name}`, where the median is {statistics.median(times[name]):.0f} ms"
    yield at_most("The slowest of 100 hints in each bundled world", typical, "", max(times[name]), 300, " ms")


def growth():
    for work, (small, big) in result_of(Job([sys.executable, HERE / "growth.py"])).items():
        yield at_most(f"{work}, ten times larger", f"{big:.0f} µs", f"{small:.0f} µs", big / small, 2)


def page():
    if (runtime := ROOT / ".venv/browser/node_modules/pyodide").exists() and shutil.which("chromium"):
        output_of(adventure("publish", "observatory", "--runtime", runtime, "--out", FOLDER / "a.html"), FOLDER / "log")
        ours, theirs = result_of(Job([sys.executable, HERE / "page.py", FOLDER / "a.html", runtime]))
        yield at_most("A published page, to the prompt", f"{ours:.1f} s", f"Pyodide {theirs:.1f} s", ours / theirs, 1.2)


def large():
    pairs = [(within("walk", 100), within("walk", 100_000)) for _ in range(3)]
    small, big = map(statistics.median, zip(*pairs, strict=True))
    yield at_most(
        "The same on 100,000 rooms, load excluded", f"{big:.2f} s", f"100 rooms {small:.2f} s", big / small, 1.5
    )


def startup():
    jobs = adventure(stdin=file("quit.txt", "quit\n")), Job([sys.executable, "-c", "import yaml"])
    ours, theirs = (cost.seconds * 1000 for cost in measure(*jobs, runs=41))
    yield at_most("Start `house` and quit", f"{ours:.0f} ms", f"`import yaml` {theirs:.0f} ms", ours / theirs, 1.8)


def load():
    c_load = Job(
        [sys.executable, "-c", "import sys, yaml; yaml.load(open(sys.argv[1], 'rb'), yaml.CSafeLoader)", world(10_000)]
    )
    ours, theirs, huge = measure(adventure(world(10_000)), c_load, adventure(world(100_000)), runs=3)
    yield faster(
        f"Load 10,000 rooms ({world(10_000).stat().st_size / 1e6:.1f} MB)", ours, "PyYAML's C `load`", theirs, 3.5
    )
    beside = f"10,000 rooms {ours.seconds:.2f} s"
    yield at_most("Load 100,000 rooms", f"{huge.seconds:.2f} s", beside, huge.seconds / ours.seconds, 11)
    yield at_most("Its memory", "", "", huge.mib, 350, " MiB")


def solve():
    maze = output_of(adventure("generate", "maze", "--size", "1001x1001"), FOLDER / "maze.txt")
    # With the exit in the far corner, as most mazes have it.
    lines = maze.read_text().replace("X", "#").splitlines()
    lines[-2] = lines[-2][:-1] + "X"
    maze = file("maze.txt", "\n".join([*lines, ""]))
    ours, theirs = measure(adventure("solve", maze), peer("with_networkx", maze), runs=3)
    yield faster("`solve` a 1001x1001 maze", ours, "networkx", theirs, 25)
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
            f"RT-104, 2,000,000 instructions, {'quiet' if flags else 'traced'}", ours, "string interpreter", theirs, 3.4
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


def solved(path):
    """Once each, since some take many seconds."""
    solving = adventure("solve", path, "--json", exit_code=int(path.stem.startswith("short-")))
    with open(FOLDER / "solution", "wb") as output:
        cost = run(solving, output)
    solution = json.loads((FOLDER / "solution").read_text())
    length = f"{len(solution['commands'])} commands" + ", the shortest" * solution["shortest"]
    return path.stem, length if solution["commands"] else solution["verdict"], f"{cost.seconds:.1f} s"


def print_table(headings, rows):
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for cells in rows:
        print(f"| {' | '.join(cells)} |", flush=True)


ROWS = {
    row.__name__: row
    for row in (
        games,
        agent,
        moves,
        large,
        python,
        search,
        hints,
        growth,
        delays,
        page,
        startup,
        load,
        solve,
        generate,
        robot,
    )
}
parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)} (default: all)")
parser.add_argument(
    "--textworld", metavar="PYTHON", help="a Python that has TextWorld, which is too heavy to install here"
)
parser.add_argument("--scaling", action="store_true", help="instead, show how each feature's cost grows")
parser.add_argument("--hard", action="store_true", help="instead, solve the hard worlds")
parser.add_argument("--beside", metavar="COMMIT", default="bb3d00e", help="to compare with (the first release)")
parser.add_argument("--cave", metavar="WORLD", help="a large game, with walkthrough.txt beside it, for three more rows")
options = parser.parse_args()
if unknown := set(options.rows) - ROWS.keys():
    parser.error(f"no such row: {', '.join(unknown)}")
with tempfile.TemporaryFile() as output:
    run(adventure("check", "cloak"), output)  # so that no run pays for compiling
if options.scaling:
    print_table(["Work; what grows", "From", "Cost", "10x larger", "100x larger"], scaling.rows(FOLDER))
elif options.hard:
    print_table(["World", "Result", "Time"], map(solved, sorted((HERE / "worlds").iterdir())))
else:
    results = (row for name in options.rows or ROWS for row in ROWS[name]())
    verdicts = {True: "met", False: "MISSED", None: ""}
    headings = ["Work", "adventure", "Beside", "Result", "Target", ""]
    print_table(headings, ([*cells, verdicts[met]] for *cells, met in results))
