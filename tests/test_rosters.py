"""Class lists, and the folder of puzzles that is made from one."""

from pathlib import Path

import openpyxl
import pytest
from support import CANVAS, CLASSROOM, GRADESCOPE, MOODLE, WORKSHEET, rows


def set_puzzles(cli, write, roster, *options):
    return cli("generate", "labyrinth", "--roster", write(roster, "class.csv"), "--out", "out", *options)


def key(column):
    return [row[column] for row in rows(Path("out/answer-key.csv").read_text("utf-8"))]


@pytest.mark.parametrize(
    "roster",
    [
        CANVAS,
        CLASSROOM,
        GRADESCOPE,
        MOODLE,
        WORKSHEET,
        CANVAS.encode("utf-16"),
        "Lovelace, Ada\nLi, Bo",
        "Name\nLovelace, Ada\nLi, Bo",
        "# period 3\nAda Lovelace\n\nBo Li",
        "Students\nAutumn term,,\n#,Name,Group\n1,Ada Lovelace,Red\n#,Name,Group\n2,Bo Li,Blue\n,Total: 2,",
        "ID,Name\n#1,Ada Lovelace\n#2,Bo Li\n#2,Bo Li\n3,",
        "#1,Ada Lovelace\n#2,Bo Li",
        "```\nAda Lovelace\nBo Li\n```",
        "Student First Name,Student Last Name,Section\nAda,Lovelace,A\nBo,Li,B",
        "Nom;Prénom\nLovelace;Ada\nLi;Bo",
        "Maths,,,1 Jan\nOPEN CLASSROOM,,,100\nClass average,,,\nLovelace,Ada,a@x.example,\nLi,Bo,b@x.example,",
    ],
)
def test_every_export_gives_the_same_class(cli, write, roster):
    result = set_puzzles(cli, write, roster)
    assert "Read 2 students: Ada Lovelace; Bo Li.\n" in result.err
    assert Path("out/ada-lovelace.yaml").read_text() == cli("generate", "labyrinth", "--name", "Ada Lovelace").out


def test_skipped_rows_are_named(cli, write):
    assert set_puzzles(cli, write, CANVAS).err.splitlines()[:3] == [
        "class.csv:2: note: skipped 'Manual Posting': it has no name",
        "class.csv:3: note: skipped 'Points Possible, 10.00, 5.00, (read only)': it is not a student",
        "class.csv:6: note: skipped 'Student, Test, 99, A': it is not a student",
    ]


def test_a_workbook(cli):
    book = openpyxl.Workbook()
    for row in (["Class 4B"], [], ["ID", "Name"], [41.0, "Ada Lovelace"], [42, "Li, Bo"]):
        book.active.append(row)
    book.save("class.xlsx")
    assert cli("generate", "labyrinth", "--roster", "class.xlsx", "--out", "out").code == 0
    assert list(zip(key("name"), key("id"), strict=True)) == [("Ada Lovelace", "41"), ("Bo Li", "42")]
    Path("class.xlsx").write_bytes(Path("class.xlsx").read_bytes()[:900])
    assert "not a readable .xlsx" in cli("generate", "labyrinth", "--roster", "class.xlsx", "--out", "out").err


@pytest.mark.parametrize(
    "roster",
    [
        "Zoë Ash\nBo Li\nBo Li",
        "\ufeffNAME \r\n\r\n Zoë  Ash\r\nBo Li\r\nBo Li\r\n",
        "Class 4B;;\nid;Last name;First name\n1;Ash;Zoë\n;;\n2;Li;Bo\n3;Li;Bo",
        'email,Student Name,notes\nz@x.example,"Zoë Ash","late, again"\nb@x.example,Bo Li,\nc@x.example,Bo Li,',
        "101\tZoë\tAsh\n102\tBo\tLi\n103\tBo\tLi",
    ],
)
def test_namesakes_get_puzzles_of_their_own_and_keep_them(cli, write, roster):
    for _ in range(2):
        set_puzzles(cli, write, roster.encode())
        assert key("name") == ["Zoë Ash", "Bo Li", "Bo Li (2)"]
        assert key("world") == ["zoe-ash.yaml", "bo-li.yaml", "bo-li-2.yaml"]


@pytest.mark.parametrize(
    ("one", "other"), [("Lovelace, Ada", "Ada Lovelace"), ("King, Jr., Martin", "Martin King, Jr.")]
)
def test_a_name_in_either_order_gets_one_puzzle(cli, one, other):
    assert cli("generate", "maze", "--name", one).out == cli("generate", "maze", "--name", other).out


def test_file_names_that_windows_reserves(cli, write):
    set_puzzles(cli, write, "Con\nAux\nराम")
    assert key("world") == ["con-student.yaml", "aux-student.yaml", "राम.yaml"]


def test_a_late_student_is_added_and_the_teachers_edits_stay(cli, write):
    set_puzzles(cli, write, "id,name\n1,Ada Lovelace\n2,Bo Li")
    path, puzzle = Path("out/answer-key.csv"), Path("out/bo-li.yaml")
    header, first, second = path.read_text("utf-8").replace(",", ";").splitlines()
    path.write_text(f"{header};remarks\n{first};has extra time\n{second};\n", "utf-8")
    puzzle.write_text(edited := puzzle.read_text().replace("intro: ", "intro: Good luck. "))

    assert set_puzzles(cli, write, "id,name\n1,Late Joiner\n7,Bo Li").code == 0
    assert key("name") == ["Ada Lovelace", "Bo Li", "Late Joiner", "Bo Li (2)"]
    assert key("remarks") == ["has extra time", "", "", ""]
    assert "Kept out/bo-li.yaml" in set_puzzles(cli, write, "id,name\n7,Bo Li\n2,Bo Li").err
    assert puzzle.read_text() == edited
    set_puzzles(cli, write, "id,name\n2,Bo Li", "--force")
    assert puzzle.read_text() != edited
    assert len(key("name")) == 4


def test_other_options_never_replace_or_mix_with_a_set_in_silence(cli, write):
    set_puzzles(cli, write, "Ada Lovelace")
    answers = key("answer")
    assert "made with 'labyrinth --size 4x4 --seed 0'" in set_puzzles(cli, write, "Bo Li", "--seed", 2).err
    assert key("answer") == answers
    set_puzzles(cli, write, "Ada Lovelace", "--seed", 2, "--force")
    assert key("answer") != answers


def test_a_key_with_five_columns_is_added_to(cli, write):
    set_puzzles(cli, write, "Ada Lovelace")
    write("\ufeffname,world,length,shortest,answer\nAda Lovelace,ada-lovelace.yaml,3,yes,NEW\n", "out/answer-key.csv")
    set_puzzles(cli, write, CANVAS)
    assert key("answer")[0] == "NEW"
    assert key("id") == ["41 / S1041", "42 / S1042"]


def test_another_file_where_the_key_goes_is_left_alone(cli, write):
    write("my own,notes\n", "out/answer-key.csv")
    assert set_puzzles(cli, write, "Ada Lovelace").code == 2
    assert [path.read_text() for path in Path("out").iterdir()] == ["my own,notes\n"]
