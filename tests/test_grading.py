"""Downloads from a school's system, whose each file is, paths as typed, and the gradebook."""

import io
import os
import random
import shutil
import zipfile
from itertools import groupby
from pathlib import Path

import pytest
from support import CANVAS, CLASSROOM, GRADESCOPE, MOODLE, WORKSHEET, rows

from adventure import limits
from adventure.classroom import parallel

NAMESAKES = """ID,Name,Email
41,Bo Li,bo@x.example
42,Bo Li,bli@x.example
43,Lê Thủy,
44,Lê Thúy,
45,Ann Lee,
46,Mary Ann Lee,
"""
METADATA = """submission_1:
  :created_at: 2026-01-01 10:00:00.000000000 Z
  :submitters:
  - :name: Ada Lovelace
    :sid: '1041'
submission_2:
  :submitters:
  - :name: Robert Li
    :sid:
    :email: bo@x.example
"""


@pytest.fixture
def answers(cli, write):
    def answers(roster):
        cli("generate", "labyrinth", "--roster", write(roster, "class.csv"), "--out", "out")
        with open("out/answer-key.csv", encoding="utf-8") as key:
            return [row["answer"] for row in rows(key.read())]

    return answers


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def page(path):
    return f"<html><head><title>Maze: Wes</title></head><body><h1>Maze: Wes</h1><p>{path[:5]}&nbsp;<br>{path[5:]}</p>"


def word_file(path):
    return zipped({"word/document.xml": f"<w:body><w:p><w:t>{path[:3]}</w:t><w:t>{path[3:]}</w:t></w:p></w:body>"})


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("roster", "layout"),
    [
        (CANVAS, lambda a, b: {"lovelaceada_41_9041_answer.txt": a, "libo_LATE_42_9042_path-1.txt": b}),
        (CANVAS, lambda a, b: {"lovelaceada_41_text.html": page(a), "lirobert_42_7_a.zip": zipped({"a.txt": b})}),
        (CLASSROOM, lambda a, b: {"Maze/a - Ada Lovelace.txt": a, "Maze/Bo Li - Maze v1.2.docx": word_file(b)}),
        (CLASSROOM, lambda a, b: {"ada@x.example.txt": a, "hw3_BoLi_final (1).txt": b}),
        (
            MOODLE,
            lambda a, b: {
                "Ada Lovelace_7_assignsubmission_file/Bo Li.txt": a,
                "Li Bo_8_assignsubmission_onlinetext_onlinetext.html": page(b),
            },
        ),
        (
            GRADESCOPE,
            lambda a, b: {"x/submission_1/a.txt": a, "x/submission_2/a.txt": b, "x/submission_metadata.yml": METADATA},
        ),
    ],
)
def test_downloads_are_graded_as_they_come(cli, write, answers, roster, layout, packed):
    files = layout(*answers(roster)) | dict.fromkeys(["Thumbs.db", ".DS_Store", "__MACOSX/._a.txt", "~$a.docx"], b"\0")
    for name, content in files.items():
        write(content, f"download/{name}")
    result = cli("grade", "out", write(zipped(files), "download.zip") if packed else "download")
    assert sorted((row["student"], row["outcome"]) for row in rows(result.out)) == [
        ("Ada Lovelace", "won"),
        ("Bo Li", "won"),
    ]
    assert result.code == 0
    assert result.err == ""


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("Lê Thủy.txt", "Lê Thủy"),
        ("Le\u0302 Thu\u0301y.txt", "Lê Thúy"),
        ("Thúy, Lê.txt", "Lê Thúy"),
        ("thyl_44_9_a.txt", "Lê Thúy"),
        ("libo_42_9_a.txt", "Bo Li (2)"),
        ("Bo Li 41.txt", "Bo Li"),
        ("Bo Li (2).txt", "Bo Li (2)"),
        ("bo-li-2.txt", "Bo Li (2)"),
        ("bli@x.example/a.txt", "Bo Li (2)"),
        ("maze by Mary Ann Lee.txt", "Mary Ann Lee"),
        ("Le Thuy.txt", ""),
        ("le-thuy.txt", ""),
        ("Bo Li.txt", ""),
        ("a - Bo Li(2).txt", ""),
        ("Bo Li_7_assignsubmission_file/a.txt", ""),
        ("leeann_43_9_a.txt", ""),
        ("Ann Lee/Lê Thủy.txt", ""),
    ],
)
def test_a_submission_is_paired_only_when_it_is_sure(cli, write, answers, name, student):
    answers(NAMESAKES)
    write("NNN", f"work/{name}")
    result = cli("grade", "out", "work", "--json")
    (grade,) = result.objects
    assert grade["student"] == student
    assert grade["note"].startswith("it could be by") == (not student)
    assert result.code == (0 if student else 1)


def test_the_first_namesake_is_known_once_the_others_are(cli, write, answers):
    for name, path in zip(["Bo Li", "Bo Li (2)"], answers("Bo Li\nBo Li"), strict=True):
        write(path, f"work/{name}.txt")
    os.remove("out/answer-key.csv")
    assert [row["outcome"] for row in rows(cli("grade", "out", "work").out)] == ["won", "won"]


@pytest.mark.parametrize(
    "typed",
    [
        lambda path: " ".join(path),
        lambda path: f'"{path}".',
        lambda path: f"\u201c{path.lower()}\u201d",
        lambda path: f"{path[:8]}\n{path[8:9]}\n{path[9:]}",
        lambda path: ", ".join(path),
        lambda path: " -> ".join(path),
        lambda path: "\n".join(f"{number}. {step}" for number, step in enumerate(path, 1)),
        lambda path: f"Wes Sen\n\n{path}",
        lambda path: f"Name: Wes\nCS 106, 2 January\nPath: {path}\nThanks!",
        lambda path: f'const string kPathOut = "{path}";',
        lambda path: f"My way out is {path}, I think.",
        lambda path: f"{path}XQ",
        lambda path: f"{path[:6]} (wand)\n{path[6:-2]} [potion]\n{path[-2:]} # done",
        lambda path: f"{' '.join(path)}\nmap\nquit",
        lambda path: " ".join(f"{len(list(run))}{way}" for way, run in groupby(path)),
        lambda path: "".join(f"{way}{len(list(run))}" for way, run in groupby(path)),
        lambda path: path.translate(str.maketrans("NESW", "↑→↓←")),
        lambda path: " → ".join(path),
        lambda path: " ".join({"N": "up", "E": "right", "S": "down", "W": "left"}[way] for way in path),
    ],
)
def test_a_path_as_students_type_it(cli, write, answers, typed):
    (path,) = answers("Wes Sen")
    (grade,) = cli("grade", "out", write(typed(path), "Wes Sen.txt"), "--json").objects
    assert grade["outcome"] == "won"
    assert grade["turns"] == len(path)


@pytest.mark.parametrize("gap", ["", " ", "\n", ". "])
def test_random_letters_do_not_win(cli, write, answers, gap):
    answers("Ada")
    (grade,) = cli(
        "grade", "out", write(gap.join(random.Random(1).choices("NSEW", k=3000)), "Ada.txt"), "--json"
    ).objects
    assert grade["outcome"] == "unfinished"
    assert grade["first_failure"].endswith("where there is no way through.")


def test_a_recording_may_bump_into_walls(cli, answers):
    (path,) = answers("Ada")
    cli("out/ada.yaml", "--record", "Ada.txt", stdin="\n".join(["n"] * 4 + ["restart", *path]))
    assert cli("grade", "out", "Ada.txt", "--json").objects[0]["outcome"] == "won"


@pytest.mark.parametrize(
    ("export", "ada", "bo"),
    [
        (CANVAS, ("S1041,A,,", "S1041,A,10,"), ("S1042,A,,", "S1042,A,0,")),
        (CLASSROOM, ("ada@x.example,", "ada@x.example,10"), ("bo@x.example,", "bo@x.example,0")),
        (
            GRADESCOPE,
            ("ada@x.example,Student,", "ada@x.example,Student,10"),
            ("bo@x.example,Student,", "bo@x.example,Student,0"),
        ),
        (MOODLE, ("ada@x.example,-", "ada@x.example,100"), ("bo@x.example,-", "bo@x.example,0")),
        (
            WORKSHEET,
            ("ada@x.example,Submitted for grading,", "ada@x.example,Submitted for grading,10"),
            ("bo@x.example,Submitted for grading,", "bo@x.example,Submitted for grading,0"),
        ),
        (
            "Name\nAda Lovelace\nBo Li\nCy Day\n",
            ("Name\nAda Lovelace", "Name,Points\nAda Lovelace,100"),
            ("Bo Li", "Bo Li,0"),
        ),
    ],
)
def test_the_gradebook_comes_back_as_it_went_with_the_points_filled_in(cli, write, answers, export, ada, bo):
    path, _ = answers("Ada Lovelace\nBo Li")
    for name in ("Ada Lovelace", "Bo Li"):
        write(path, f"work/{name}.txt")
    result = cli("grade", "out", "work", "--gradebook", write(export.encode(), "export.csv"))
    assert result.out == export.replace(*ada).replace(*bo)
    assert result.code == 0


def test_the_gradebooks_column_is_never_guessed(cli, write):
    export = write(CANVAS.replace("4.00", ""), "export.csv")
    arguments = "grade", "cloak", write("w. drop cloak. e. s. read message", "libo_42_1_a.txt"), "--gradebook", export
    assert "--assignment: 'Maze (7)' or 'Essay (8)'" in cli(*arguments).err
    assert '"Li, Bo",42,S1042,A,,2.5,\n' in cli(*arguments, "--assignment", "essay", "--points", 2.5).out


def test_the_gradebook_never_guesses_between_namesakes(cli, write, answers):
    write(answers("Bo Li\nBo Li")[1], "Bo Li (2).txt")
    result = cli("grade", "out", "Bo Li (2).txt", "--gradebook", write("ID,Name,Maze\n1,Bo Li,\n2,Bo Li,\n", "e.csv"))
    assert result.out == "ID,Name,Maze\n1,Bo Li,\n2,Bo Li,\n"
    assert "No sure row in the gradebook for Bo Li (2)" in result.err
    assert result.code == 1


def test_with_one_world_each_row_still_names_its_student(cli, write):
    for name in ("Ada Lovelace_4_assignsubmission_file/a.txt", "Bo Li/a.txt", "Cy Day.txt", "my path - Di Eve.txt"):
        write("w", f"work/{name}")
    students = [row["student"] for row in rows(cli("grade", "cloak", "work").out)]
    assert students == ["Ada Lovelace", "Bo Li", "Cy Day", "Di Eve"]


def test_a_zip_is_bounded_and_a_students_own_is_only_their_error(cli, write, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_BYTES", 1 << 20)
    bomb = zipped({"a.txt": "n" * (2 << 20)})
    assert "the limit is 1 MiB" in cli("grade", "cloak", write(bomb, "all.zip")).err
    assert "cannot be read" in cli("grade", "cloak", write(bomb[:50], "all.zip")).err
    files = {"a.zip": bomb, "../b.txt": "w", "c.pdf": "%PDF-1.4"}
    graded = rows(cli("grade", "cloak", write(zipped(files), "all.zip")).out)
    assert [row["outcome"] for row in graded] == ["unfinished", "error", "error"]
    assert graded[2]["note"] == "this is a PDF; ask for plain text"


def test_a_program_is_graded_on_unseen_mazes_and_may_pass_over_the_exit(cli, write):
    for seed in range(4):
        write(cli("generate", "maze", "--size", "11x9", "--seed", seed).out, f"unseen/{seed}.txt")
    write("#####\n#>  X\n#####\n", "shown.txt")
    write("ava 3\nfin", "work/memorised.rt104")
    write("go: tad\nturn: sma left\nava 1\ns go\nleft: tag\ns turn", "work/follower.rt104")
    arguments = "grade", "shown.txt", "work", "--also", "unseen", "--json", "--max-steps", 5000
    assert [each["score"] for each in cli(*arguments).objects] == [0, 1]
    follower, memorised = cli(*arguments, "--stop-at-exit").objects
    assert follower["outcome"] == "won"
    assert follower["note"] == "won 5 of 5"
    assert memorised["outcome"] == "unfinished"
    assert memorised["note"] == "won 1 of 5"
    assert (
        cli("robot", "shown.txt", "work/follower.rt104", "--stop-at-exit")
        .out.splitlines()[-4]
        .endswith("( 4, 1 ) East")
    )


@pytest.mark.parametrize("pooled", [False, True])
def test_one_run_never_sees_the_worlds_of_another(cli, write, answers, monkeypatch, pooled):
    monkeypatch.setattr(parallel, "_WORTH_A_POOL", 0 if pooled else 1000)
    for kind in ("labyrinth", "twisty"):
        shutil.rmtree("out", ignore_errors=True)
        cli("generate", kind, "--roster", write("Ada\nBo", "class.csv"), "--out", "out")
        with open("out/answer-key.csv", encoding="utf-8") as key:
            scripts = [write(row["answer"], f"{row['name']}.txt") for row in rows(key.read())]
        assert [row["outcome"] for row in rows(cli("grade", "out", *scripts).out)] == ["won", "won"]


@pytest.mark.parametrize(
    "name",
    [
        "Mary Ann Lee_82_assignsubmission_file/a.txt",
        "Ann Lee-Park - Labyrinth.txt",
        "dropdan_40555_9011_ann-lee.txt",
        "CS 1002 homework.txt",
    ],
)
def test_a_strangers_work_is_given_to_nobody(cli, write, answers, name):
    write(answers("ID,Name\n1002,Ann Lee\n")[0], f"work/{name}")
    (grade,) = cli("grade", "out", "work", "--json").objects
    assert grade["student"] == ""


def test_a_win_stands_after_a_restart_and_a_puzzle_is_no_answer(cli, write, answers):
    (path,) = answers("Ada")
    cli("out/ada.yaml", "--record", "Ada.txt", stdin="\n".join([*path, "restart", "quit"]))
    (grade,) = cli("grade", "out", "Ada.txt", "--json").objects
    assert grade["outcome"] == "won"
    assert grade["turns"] == len(path)
    (grade,) = cli("grade", "out", write(Path("out/ada.yaml").read_bytes(), "Ada.yaml"), "--json").objects
    assert grade["note"] == "this is a puzzle, and not an answer to one"


def test_the_gradebook_keeps_an_excusal_and_lists_the_marks_that_it_changes(cli, write, answers):
    for name, path in zip(("Ada Lovelace", "Bo Li"), answers(CANVAS), strict=True):
        write(path, f"work/{name}.txt")
    export = CANVAS.replace("S1041,A,,", "S1041,A,EX,").replace("S1042,A,,", "S1042,A,7.00,")
    result = cli("grade", "out", "work", "--gradebook", write(export, "e.csv"), "--assignment", "maze")
    assert result.out == export.replace("7.00", "10")
    assert "from 7.00 to 10." in result.err


@pytest.mark.parametrize("names", [("week3/Ada.txt", "week3/Bo.txt"), ("Ada/way.txt", "Bo/way.txt")])
def test_the_folder_that_was_zipped_is_no_student(cli, names):
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "look")
    assert [row["student"] for row in cli("grade", "cloak", "all.zip", "--json").objects] == ["Ada", "Bo"]
