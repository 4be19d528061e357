"""The author's bench: `--debug`, maps, and the nouns that cannot be examined."""

import pytest
from support import ROOT, rows

KINDS = ROOT / "tests/worlds/language/kinds.yaml"


@pytest.fixture
def debug(cli):
    return lambda *lines, world=KINDS: cli("play", world, "--debug", "--json", stdin="\n".join(lines)).objects[-1]


def test_going_and_fetching_take_no_turn_and_can_be_undone(debug):
    turn = debug("@go far bank", "@fetch opal")
    assert turn["room"] == "far bank"
    assert turn["inventory"] == ["opal"]
    assert turn["stats"]["turns"] == 0
    assert debug("@go troll", "@fetch opal", "undo")["inventory"] == []
    assert debug("@go frod")["text"] == "There is nothing called 'frod'. Did you mean 'ford'?"


def test_any_value_can_be_set_and_shown(debug):
    assert debug("@set paid yes", "n. n")["room"] == "far bank"
    assert "ruby.worth: 99" in debug("@set ruby.worth 99", "@show ruby")["text"]
    assert debug("@set ruby.worth 500")["text"] == "'ruby.worth' takes a number from 0 to 100."
    assert debug("@set score 7", "@show")["text"] == "score: 7"
    assert debug("@set oak door open", "n", world=ROOT / "tests/worlds/vault.yaml")["room"] == "vault"


def test_rules_are_traced_by_name(debug):
    assert debug("@trace", "@fetch opal", "n", "give opal to troll")["text"].startswith(
        "[the rule 'the toll' (line 27) fires]"
    )


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["n", "@why n"], "The exit needs {flag: paid} (line 12)."),
        (["n", "n", "@why"], "It would be refused: The troll bars the way."),
        (["@why 37"], "it needs {at_least: {score: 35}} (line 38), and it is 0."),
        (["@fetch ruby", "put ruby in chest", "@why put ruby in chest"], "it has had its one firing"),
        (["@why put lamp in chest"], "No rule names it. This verb has rules for other things: line 33."),
        (["@why give opal to troll"], "the parser stops it"),
    ],
)
def test_why(debug, lines, reason):
    assert reason in debug(*lines)["text"]


def test_asking_why_changes_nothing(debug):
    assert debug("@why take lamp")["inventory"] == []


def test_plain_play_and_grading_have_no_debugging(cli, write):
    script = "@set score 35\nwait\n"
    assert cli("play", KINDS, "--debug", "--json", "--record", "cheat.txt", stdin=script).objects[-1]["status"] == "won"
    assert cli("play", KINDS, "--json", stdin=script).objects[-1]["status"] == "playing"
    assert rows(cli("grade", KINDS, "cheat.txt").out)[0]["outcome"] != "won"


TOWER = """
start: hall
links: two-way
kinds: {high: {}}
rooms:
  hall: {east: maze1, up: loft, description: A clock ticks by the old piano. Coats hang by a bell., items: [bell]}
  maze1: {name: Maze, east: maze2}
  maze2: {name: Maze}
  loft: {is: high, north: roof, description: The beams are low., details: {beam: Oak.}}
  roof: {is: high}
rules: [{when: say up and away, if: {in: maze2}, instead: {move: {player: roof}}}]
"""


def test_a_map_has_the_ways_that_rules_make_and_tells_namesakes_apart(cli, write):
    text = cli("map", write(TOWER)).out
    assert "[maze1]---[maze2]" in text
    assert "maze2: up and away* to roof" in text
    cli("map", "world.yaml", "--svg", "map.svg")
    assert ">up and away*<" in open("map.svg").read()  # noqa: SIM115


@pytest.mark.parametrize("option", [("--floor", 1), ("--region", "high")])
def test_a_map_of_one_floor_or_region(cli, write, option):
    text = cli("map", write(TOWER), *option).out
    assert "[roof]" in text
    assert "[@hall]" not in text
    assert "loft: down to hall" in text


def test_a_floor_that_is_not_there(cli, write):
    assert "the floors are 0 and 1" in cli("map", write(TOWER), "--floor", 5).err


def test_nouns_that_cannot_be_examined_are_listed_on_request(cli, write):
    assert "examined" not in cli("check", write(TOWER)).out
    (note,) = [line for line in cli("check", "world.yaml", "--nouns").out.splitlines() if "examined" in line]
    assert "in 'hall', these cannot be examined: clock, old piano, coats;" in note
