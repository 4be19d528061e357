"""What programs that play are given: fair games, valid actions, worlds with no file, and Gymnasium."""

import random
import warnings

import pytest
from support import BUNDLED

import adventure
from adventure.runtime.actions import accepted_actions

ROOMS = """
start: a
links: two-way
rooms: {a: {e: b, items: [cup, pen]}, b: {e: c, creatures: [{name: Ann, type: npc}]}, c: }
"""
UNFAIR = (
    "hint|what now|undo|undo 2|restore|load|save|go to a|go a|back|e. e|e then e|2e|e and e|take all|wait 3|follow ann"
)


@pytest.mark.parametrize("line", [*UNFAIR.split("|"), "take cup and pen", "alias two e; e|two", "#! start 0 0"])
def test_a_fair_game_takes_one_action_and_gives_no_help(cli, write, line):
    setup, where = (["e", "w"], "a") if "take" in line else (["e"], "b")
    turns = cli(write(ROOMS), "--json", "--fair", stdin="\n".join([*setup, *line.split("|"), "look"])).objects
    assert turns[-1]["room"] == where
    assert turns[-1]["stats"]["turns"] == len(setup)
    assert line[0] == "#" or (turns[-2]["ok"], "fair game" in turns[-2]["text"]) == (False, True)


def test_a_fair_game_cannot_be_undone_or_restored_by_other_means(cli, write):
    game = adventure.Game(adventure.loads(ROOMS), fair=True)
    game.do("e")
    assert not game.undo()
    assert not game.copy().undo()
    assert "hint" not in game.do("help commands").text
    cli(write(ROOMS), "--record", "game.txt", stdin="e\nsave\nrestart\nrestore")
    with open("game.txt") as recording:
        assert cli("world.yaml", "--json", "--fair", stdin=recording.read()).objects[-1]["room"] == "a"
    assert cli("world.yaml", "--fair", "--debug").code == 2


@pytest.mark.parametrize("name", ["cloak", "observatory", "maze", "labyrinth"])
def test_a_walkthrough_is_fair_and_each_step_is_among_the_actions(cli, name):
    turns = cli(name, "--json", "--fair", "--actions", stdin=cli("solve", name).out).objects
    assert turns[-1]["status"] == "won"
    assert turns[-1]["actions"] == []
    assert turns[0]["actions"] == adventure.Game(adventure.load(name)).actions()
    assert cli(name, "--actions").code == 2


@pytest.mark.parametrize("name", BUNDLED)
def test_what_is_remembered_of_other_games_changes_no_answer(name):
    world, chance = adventure.load(name), random.Random(name)
    for seed in range(12):
        game, lines = adventure.Game(world, seed), []
        while len(lines) < 80 and (actions := game.actions()):
            assert actions == [action.spell(game.play) for action in accepted_actions(game.play)]
            turn = game.do(line := chance.choice([*actions, *[each for each in actions if "go " in each] * 4, "undo"]))
            lines.append((line, turn.as_dict()))
            for event in turn.events:
                event.get("exits", []).clear()  # what a program does with an answer is its own business
    fresh = adventure.Game(adventure.load(name), seed)
    assert lines == [(line, fresh.do(line).as_dict()) for line, _ in lines]


@pytest.mark.parametrize("text", [ROOMS, '{"start": "a", "rooms": {"a": {}}}', "####\n#> X\n####", "\ufeff" + ROOMS])
def test_text_loads_as_a_file_does(world, text):
    assert adventure.Game(adventure.loads(text)).opening == adventure.Game(world(text, "world.txt")).opening


@pytest.mark.parametrize(
    ("text", "problem"),
    [(ROOMS + "include: more.yaml", "as text has no file"), ("rooms: {a: {n: b}}", "<text>:1"), ("\ud800", "UTF-8")],
)
def test_bad_text_is_a_load_error(write, text, problem):
    write("title: More", "more.yaml")
    with pytest.raises(adventure.LoadError, match=problem):
        adventure.loads(text)


@pytest.mark.parametrize("kind", ["labyrinth", "twisty", "maze", "house", "quest"])
def test_a_generated_world_is_the_one_that_the_command_prints(cli, world, kind):
    made, printed = adventure.generate(kind, seed=3, size=9), cli("generate", kind, "--seed", 3, "--size", 9).out
    assert adventure.solve(made) == adventure.solve(world(printed, "made.txt"))
    assert adventure.solve(made).verdict == "winnable"
    with pytest.raises(adventure.AdventureError):
        adventure.generate(kind + "s")


@pytest.fixture
def make():
    gymnasium = pytest.importorskip("gymnasium")
    return lambda **options: gymnasium.make("adventure.gym:Adventure-v0", **options)


@pytest.mark.parametrize("name", ["cloak", "house", "rat"])
def test_the_environment_passes_gymnasiums_own_check(make, name):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(world=name).unwrapped)


def test_rewards_are_score_and_the_win_and_steps_are_limited(make):
    env = make(world="cloak", max_steps=5, win_reward=10)
    assert "go west" in env.reset(seed=0)[1]["actions"]
    steps = [env.step(line)[1:4] for line in ("w", "hang cloak on hook", "e", "s", "read message")]
    assert steps == [(0, False, False), (1, False, False), (0, False, False), (0, False, False), (11, True, False)]
    env.reset()
    assert [env.step("hint")[3] for _ in range(5)] == [False] * 4 + [True]
