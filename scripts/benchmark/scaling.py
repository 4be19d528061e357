"""How the cost of each feature grows: small, then ten and a hundred times larger, through the real command."""

import time

from inputs import write_world
from measuring import adventure, measure, output_of

COMMANDS = 20_000


def items(count):
    names = "".join(f"      - thing {number}\n" for number in range(count))
    return f"start: a\nrooms:\n  a:\n    items:\n{names}"


def rules(count):
    """Rules that do not apply: for other things, other rooms, and states that have not come about."""
    kinds = [
        "{{when: push thing {0}, do: Hm.}}",
        "{{when: every turn, if: {{in: r{0}}}, do: Hm.}}",
        "{{when: take cup, if: {{flag: f{0}}}, instead: Hm.}}",
        "{{when: every turn, if: {{visited: r{0}}}, do: Hm.}}",
        "{{when: any action, if: {{has: thing {0}}}, do: Hm.}}",
    ]
    numbers = range(count // len(kinds))
    lines = ["start: a", f"flags: [{', '.join(f'f{number}' for number in numbers)}]", "rooms:", "  a: {items: [cup]}"]
    lines += [f"  r{number}: {{items: [thing {number}]}}" for number in numbers]
    return "\n".join([*lines, "rules:", *(f"  - {kind.format(number)}" for number in numbers for kind in kinds)])


def kinds(count):
    """Each is of an earlier one, and has a thing."""
    lines = [f"  k{number}: {{is: k{number // 2}, counters: {{worth: {number % 90}}}}}" for number in range(1, count)]
    things = ", ".join(f"{{name: thing {number}, is: k{number}}}" for number in range(count))
    return "\n".join(["start: a", "kinds:", "  k0:", *lines, f"rooms: {{a: {{items: [{things}]}}}}"])


def crowd(count):
    things = ", ".join(f"{{name: thing {number}, is: plant}}" for number in range(count))
    growing = "{when: jump, do: {each: plant, if: {below: {it.height: 99999}}, do: {add: {it.height: 1}}}}"
    plant = "plant: {counters: {height: {max: 99999}}}"
    return f"start: a\nkinds: {{{plant}}}\nrooms: {{a: , b: {{items: [{things}]}}}}\nrules: [{growing}]"


def route(count):
    stops = [f"r{number}" for number in range(count)]
    guard = f"guard: {{type: npc, at: r0, moves: {{route: [{', '.join(stops)}]}}}}"
    return f"start: r0\nrooms: {{{', '.join(f'{stop}: ' for stop in stops)}}}\ncreatures: {{{guard}}}"


def rows(folder):
    def file(name, text):
        (folder / name).write_text(text)
        return folder / name

    def on_the_clock(job):
        """For work that is shared with a pool, whose processes are not the job's own children."""
        started = time.perf_counter()
        measure(job, runs=1)
        return f"{time.perf_counter() - started:.2f} s"

    def seconds(job):
        return f"{measure(job, runs=1)[0].seconds:.2f} s"

    def a_command(world, lines, *flags, count=COMMANDS):
        script = file("script.txt", "\n".join(lines * (count // len(lines))))
        playing, loading = measure(adventure("play", world, *flags, stdin=script), adventure("play", world), runs=3)
        return f"{(playing.seconds - loading.seconds) / count * 1e6:.0f} µs"

    def generated(kind, size):
        return output_of(adventure("generate", kind, "--size", size), folder / "generated")

    def roster(count):
        students = file("class.csv", "\n".join(f"Student {number}" for number in range(count)))
        return adventure("generate", "labyrinth", "--roster", students, "--out", folder / f"class{count}")

    def graded(count):
        scripts = [file(f"student-{number}.txt", "n\ns\ne\nw\n" * 20) for number in range(count)]
        return adventure("grade", folder / f"class{count}", *scripts)

    def rooms(count):
        return write_world(folder / "rooms.yaml", count)

    take = ["take thing 7", "drop it"]
    works = {
        "take and drop; items in the room": (100, lambda n: a_command(file("w.yaml", items(n)), take)),
        "take and drop; rules that do not apply": (
            100,
            lambda n: a_command(file("w.yaml", rules(n)), ["take cup", "drop cup"]),
        ),
        "load; kinds": (100, lambda n: seconds(adventure(file("w.yaml", kinds(n))))),
        "a rule with `each`; things": (
            100,
            lambda n: a_command(file("w.yaml", crowd(n)), ["jump"], count=200_000 // n),
        ),
        "a turn; stops on a creature's route": (100, lambda n: a_command(file("w.yaml", route(n)), ["wait"])),
        "a move; commands in the session": (10_000, lambda n: a_command(rooms(100), ["e", "w"], count=n)),
        "a move with `--json`; rooms": (100, lambda n: a_command(rooms(n), ["e", "w"], "--json")),
        "a move with `--json --actions`; items in view": (
            10,
            lambda n: a_command(file("w.yaml", items(n)), take, "--json", "--actions", count=200_000 // n),
        ),
        "a turn in a maze; cells": (10_000, lambda n: a_command(generated("maze", int(n**0.5)), ["l"], count=2000)),
        "`solve` a quest; rooms": (20, lambda n: seconds(adventure("solve", generated("quest", n)))),
        "`check` a quest; rooms": (20, lambda n: seconds(adventure("check", generated("quest", n)))),
        "`check` a house; rooms": (100, lambda n: seconds(adventure("check", generated("house", n)))),
        "`solve` a labyrinth; cells": (400, lambda n: seconds(adventure("solve", generated("labyrinth", int(n**0.5))))),
        "load a labyrinth; cells": (10_000, lambda n: seconds(adventure(generated("labyrinth", int(n**0.5))))),
        "`map --svg`; rooms": (100, lambda n: seconds(adventure("map", rooms(n), "--svg", folder / "map.svg"))),
        "`convert`; rooms": (100, lambda n: seconds(adventure("convert", rooms(n)))),
        "`generate --roster`; students": (20, lambda n: on_the_clock(roster(n))),
        "`grade`; students": (20, lambda n: on_the_clock(graded(n))),
    }
    for name, (small, cost) in works.items():
        yield name, f"{small:,}", *(cost(small * factor) for factor in (1, 10, 100))
