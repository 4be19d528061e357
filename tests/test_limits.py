"""Each limit from both sides. The large ones run in a process with a cap on memory and CPU time."""

import resource
import subprocess

import pytest
from support import COMMAND

import adventure

MIB = 1024 * 1024
WORLD = "start: a\nrooms: {a: {n: a}}\n"


def capped(*arguments, stdin=b""):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1024 * MIB, 1024 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    done = subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, preexec_fn=cap)
    assert b"Traceback" not in done.stderr
    return done.returncode, (done.stdout + done.stderr).decode()


def padded(text, size):
    return (text + "#" + "x" * (size - len(text) - 2) + "\n").encode()


@pytest.mark.parametrize(("extra", "code"), [(0, 0), (1, 2)])
def test_the_size_of_a_world_with_its_includes(write, extra, code):
    write(padded("title: t\n", 32 * MIB), "part.yaml")
    result = capped(write(padded(WORLD + "include: part.yaml\n", 32 * MIB + extra)))
    assert result[0] == code
    assert ("64 MiB" in result[1]) == bool(extra)


@pytest.mark.parametrize(("extra", "code"), [(0, 0), (1, 2)])
def test_the_size_of_a_program(write, extra, code):
    result = capped("robot", "robot", write(padded("fin\n", 64 * MIB + extra), "p.txt"))
    assert result[0] == code
    assert ("64 MiB" in result[1]) == bool(extra)


@pytest.mark.parametrize(("extra", "words"), [(0, "Restored"), (1, "64 MiB")])
def test_the_size_of_a_save(cli, tmp_path, extra, words):
    cli("cloak", stdin="save")
    (path,) = tmp_path.rglob("*.json")
    path.write_text(path.read_text().ljust(64 * MIB + extra))
    assert words in capped("cloak", stdin=b"restore")[1]


def test_nesting(world, mistakes, write):
    def nested(levels):
        return (
            WORLD
            + "rules:\n- {when: jump, instead: deep, if: "
            + "{all: " * (levels - 4)
            + "{in: a}"
            + "}" * (levels - 3)
        )

    assert adventure.Game(world(nested(64))).do("jump").text == "deep"
    assert adventure.check(world(nested(64))).diagnostics[0].code == "no-way-to-win"
    assert "64 levels" in mistakes(nested(65))[0].message
    assert "64 levels" in capped(write("[" * 1_000_000))[1]
    assert "64 levels" in capped(write("<room>" * 1_000_000, "w.xml"))[1]


def test_values_added_by_aliases(world, mistakes, write):
    def aliased(count):
        return WORLD + f"x: &x [{'0,' * 999}]\ny: &y [{'*x,' * count}]"

    assert world(aliased(1000)).start == "a"
    assert "1,000,000" in mistakes(aliased(1001))[0].message
    bomb = "l0: &l0 [x]\n" + "".join(f"l{n}: &l{n} [{f'*l{n - 1},' * 9}]\n" for n in range(1, 30))
    assert "1,000,000" in capped(write(bomb))[1]


@pytest.mark.parametrize(("side", "code"), [(4001, 0), (4002, 2)])
def test_the_size_of_a_grid(write, side, code):
    maze = write((">X".ljust(side, "#") + "\n" + ("#" * side + "\n") * (side - 1)).encode(), "maze.txt")
    bits = write(f"{side} {side}\n".encode() + (b"0 " * side + b"\n") * side, "bits.txt")
    for result in (capped(maze), capped(bits)):
        assert result[0] == code
        assert ("4,001 x 4,001" in result[1]) == bool(code)


def test_a_search_of_the_largest_grid_keeps_to_its_memory(write):
    world = write("cage: {columns: 3999, rows: 3999}\nhunger: {survive: 50}")
    code, output = capped("check", world)
    assert code == 0
    assert "raise that with --memory" in output


def test_generators_refuse_sizes_past_the_limits(cli):
    assert "4,001" in cli("generate", "maze", "--size", 4002).err
    assert "250,000" in cli("generate", "house", "--size", 10**9).err
    assert "too small" in cli("generate", "labyrinth", "--size", "1x3").err


def test_the_length_of_a_command(cli):
    lines = ["go" + " " * (length - 6) + "west" for length in (4097, 4096)]
    assert [turn["ok"] for turn in cli("cloak", "--json", stdin="\n".join(lines)).objects[1:]] == [False, True]
    code, output = capped("cloak", stdin=b"x" * 200 * MIB + b"\nwest")
    assert code == 0
    assert "4,096 characters" in output
    assert "Cloakroom" in output


@pytest.mark.parametrize(
    "line", ["take " + "all but " * 510, "give " + "cloak " * 680, "z and " * 680, "put " + "a in " * 810, "n." * 2048]
)
def test_the_longest_commands_get_an_answer(line):
    assert adventure.Game(adventure.load("cloak")).do(line).text


def test_pickups_that_chase_their_own_tail_meet_the_same_limit(game):
    rule = "{when: take gem, instead: {move: {player: b}}}"
    turn = game(f"start: a\npickup: automatic\nrooms: {{a: {{n: b}}, b: {{items: [gem]}}}}\nrules: [{rule}]").do("n")
    assert not turn.ok
    assert turn.room == "a"
    assert "1,000 rules" in turn.text


def test_undo_reaches_back_ten_thousand_turns(game):
    playing = game(WORLD)
    for _ in range(10_001):
        playing.do("wait")
    assert all(playing.undo() for _ in range(10_000))
    turn = playing.do("undo")
    assert not turn.ok
    assert turn.stats["turns"] == 1
    assert "10,000" in turn.text


@pytest.mark.parametrize(("count", "ok"), [(1000, True), (1001, False)])
def test_rules_set_off_by_one_command(game, count, ok):
    loop = f"{{when: enter a, if: {{below: {{n: {count}}}}}, do: [{{add: {{n: 1}}}}, {{move: {{player: a}}}}]}}"
    turn = game(WORLD + f"counters: {{n: {{max: 5000}}}}\nrules: [{loop}]").do("north")
    assert turn.ok == ok
    assert turn.stats["turns"] == int(ok)
    assert ("1,000 rules" in turn.text) == (not ok)
