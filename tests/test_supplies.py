"""Money, fuel, life and time, in worlds too large to search whole."""

import json
import os
import random

import pytest

import adventure
from adventure.planner.budget import Budget
from adventure.planner.shortages import Prover
from adventure.planner.solver import Solver

#: Its sixteen levers do nothing that is hard, but make far more positions than any search here may try.
TOWN = """
start: square
links: two-way
counters: {coins: {start: %(coins)d, max: 20}, oil: {start: 9, max: 9}}
flags: [paid, drained, %(levers)s]
verbs: {buy: [], sell: [], pay: []}
kinds: {ware: {counters: {price: 1}}}
inventory: [watch]
rooms:
  square: {west: market, east: lane 1, items: [%(levers)s]}
  market: {creatures: [Berthe]}
  %(lanes)s
  lane 12: {items: [crate], down: cellar}
  cellar: {dark: yes, items: [wheel], north: {to: quay, if: {flag: drained}}}
  quay: {items: [ferry], east: {to: island, if: [flag: paid, %(set)s]}}
  island:
creatures:
  Berthe: {type: npc, is: fixed, items: [lantern, rose]}
  cat: {type: animal, at: lane 3, moves: {route: [lane 3, lane 4]}}
items:
  lantern: {is: [ware, light, switchable], counters: {price: 5}}
  rose: {is: ware, counters: {price: 2}}
  crate: {is: [container, openable, fixed]}
  wheel: {is: fixed}
  ferry: {is: fixed}
  %(fixed)s
rules:
  - {when: sell watch, if: {has: watch, in: market}, instead: [remove: watch, add: {coins: 5}]}
  - {when: open crate, once: yes, do: [add: {coins: 1}]}
  - when: buy any ware
    if: {at: {it: Berthe}}
    instead:
      - {if: {below: {coins: it.price}}, then: [refuse: Too dear.]}
      - add: {coins: -it.price}
      - move: {it: player}
  - {when: turn wheel, instead: [set: drained]}
  - {when: pay ferry, if: {at_least: {coins: 3}}, instead: [add: {coins: -3}, set: paid]}
  - {when: turn on lantern, if: {equals: {oil: 0}}, instead: [refuse: It is dry.]}
  - when: every turn
    if: {is: {lantern: "on"}}
    do: [add: {oil: -1}, {if: {equals: {oil: 0}}, then: [make: {lantern: "off"}]}]
  %(pulls)s
goal: {reach: island}
"""


def town(coins=2):
    levers = [f"lever {letter}" for letter in "bcfghjkmpqrtvxyz"]
    toggle = "- {when: pull %s, instead: [{if: {flag: up %s}, then: [clear: up %s], else: [set: up %s]}]}"
    text = TOWN % {
        "coins": coins,
        "levers": ", ".join(levers),
        "lanes": "\n  ".join(f"lane {number}: {{east: lane {number + 1}}}" for number in range(1, 12)),
        "set": ", ".join(f"flag: up {lever[-1]}" for lever in levers),
        "fixed": "\n  ".join(f"{lever}: {{is: fixed}}" for lever in levers),
        "pulls": "\n  ".join(toggle % (lever, *lever[-1] * 3) for lever in levers),
    }
    return text.replace(f"drained, {', '.join(levers)}", f"drained, {', '.join(f'up {each[-1]}' for each in levers)}")


def test_a_lantern_is_lit_only_where_it_is_dark(world):
    commands = adventure.solve(world(town()), budget=30_000).commands
    assert commands[commands.index("turn on lantern") - 1] == "go down"


def test_a_lantern_is_put_out_between_two_dark_places(world):
    text = town().replace("lane 1: {east: lane 2}", "lane 1: {east: lane 2, down: nook}")
    text = text.replace("lane 12: {items: [crate], down", "nook: {dark: yes, items: [crate]}\n  lane 12: {down")
    assert "turn off lantern" in adventure.solve(world(text), budget=30_000).commands


def test_where_the_dark_kills_a_lantern_is_lit_just_before_it(world):
    deadly = town().replace("rules:\n", "rules:\n  - {when: every turn, if: {dark: yes}, do: [lose: Eaten.]}\n")
    commands = adventure.solve(world(deadly), budget=60_000).commands
    assert commands[commands.index("turn on lantern") + 1] == "go down"


def test_a_hint_puts_out_a_lantern_that_is_burning_for_nothing(game):
    playing = game(town())
    playing.do("west. sell watch. buy lantern. turn on lantern")
    for _ in range(80):
        if playing.status == "playing":
            playing.do("hint")
            playing.do(playing.do("hint").text.split("\n")[0].removeprefix("Try: "))
    assert playing.status == "won"


def test_a_lantern_that_has_burnt_out_is_a_dead_end(game):
    playing = game(town())
    playing.do("west. sell watch. buy lantern. turn on lantern")
    playing.do("wait 9")
    assert playing.do("hint").text == "This is a dead end: the game can no longer be won. 1 undo will lead out."


def test_one_coin_too_few_is_proved_without_a_search(world):
    solution = adventure.solve(world(town(coins=1)), budget=30_000)
    assert solution.verdict == "unwinnable"
    assert solution.reason.startswith("there is too little of 'coins': at most 7 can be had, and it takes 8 to pay for")
    assert "'buy lantern' (5)" in solution.reason


def test_a_price_takes_no_more_than_there_is(game):
    playing = game("""
    start: a
    rooms: {a: }
    flags: [f, g]
    counters: {n: {start: 1, max: 9}}
    rules:
      - {when: jump, if: {at_least: {n: 1}}, instead: [add: {n: -5}, set: f]}
      - {when: sing, if: {flag: f}, once: yes, instead: [add: {n: 1}]}
      - {when: swim, if: {flag: f, at_least: {n: 1}}, instead: [add: {n: -5}, set: g]}
      - {when: wait, if: {flag: g}, do: [win: Yes.]}
    """)
    assert not Solver(playing.play).shortfall(playing.play, Budget())


def test_money_that_comes_too_late_is_not_counted(world):
    late = town().replace("in: market}, instead: [remove: watch", "in: quay}, instead: [remove: watch")
    late = late.replace("start: 2, max: 20", "start: 3, max: 20").replace("{coins: 5}", "{coins: 9}")
    assert "at most 4 can be had" in adventure.solve(world(late), budget=30_000).reason


def test_a_wasted_purchase_is_a_dead_end(world):
    dead_ends = adventure.check(world(town()), seed=0, budget=200_000).dead_ends
    (wasted,) = (each for each in dead_ends if each.commands[-1] == "buy rose")
    assert wasted.cause.startswith("there is too little of 'coins'")


@pytest.mark.parametrize(
    ("fuel", "ending"),
    [
        ("{start: 1, max: 9}", "it starts at 1, and the game could be won if it started at 3"),
        (
            "{start: 1, max: 2}",
            "it starts at 1 and holds at most 2, and the game could be won if it started at 3",
        ),
    ],
)
def test_a_shortage_says_how_much_would_do(world, fuel, ending):
    made = world(f"""
    start: a
    rooms: {{a: {{east: b}}, b: {{east: c}}, c: {{east: d}}, d: }}
    counters: {{fuel: {fuel}}}
    rules:
      - {{when: go anywhere, if: {{equals: {{fuel: 0}}}}, instead: [refuse: Dry.]}}
      - {{when: go anywhere, do: [add: {{fuel: -1}}]}}
    goal: {{reach: d}}
    """)
    assert adventure.solve(made).reason.split("; ")[0] == f"there is too little of 'fuel': {ending}, or perhaps less"


def town_with(*rules, counter="", timers=""):
    text = town().replace("rules:\n", "rules:\n" + "".join(f"  - {rule}\n" for rule in rules), 1)
    return text.replace("counters: {coins", f"timers: {{{timers}}}\ncounters: {{{counter and f'{counter}, '}coins", 1)


def deadline(turns, test="at_least"):
    return town_with(f"{{when: every turn, if: {{{test}: {{turns: {turns}}}}}, do: [lose: Too late.]}}")


def traps(health):
    return town_with(
        "{when: [enter lane 4, enter lane 8], do: [add: {health: -3}, {if: {equals: {health: 0}}, then: [lose: Ow.]}]}",
        "{when: examine crate, once: yes, do: [add: {health: 9}]}",
        counter=f"health: {{start: {health}, max: 20}}",
    )


TIDE = "{when: timer tide, do: [lose: Drowned.]}"
NO_TURNS = "there is too little time: the turns run out, and the way that was found with no limit takes 39 turns"
NO_TIDE = "there is too little time: the timer 'tide' runs out, and the way that was found with no limit runs it for"
SHORTAGES = {
    "oil": (
        town().replace("start: 9, max: 9", "start: 1, max: 1"),
        "there is too little of 'oil': it starts at 1 and holds at most 1, "
        "and the game could be won if it started at 2",
    ),
    "fuel for each move": (
        town_with(
            "{when: go anywhere, if: {equals: {fuel: 0}}, instead: [refuse: Dry.]}",
            "{when: go anywhere, do: [add: {fuel: -1}]}",
            counter="fuel: {start: 16, max: 30}",
        ),
        "there is too little of 'fuel': it starts at 16, and the game could be won if it started at 17",
    ),
    "life, with a cure that comes too late": (
        traps(6),
        "there is too little of 'health': it starts at 6, and the game could be won if it started at 7",
    ),
    "turns": (deadline(35), NO_TURNS),
    "one fatal turn": (deadline(35, "equals"), NO_TURNS),
    "a timer from the start": (
        town_with("{when: start, do: [start: tide]}", TIDE, timers="tide: 30"),
        f"{NO_TIDE} 39 turns in all",
    ),
    "a timer from a deed": (
        town_with(TIDE, timers="tide: 2").replace("[set: drained]", "[set: drained, start: tide]"),
        f"{NO_TIDE} 3 turns in all",
    ),
    "thirst, with a well too far from the end": (
        town_with(
            "{when: every turn, do: [add: {thirst: 1}, {if: {at_least: {thirst: 14}}, then: [lose: Dry.]}]}",
            "{when: wait, if: {in: square}, do: [reset: {thirst: 0}]}",
            counter="thirst: {max: 99}",
        ),
        "'thirst' rises too far: it could be won if that stayed at 0, by a way that adds 39 in all",
    ),
}


@pytest.mark.parametrize("name", SHORTAGES)
def test_a_shortage_is_proved_without_trying_every_position(world, name):
    text, reason = SHORTAGES[name]
    solution = adventure.solve(world(text), budget=100_000)
    assert (solution.verdict, solution.reason) == ("unwinnable", reason)


@pytest.mark.parametrize(
    "text",
    [town().replace("start: 9, max: 9", "start: 2, max: 2"), traps(7), deadline(40)],
    ids=["oil", "life", "time"],
)
def test_just_enough_is_won(world, text):
    assert adventure.solve(world(text), budget=100_000).verdict == "winnable"


def test_the_proof_of_a_deadline_says_what_it_has_added_up(world):
    """That is the reason given where no win is found even without the deadline."""
    play = adventure.Game(world(deadline(35))).play
    solver = Solver(play)
    shortage = Prover(solver.supplies, solver.graph, play, Budget()).run(100_000)
    assert shortage.cause.text == "there is too little time: a win takes at least 37 turns, and the limit leaves 34"


def test_earning_is_put_after_spending_where_that_saves_a_walk(world):
    assert len(adventure.solve(world(town()), budget=300_000).commands) == 39


def ogre(health):
    """Bare hands take six blows, and five are struck back; the axe, which is out of the way, takes two."""
    text = town_with(
        "{when: pay ferry, if: {at: {ogre: here}}, instead: [refuse: The ogre is in the way.]}",
        "{when: attack ogre, instead: [{if: {has: axe}, then: [add: {ogre.health: -2}]}, add: {ogre.health: -1}, "
        "{if: {below: {ogre.health: 1}}, then: [remove: ogre], else: [add: {health: -2}]}]}",
        "{when: every turn, if: {below: {health: 1}}, do: [lose: Ow.]}",
        counter=f"health: {health}",
    )
    guardian = "ogre: {type: animal, is: fixed, at: quay, counters: {health: 6}}"
    text = text.replace("creatures:\n", f"creatures:\n  {guardian}\n")
    return text.replace("  island:", "  island:\n  shed: {south: market, items: [axe]}")


def test_a_guardian_is_fought_until_it_falls(world):
    assert adventure.solve(world(ogre(health=20)), budget=10_000).commands.count("attack ogre") == 6


def test_the_one_way_to_make_health_last_is_found(world):
    assert "take axe" in adventure.solve(world(ogre(health=3)), budget=300_000).commands
    assert adventure.solve(world(ogre(health=2)), budget=300_000).reason.startswith("there is too little of 'health'")


def test_dawdling_where_help_is_furthest_is_a_dead_end(world):
    flooded = town_with(
        "{when: every turn, if: {in: [lane 5, lane 6, lane 7, lane 8, lane 9, lane 10]}, do: [add: {air: -1}]}",
        "{when: every turn, if: {in: [lane 4, lane 11]}, do: [add: {air: 9}]}",
        "{when: every turn, if: {below: {air: 1}}, do: [lose: Drowned.]}",
        counter="air: {start: 9, max: 9}",
    )
    dead_ends = adventure.check(world(flooded), seed=0, budget=300_000).dead_ends
    assert [each for each in dead_ends if each.cause.startswith("'air' is")]


def two_cellars(oil):
    """The wheel takes two turns of light, and the ticket three more."""
    text = town().replace("start: 9, max: 9", f"start: {oil}, max: 20")
    text = text.replace("  island:", "  nook: {dark: yes, items: [urn], up: cellar}\n  island:")
    text = text.replace("items:\n", "items:\n  urn: {is: [container, openable, fixed], items: [ticket]}\n", 1)
    return text.replace("goal: {reach: island}", "goal: {reach: island, collect: ticket}")


def test_the_last_turn_with_enough_oil_is_known(game):
    playing = game(two_cellars(9))
    playing.do("west. sell watch. buy lantern. turn on lantern. wait 3")
    assert "dead end" not in playing.do("hint").text
    playing.do("wait. wait")
    assert playing.do("hint").text == "This is a dead end: the game can no longer be won. 2 undos will lead out."


def test_a_lantern_left_burning_is_blamed_when_too_little_is_left(world):
    dead_ends = adventure.check(world(two_cellars(9)), seed=0, budget=300_000).dead_ends
    assert "'oil' is 4, and nothing left to do wins" in [each.cause for each in dead_ends]


#: The last has caught a fault, made on purpose, that the first seeds miss.
SHOPS = [*range(*map(int, os.environ.get("RANDOM_SHOPS", "0 150").split())), 985]
VERBS = ["jump", "sing", "swim", "pray"]


def random_shop(chance):
    """Rules that share commands, test before or after they act, and may or may not be repeatable."""

    def rule(flag, is_income):
        amount = chance.randint(1, 3)
        tests = [{"at_least": {"n": chance.choice([amount, amount, 1, 3])}}] * (chance.random() < 0.95)
        effects = [{"add": {"n": -amount}}, {"set": flag}]
        if is_income:
            source = chance.choice(
                [({"has": "gem"}, {"remove": "gem"}), ({"has": "gem"}, {"move": {"gem": "b"}})]
                + [({"not": {"flag": "k"}}, {"set": "k"})] * 2
            )
            tests, effects = [source[0]], [{"add": {"n": amount}}, source[1]]
        extras = [{"clear": chance.choice("fkk")}, {"add": {"n": 1}}, {"move": {"gem": "a"}}, {"set": "g"}]
        effects += chance.sample(extras, chance.choice([0, 0, 0, 1]))
        tests += chance.sample([{"flag": chance.choice("fgh")}, {"in": "b"}], chance.choice([0, 0, 1]))
        chance.shuffle(effects)
        when = chance.choice([*VERBS * 6, "enter b", "every turn"])
        if chance.random() < 0.3 and tests:
            effects, tests = [{"if": tests, "then": effects}], []
        parts = {"if": tests} if tests else {}
        return {"when": when, **parts, "once": chance.random() < 0.2, "do": effects}

    rules = [rule(flag, False) for flag in chance.choice(["fgh", "fghf"])]
    rules += [rule("", True) for _ in range(chance.randint(0, 2))]
    chance.shuffle(rules)
    goal = [{"flag": each} for each in "fgh"]
    return {
        "start": "a",
        "rooms": {"a": {"east": "b", "items": ["gem"]}, "b": {"west": "a"}},
        "verbs": {verb: [] for verb in VERBS},
        "flags": list("fghk"),
        "counters": {"n": {"start": chance.randint(0, 4), "max": 6}},
        "rules": [*rules, {"when": "wait", "if": goal, "do": [{"win": "Yes"}]}],
    }


def can_win(game):
    def situation(each):
        return frozenset(fact for fact in each.play.state.facts() if not fact.prop.memory and fact.entity != "turns")

    met, queue = {situation(game)}, [game]
    for each in queue:
        for command in [*VERBS, "wait", "east", "west", "take gem", "drop gem"]:
            (after := each.copy()).do(command)
            if after.status == "won":
                return True
            if situation(after) not in met:
                met.add(situation(after))
                queue.append(after)
    return False


def test_no_world_that_can_be_won_is_said_to_be_short_of_money():
    proofs = 0
    for seed in SHOPS:
        playing = adventure.Game(adventure.loads(json.dumps(random_shop(random.Random(seed)))))
        if playing.status == "playing" and Solver(playing.play).shortfall(playing.play, Budget()):
            proofs += 1
            assert not can_win(playing), seed
    assert proofs >= 10


SHAFT = """
start: store
links: two-way
counters: {coins: %(coins)d}
flags: [cleared]
kinds: {ware: {counters: {price: 1}}}
rooms:
  store: {east: brink, creatures: [Ada]}
  brink: {down: {to: pit, one_way: yes}}
  pit: {items: [seam, slab], east: {to: stair, if: {flag: cleared}}}
  stair: {up: {to: store, one_way: yes}}
creatures: {Ada: {type: npc, is: fixed, items: [chisel, wedge]}}
items:
  chisel: {is: ware, counters: {price: 7}}
  wedge: {is: ware, counters: {price: 5}}
  seam: {is: fixed}
  slab: {is: fixed}
  opal:
rules:
  - when: buy any ware
    if: {at: {it: Ada}}
    instead: [{if: {below: {coins: it.price}}, then: [refuse: Too dear.]}, add: {coins: -it.price}, move: {it: player}]
  - {when: dig seam, if: {has: chisel}, once: yes, instead: [move: {opal: player}]}
  - {when: lift slab, if: {has: wedge}, instead: [set: cleared]}
goal: {collect: opal, reach: store}
"""


def test_what_only_buys_the_way_back_is_on_the_bill(world):
    assert adventure.solve(world(SHAFT % {"coins": 12})).verdict == "winnable"
    reason = adventure.solve(world(SHAFT % {"coins": 11})).reason
    assert "at most 11 can be had, and it takes 12 to pay for 'buy chisel' (7) and 'buy wedge' (5)" in reason


DUEL = """
start: gate
links: two-way
counters: {health: {start: 9, max: 9}}
flags: [%(flags)s]
rooms:
  gate: {east: field 1, west: garden, items: [%(flags)s]}
  garden: {items: [tonic]}
  %(fields)s
  field 8: {creatures: [boar]}
creatures: {boar: {type: animal, is: fixed, counters: {strength: 4}}}
items: {tonic: {is: edible}}
rules:
  - {when: eat tonic, do: [add: {health: 6}]}
  - {when: attack boar, instead: [add: {boar.strength: -1, health: -3}]}
  - {when: every turn, if: {equals: {health: 0}}, do: [lose: Gored.]}
  - {when: every turn, if: {equals: {boar.strength: 0}, at_least: {health: 1}, flag: [%(flags)s]}, do: [win: Pork.]}
  %(rules)s
"""


def duel():
    """Its chimes make too many positions to search."""
    chimes = [f"chime {letter}" for letter in "abcdefgh"]
    return DUEL % {
        "flags": ", ".join(chimes),
        "fields": "\n  ".join(f"field {each}: {{east: field {each + 1}}}" for each in range(1, 8)),
        "rules": "\n  ".join(f"- {{when: ring {each}, instead: [set: {each}]}}" for each in chimes),
    }


def test_a_tonic_wasted_at_full_health_is_a_dead_end(world):
    findings = adventure.check(world(duel()))
    assert not findings.exhaustive
    causes = {tuple(each.commands): each.cause for each in findings.dead_ends}
    assert causes["go west", "eat tonic"] == "the tonic is gone, and nothing left to do wins"


def test_losing_what_works_just_by_being_held_is_a_dead_end(world):
    charmed = (
        duel()
        .replace("garden: {items: [tonic]}", "garden: {}")
        .replace("items: {tonic: {is: edible}}", "")
        .replace("creatures: {boar:", "creatures: {Ann: {type: pc, items: [charm]}, boar:")
        .replace("west: garden,", "west: garden, creatures: [Ann],")
        .replace("eat tonic, do: [add: {health: 6}]", "rub charm, instead: [remove: charm]")
        .replace("health: -3}]", "health: -2}, {if: {not: {has: charm}}, then: [add: {health: -1}]}]")
    )
    findings = adventure.check(world(charmed))
    assert not findings.exhaustive
    assert ["rub charm"] in [each.commands for each in findings.dead_ends]


def test_a_list_of_dead_ends_that_may_be_short_says_what_was_tried(cli, write):
    assert "each risky step, but not every position" in cli("check", write(duel())).out


def test_asked_again_in_a_dead_end_a_hint_says_where_things_went_wrong(game):
    playing = game(duel())
    for command in ["west", "eat tonic", "east", "ring chime a"]:
        playing.do(command)
    assert playing.do("hint").text.endswith("3 undos will lead out.")
    assert playing.do("hint").text.endswith("lead out. Things went wrong in garden, when you lost the tonic.")


def test_a_win_takes_a_tonic_along_rather_than_go_back_for_it(world):
    """Eight chimes, three commands for the tonic, eight moves, four blows and a mouthful."""
    assert len(adventure.solve(world(duel())).commands) == 24


def test_a_toll_is_not_paid_with_what_a_win_needs_however_near_that_lies(world):
    gems = ", ".join(["ruby", "opal", "jade", "pearl", "topaz", "amber", "onyx", "beryl"])
    lanes = "\n".join(f"  lane {each}: {{west: lane {each + 1}}}" for each in range(1, 9))
    toll = f"""
start: bank
links: two-way
flags: [paid]
rooms:
  bank: {{west: lane 1, east: {{to: market, if: {{flag: paid}}}}, items: [{gems}]}}
{lanes}
  lane 9: {{items: [{{name: chest, is: [fixed, container, closed], items: [penny]}}]}}
  market: {{}}
rules:
  - {{when: offer anything, if: {{in: bank, has: it}}, instead: [remove: it, set: paid]}}
  - {{when: every turn, if: {{in: market, has: [{gems}]}}, do: [win: Sold.]}}
"""
    assert "offer penny" in adventure.solve(world(toll), budget=600).commands
