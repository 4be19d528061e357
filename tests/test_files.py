"""Files as people and other programs really make them, and never destroying one."""

import json
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, SMALL_MAZE, VAULT, WALL_BITS, XML

import adventure
from adventure.cli import git_bash

ENCODINGS = ["utf-16-le", "utf-16-be"]


def encode(text, encoding):
    return f"\ufeff{text}".replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (VAULT, ["solve", "f.yaml"]),
        (VAULT, ["solve", "f.txt"]),
        (XML, ["convert", "f.txt"]),
        (SMALL_MAZE, ["solve", "f.txt"]),
        (WALL_BITS, ["solve", "f.txt"]),
        ("tad\nava 2\nfin\n", ["robot", "robot", "f.txt"]),
        ("> w\nCloakroom\n", ["test", "cloak", "f.txt"]),
        ("w\ne\n", ["grade", "cloak", "f.txt"]),
    ],
)
def test_utf_16_files(cli, write, encoding, text, arguments):
    name = next(each for each in arguments if each.startswith("f."))
    write(text, name)
    plain = cli(*arguments)
    write(encode(text, encoding), name)
    assert plain.code == 0
    assert cli(*arguments) == plain


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(("command", "text"), [("cloak", "w\nZoë\ne\n"), ("robot", "robot\nsquare\n0\n0\n")])
def test_utf_16_pipes(cli, encoding, command, text):
    assert cli(command, stdin=encode(text, encoding)) == cli(command, stdin=text)


@pytest.mark.parametrize("null", ["null", "~", "NULL"])
def test_null_is_an_empty_value(game, null):
    text = (
        "title: ?\nstart: a\ngoal: ?\nflags: [?]\nrooms:\n  a: {name: ?, items: [lamp, ?], north: {to: a, door: ?}}\n"
    )
    text += "items:\n  lamp: {name: ?, article: ?, key: ?, aliases: ?, at: ?}"
    assert game(text.replace("?", null)).opening.text == "a\nYou see a lamp.\nExits: north."


@pytest.mark.parametrize("options", [{}, {"indent": "\t"}, {"ensure_ascii": False}, {"separators": (",", ":")}])
@pytest.mark.parametrize("name", ["w.json", "w.txt"])
def test_any_valid_json_loads(game, options, name):
    room = {"description": '\U0001f4d5 a/b "one"\r\ntwo\u2028three', "dark": False, "capacity": 3, "north": None}
    text = json.dumps({"start": "a", "rooms": {"a": room}}, **options).replace("/", "\\/")
    assert game(text.encode(), name).opening.events[0]["description"] == '\U0001f4d5 a/b "one"\ntwo\u2028three'


def test_json_mistakes_have_their_lines(mistakes):
    found = mistakes('{"start": "a",\n"rooms": {"a": {\n"north": "b",\n"name": "x", "name": "y"}}}', "w.json")
    assert [(each.line, each.code) for each in found] == [(3, "unknown-room"), (4, "duplicate-key")]


def test_an_xml_entity_never_vanishes(mistakes):
    text = XML.replace("<house>", '<!DOCTYPE house SYSTEM "house.dtd"><!-- &ok; --><house>')
    (found,) = mistakes(text.replace("a cook", "a&nbsp;cook"), "w.xml")
    assert found.line == 5
    assert found.code == "entity"


def test_xml_namespaces_are_no_error(game):
    text = XML.replace("<room ", '<h:room xmlns:h="urn:h" xmlns="urn:x" xml:lang="en" ').replace("</room", "</h:room")
    assert game(text, "w.xml").opening == game(XML, "w.xml").opening


@pytest.mark.parametrize("key", ["npcs: {Rex: &rex {type: animal}}", "stuff: &stuff [lamp]", "inve: &kit [lamp]"])
def test_a_misspelt_key_with_an_anchor_never_vanishes(world, key):
    (warning,) = world(f"start: a\n{key}\nrooms: {{a: {{items: {'*kit' if 'kit' in key else '[]'}}}}}").warnings
    assert warning.line == 2
    assert warning.code == "only-anchors"


def test_a_key_of_anchors_in_use_is_fine(world):
    assert world("start: a\ntemplates: {x: &x {dark: no}}\nrooms: {a: *x}").warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "+--+--+\n|S    |\n+--+  +\n|F    |\n+--+--+\n",
        "My maze\n\n  o---o---o\n  | S     |\n  o---o   o\n  | G     |\n  o---o---o\n",
        "+  +--+\n|     |\n+--+  +\n|     |\n+  +--+\n",
        "+-+-+\n    |\n+-+ +\n    |\n+-+-+\n",
        "+S +--+\n\n|     |\n\n+--+  +\n\n|E    |\n\n+--+--+\n",
    ],
)
def test_mazes_with_thin_walls(cli, write, text):
    assert cli("solve", write(text.encode(), "m.txt")).out == "east\nsouth\nwest\n"
    drawn = cli("map", "m.txt").out
    assert cli("map", write(drawn, "again.txt")).out == drawn


def test_f_is_a_finish(cli, write):
    assert cli("solve", write("####\n#SF#\n####\n", "m.txt")).out == "east\n"


def test_a_slip_in_a_thin_maze_has_its_line_and_column(mistakes):
    (found,) = mistakes("+--+--+\n|S  ? |\n+--+  +\n|F    |\n+--+--+\n", "m.txt")
    assert found.line == 2
    assert found.message.startswith("column 5: unknown character '?'")


@pytest.mark.parametrize("kind", ["maz", "num"])
def test_micromouse_mazes_run_from_corner_to_centre(cli, write, kind):
    """The only wall inside runs up the east side of the first column, to just short of the top."""
    cells = [
        (x, y, y == 15, x == 15 or (x == 0 and y < 15), y == 0, x == 0 or (x == 1 and y < 15))
        for x in range(16)
        for y in range(16)
    ]
    numbers = "\n".join(" ".join(str(int(each)) for each in cell) for cell in cells)
    data = bytes(north + 2 * east + 4 * south + 8 * west for _, _, north, east, south, west in cells)
    steps = cli("solve", write(data if kind == "maz" else numbers, f"m.{kind}")).out.split()
    assert steps[:16] == ["north"] * 15 + ["east"]
    assert len(steps) == 15 + 7 + 7


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("story.ni", '"Cloak" by Us.\n\n' + "The Foyer is a room. The Bar is south of it.\n" * 60),
        ("story.twee", ":: Start\nYou are here. [[Go on]]\n\n" * 40),
        ("world.toml", "".join(f'[room.r{number}]\nname = "A"\nnorth = "b"\n' for number in range(30))),
        ("class.csv", "id,name\n" + "17,Ada Lovelace\n" * 60),
        ("page.html", "<html><body>\n" + "<p>Text</p>\n" * 60 + "</body></html>"),
        ("game.xml", "<asl>\n" + '<object name="a"/>\n' * 60 + "</asl>"),
        ("compose.yaml", "version: 3\nservices: {web: {image: x}}\nvolumes: {a: }\n"),
        ("package.json", '{"name": "x", "version": "1", "scripts": {}}'),
        ("code.py", "import sys\n# a comment\n" + "print(sys.argv[1:])\n" * 60),
    ],
)
def test_a_file_in_another_format_gets_one_message(mistakes, name, text):
    (found,) = mistakes(text, name)
    assert "some other format" in found.message


def test_a_program_in_another_language_gets_one_message(cli, write):
    assert cli("robot", "robot", write("print(1)\n" * 60, "p.py")).err.count("\n") == 1


def test_rooms_at_the_top_level_are_told_where_to_go(mistakes):
    (found,) = mistakes("start: hall\nhall: {description: A hall., north: den}\nden: {south: hall}")
    assert found.line == 2
    assert "rooms go under 'rooms:'" in found.message


def test_wildcards_that_the_shell_left_alone(cli, write):
    for name in "ab":
        write(VAULT, f"{name}.yaml")
        write("> w\nstudy", f"{name}.txt")
    assert len(cli("check", "*.yaml", "--json").objects) == 2
    assert cli("test", "a.yaml", "*.txt").out == "2 transcripts passed, 0 failed\n"
    assert len(cli("grade", "a.yaml", "?.txt", "--json").objects) == 2


def test_git_bash_is_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(git_bash, "pipe_name", lambda descriptor: r"\msys-1888ae32e00d56aa-pty0-from-master")
    assert "Type 'help'" in cli("cloak", stdin="w\nquit\n").out
    assert "Resume your last game" in cli("cloak", stdin="n\nquit\n").out


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&-", ">&- 2>&- <&-"])
@pytest.mark.parametrize("command", ["cloak", "solve cloak", "worlds", "robot robot square"])
def test_a_closed_stream_gives_no_traceback(closed, command):
    done = subprocess.run(f"{' '.join(COMMAND)} {command} {closed}", shell=True, capture_output=True, input=b"w\n")
    assert b"Traceback" not in done.stderr
    assert done.returncode == 0


def test_grades_sent_to_a_file_have_the_mark_that_excel_needs(write):
    with open("grades.csv", "wb") as grades:
        subprocess.run([*COMMAND, "grade", "cloak", write("w", "Zoë.txt")], stdout=grades, check=True)
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbfscript,")
    assert subprocess.run([*COMMAND, "grade", "cloak", "Zoë.txt"], capture_output=True).stdout.startswith(b"script,")


def test_a_picture_is_replaced_only_while_nobody_has_edited_it(cli):
    assert [cli("map", name, "--svg", "map.svg").code for name in ("house", "cloak")] == [0, 0]
    Path("map.svg").write_text(edited := Path("map.svg").read_text().replace("Foyer", "Lobby"))
    assert cli("map", "cloak", "--svg", "map.svg").code == 2
    assert Path("map.svg").read_text() == edited
    assert cli("map", "cloak", "--svg", "map.svg", "--force").code == 0


@pytest.mark.parametrize(
    "text",
    [
        "Ideas\n\n> a quotation\n\nMore ideas\n",
        "> to be or not to be\n",
        "My notes on the game.\n\n> west\n\nThis is where the hook is.\n",
        "> west\n" + "A long essay about what happens next.\n" * 50,
        VAULT,
    ],
)
def test_update_leaves_alone_what_is_not_a_transcript(cli, write, text):
    assert cli("test", "cloak", write(text, "notes.md"), "--update").code == 2
    assert Path("notes.md").read_text() == text


def test_only_one_module_opens_a_file_to_replace_it():
    package = Path(adventure.__file__).parent
    writers = [
        path.name
        for path in package.rglob("*.py")
        if any(
            sign in path.read_text("utf-8") for sign in ('"w", enc', '"wb"', "write_text", "write_bytes", "os.replace")
        )
    ]
    assert writers == ["output.py"]
