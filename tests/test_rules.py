import pytest

import adventure

WORLD = """
start: a
links: two-way
inventory: [hat]
flags: [f]
counters: {n: {min: -1, max: 2, start: 0}}
timers: {t: 2}
verbs: {wind: [crank], take: [pinch]}
rooms:
  a: {north: b, state: dirty, items: [box, clock, pin], creatures: [{name: Ann, type: npc}]}
  b: {dark: yes}
items:
  hat: {is: worn}
  box: {is: [container, openable, fixed]}
  gem:
rules:
"""


@pytest.fixture
def ruled(game):
    return lambda *rules, seed=0: game(WORLD + "".join(f"  - {{{rule}}}\n" for rule in rules), seed=seed)


@pytest.mark.parametrize(
    ("when", "fires", "does_not"),
    [
        ("take pin", "pick up the pin", "take clock"),
        ("take pin", "pinch pin", "x pin"),
        ("take anything", "get clock", "drop hat"),
        ("north", "go n", "wait"),
        ("enter b", "n", "wait"),
        ("wind clock", "crank the clock", "wind pin"),
        ("wind clock with pin", "wind clock using pin", "wind clock with hat"),
        ("attack clock", "hit clock with pin", "attack box"),
        ("xyzzy", "XYZZY!", "say xyzzy"),
        ("say open sesame", "open sesame", "say open"),
        ("say tandem", 'say "Tandem" to box', "say bicycle"),
        ("ask Ann about gem", "ask ann about the red gem", "ask ann about hats"),
        ("give pin to Ann", "give ann pin", "give clock to ann"),
        ("take off hat", "drop hat", "x hat"),
        ("Ann:clean", "tell ann to clean", "clean"),
        ("any action, except: [go, wait]", "look", "wait"),
        ("every turn", "wait", "look"),
    ],
)
def test_triggers(ruled, when, fires, does_not):
    rule = f"when: {when}, do: FIRED"
    assert ruled(rule).do(fires).text.count("FIRED") == 1
    assert "FIRED" not in ruled(rule).do(does_not).text


@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("in: b", "n"),
        ("visited: b", "n. s"),
        ("has: [hat, pin]", "take pin"),
        ("not: {wears: hat}", "remove hat"),
        ("at: {pin: box}", "open box. put pin in box"),
        ("not: {at: {Ann: here}}", "Ann:north"),
        ("is: {box: open}", "open box"),
        ("is: {a: half-dirty}", "clean"),
        ("below: {respect: 40}", "clean"),
        ("at_least: {turns: 3}", "z. z"),
        ("equals: {turns: 1}", "look"),
        ("dark: yes", "n"),
        ("any: [{in: b}, {has: pin}]", "take pin"),
        ("all: [{has: hat}, {has: pin}]", "take pin"),
    ],
)
def test_conditions(ruled, condition, change):
    playing = ruled(f"when: jump, if: {{{condition}}}, instead: FIRED")
    assert "FIRED" not in playing.do("jump").text
    assert playing.do(f"{change}. jump").text.endswith("FIRED")


@pytest.mark.parametrize(
    ("effects", "condition"),
    [
        ("{move: {gem: player}}", "has: gem"),
        ("{move: {gem: here}}", "at: {gem: a}"),
        ("{move: {gem: Ann}}", "at: {gem: Ann}"),
        ("{move: {player: b}}", "in: b"),
        ("{remove: hat}", "at: {hat: nowhere}, not: {wears: hat}"),
        ("{make: {box: locked}}, {make: {box: open}}", "is: {box: unlocked}, not: {is: {box: closed}}"),
        ("{make: {a: clean, Ann: follow}}", "is: {a: clean, Ann: follow}"),
        ("{clear: f}, {set: f}", "flag: f"),
        ("{add: {n: 9}}", "equals: {n: 2}"),
        ("{add: {n: -9}}", "equals: {n: -1}"),
        ("{reset: {n: 1}}", "equals: {n: 1}"),
        ("{score: 3}, {add: {respect: 2}}", "equals: {score: 3, respect: 42}"),
    ],
)
def test_effects(ruled, effects, condition):
    playing = ruled(f"when: xyzzy, do: [{effects}]", f"when: jump, if: {{{condition}}}, instead: FIRED")
    assert "FIRED" not in playing.do("jump").text
    assert playing.do("xyzzy. jump").text.endswith("FIRED")


def test_the_order_of_a_turn(ruled):
    playing = ruled(
        "when: every turn, do: turn",
        "when: timer t, do: timer",
        "when: enter b, do: enter",
        "when: north, do: first",
        "when: north, if: {in: a}, do: second",
        "when: start, do: [{start: t}, hello]",
    )
    assert "hello" in playing.opening.text
    playing.do("wait")
    assert [event.get("text") for event in playing.do("n").events] == [
        None,
        "first",
        "second",
        "enter",
        "timer",
        "turn",
    ]


def test_the_first_instead_wins_and_once_means_once(ruled):
    playing = ruled(
        "when: take pin, once: yes, instead: one",
        "when: take pin, if: {in: a}, instead: two",
        "when: take pin, do: three",
    )
    assert [playing.do("take pin").text for _ in range(3)] == ["one", "two", "two"]


def test_a_refused_action_fires_no_do_rule(ruled):
    assert "FIRED" not in ruled("when: take box, do: FIRED").do("take box").text


def test_refuse_stops_a_chain_and_is_free_unless_it_changed_something(ruled):
    playing = ruled("when: take pin, instead: {refuse: Ouch}", "when: take clock, instead: [{set: f}, {refuse: Ouch}]")
    turn = playing.do("take pin. north")
    assert not turn.ok
    assert turn.room == "a"
    assert turn.stats["turns"] == 0
    assert playing.do("take clock").stats["turns"] == 1


def test_timers_count_from_the_next_turn_and_can_be_stopped(ruled):
    playing = ruled("when: jump, do: {start: t}", "when: sing, do: {stop: t}", "when: timer t, do: {lose: Boom}")
    assert playing.do("jump. sing. z. z. jump. look. z").status == "playing"
    assert playing.do("z").status == "lost"


def test_nothing_fires_after_the_end(ruled):
    turn = ruled("when: jump, do: {win: }", "when: every turn, do: [{score: 1}, {lose: No}]").do("jump")
    assert turn.status == "won"
    assert turn.stats["score"] == 0
    assert turn.text == "You have won.\nFinal score: 0, in 1 turn."


def test_chance_is_fair_and_survives_undo(ruled):
    playing = ruled("when: jump, if: {chance: 25}, instead: FIRED", seed=5)
    results = [playing.do("jump").text for _ in range(400)]
    assert 70 < results.count("FIRED") < 130
    for _ in range(20):
        playing.undo()
    assert [playing.do("look. jump").events[-1]["text"] for _ in range(20)] == results[-20:]


CHUTE = """
start: yard
rooms: {yard: {items: [chute, box, statue]}, vault: }
items: {chute: {is: [container, fixed]}, box: {is: container}, statue: {is: fixed}}
goal: {reach: vault}
rules:
  - {when: [put anything in chute, put anything in box, push anything, throw], instead: [move: {it: vault}, say: Whee.]}
"""


@pytest.mark.parametrize(
    "command",
    ["put me in chute", "put chute in chute", "put statue in chute", "put box in box", "push me", "throw statue"],
)
def test_anything_is_not_the_player_nor_the_other_thing_nor_what_could_not_be_picked_up(game, command):
    assert "Whee" not in game(CHUTE).do(command).text


@pytest.mark.parametrize("command", ["put box in chute", "push statue", "throw box"])
def test_anything_is_all_else(game, command):
    assert "Whee" in game(CHUTE).do(command).text


def test_the_player_cannot_win_by_going_down_a_chute_that_is_for_things(world):
    assert adventure.solve(world(CHUTE)).verdict == "unwinnable"
    assert adventure.solve(world(CHUTE.replace("push anything", "push me"))).commands == ["push yourself"]
