"""`generate` and `grade`."""

import hashlib
import statistics
from pathlib import Path

import pytest
from support import WALL_BITS, rows

import adventure
from adventure.classroom import parallel

KINDS = ["labyrinth", "twisty", "maze", "house", "quest"]
PINNED = {
    "labyrinth": "4a69413a27cbc559",
    "twisty": "74b337b0a30d27d1",
    "maze": "2f1a61b93b8862cd",
    "house": "08718c93d67e6da7",
    "quest": "bb5e25d49388c6c0",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_name_gets_the_same_world_for_ever(cli, kind):
    """Never update these: students' puzzles would change under them."""
    assert hashlib.sha256(cli("generate", kind, "--name", "Ada").out.encode()).hexdigest()[:16] == PINNED[kind]


def test_spacing_case_and_accent_encoding_do_not_change_a_labyrinth(cli):
    drawings = [
        cli("generate", "labyrinth", "--name", name).out.split("\n", 2)[2]
        for name in ("Zoë B", " zoe\u0308  b", "Zoe B")
    ]
    assert drawings[0] == drawings[1] != drawings[2]


@pytest.mark.parametrize(
    ("kind", "size"),
    [
        ("labyrinth", "2x2"),
        ("labyrinth", "9x1"),
        ("labyrinth", "12"),
        ("maze", "5"),
        ("maze", "20x8"),
        ("twisty", "4"),
        ("twisty", "150"),
        ("house", "2"),
        ("house", "130"),
        ("quest", "2"),
        ("quest", "120"),
    ],
)
def test_generated_worlds_are_winnable_and_clean(cli, write, kind, size):
    for seed in range(3):
        made = adventure.load(write(cli("generate", kind, "--size", size, "--seed", seed, "--name", 'A "B": #1').out))
        findings = adventure.check(made, budget=100_000)
        assert findings.verdict == "winnable"
        assert findings.diagnostics == []


def test_a_labyrinth_has_no_loops_and_a_twisty_one_has_twists(cli, world):
    graph = world(cli("generate", "labyrinth").out).graph
    assert sum(len(graph.exits(cell)) for cell in graph.ids()) == 2 * 15
    graph = world(cli("generate", "twisty").out).graph
    twists = [
        room for room in graph.ids() if (to := graph.exits(room).get("north")) and graph.exits(to).get("south") != room
    ]
    assert len(list(graph.ids())) == 12
    assert bool(twists)


def test_a_quest_needs_every_key(cli, world):
    commands = adventure.solve(world(cli("generate", "quest", "--size", 40, "--keys", 9).out)).commands
    assert sum(command.startswith("unlock") for command in commands) == 9


@pytest.mark.parametrize("kind", ["labyrinth", "twisty", "maze", "quest"])
def test_a_class_gets_different_puzzles_of_like_difficulty(cli, write, kind):
    roster = write("\n".join(f"Student {letter}" for letter in "ABCDEFGHIJKL"), "class.csv")
    assert cli("generate", kind, "--roster", roster, "--out", "out").code == 0
    key = rows(Path("out/answer-key.csv").read_text("utf-8"))
    lengths = [int(row["length"]) for row in key]
    assert len({row["answer"] for row in key}) == 12
    assert statistics.pstdev(lengths) < 0.12 * statistics.mean(lengths)
    assert Path("out/student-c.yaml").read_text() == cli("generate", kind, "--name", "Student C").out
    for row in key:
        write(row["answer"], f"work/{row['name']}.txt")
    assert {(row["outcome"], row["turns"] == row["best"]) for row in rows(cli("grade", "out", "work").out)} == {
        ("won", True)
    }


def test_submissions_find_their_worlds_however_they_are_named(cli, write):
    cli("generate", "maze", "--roster", write("Ada Lovelace\nSeán O'Brien\nBo Li\nCy Day", "c.csv"), "--out", "out")
    for name in ("Lovelace, Ada (1).txt", "sean obrien.txt.txt", "Bo Li/homework.txt", "Cy Dey.txt"):
        write("r", f"work/{name}")
    result = cli("grade", "out", "work")
    assert [row["outcome"] for row in rows(result.out)] == ["unfinished", "error", "unfinished", "unfinished"]
    assert "rename it if it is by Cy Day" in result.out
    assert result.err.startswith("No submission for: Cy Day (cy-day.yaml)\nNot graded: 1 submission")
    assert result.code == 1


def test_a_roster_cannot_escape_its_folder_or_overwrite_or_run_formulas(cli, write):
    arguments = "generate", "maze", "--roster", write("../../evil\n=SUM(A1)", "class.csv"), "--out", "out"
    assert cli(*arguments).code == 0
    assert cli(*arguments).code == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["answer-key.csv", "evil.yaml", "sum-a1.yaml"]
    assert rows(Path("out/answer-key.csv").read_text("utf-8"))[1]["name"] == "'=SUM(A1)"
    write("title: my own", "out/evil.yaml")
    assert cli(*arguments).code == 2
    assert Path("out/evil.yaml").read_text() == "title: my own"


@pytest.mark.parametrize("pooled", [False, True])
def test_one_bad_submission_never_stops_the_batch(cli, write, tmp_path, monkeypatch, pooled):
    monkeypatch.setattr(parallel, "_WORTH_A_POOL", 0 if pooled else 1000)
    submissions = {
        "a.txt": "# mine\nw\nhang cloak on hook\ne\ns\nread message\nlook",
        "b.txt": "w\nhint\nsave\nrestore",
        "c.txt": b"caf\xe9",
        "d.txt": "s\ne\nn\nw\ndrop cloak\ne\ns\nread message",
        "=e.txt": '#! seed 9\n#! restore {"facts": {}}\nwait',
    }
    scripts = [write(text, name) for name, text in submissions.items()]
    graded = rows(cli("grade", "cloak", "missing.txt", *scripts).out)
    assert [(row["outcome"], row["turns"], row["score"], row["best"]) for row in graded] == [
        ("error", "", "", ""),
        ("won", "5", "2", "5"),
        ("unfinished", "1", "0", "5"),
        ("error", "", "", ""),
        ("lost", "8", "0", "5"),
        ("unfinished", "1", "0", "5"),
    ]
    assert graded[2]["first_failure"] == "line 2: 'hint': 'hint' is not available here."
    assert "UTF-8" in graded[3]["note"]
    assert graded[5]["script"] == "'=e.txt"
    assert "seed 9" in graded[5]["note"]
    assert not (tmp_path / "data").exists()


def test_grading_robots_and_maze_scripts_together(cli, write):
    programs = ["tad\ntad\nava 1\ntag\nava 2\nfin", "ava 1\nfin", "tad\ns 0", "ava 99\nfin", "f\ns\ne\ne"]
    scripts = [write(text, f"{index}.txt") for index, text in enumerate(programs)]
    graded = cli("grade", write(WALL_BITS, "maze.txt"), *scripts, "--json", "--max-steps", 1000).objects
    assert [each["outcome"] for each in graded] == ["won", "unfinished", "unfinished", "error", "won"]
    assert "step limit" in graded[2]["first_failure"]
    assert graded[4]["first_failure"] == ""
