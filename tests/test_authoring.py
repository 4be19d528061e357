"""`new`, `schema`, `convert`, `map` and `test`."""

import json
import random
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml
from random_worlds import random_world
from support import BUNDLED, CHUTE, ROOT, SMALL_MAZE, THREE_ROOMS, VAULT, WALL_BITS, XML

import adventure


def test_worlds_lists_what_is_bundled(cli):
    lines = [line.split(maxsplit=1) for line in cli("worlds").out.splitlines()]
    assert [name for name, _ in lines] == BUNDLED
    assert not any(about.startswith("title") for _, about in lines)


def test_new_writes_a_winnable_world_and_overwrites_nothing(cli):
    assert cli("new", "mine.yaml").code == 0
    assert cli("check", "--strict", "mine.yaml")[:2] == (0, "mine.yaml: winnable; no dead ends\n")
    assert cli("new", "mine.yaml").code == 2
    assert cli("new", "mine.yaml", "--force").code == 0
    assert "No such file" in cli("new", "no/such/folder.yaml").err


def test_the_schema_accepts_our_worlds_and_catches_mistakes(cli):
    schema = json.loads(cli("schema").out)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in [*(ROOT / "worlds").rglob("*.yaml"), *(ROOT / "tests/worlds").glob("*.yaml")]:
        validator.validate(yaml.safe_load(path.read_text("utf-8")))
    for old, new in (("state: clean", "state: claen"), ("description", "descripton"), ("type: pc", "type: [pc]")):
        assert not validator.is_valid(yaml.safe_load(THREE_ROOMS.replace(old, new)))


def assert_converts(cli, write, path):
    text = cli("convert", path).out
    games = [adventure.Game(adventure.load(each), 4) for each in (path, write(text.encode(), "converted.yaml"))]
    assert games[0].opening == games[1].opening
    chance = random.Random(1)
    for _ in range(40):
        assert games[0].actions() == games[1].actions()
        command = chance.choice([*games[0].actions(), "look"])
        assert games[0].do(command) == games[1].do(command)
    assert cli("convert", "converted.yaml").out == text


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_worlds_convert_and_play_the_same(cli, write, name):
    assert_converts(cli, write, name)


ODD_NAMES = (
    "start: no\nrooms:\n- {name: no, exits: {'1:30': '010'}, items: [on, on]}\n- {name: '010', description: 'a: #b'}"
)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (XML, "w.xml"),
        (SMALL_MAZE, "m.txt"),
        (b"  #\nS E", "m.txt"),
        (WALL_BITS, "m.txt"),
        (VAULT, "w.yaml"),
        (ODD_NAMES, "w.yaml"),
    ]
    + [(random_world(seed), "w.yaml") for seed in range(10)],
    ids=range(16),
)
def test_every_kind_converts_and_plays_the_same(cli, write, text, name):
    assert_converts(cli, write, write(text, name))


def test_the_text_map_of_a_whole_world(cli, write):
    assert "[@landing]---[alcove]\n    v\n  [pit]" in cli("map", write(CHUTE)).out
    assert "kitchen: down to cellar" in cli("map", write(VAULT)).out
    assert cli("map", write(SMALL_MAZE, "m.txt")).out == SMALL_MAZE


@pytest.mark.parametrize("name", BUNDLED)
def test_every_svg_is_well_formed(cli, name):
    assert cli("map", name, "--svg", "map.svg").code == 0
    assert any("start" in shape.get("class", "") for shape in ElementTree.parse("map.svg").iter())


def test_an_svg_shows_doors_and_items_and_keeps_text_as_text(cli, write):
    world = write(
        VAULT.replace("The Cook's Gold", "<script>&").replace("[gold]", '["gold</text>"]').replace("take gold", "jump")
    )
    assert [cli("map", world, "--svg", target).code for target in ("map.svg", "map.svg", world)] == [0, 0, 2]
    texts = {shape.text for shape in ElementTree.parse("map.svg").iter()}
    assert {"<script>&", "gold</text>", "oak door", "brass key", "Cook", "dark"} <= texts


@pytest.mark.parametrize("path", sorted((ROOT / "tests/transcripts").iterdir()), ids=lambda path: path.stem)
def test_our_own_transcripts(cli, path):
    assert cli("test", path.stem.partition("-")[0], path)[:2] == (0, "1 transcript passed, 0 failed\n")


def test_a_failure_shows_the_command_the_line_and_what_came(cli, write):
    transcript = write("FOYER\n> west\nrows of\n  SCREW holes\ngold hook\n! brass\n= won\n> frobnicate", "t.txt")
    result = cli("test", "cloak", transcript)
    assert result.code == 1
    assert [line for line in result.out.splitlines() if line.startswith("t.txt")] == [
        "t.txt:5: error: after 'west': expected 'gold hook'",
        "t.txt:6: error: after 'west': 'brass' must not appear",
        "t.txt:7: error: after 'west': expected the outcome 'won', not playing, accepted; this came:",
        "t.txt:8: error: after 'frobnicate': it was refused; if that is meant, add '= refused'; this came:",
    ]
    assert "    Cloakroom\n" in result.out


def test_update_keeps_comments_and_what_still_holds(cli, write):
    write("# my test\n> west\nscrew\nno longer true\n\n# then back\n> east\n! hook\n", "t.txt")
    assert cli("test", "cloak", "t.txt", "--update").code == 0
    assert cli("test", "cloak", "t.txt").code == 0
    text = Path("t.txt").read_text()
    assert text.startswith("# my test\n> west\nscrew\nCloakroom\n")
    assert text.endswith("Exits: east.\n\n# then back\n> east\n! hook\n")


def test_bare_commands_check_nothing_until_recorded(cli, write):
    arguments = "test", write(SMALL_MAZE, "m.txt"), write("> f\n> r", "t.txt")
    assert [cli(*arguments, *flags).code for flags in ([], ["--update"], [])] == [1, 0, 0]
    write(SMALL_MAZE.replace(">", "^"), "m.txt")
    assert cli(*arguments).code == 1
