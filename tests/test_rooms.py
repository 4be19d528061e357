"""The rooms game, rule by rule."""

import pytest
from support import THREE_ROOMS

import adventure


def house(state, creatures, beyond="", top="", exits="{north: yard}"):
    return f"""
    {top}
    start: den
    rooms:
      den: {{state: {state}, neighbors: {exits}, creatures: [{creatures}]}}
      yard: {{neighbors: {{south: den}}, {beyond}}}
    """


REX, TOM, ANN = "{name: Rex, type: animal}", "{name: Tom, type: animal}", "{name: Ann, type: npc}"


def test_the_worked_example(game):
    playing = game(THREE_ROOMS)
    commands = ["look", "clean", "Ann:clean", "east", "look", "Rex:clean"]
    assert [playing.do(command).stats["respect"] for command in commands] == [40, 39, 36, 36, 36, 38]


def test_look_tells_everything_and_takes_no_turn(game):
    turn = game(THREE_ROOMS).do("look")
    for part in ("Kitchen (dirty)", "Pans fill", "Ann (NPC): a cook", "Sam (PC, you): the new lodger", "Exits: east."):
        assert part in turn.text
    assert turn.stats["turns"] == 0


@pytest.mark.parametrize(
    ("state", "command", "respect", "words"),
    [
        ("dirty", "clean", 41, ["Rex licks your face", "Ann grumbles", "now half-dirty"]),
        ("clean", "dirty", 39, ["Rex growls", "Ann smiles", "now half-dirty"]),
        ("dirty", "Rex:clean", 43, ["(+3)"]),
        ("dirty", "Ann, clean", 39, ["(-3)"]),
        ("clean", "tell Ann to dirty", 41, ["(+3)"]),
    ],
)
def test_reactions_follow_the_action(game, state, command, respect, words):
    turn = game(house(state, f"{REX}, {TOM}, {ANN}")).do(command)
    assert turn.stats["respect"] == respect
    assert all(word in turn.text for word in words)


@pytest.mark.parametrize("state", ["clean", "dirty"])
def test_the_end_of_the_scale_changes_nothing(game, state):
    turn = game(house(state, f"{REX}, {ANN}")).do(state)
    assert "already" in turn.text
    assert turn.stats == {"turns": 0, "respect": 40}


def test_creatures_react_then_leave_in_order_and_adjust_the_new_room(game):
    playing = game(house("half-dirty", f"{TOM}, {ANN}, {REX}", "state: dirty"))
    events = [(event["kind"], event.get("who")) for event in playing.do("dirty").events[1:-1]]
    reactions = [("reacted", name) for name in ("Tom", "Ann", "Rex")]
    assert events == [*reactions, ("left", "Tom"), ("settled", "Tom"), ("left", "Rex")]
    turn = playing.do("north")
    assert "yard (half-dirty)" in turn.text
    assert turn.stats["respect"] == 39


@pytest.mark.parametrize(
    ("exits", "beyond"),
    [("{}", ""), ("{north: den}", ""), ("{north: yard}", "capacity: 1, creatures: [{name: Bo, type: npc}]")],
)
def test_with_nowhere_to_go_a_creature_takes_the_ceiling(game, exits, beyond):
    playing = game(house("half-dirty", f"{REX}, {TOM}, {ANN}", beyond, exits=exits))
    turn = playing.do("dirty")
    assert turn.text.count("through the ceiling") == 2
    assert turn.stats["respect"] == 40 - 1 - 2 - 1
    assert "Rex" not in playing.do("look").text


def test_the_way_out_depends_on_the_seed_alone(world):
    made = world(house("half-dirty", REX, exits="{north: yard, east: yard}"))

    def way(seed):
        return next(
            event["direction"] for event in adventure.Game(made, seed).do("dirty").events if "direction" in event
        )

    assert {way(seed) for seed in range(20)} == {"north", "east"}
    assert [way(seed) for seed in range(20)] == [way(seed) for seed in range(20)]


def test_a_full_room_refuses_everyone(game):
    crowd = ", ".join(f"{{name: Hen {number}, type: animal}}" for number in range(10))
    playing = game(house("clean", REX, f"creatures: [{crowd}]"))
    turn = playing.do("north")
    assert not turn.ok
    assert turn.room == "den"
    assert "full" in turn.text
    turn = playing.do("Rex:north")
    assert turn.stats["respect"] == 39
    assert "complains" in turn.text


def test_sending_away(game):
    playing = game(house("dirty", ANN))
    for free in ("Ann:west", "Rex:north", "Ann:dance"):
        turn = playing.do(free)
        assert not turn.ok
        assert turn.stats == {"turns": 0, "respect": 40}
    assert playing.do("Ann:n").stats == {"turns": 1, "respect": 40}
    assert "yard (half-dirty)\n  Ann" in playing.do("north").text


@pytest.mark.parametrize(
    ("settings", "command", "status"),
    [
        ("start: 79", "clean", "playing"),
        ("start: 80", "clean", "won"),
        ("start: 2", "dirty", "playing"),
        ("start: 1", "dirty", "lost"),
        ("start: 80, endings: no", "clean", "playing"),
        ("start: 1, lose: no", "dirty", "playing"),
        ("start: 5, win: 9, reaction: 5", "clean", "won"),
    ],
)
def test_endings(game, settings, command, status):
    assert game(house("half-dirty", REX, top=f"respect: {{{settings}}}")).do(command).status == status


def test_respect_is_judged_only_when_the_turn_ends(game):
    assert game(house("dirty", f"{ANN}, {REX}", top="respect: {start: 1}")).do("clean").status == "playing"


def test_after_the_ending_only_undo_and_its_like_work(game):
    playing = game(house("half-dirty", REX, top="respect: {start: 80}"))
    playing.do("clean")
    assert not playing.do("north").ok
    assert playing.do("undo").status == "playing"


def test_worlds_without_the_mechanic(game):
    turn = game("start: a\nrooms: {a: {creatures: [{name: Rex, type: animal}]}}").do("clean")
    assert "no need" in turn.text
    assert turn.stats == {"turns": 0}
    assert game("start: a\nrooms: {a: {state: dirty}}").do("clean").stats == {"turns": 1}


def test_links_are_one_way_as_written(game):
    playing = game("start: a\nrooms: {a: {north: b}, b: }")
    assert [playing.do(way).ok for way in ("north", "south")] == [True, False]


@pytest.mark.parametrize("word", ["exit", "quit", "Q"])
def test_goodbye(game, word):
    turn = game(THREE_ROOMS).do(word)
    assert turn.text == "Goodbye"
    assert turn.status == "quit"


def test_help(game):
    playing = game(THREE_ROOMS)
    overview = playing.do("help").text
    assert all(word in overview for word in ("look", "clean", "dirty", "CREATURE:DIRECTION", "undo", "quit"))
    assert "unlock" not in overview
    assert "Did you mean 'Ann:clean'?" in playing.do("Ann:claen").text
    assert "tell CREATURE to clean" in playing.do("help clean").text
    assert "Did you mean 'help clean'?" in playing.do("help claen").text
