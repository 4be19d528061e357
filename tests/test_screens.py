"""The map under the prompt, paging, live screens and what a terminal keeps, in a terminal emulator."""

import re
from pathlib import Path

import pytest
from support import BUNDLED, WALL_BITS
from terminal import DOWN, F2, LEFT, RIGHT

import adventure

SMALL = {"columns": 80, "lines": 24, "PROMPT_TOOLKIT_NO_CPR": ""}


def test_the_map_follows_the_player_a_floor_at_a_time_and_is_remembered(start):
    shell = start("house", "--seed", 1, **SMALL)
    shell.see("F2 map")
    shell.press(F2)
    shell.see("[@Front Hall]", "Carrying nothing.")
    shell.enter("n", "[@Foot of the Stairs]", "[Front Hall]", "up ?")
    shell.enter("d. take wine", "1 floor down", "[@Cellar]", "up to Foot of the Stairs", "Carrying a bottle")
    assert "[Front Hall]" not in shell.text
    shell.enter("quit", "Goodbye")

    again = start("cloak", **SMALL)
    again.see("[@Foyer", "Carrying a velvet cloak.")
    again.enter("map off", "The map is off")
    again.until(lambda: "[@Foyer" not in again.text)


@pytest.mark.parametrize("name", ["observatory", "harbour"])
def test_the_map_has_whole_names_and_fits(name):
    world = adventure.load(name)
    game, names = adventure.Game(world), {world.graph.label(room) for room in world.graph.ids()}
    game.narrator.window = 79, 15
    for command in world.walkthrough.value.splitlines()[:-1]:
        game.do(command)
        drawing = game.do("map").text.partition("\n\n")[0]
        assert max(map(len, drawing.split("\n"))) <= 79
        assert set(re.findall(r"\[@?(.*?)]", drawing)) <= {*names, "Darkness"}


def test_long_output_pages_and_typing_goes_on_to_the_prompt(start):
    shell = start("observatory", **SMALL)
    shell.see("Type 'help'")
    shell.enter("help commands", "go DIRECTION", "More: press Space")
    assert "Show how you are doing" not in shell.text
    shell.press(" ")
    shell.see("Show how you are doing")
    shell.press("i\r")
    shell.see("You are carrying")


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("topic", ["", "parser", "shortcuts", "keys"])
def test_help_fits_one_screen(name, topic):
    lines = adventure.Game(adventure.load(name)).do(f"help {topic}").text.split("\n")
    assert len(lines) <= 21
    assert max(map(len, lines)) < 80


def test_the_completion_menu_has_room(start):
    shell = start("observatory", **SMALL)
    shell.see("Type 'help'")
    shell.at_prompt()
    shell.press("\t")
    shell.see("Look around", "Pick something up", "Put something down")


def test_aliases_last_between_runs_but_a_pipe_has_none(start, cli):
    shell = start("cloak", "--plain")
    shell.enter("alias peek x cloak", "peek = x cloak")
    shell.enter("quit", "Goodbye")
    start("house").enter("alias", "peek = x cloak")
    assert "There is no alias" in cli("cloak", stdin="alias").out


def test_a_damaged_preferences_file_is_kept(start):
    Path("data").mkdir()
    Path("data/preferences.json").write_text('{"aliases": {"k": "kill",}')
    shell = start("cloak")
    shell.see("damaged")
    shell.enter("alias peek x cloak", "peek = x cloak")
    assert "kill" in Path("data/preferences.1.json").read_text()


def test_script_copies_the_whole_game_and_overwrites_nothing(start):
    Path("cloak-transcript.txt").write_text("Mine.")
    shell = start("cloak", "--plain")
    shell.enter("w", "Cloakroom")
    shell.enter("script", "cloak-transcript-2.txt")
    shell.enter("x hook", "brass")
    shell.enter("script off", "The transcript is in")
    assert re.findall(r"^> (.*)", Path("cloak-transcript-2.txt").read_text(), re.M) == ["w", "script", "x hook"]
    assert Path("cloak-transcript.txt").read_text() == "Mine."


def test_clear(start):
    shell = start("cloak", **SMALL)
    shell.enter("x cloak", "Black velvet")
    shell.enter("clear")
    shell.until(lambda: "Black velvet" not in shell.text and "Exits" in shell.text)


def test_the_larder_is_won_from_a_centred_live_screen(start):
    shell = start("larder", "--seed", 0, **SMALL)
    shell.enter("live", "Enter type")
    (wall,) = [line for line in shell.screen.display if "#" * 15 in line]
    assert abs(len(wall.rstrip()) + wall.index("#") - 80) <= 1
    shell.press(f"dddd{DOWN}{DOWN}{LEFT}{LEFT}{RIGHT}{RIGHT}ddjjhlkkkkllllll" + "jjhhhhjj")
    shell.see("row 5, column 9")
    shell.press("\runlock hatch\r")
    shell.see("You unlock the hatch")
    shell.press("ddddss")
    shell.see("Home, with supper")


def test_the_rat_keeps_its_best(start, write):
    cage = write("cage: {columns: 9, rows: 9}\nhunger: {life: 3, globs: 0, tick: 20}")
    shell = start(cage)
    shell.see("paused")
    shell.press("w")
    shell.see("A new best: 3 hours.")
    shell.press("nw")
    shell.see("Your best is 3 hours.", "| best 3 hours")


def test_the_robot_shows_labels_and_leaves_a_trail(start, write):
    shell = start("robot", write(WALL_BITS, "maze.txt"), write("tad\nava 1\nspin: s spin", "p.txt"), "--animate")
    shell.see("| .   > |", "spin: s spin")
