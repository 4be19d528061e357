"""Hints far from the walkthrough, and among globs of food."""

import random
import re

import pytest
from support import ROOT, SOKOBAN

import adventure
from adventure.authoring.prospects import Prospects
from adventure.authoring.walkthroughs import guided_solver, replay
from adventure.planner.budget import Budget
from adventure.planner.guides import Follower
from adventure.planner.solver import Solver

CAGE = "cage: {columns: 5, rows: 4}"
PANTRY = """
maze: |
  #######
  #> k# #
  # # d #
  #c  #X#
  #######
legend: {k: key, d: hatch, c: cheese}
goal: {collect: [cheese]}
items: {hatch: {is: [door, locked], key: key}}
"""
COMMANDS = ["north", "south", "east", "west", "wait", "take key", "take cheese", "drop key", "unlock hatch"]


def hungry_world(chance):
    hunger = {"life": chance.randint(3, 6), "globs": chance.randint(1, 3), "poison": chance.choice([0, 30])}
    hunger |= {"food": chance.randint(1, 3), "sizes": 2, "reach": chance.choice([0, 0, 1]), "max_life": 7}
    if chance.random() < 0.5:
        return f"{CAGE}\nhunger: {hunger | {'survive': chance.randint(8, 14)}}"
    return f"{PANTRY}pickup: {chance.choice(['automatic', 'manual'])}\nhunger: {hunger | {'survive': 15}}"


def hints_for(playing):
    nudge, command = (playing.do("hint").text for _ in range(2))
    return nudge.removesuffix(" (Ask again for the next command.)"), command


def can_win(game, known):
    """By typing everything."""
    state = frozenset(fact for fact in game.play.state.facts() if not fact.prop.memory)
    if state not in known:
        known[state] = game.status == "won"
        for command in COMMANDS if game.status == "playing" else ():
            steps = len(game.history)
            game.run(command)
            if len(game.history) > steps:
                known[state] = can_win(game, known)
                game.undo()
            if known[state]:
                break
    return known[state]


@pytest.mark.parametrize("seed", range(40))
def test_what_a_hint_says_among_globs_agrees_with_typing_everything(game, seed):
    chance, known = random.Random(seed), {}
    playing = game(hungry_world(chance), seed=seed)
    verdicts = [can_win(playing, known)]
    while playing.status == "playing":
        playing.do(chance.choice(playing.actions()))
        verdicts[len(playing.history) :] = [can_win(playing, known)]
        text = playing.do("hint").text
        undos = re.search(r"(\d+) undos? will lead out", text)
        if undos and "fewer may" in text:
            assert verdicts[-1 - int(undos[1])]
        elif undos:
            assert int(undos[1]) == verdicts[::-1].index(True)
        elif "nor from any point" in text:
            assert not any(verdicts)
        elif "can't" not in text:
            assert verdicts[-1]


@pytest.mark.parametrize("name", ["rat", "larder"])
@pytest.mark.parametrize("seed", range(6))
def test_after_starving_a_hint_says_how_far_to_undo(name, seed):
    playing, chance = adventure.Game(adventure.load(name), seed), random.Random(seed)
    while playing.status == "playing":
        playing.do(chance.choice(playing.actions()))
    undos = re.search(r"(\d+) undos? will lead out", playing.do("hint").text)[1]
    playing.do(f"undo {undos}")
    assert "Ask again" in playing.do("hint").text


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name in ("harbour", "observatory") for seed in range(5)])
def test_far_from_the_walkthrough_a_hint_needs_no_search_of_the_whole_game(name, seed, monkeypatch):
    monkeypatch.delattr(Solver, "attempt")
    playing, chance = adventure.Game(adventure.load(name), seed), random.Random(seed)
    for command in adventure.solve(playing.world).commands[: 25 * seed]:
        playing.do(command)
    for _ in range(100):
        playing.do(chance.choice(playing.actions()))
    assert "Ask again" in playing.do("hint").text


def test_a_dead_end_long_ago_is_found_without_a_search_at_each_step(game, monkeypatch):
    playing = game("""
    start: ledge
    rooms: {ledge: {down: pit, east: home}, home: , pit: {east: hole}, hole: {west: pit}}
    goal: {reach: home}
    """)
    playing.do("down" + ". east. west" * 50)
    attempts, attempt = [], Prospects.attempt
    monkeypatch.setattr(Prospects, "attempt", lambda *args: attempts.append(args) or attempt(*args))
    assert playing.do("hint").text.endswith("101 undos will lead out.")
    assert len(attempts) == 2


def test_a_hint_brings_together_two_lodgers_who_have_strayed():
    playing = adventure.Game(adventure.load("house"))
    playing.do("n. e. Ingrid:north. n. Ingrid:west. s. w. w. Marguerite:south")
    while playing.status == "playing":
        events = playing.do("hint. hint").events
        assert playing.do(events[-1]["command"]).ok
    assert playing.status == "won"


def test_a_creature_is_led_to_where_it_is_wanted(world):
    rooms = {f"r{number}": {"east": f"r{number + 1}", "north": f"side{number}"} for number in range(12)}
    rooms |= {f"side{number}": {} for number in range(12)} | {"r12": {}}
    made = world(f"""
    start: r6
    links: two-way
    rooms: {rooms}
    creatures: {{ram: {{type: animal, at: side0}}, ewe: {{type: animal, at: side11}}, lamb: {{type: animal, at: r3}}}}
    rules: [{{when: every turn, if: {{at: {{ram: r12, ewe: r12, lamb: r12}}}}, do: [win: Penned.]}}]
    """)
    assert adventure.solve(made, budget=20_000).verdict == "winnable"


def test_the_house_is_solved_without_its_walkthrough(world):
    made = world((ROOT / "worlds/house.yaml").read_text().partition("walkthrough:")[0])
    assert adventure.solve(made, budget=200_000).verdict == "winnable"


def test_a_hint_empties_a_full_room_without_a_search_of_the_whole_game(monkeypatch):
    monkeypatch.delattr(Solver, "attempt")
    playing = adventure.Game(adventure.load("house"))
    playing.do("w. Wim:north")
    assert not playing.do("n").ok
    assert "Ask again" in playing.do("hint").text


def test_a_hint_that_finds_no_win_says_how_far_back_it_knows_one(game, monkeypatch):
    monkeypatch.setattr("adventure.authoring.prospects._ACTIONS", 3000)
    playing = game("""
    start: ledge
    counters: {a: {max: 999999}}
    rooms: {ledge: {down: pit, east: home}, home: , pit: }
    goal: {reach: home}
    rules:
      - {when: jump, if: {in: pit}, instead: [add: {a: 2}]}
      - {when: every turn, if: {equals: {a: 100001}}, do: [move: {player: home}]}
    """)
    playing.do("down. jump. jump. jump")
    assert playing.do("hint").text.endswith("there may be one. I know of one from 4 undos back.")


def test_a_way_that_needs_empty_hands_is_not_said_to_want_what_is_left_outside(game):
    playing = game("""
    start: hall
    rooms:
      hall: {exits: {west: shed, east: {to: crypt, if: {not: {has: key}}}, north: {to: out, if: {has: key}}}}
      shed: {items: [key], exits: {east: hall}}
      crypt: {items: [gem], exits: {west: hall}}
      out: {exits: {south: hall}}
    items: {key: , gem: }
    goal: {reach: out, collect: [gem]}
    rules: [{when: take gem, if: {at: {key: shed}}, do: [remove: key]}]
    """)
    playing.do("west")
    assert hints_for(playing)[0] == "To deal with the way north (hall), think about the key."


def test_a_reason_says_what_the_step_is_for(game):
    playing = game("""
    start: yard
    rooms: {yard: {items: [tree], exits: {north: {to: lane, door: gates}}}, lane: {south: yard}}
    items: {tree: {is: fixed}, key: , gates: {is: [door, locked, plural], key: key}}
    rules: [{when: shake tree, once: yes, do: [move: {key: yard}]}]
    goal: {reach: lane}
    """)
    assert hints_for(playing) == (
        "Think about the tree.",
        "Try: shake tree\nThat will turn up something of use.",
    )
    playing.do("shake tree. take key")
    assert hints_for(playing) == ("The gates want the key.", "Try: unlock gates with key\nThat deals with the gates.")


def test_a_magic_word_back_to_a_known_room_is_only_a_way_there(game):
    playing = game("""
    start: hut
    rooms: {hut: {down: cave}, cave: {items: [gem]}}
    rules:
      - {when: say home, instead: [move: {player: hut}]}
      - {when: drop gem, if: {in: hut}, do: [win: Rich.]}
    """)
    playing.do("down. take gem")
    assert hints_for(playing) == ("Take the gem to hut.", "Try: say home\nThat leads towards hut.")


def test_what_is_wanted_only_by_a_go_between_is_not_said_to_be_wanted_by_the_obstacle(game):
    playing = game("""
    start: hall
    rooms: {hall: {items: [bone], exits: {north: {to: lane, door: gate}, west: shed}}, lane: , shed: {east: hall}}
    creatures: {dog: {type: animal, at: shed}}
    items: {key: , bone: , gate: {is: [door, locked], key: key}}
    rules: [{when: give bone to dog, instead: [remove: bone, move: {key: player}]}]
    goal: {reach: lane}
    """)
    assert hints_for(playing)[0] == "To deal with the gate, think about the bone."


def test_freeing_a_hand_and_taking_a_turn_are_not_said_to_serve_what_follows(game):
    playing = game("""
    start: hall
    carry: 2
    inventory: [fish, brick]
    rooms:
      hall: {items: [ticket], exits: {north: {to: lane, door: gate}, west: shed}}
      shed: {east: hall}
      lane: {south: hall, east: {to: ship, if: {has: ticket}}}
      ship:
    creatures: {cat: {type: animal, at: shed, moves: {route: [shed, hall]}}}
    items: {key: , gate: {is: [door, locked], key: key}}
    rules:
      - {when: give fish to cat, instead: [remove: fish, move: {key: here}]}
      - {when: drop ticket, do: [say: It flutters.]}
    goal: {reach: ship}
    """)
    reasons = {}
    while playing.status == "playing":
        command, reason = hints_for(playing)[1].removeprefix("Try: ").split("\n")
        reasons[command] = reason
        playing.do(command)
    assert "gate" not in reasons["take ticket"]
    assert [reason for command, reason in reasons.items() if command.startswith("drop")] == ["That frees a hand."]


def test_in_the_dark_a_hint_asks_for_light(game):
    playing = game("""
    start: cave
    inventory: [lamp]
    rooms: {cave: {dark: yes, items: [gem]}}
    items: {lamp: {is: [light, switchable]}}
    goal: {collect: gem}
    """)
    assert hints_for(playing) == ("You need light.", "Try: turn on lamp\nThat gives you light.")


def test_bad_news_is_not_searched_for_twice(game, monkeypatch):
    playing = game("{start: a, rooms: {a: {down: pit, up: top}, pit: , top: }, goal: {reach: top}}")
    playing.do("down")
    first = playing.do("hint").text
    with monkeypatch.context() as patch:
        patch.delattr(Prospects, "attempt")
        assert playing.do("hint").text == f"{first} Things went wrong as you left a."
    playing.do("wait")
    assert playing.do("hint").text == first.replace("1 undo", "2 undos")


def test_a_walkthrough_is_followed_when_a_thing_held_from_the_start_is_in_the_way():
    """Otherwise the hint waits for the whole game to be analysed."""
    playing = adventure.Game(adventure.load("harbour"))
    win = adventure.solve(playing.world).commands
    for command in win[: win.index("turn iron door to 1824") + 1]:
        playing.do(command)
    playing.do("w. w. s. get in skiff. s. s. s. e. e. get out of skiff. e. e. up. put matches in great lamp")
    assert playing.play.state.here == "lamp room"
    assert playing.do("put warrant in oil can").text.startswith("You put")
    solver = guided_solver(playing.play, replay(playing.world, None), sketchy=True)
    follower = Follower(solver.runner, solver.graph, Budget(), solver.guides[0])
    assert any(route and route[-1].node.is_won for route in follower.routes(solver.space.root))


def test_hints_leave_out_a_detour_that_comes_late_in_a_long_walkthrough(game, write):
    bells = [f"{metal} bell" for metal in ("tin", "iron", "lead", "zinc", "gold", "brass")]
    rings = [f"ring {bell}" for bell in bells]
    write("\n".join([*rings, "north", "take pebble", "south", *["east"] * 60]), "way.txt")
    lanes = "\n  ".join(f"lane {each}: {{east: lane {each + 1}}}" for each in range(1, 60))
    rules = ", ".join(f"{{when: ring {bell}, instead: [remove: {bell}]}}" for bell in bells)
    is_silent = ", ".join(f"{bell}: nowhere" for bell in bells)
    playing = game(f"""
start: porch
links: two-way
walkthrough: way.txt
rooms:
  porch: {{north: shed, east: {{to: lane 1, if: {{at: {{{is_silent}}}}}}}, items: [{", ".join(bells)}]}}
  shed: {{items: [pebble]}}
  {lanes}
  lane 60:
rules: [{rules}]
goal: {{reach: lane 60}}
""")
    followed = []
    while playing.status == "playing":
        playing.do("hint")
        followed.append(playing.do("hint").events[0]["command"])
        playing.do(followed[-1])
    assert followed == [*rings, *["go east"] * 60]


def test_a_way_is_not_said_to_want_something_unfound_when_that_is_in_hand(game):
    playing = game("""
start: quay
rooms: {quay: {items: [ticket], south: {to: ship, if: {has: ticket}}}, ship: }
goal: {reach: ship}
""")
    playing.do("take ticket")
    assert playing.do("hint").text.startswith("You have not yet tried the way south from here.")


def test_a_nudge_says_that_a_number_is_wanted_and_not_which(game):
    playing = game("""
start: office
rooms: {office: {items: [{name: safe, is: fixed}]}}
rules: [{when: turn safe to NUMBER, if: {equals: {number: 842}}, instead: [win: Open.]}]
""")
    assert playing.do("hint").text == "The safe wants the right number. (Ask again for the next command.)"


def test_a_hint_to_wait_says_so(game):
    playing = game("""
start: stop
counters: {minutes: 0}
rooms: {stop: }
rules: [{when: every turn, do: [add: {minutes: 1}, {if: {at_least: {minutes: 3}}, then: [win: The bus.]}]}]
""")
    assert playing.do("hint").text.startswith("It is a matter of timing.")
    assert playing.do("hint").text == "Try: wait\nThat lets a turn pass."


def test_a_fatal_shove_is_not_blamed_on_leaving_the_room(game):
    playing = game(SOKOBAN)
    playing.do("east. south. shove north. hint")
    assert playing.do("hint").text.endswith("Things went wrong in south, when you moved the block.")


def test_a_hint_waits_for_a_guard_where_the_walkthrough_fiddles(game, write):
    write("take pebble\neast\neast\n", "way.txt")
    playing = game("""
start: porch
links: two-way
walkthrough: way.txt
rooms:
  porch: {east: hall, items: [pebble]}
  hall: {east: vault, north: lodge}
  lodge:
  vault:
creatures: {guard: {type: npc, is: fixed, at: lodge, moves: {route: [lodge, hall]}}}
rules:
  - {when: every turn, if: {in: hall, at: {guard: here}}, do: [lose: Caught.]}
  - {when: every turn, if: {in: vault, at: {pebble: hall}}, do: [lose: Traced.]}
goal: {reach: vault}
""")
    assert playing.do("hint").text.startswith("It is a matter of timing.")


def test_a_hint_to_send_a_creature_on_says_nothing_of_cleaning_where_there_is_none(game):
    playing = game("""
start: yard
links: two-way
rooms: {yard: {east: pen, creatures: [goat]}, pen: }
creatures: {goat: {type: animal}}
rules: [{when: every turn, if: {at: {goat: pen}}, do: [win: Penned.]}]
""")
    assert hints_for(playing)[0] == "Think about the goat."


def test_a_thing_in_hand_is_not_called_unfound_because_it_is_used_somewhere_new(game):
    playing = game("""
start: yard
links: two-way
inventory: [horn]
flags: [open]
rooms: {yard: {north: hill, east: {to: keep, if: {flag: open}, refuse: Shut.}}, hill: , keep: }
rules: [{when: blow horn, if: {in: hill}, instead: [set: open]}]
goal: {reach: keep}
""")
    assert hints_for(playing)[0] == "You have not yet tried the way north from here."


def test_a_hand_that_must_be_freed_further_on_is_said_to_be_needed_there(game):
    playing = game("""
start: yard
links: two-way
carry: 1
inventory: [lamp]
rooms: {yard: {east: cave}, cave: {dark: yes, east: well}, well: {items: [cup]}}
items: {lamp: {is: light}}
goal: {collect: cup}
""")
    playing.do("east. east. west")
    assert hints_for(playing)[0].startswith("You will need a free hand in ")


def hinted_win(playing):
    commands = []
    while playing.status == "playing" and len(commands) < 100:
        commands.append(hints_for(playing)[1].splitlines()[0].removeprefix("Try: "))
        playing.do(commands[-1])
    assert playing.status == "won"
    return commands


def test_hints_do_not_spend_a_life_to_save_a_deed(game):
    playing = game("""
start: ledge
links: two-way
flags: [dying]
counters: {lives: 1}
rooms:
  ledge: {east: {to: home, door: gate}, items: [box]}
  home:
items:
  gate: {is: [door, locked], key: key}
  box: {is: [container, closed, fixed], items: [key]}
rules:
  - {when: jump, instead: [set: dying]}
  - {when: every turn, if: {flag: dying, below: {lives: 1}}, do: [lose: Dead.]}
  - {when: every turn, if: {flag: dying}, do: [clear: dying, add: {lives: -1}, move: {player: home}]}
goal: {reach: home}
""")
    assert "jump" not in hinted_win(playing)


def test_a_walkthrough_that_counts_on_what_has_been_seen_still_guides_hints(game, monkeypatch):
    monkeypatch.delattr(Solver, "attempt")
    monkeypatch.delattr("adventure.planner.guessing.Guesser.search")
    playing = game("""
start: hall
links: two-way
rooms: {hall: {east: yard, items: [gong]}, yard: {east: shed}, shed: {items: [mallet]}}
items: {gong: {is: fixed}}
rules: [{when: ring gong, if: {has: mallet}, instead: [win: Dinner.]}]
walkthrough: |
  east. east. take mallet
  go to gong
  ring gong
""")
    assert hints_for(playing)[1].startswith("Try: go east")
