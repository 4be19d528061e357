"""The maze, the labyrinth and the rat."""

import pytest
from support import LABYRINTH, SMALL_MAZE, WALL_BITS

import adventure

PROMPT = "Next command (L, R, F, B or Q): "


def test_a_bare_maze_prints_the_specified_output(cli, write):
    result = cli(write("####\n#^X#\n####\n", "maze.txt"), stdin="F\nr\nF\nF\n")
    assert result.out == (
        f"####\n#^X#\n####\n\n{PROMPT}F\n\nYou are blocked by a wall in that direction.\n\n"
        f"####\n#^X#\n####\n\n{PROMPT}r\n\n####\n#>X#\n####\n\n{PROMPT}F\n\n"
        "####\n# >#\n####\n\nWay to go! You made it out of the maze!\n"
    )


def test_turning_stepping_and_the_compass(game):
    playing = game(SMALL_MAZE, "maze.txt")
    assert "#^ ##" in playing.do("l").text
    bump = playing.do("f")
    assert bump.ok
    assert bump.room == [1, 1]
    assert bump.stats["turns"] == 2
    assert "# >##" in playing.do("east").text
    assert "##^##" in playing.do("L. B").text
    assert "Row 2, column 2 (facing north)" in playing.do("look").text


@pytest.mark.parametrize(
    "text",
    [
        "#####\n#S.##\n##.##\n##..E\n#####",
        "5 5\nXXXXX\nXA XX\nXX XX\nXX  G\nXXXXX",
        "Level one\n\n#####\n#s ##\n## ##\n##  b\n#####\n\n",
        "  #####\n  #^ ##\n\n  ## ##\n  ##  X\n  #####",
        "\ufeff#####  \r\n#^ ##\r\n## ## \r\n##  X\r\n#####\r\n",
    ],
)
def test_other_spellings_of_a_maze(game, text):
    assert game(text.encode(), "maze.txt").opening.text == SMALL_MAZE.replace(">", "^").strip()


def test_an_open_border_blocks_and_trimmed_rows_are_floor(game):
    playing = game(b"S\n\n##E", "maze.txt")
    assert "blocked" in playing.do("n").text
    assert playing.do("e. e. s. s").status == "won"


def test_a_maze_in_yaml_or_beside_it(game, write):
    write(SMALL_MAZE, "plan.txt")
    assert game("maze: plan.txt").opening.text == SMALL_MAZE.strip()
    assert game("maze: |\n  #>X#\n").do("f").status == "won"


@pytest.mark.parametrize(
    ("text", "name", "line", "words"),
    [
        ("###\n#>?X\n", "m.txt", 2, "column 3: unknown character '?'"),
        ("#?#\n#> X\n", "m.txt", 1, "column 2: unknown character '?'"),
        ("title: t\nmaze: |\n    ###\n    #>?X\n", "m.yaml", 4, "column 7"),
        ("#>#\n#<X\n", "m.txt", 2, "column 2: a second start"),
        ("# X\n", "m.txt", 1, "no start"),
        ("#> #\n", "m.txt", 1, "no exit"),
        ("2 2\n3 1\n2\n", "m.txt", 3, "too few cell values"),
        ("2 1\n3 9\n", "m.txt", 2, "column 3: '9' is not a cell value"),
        ("start: {row: 0, column: 0}\nlabyrinth: |\n  *-*-\n", "m.yaml", 3, "column 6: this passage needs a cell"),
        ("start: {row: 0, column: 0}\nlabyrinth: |\n  *-Z\n", "m.yaml", 3, "column 5: 'Z'"),
        ("start: {row: 3, column: 0}\nlabyrinth: |\n  *-W\n", "m.yaml", 1, "outside the maze"),
    ],
)
def test_mistakes_in_drawings(mistakes, text, name, line, words):
    found = mistakes(text, name)[0]
    assert found.line == line
    assert words in found.message


def test_the_start_can_be_moved(cli, write):
    maze = write(SMALL_MAZE, "maze.txt")
    assert cli(maze, "--json", "--row", 3, "--column", 3).objects[0]["room"] == [3, 3]
    assert "is a wall" in cli(maze, "--row", 0, "--column", 0).err


def test_a_large_maze_shows_a_window_round_the_player(cli, write):
    maze = write(cli("generate", "maze", "--size", "301x301").out, "maze.txt")
    lines = cli(maze, "--row", 151, "--column", 151).out.splitlines()
    assert len(lines) == 100
    assert {len(line) for line in lines} == {200}
    assert lines[50][100] in ">v"


def test_a_wall_bit_maze_can_be_played_by_hand(game):
    playing = game(WALL_BITS, "walls.txt")
    assert playing.opening.text.splitlines()[:3] == ["+---+---+---+", "| ^     |   |", "+   +---+   +"]
    assert playing.do("s. e. e").status == "won"


@pytest.mark.parametrize(
    ("path", "needed", "free"),
    [
        ("ESNWWNNEWSSESWWN", None, True),
        ("SWWNSEENWNNEWSSEES", None, True),
        ("ESNW", None, False),
        ("ES", {"Potion"}, True),
        ("ES??", {"potion"}, True),
        ("EES", {"Potion"}, False),
        ("EE?", {"Potion"}, False),
        ("", set(), True),
        ("ES", {"Potion", "Hat"}, False),
    ],
)
def test_paths_to_freedom(world, path, needed, free):
    assert adventure.is_path_to_freedom(world(LABYRINTH), path, needed) is free


def test_a_bad_letter_is_an_error_when_reached(world):
    with pytest.raises(ValueError, match="step 2 is 's'"):
        adventure.is_path_to_freedom(world(LABYRINTH), "Es")


def test_the_escape_command_says_why(cli, write):
    labyrinth = write(LABYRINTH)
    assert cli("escape", labyrinth, "es", "--need", "Potion").code == 0
    assert cli("escape", labyrinth, "ES")[:2] == (
        1,
        "No: the path ends in row 3, column 3, without Wand and Spellbook.\n",
    )
    assert "step 2 goes east" in cli("escape", labyrinth, "EE").out
    assert cli("escape", labyrinth, "Q").code == 2


def test_the_start_cell_counts_and_any_copy_will_do(game):
    playing = game("start: {row: 0, column: 1}\nlabyrinth: |\n  W-P-W\n")
    assert playing.opening.inventory == ["Potion"]
    turn = playing.do("e")
    assert turn.status == "won"
    assert "escape spell" in turn.text


def test_a_goal_may_need_both_things_and_a_place(game):
    playing = game("start: a\nlinks: two-way\ngoal: {collect: gem, reach: b}\nrooms: {a: {n: b, items: [gem]}, b: }")
    assert [playing.do(line).status for line in ("n", "s. take gem", "n")] == ["playing", "playing", "won"]


def test_the_map_shows_only_what_has_been_seen(game):
    playing = game(
        "start: a\nrooms: {a: {e: b, s: secret}, b: {w: a, e: c}, c: {up: d, s: secret}, d: {down: c}, secret: }"
    )
    drawn = playing.do("e. e. u. d. map").events[-1]["text"]
    assert "[a]---[b]-->[@c]" in drawn
    assert "c: up to d" in drawn
    assert "secret" not in drawn
    assert drawn.count("?") == 3


def cage(settings, size="{columns: 2, rows: 1}"):
    return f"cage: {size}\nhunger: {{{settings}}}"


def test_each_hour_costs_a_life_until_the_rat_starves(game):
    playing = game(cage("life: 3, globs: 0"))
    assert [playing.do(line).stats["life"] for line in ("look", "wait", "north")] == [3, 2, 1]
    turn = playing.do("east")
    assert turn.status == "lost"
    assert turn.events[-1]["text"] == "The rat died. Cause: starvation. Hours survived: 3."


def test_food_feeds_by_size_and_is_replaced(world):
    made, sizes = world(cage("life: 1, globs: 1, poison: 0, food: 5")), set()
    for seed in range(12):
        playing = adventure.Game(made, seed)
        size = int(playing.opening.text.splitlines()[-2][2])
        turn = playing.do("east")
        assert turn.status == "playing"
        assert turn.stats["life"] == 5 * size
        assert turn.text.count("@") == 1
        assert any(f"#{digit}@#" in turn.text for digit in "123")
        sizes.add(size)
    assert sizes == {1, 2, 3}


def test_poison_kills_at_once(game):
    playing = game(cage("globs: 1, poison: 100"))
    assert "#@!#" in playing.opening.text
    assert "The rat died. Cause: poison. Hours survived: 1." in playing.do("east").text


def test_reach_and_a_winning_hour(game):
    playing = game(
        cage("life: 5, max_life: 6, globs: 1, poison: 0, reach: 1, survive: 2", "{columns: 3, rows: 1}")
        + "\nstart: {row: 1, column: 1}"
    )
    assert playing.do("east").stats["life"] == 6
    assert playing.do("wait").status == "won"


def test_a_door_in_a_maze_needs_its_key(game):
    playing = game("maze: |\n  #k>dX\nlegend: {k: key, d: gate}\nitems: {gate: {is: [door, locked], key: key}}")
    assert "locked" in playing.do("f").text
    assert playing.do("b. take key. f. unlock gate. f. f").status == "won"
