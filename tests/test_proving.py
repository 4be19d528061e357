"""`solve`, `check` and `hint`."""

import shutil
from pathlib import Path

import pytest
from support import BUNDLED, CHUTE, LABYRINTH, ROOT, SMALL_MAZE, SOKOBAN, VAULT

import adventure
from adventure.authoring.prospects import Prospects
from adventure.planner.budget import Exhausted


def replay(made, commands):
    playing = adventure.Game(made)
    return [playing.do(command) for command in commands][-1]


def messages(findings, code):
    return [found.message for found in findings.diagnostics if found.code == code]


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_world_checks_clean_and_its_walkthrough_wins(cli, name):
    assert cli("check", name, "--strict").out.startswith(f"{name}: winnable")
    walkthrough = cli("solve", name).out
    assert cli("play", name, "--json", stdin=walkthrough).objects[-1]["status"] == "won"


@pytest.mark.parametrize(
    ("text", "name", "length"), [(VAULT, "w.yaml", 13), (LABYRINTH, "w.yaml", 16), (SMALL_MAZE, "m.txt", 5)]
)
def test_small_worlds_get_the_shortest_walkthrough(cli, write, text, name, length):
    (solution,) = cli("solve", write(text, name), "--json").objects
    assert solution["verdict"] == "winnable"
    assert len(solution["commands"]) == length
    assert solution["shortest"]


@pytest.mark.parametrize("seed", range(8))
def test_the_graphs_tour_of_a_labyrinth_is_as_short_as_the_engines(cli, world, seed):
    text = cli("generate", "labyrinth", "--size", 5, "--seed", seed).out
    text += "goal: {collect: [Wand, Potion], reach: {row: 2, column: 2}}\n" * (seed % 2)
    by_graph, by_engine = (adventure.solve(world(text + more)) for more in ("", "carry: 9"))
    assert len(by_graph.commands) == len(by_engine.commands)
    assert by_engine.shortest
    assert replay(world(text), by_graph.commands).status == "won"


def test_a_verdict_that_depends_on_chance_names_its_seed(cli):
    result = cli("solve", "house", "--seed", 5)
    assert "with seed 5" in result.err
    assert "may be a shorter way" in result.err
    assert cli("house", "--seed", 5, "--json", stdin=result.out).objects[-1]["status"] == "won"
    assert "seed" not in cli("solve", "cloak").err


ENDLESS = """
start: a
rooms: {a: }
counters: {odd: {start: 1, max: 1000000}}
rules:
  - {when: jump, do: {add: {odd: 2}}}
  - {when: sing, if: {at_least: {odd: 2}}, do: {add: {odd: -2}}}
  - {when: every turn, if: {equals: {odd: 0}}, do: {win: Even.}}
"""


UNGUIDED = ROOT / "tests/worlds/search/twelve-puzzles.yaml"


def test_a_search_cut_short_is_unknown(cli, write):
    result = cli("solve", UNGUIDED, "--budget", 100)
    assert result.code == 3
    assert result.out == ""
    assert "--budget" in result.err
    assert "--memory" in cli("solve", write(ENDLESS), "--memory", 1).err
    result = cli("check", UNGUIDED, "--budget", 100, "--strict")
    assert ": note: it is not known" in result.out
    assert result.code == 1
    assert cli("check", UNGUIDED, "--budget", 100).code == 0


def test_a_key_behind_its_own_door(cli, write):
    world = write(VAULT.replace(", items: [brass key]", "").replace("[gold]", "[gold, brass key]"))
    result = cli("check", world)
    assert result.code == 1
    assert (
        "world.yaml:27: error: this world cannot be won: the brass key is in the vault, behind the door it opens"
        in result.out
    )
    assert cli("solve", world).code == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("items: [lamp, iron key]", "items: [iron key]", "the lamp is nowhere in the world"),
        ("container, openable]", "container, locked], key: brass key", "inside the very thing it opens"),
        (", key: brass key", "", "nothing makes the oak door unlocked"),
        ("    neighbors: {down: cellar}\n", "", "no way leads there"),
        ("rules:", "rules:\n  - {when: take brass key, instead: No.}", "the brass key cannot be taken"),
        (
            "take gold\n",
            "take gold\n    if: {at_least: {turns: 5}, below: {turns: 5}}\n",
            "every position that can be reached was tried",
        ),
    ],
)
def test_other_causes(world, old, new, cause):
    assert cause in messages(adventure.check(world(VAULT.replace(old, new))), "unwinnable")[0]


def test_everything_that_check_warns_of(cli, write):
    write("""
    start: a
    flags: [never]
    rooms:
      a: {north: b, state: dirty, creatures: [{name: Rex, type: animal}]}
      b: {items: [cup]}
      island: {items: [pearl]}
    respect: {endings: no}
    rules:
      - {when: take cup, if: {flag: never}, do: Hm.}
      - {when: jump, instead: One.}
      - {when: jump, instead: Two.}
    """)
    result = cli("check", "world.yaml", "--json")
    assert sorted((found["line"], found["severity"], found["code"]) for found in result.objects[0]["diagnostics"]) == [
        (1, "note", "no-way-to-win"),
        (4, "warning", "disliked-room"),
        (4, "warning", "no-way-back"),
        (6, "warning", "unobtainable-item"),
        (6, "warning", "unreachable-room"),
        (9, "warning", "dead-rule"),
        (11, "warning", "dead-rule"),
    ]
    assert result.code == 0
    assert cli("check", "world.yaml", "--strict").code == 1


def test_check_goes_on_past_a_world_that_does_not_load(cli, write):
    result = cli("check", write("rooms: {a: {n: b}}"), "cloak", "--json")
    assert result.code == 1
    assert [each["verdict"] for each in result.objects] == ["unknown", "winnable"]


def test_a_dead_end_comes_with_its_shortest_route(world):
    findings = adventure.check(world(CHUTE))
    assert [(each.commands, each.shortest) for each in findings.dead_ends] == [(["go south"], True)]
    assert "the Wand is in the alcove" in messages(findings, "dead-end")[0]
    assert not messages(adventure.check(world(CHUTE + "dead_ends: intended")), "dead-end")
    assert [len(each.commands) for each in adventure.check(adventure.load("cloak")).dead_ends] == [2]


FUSE = """
start: camp
links: two-way
flags: [blown]
timers: {fuse: 3}
inventory: [dynamite, coin, hat, pen, cup]
goal: {reach: cave}
rooms:
  camp: {east: face, state: dirty, creatures: [{name: Rex, type: animal}, {name: Ann, type: npc}]}
  face: {east: {to: cave, if: {flag: blown}}, north: ledge}
  ledge: {north: peak}
  peak: {north: sky}
  sky:
  cave:
respect: {win: no}
rules:
  - {when: light dynamite, instead: [{start: fuse}]}
  - {when: timer fuse, if: {at: {dynamite: face}}, do: {set: blown}}
  - {when: timer fuse, do: {remove: dynamite}}
"""


def test_doom_that_shows_only_later_is_blamed_on_its_cause(world):
    made = world("""
    start: a
    links: two-way
    rooms: {a: {e: b}, b: {e: c}, c: {e: d}, d: {e: e}, e: {e: f}, f: {e: g}, g: }
    timers: {fuse: 4}
    counters: {tally: 0}
    rules:
      - {when: sing, once: yes, instead: [start: fuse]}
      - {when: jump, if: {below: {tally: 99}}, instead: [add: {tally: 1}]}
      - {when: timer fuse, if: {in: g, at_least: {tally: 1}}, do: [win: Bang.]}
    """)
    findings = adventure.check(made, budget=10_000)
    assert not findings.exhaustive
    assert findings.dead_ends[0].commands == ["sing"]


def test_a_dead_end_is_blamed_on_the_step_that_dooms_it(world):
    made = world(FUSE.replace("instead: [{start", "once: yes, instead: [{start"))
    dead_ends = adventure.check(made, budget=300_000).dead_ends
    assert dead_ends
    for dead_end in dead_ends:
        playing = adventure.Game(made)
        playing.do(". ".join(dead_end.commands))
        assert playing.do("hint").text.endswith("1 undo will lead out.")


def test_a_world_that_is_always_lost_says_how(world):
    text = VAULT + "  - {when: every turn, if: {at_least: {turns: 9}}, do: {lose: The cook wakes.}}"
    (error,) = adventure.check(world(text)).diagnostics
    assert error.line == 37
    assert error.message.endswith("lost after 9 commands: 'The cook wakes.'")


def planted(*edits):
    shutil.copytree(ROOT / "worlds", "worlds")
    for name, old, new in edits:
        path = Path("worlds/observatory", name)
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    return adventure.load("worlds/observatory.yaml")


def test_a_key_planted_behind_its_door_in_the_observatory():
    made = planted(
        ("grounds.yaml", "    items: [door key]\n", ""),
        ("grounds.yaml", "{name: iron key,", "{at: hall, name: iron key,"),
    )
    (message,) = messages(adventure.check(made), "unwinnable")
    assert "the iron key is in Entrance Hall, behind the door it opens" in message


def test_a_one_way_drop_planted_before_a_needed_item_in_the_observatory():
    # The way out of the cellar now needs the spoon, which is upstairs in the kitchen.
    made = planted(("cellars.yaml", "{up: kitchen,", "{up: {to: kitchen, if: {any: [{has: spoon}, {has: winder}]}},"))
    findings = adventure.check(made)
    drops = [each for each in findings.dead_ends if each.commands[-1] == "go down" and "spoon" in each.cause]
    assert findings.verdict == "winnable"
    assert replay(made, drops[0].commands).room == "coal hole"


def test_the_observatory_is_proved_to_have_no_dead_end():
    findings = adventure.check(adventure.load("observatory"))
    assert findings.exhaustive
    assert findings.dead_ends == []


def test_two_things_each_left_where_only_the_other_can_fetch_it_are_a_dead_end():
    findings = adventure.check(planted(("upstairs.yaml", "when: drop lantern", "when: drop spoon")))
    assert not findings.exhaustive
    assert findings.dead_ends[0].commands[-1] == "drop galoshes"
    assert "drop storm lantern" in findings.dead_ends[0].commands


def test_a_drop_with_no_way_out_planted_in_the_observatory():
    trapdoor = "down: {to: cellar, if: {flag: unbolted}, refuse:"
    made = planted(("cellars.yaml", "{up: kitchen, ", "{"), ("house.yaml", trapdoor, "down: {refuse:"))
    (message,) = messages(adventure.check(made), "unwinnable")
    assert "down from Stable Yard is one-way, and the game cannot be won from the far side" in message


def test_a_consumable_that_can_be_used_up_too_early_in_the_observatory():
    made = planted(("grounds.yaml", "when: eat windfall", "when: taste windfall"))
    (dead_end,) = adventure.check(made).dead_ends
    assert dead_end.commands[-1] == "eat red apple"
    assert "the red apple is gone" in dead_end.cause
    assert len(dead_end.commands) == 5
    assert replay(made, dead_end.commands).ok


@pytest.mark.parametrize("name", ["house", "cloak", "maze", "labyrinth", "twisty", "larder", "observatory", "harbour"])
def test_following_hints_wins(name):
    playing = adventure.Game(adventure.load(name), seed=3)
    playing.do(playing.actions()[0])
    for _ in range(300):
        if playing.status == "playing":
            nudge, answer = playing.do("hint"), playing.do("hint")
            assert "Try:" not in nudge.text
            assert answer.stats == nudge.stats
            assert playing.do(answer.events[0]["command"]).ok
    assert playing.status == "won"


def test_a_nudge_names_the_obstacle_that_has_been_met_and_nothing_unseen(game):
    playing = game(VAULT)
    nudge = playing.do("hint").text
    assert nudge.startswith("The oak door wants something that you have not found. You have not yet tried the way west")
    assert playing.do("hint").text == "Try: go west\nWhat you need for the oak door lies that way."
    assert "key" not in nudge
    playing.do("w. e. wait")
    playing.do("w"), playing.do("hint"), playing.do("e")
    assert "lamp (study)" in playing.do("hint").text


def test_nothing_is_said_to_be_unfound_when_only_the_way_is_new(game):
    playing = game("""
    start: yard
    links: two-way
    rooms:
      yard: {items: [van], east: {to: hall, one_way: yes}}
      hall: {items: [vase], south: lane}
      lane: {west: yard}
    items: {van: {is: [container, fixed]}}
    rules: [{when: every turn, if: {at: {vase: van}}, do: [win: Away.]}]
    """)
    playing.do("east. take vase")
    assert playing.do("hint").text.startswith("The van (yard) wants the vase. You have not yet tried the way south")


TUNNEL = """
start: t0
links: two-way
counters: {oil: 4}
inventory: [lamp]
rooms:
  t0: {east: t1}
  t1: {dark: yes, east: t2}
  t2: {dark: yes, east: t3}
  t3: {dark: yes, east: t4}
  t4: {dark: yes, items: [ruby]}
items: {lamp: {is: [light, switchable, "on"]}}
rules:
  - {when: turn on lamp, if: {equals: {oil: 0}}, instead: [refuse: It is dry.]}
  - when: every turn
    if: {is: {lamp: "on"}}
    do: [add: {oil: -1}, {if: {equals: {oil: 0}}, then: [make: {lamp: "off"}]}]
goal: {collect: [ruby]}
"""


def test_a_hint_says_why_a_lamp_is_put_out(game):
    playing = game(TUNNEL.replace("oil: 4", "oil: 2"))
    assert playing.do("hint").text.startswith("Think about whether you need the lamp lit just now.")
    assert playing.do("hint").text == "Try: turn off lamp\nThat saves its light for when you need it."


def test_a_nudge_does_not_take_darkness_for_the_name_of_a_room(game):
    playing = game(TUNNEL)
    playing.do("turn off lamp. east. west")
    assert "the way east from a dark place." in playing.do("hint").text


def test_one_blow_of_several_is_not_said_to_deal_with_a_foe(game):
    playing = game("""
    start: a
    counters: {dents: {max: 3}}
    inventory: [axe]
    rooms: {a: {items: [gate]}}
    items: {gate: {is: fixed}}
    rules:
      - {when: attack gate with axe, instead: [add: {dents: 1}, {if: {equals: {dents: 2}}, then: [win: Through.]}]}
    """)
    playing.do("hint")
    assert playing.do("hint").text.endswith("That is a step towards dealing with the gate.")


@pytest.mark.parametrize(
    ("trigger", "command"), [("read scroll", None), ("read any text", "read scroll"), ("x scroll", "examine scroll")]
)
def test_walkthroughs_and_hints_use_the_authors_word_for_a_verb(game, trigger, command):
    playing = game(f"""
    start: a
    kinds: {{text: {{}}}}
    rooms: {{a: {{items: [scroll, mat]}}}}
    items: {{scroll: {{is: text}}}}
    flags: [lifted]
    rules:
      - {{when: {trigger}, if: {{flag: lifted}}, instead: [win: Gone.]}}
      - {{when: examine mat, instead: [set: lifted]}}
    """)
    assert adventure.solve(playing.world).commands == ["examine mat", command or trigger]
    playing.do("examine mat. hint")
    assert playing.do("hint").events[0]["command"] == (command or trigger)


def test_the_authors_hint_comes_first(game):
    playing = game("""
    start: a
    counters: {luck: 3}
    rooms: {a: {items: [bell]}}
    rules: [{when: ring bell, hint: "It wants a sound, {luck} times over.", instead: {win: Yes.}}]
    """)
    assert playing.do("hint").text.startswith("It wants a sound, 3 times over.")
    assert playing.do("hint").text == "Try: ring bell\nThat wins the game."


def test_a_hint_in_a_dead_end_counts_the_undos(game):
    playing = game(CHUTE)
    playing.do("z. z. s. z. z. look. z. z. z")
    assert playing.do("hint").text == "This is a dead end: the game can no longer be won. 6 undos will lead out."
    assert "no way to win" in game("start: a\nrooms: {a: }").do("hint").text


def case(name):
    return adventure.load(ROOT / f"tests/worlds/search/{name}.yaml")


@pytest.mark.parametrize(
    ("name", "length"),
    [("hauled-back", 2), ("tool-in-the-same-turn", 2), ("exit-called-back", 1), ("two-coins", 4), ("river", 17)],
)
def test_wins_that_are_easy_to_overlook(name, length):
    solution = adventure.solve(case(name))
    assert replay(case(name), solution.commands).status == "won"
    assert len(solution.commands) == length
    assert solution.shortest


@pytest.mark.parametrize(("name", "fatal"), [("key-left-behind", "go down"), ("lamp-dropped-in-the-dark", "drop lamp")])
def test_careless_dead_ends_are_notes_after_the_others(name, fatal):
    findings = adventure.check(case(name))
    assert findings.exhaustive
    assert fatal in [each.commands[-1] for each in findings.dead_ends if each.careless]
    assert findings.dead_ends == sorted(findings.dead_ends, key=lambda each: each.careless)
    assert {found.severity for found in findings.diagnostics if found.code == "careless-dead-end"} == {"note"}


def test_with_no_seed_check_speaks_of_all_luck(world):
    findings = adventure.check(case("bad-luck"))
    assert findings.verdict == "winnable"
    assert "luck alone" in messages(findings, "bad-luck")[0]
    gamble = "start: a\nrooms: {a: }\nrules: [{when: start, if: {chance: CHANCE}, do: {win: Yes.}}]"
    assert adventure.check(world(gamble.replace("CHANCE", "2"))).verdict == "winnable"
    assert adventure.check(world(gamble.replace("CHANCE", "2")), seed=0).verdict == "unwinnable"
    assert adventure.check(world(gamble.replace("CHANCE", "0"))).verdict == "unwinnable"


def test_a_hint_never_takes_unknown_for_unwinnable(game, monkeypatch):
    playing = game(CHUTE)
    playing.do("z. s. z")
    attempt = Prospects.attempt

    def only_for_the_present(prospects, play, budget):
        if play is not playing.play or play.state.here == play.world.start:
            raise Exhausted
        return attempt(prospects, play, budget)

    monkeypatch.setattr(Prospects, "attempt", only_for_the_present)
    assert "I can't tell how far back to go" in playing.do("hint").text
    playing.do("restart")
    assert playing.do("hint").events[0]["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("name", "shortest"), [("treasures", 38), ("cash", 64), ("twelve-puzzles", 120), ("hanoi-5", 35), ("lamp", 21)]
)
def test_walkthroughs_are_within_a_tenth_of_the_shortest(name, shortest):
    solution = adventure.solve(case(name))
    assert replay(case(name), solution.commands).status == "won"
    assert shortest <= len(solution.commands) <= shortest * (1 if solution.shortest else 1.1)


def test_a_world_with_little_fuel_and_few_hands_is_won():
    commands = adventure.solve(case("fuel-and-carry"), budget=100_000).commands
    assert replay(case("fuel-and-carry"), commands).status == "won"
    assert len(commands) <= 115


def edited(name, old, new):
    text = (ROOT / f"tests/worlds/search/{name}.yaml").read_text()
    assert old in text
    return text.replace(old, new)


def test_one_coin_for_two_slots_is_proved_unwinnable():
    solution = adventure.solve(case("one-coin-two-slots"), budget=100_000)
    assert solution.verdict == "unwinnable"
    assert "the coin is gone" in solution.reason


def test_too_little_of_something_is_said_in_the_authors_terms(world):
    solution = adventure.solve(world(edited("fare", "start: 3", "start: 1")))
    assert solution.reason.startswith("there is too little of 'cash': it starts at 1, and the game could be won if")
    late = world(VAULT + "  - {when: every turn, if: {at_least: {turns: 9}}, do: {lose: Dawn.}}")
    assert adventure.solve(late).reason.startswith("there is too little time")


@pytest.mark.parametrize(
    ("name", "fatal"),
    [("treasures", []), ("twelve-puzzles", []), ("cash", ["push jukebox"]), ("fare", ["push jukebox"])],
)
def test_where_all_else_can_be_undone_the_dead_ends_of_a_large_world_are_listed_in_full(name, fatal):
    findings = adventure.check(case(name))
    assert [each.commands[-1] for each in findings.dead_ends] == fatal
    assert findings.exhaustive


@pytest.mark.parametrize(
    "spoiler",
    [
        ("  r19:\n", "  r19:\n    dark: yes\n"),
        ("rules:\n", "rules:\n- {when: take ruby, if: {in: r0}, instead: No.}\n"),
        ("  r19:\n", "  pit: {}\n  r19:\n    down: pit\n"),
    ],
)
def test_the_list_is_not_called_full_where_something_cannot_be_undone(world, spoiler):
    assert not adventure.check(
        world(edited("treasures", *spoiler) + "\nitems: {torch: {is: light, at: r0}}")
    ).exhaustive


@pytest.mark.parametrize(("name", "fatal"), [("lamp", "drop lamp"), ("wanderer", "eat apple")])
def test_dead_ends_in_worlds_too_large_to_search_whole(name, fatal):
    assert fatal in [each.commands[-1] for each in adventure.check(case(name), seed=0).dead_ends]


def test_a_walkthrough_is_the_proof_where_the_search_is_cut_short(cli, write):
    write(cli("solve", UNGUIDED).out, "way.txt")
    assert cli("solve", UNGUIDED, "--budget", 1).code == 3
    assert cli("solve", UNGUIDED, "--budget", 1, "--walkthrough", "way.txt").code == 0
    assert cli("check", UNGUIDED, "--budget", 1, "--walkthrough", "way.txt", "--strict").code == 0


def test_a_walkthrough_that_does_not_win_is_reported_where_it_goes_wrong(world, write):
    write("# The way.\nwest\nopen sesame\neast\n", "way.txt")
    findings = adventure.check(made := world(VAULT + "walkthrough: way.txt"))
    assert "At way.txt:3, the walkthrough does not win" in adventure.solve(made, budget=1).reason
    assert findings.verdict == "winnable"
    assert [(each.file, each.line) for each in findings.diagnostics if each.code == "bad-walkthrough"] == [
        ("way.txt", 3)
    ]


def test_the_root_cause_comes_first_and_what_follows_from_it_is_folded(cli, write):
    broken = VAULT.replace(", items: [brass key]", "").replace("[gold]", "[gold, brass key]")
    write(broken.replace("rooms:\n", "rooms:\n  island: {items: [pearl, shell]}\n"))
    lines = cli("check", "world.yaml").out.splitlines()
    assert [line.split(": ")[1] for line in lines[:-1]] == ["error", "note", "warning", "note"]
    assert "1 room can never be reached, 2 items can never be had and 1 rule can never fire" in lines[1]
    assert "the room 'island' can never be reached" in lines[2]
    assert len(cli("check", "world.yaml", "--all").out.splitlines()) == 9
    found = cli("check", "world.yaml", "--json").objects[0]["diagnostics"]
    assert [each["follows_from"] for each in found] == [None, 0, 0, 0, 0, None, 5, 5]


def test_turning_is_tried_once_a_rule_names_forward(world):
    made = world("""
    maze: |
      ####
      #> #
      ## #
      ####
    rules:
      - {when: forward, do: {if: {in: {row: 2, column: 2}}, then: [win: Yes.]}}
      - {when: [go south, go east, go west], if: {in: {row: 2, column: 2}}, instead: [refuse: No.]}
    """)
    assert adventure.solve(made).commands[-2:] == ["right", "forward"]


def test_where_no_win_is_in_sight_a_hint_leads_to_food(game):
    rat = game(
        "cage: {columns: 15, rows: 15}\nhunger: {life: 20, max_life: 20, poison: 50, food: 2, survive: 5000}", seed=1
    )
    (event,) = rat.do("hint").events
    assert "there is food" in event["text"]
    assert rat.do(event["command"]).status == "playing"


def test_a_fortune_is_made_by_the_best_trade_and_not_the_nearest(world):
    made = world("""
    start: mine
    links: two-way
    counters: {gold: {start: 2, max: 999}, ore: {max: 4}}
    rooms: {mine: {east: ford, north: camp}, camp: , ford: {east: city}, city: }
    rules:
      - {when: dig, if: {in: mine, at_least: {gold: 1}, below: {ore: 4}}, instead: [add: {ore: 1, gold: -1}]}
      - {when: barter, if: {in: camp, at_least: {ore: 1}}, instead: [add: {ore: -1, gold: 2}]}
      - {when: barter, if: {in: city, at_least: {ore: 4}}, instead: [add: {ore: -4, gold: 30}]}
      - {when: every turn, if: {at_least: {gold: 200}}, do: [win: Rich.]}
    """)
    shortest, hurried = adventure.solve(made), adventure.solve(made, budget=50_000)
    assert shortest.shortest
    assert not hurried.shortest
    assert len(hurried.commands) == len(shortest.commands)


def wishing_well():
    """Any of its 25 gems can be lost in the same way, and the rope in another, further off."""
    stones = "opal", "jade", "pearl", "topaz", "beryl"
    gems = [f"{colour} {stone}" for colour in ("red", "blue", "green", "pink", "grey") for stone in stones]
    return f"""
start: yard
links: two-way
kinds: {{gem: {{}}}}
items: {{{", ".join(f"{gem}: {{is: gem}}" for gem in gems)}}}
rooms:
  yard: {{east: lane, items: [{", ".join(gems)}]}}
  lane: {{east: shed}}
  shed: {{items: [rope]}}
rules:
  - {{when: wish on any gem, if: {{in: yard}}, instead: [remove: it]}}
  - {{when: burn rope, instead: [remove: rope]}}
  - {{when: every turn, if: {{has: [rope, {", ".join(gems)}]}}, do: [win: Packed.]}}
"""


def test_no_kind_of_dead_end_is_left_out_however_many_there_are(world):
    last = [each.commands[-1] for each in adventure.check(world(wishing_well())).dead_ends]
    assert len(last) == 26
    assert "burn rope" in last


def test_dead_ends_by_one_command_in_one_room_are_folded(cli, write):
    path = write(wishing_well())
    out = cli("check", path).out
    assert out.count("warning: dead end") == 2
    assert "the same command there leads to 24 more dead ends" in out
    assert cli("check", path, "--all").out.count("warning: dead end") == 26


def test_an_explanation_says_which_rule_wins(world):
    cause = adventure.check(world(wishing_well())).dead_ends[-1].cause
    assert cause == "the rule 'every turn' (line 12), which wins the game, must fire; the rope is gone"


def test_each_place_where_a_block_sticks_is_a_dead_end(world):
    findings = adventure.check(world(SOKOBAN))
    assert sorted(each.commands[-1] for each in findings.dead_ends) == ["shove north", "shove south"]


def test_luck_is_not_blamed_where_no_luck_is_known_to_win(cli, write):
    path = write("""
start: office
counters: {purse: {max: 999}, coins: 1}
rooms: {office: {items: [{name: machine, is: fixed}]}}
rules:
  - {when: start, do: [reset: {purse: 1d800}]}
  - {when: rub machine, if: {at_least: {coins: 1}}, instead: [add: {coins: -1, purse: 1}]}
  - {when: push machine, if: {at_least: {purse: 802}}, instead: [win: Rich.]}
""")
    *_, warning, note, summary = cli("check", path, "--budget", 20_000).out.splitlines()
    assert "warning: this world cannot be won with --seed 0: " in warning
    assert "rarer luck might" in note
    assert summary.endswith(": unknown")


def test_the_last_line_says_when_the_search_for_dead_ends_was_cut_short(cli, write):
    write(cli("solve", UNGUIDED).out, "way.txt")
    out = cli("check", UNGUIDED, "--budget", 1, "--walkthrough", "way.txt").out
    assert out.endswith("no dead ends found (the search for them was cut short)\n")


def test_a_goal_above_a_counters_usual_max_is_said_to_be(world):
    rules = (
        "[{when: dig, instead: [add: {gold: 5}]}, {when: every turn, if: {at_least: {gold: 500}}, do: [win: Rich.]}]"
    )
    made = world(f"{{start: a, rooms: {{a: }}, counters: {{gold: 0}}, rules: {rules}}}")
    assert adventure.solve(made).reason.endswith("gold can never be at least 500, as its max is 100")
