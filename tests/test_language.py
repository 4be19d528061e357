"""Kinds, numbers, text, questions, seats, liquids and routes: played, saved, converted and solved."""

import json
import pickle
import re
from itertools import pairwise

import jsonschema
import pytest
import yaml
from support import ROOT, facts

import adventure
from adventure.parser.completion import completions

CASES = sorted((ROOT / "tests/worlds/language").glob("*.yaml"))
each_case = pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)


def commands_of(path):
    return re.findall(r"^> (.*)", path.with_suffix(".txt").read_text(), re.M)


def offered(playing, typed):
    return [text for text, _, _ in completions(playing.play, playing.world.verbs.values(), typed)]


@each_case
def test_it_plays_and_is_solved_as_written_and_as_converted(cli, write, path):
    for name in (path, write(cli("convert", path).out)):
        assert cli("test", name, path.with_suffix(".txt")).code == 0
        assert cli("play", name, "--json", stdin=cli("solve", name).out).objects[-1]["status"] == "won"


@each_case
def test_a_save_or_a_pickle_at_any_point_plays_on_the_same(cli, path):
    commands = [command for command in commands_of(path) if command != "undo"]
    whole = cli("play", path, "--json", stdin="\n".join(commands)).objects
    for index in range(1, len(whole) - 1):
        cli("play", path, stdin="\n".join([*commands[:index], "save"]))
        resumed = cli("play", path, "--json", stdin="\n".join(["restore", *commands[index:]])).objects
        assert [turn["text"] for turn in resumed[2:]] == [turn["text"] for turn in whole[index + 1 :]]
    playing = adventure.Game(adventure.load(path))
    playing.do(commands[0])
    assert pickle.loads(pickle.dumps(playing)).do(commands[1]).text == whole[2]["text"]


@each_case
def test_every_command_can_be_undone(path):
    playing = adventure.Game(adventure.load(path))
    start = facts(playing)[0]
    for command in commands_of(path):
        playing.do(command)
    while playing.undo():
        pass
    assert facts(playing)[0] == start


@pytest.fixture(scope="module")
def validator():
    from adventure.loading.layout import json_schema

    return jsonschema.Draft7Validator(json.loads(json.dumps(json_schema())))


def as_an_editor_reads(text):
    return json.loads(json.dumps(yaml.safe_load(text)))


@each_case
def test_the_schema_accepts_it(validator, path):
    validator.validate(as_an_editor_reads(path.read_text()))


@pytest.mark.parametrize(
    ("more", "is_sound"),
    [
        ("Title: Hello", True),
        ("dead-ends: Intended", True),
        ("carry: 3.0", True),
        ("carry: '3'", True),
        ("carry: 3.5", False),
        ("items: {box: {Is: Container, HOLDS: 2}}", True),
        ("shared: {plain: &plain {description: Bare.}}\nitems: {box: *plain}", True),
        ("npcs: {Bob: {}}", False),
        ("rule: [{when: jump, do: Hm.}]", False),
        ("items: {box: {synonyms: [crate]}}", False),
        ("titel: Hello", False),
    ],
)
def test_the_schema_and_the_loader_agree(validator, cli, write, more, is_sound):
    text = f"start: a\nrooms: {{a: {{n: {{to: a, one-way: yes, hidden: 'Yes'}}}}}}\n{more}"
    assert validator.is_valid(as_an_editor_reads(text)) == is_sound
    assert (cli("play", write(text)).code == 0) == is_sound


BASE = """
start: a
counters: {gold: 3}
kinds: {gem: {counters: {worth: 2}}, cave: {dark: yes}}
rooms: {a: {items: [ruby, cup, boat], creatures: [{name: Bob, type: npc}], north: b}, b: {is: cave}}
items: {ruby: {is: gem}, cup: {is: container}, boat: {is: vehicle}, milk: {is: liquid}}
"""


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("when: take any jem, do: Hm.", "did you mean 'any gem'"),
        ("when: take gem, do: Hm.", "'gem' is a kind; write 'any gem'"),
        ("when: jump, if: {has: gem}, do: Hm.", "write 'any gem' or 'every gem'"),
        ("when: jump, if: {has: any treasure}, do: Hm.", "unknown kind 'treasure'; declare it"),
        ("when: jump, do: {remove: it}", "'it' is a command's first thing"),
        ("when: [take ruby, jump], do: {remove: it}", "'it' is a command's first thing"),
        ("when: attack Bob, do: {remove: other}", "'other' is a command's second thing"),
        ("when: take any gem, do: {score: it.wurth}", "did you mean 'worth'"),
        ("when: take cup, do: {score: it.worth}", "'it' has no counter 'worth'"),
        ("when: jump, do: {remove: any item}", "could mean any"),
        ("when: jump, do: {add: {gold: number}}", "what the player types for NUMBER"),
        ("when: jump, do: {add: {carried: 1}}", "cannot add to 'carried'"),
        ("when: jump, do: {add: {gold: 500d6}}", "from 1 to 100 dice"),
        ("when: jump, do: [{then: Hm.}]", "this goes with 'if'"),
        ("when: jump, do: [{if: {has: cup}}]", "needs 'then' or 'else'"),
        ("when: jump, do: [{each: gem}]", "'each' needs its effects under 'do'"),
        ("when: jump, do: [{if: {has: cup}, then: {refuse: No.}}]", "last effect of an 'instead'"),
        ("when: jump, do: {ask: Well}", "a question needs 'answers'"),
        ("when: jump, once: each, do: Hm.", "'once: each' needs a command with a thing"),
        ("when: jump, do: {move: {player: cave}}", None),
        ("when: jump, do: {move: {milk: a}}", "a liquid can only be in a container"),
        ("when: jump, if: {in: cup}, do: Hm.", "needs 'is: enterable'"),
        ("when: jump, do: {make: {Bob: patrol}}", "only a creature with a 'route'"),
        ("when: jump, do: {say: {if: {chance: 5}, then: Hm.}}", "looking throws no dice"),
        ("when: jump, name: x, do: Hm.}, {when: sing, name: X, do: Hm.", "already a rule called 'X'"),
    ],
)
def test_a_mistake_in_a_rule_is_named(cli, write, rule, message):
    result = cli("play", write(f"{BASE}rules: [{{{rule}}}]"))
    assert message in result.err if message else result.code == 0
    assert result.err.count("error") == bool(message)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("gem: {counters", "gem: {is: gem, counters", "'gem' is a kind of itself"),
        ("{is: gem}", "{is: cave}", "the kind 'cave' has 'dark', which no item can have"),
        ("{is: gem}", "{is: gme}", "did you mean 'gem'"),
        ("{is: gem}", "{at: cave}", "only scenery can be at a whole region"),
        ("{is: gem}", "{holds: 2}", "'holds' needs 'is: container'"),
        ("{is: gem}", "{source: cup}", "needs 'is: liquid'"),
        ("{is: liquid}", "{is: liquid, at: a}", "a liquid starts in a container"),
        ("type: npc", "type: npc, moves: {route: [b]}", "a route needs two rooms or more"),
        ("start: a", "start: a\nmessages: {tok: Yes.}", "did you mean 'took'"),
        ("start: a", "start: a\nnpcs: [Bob]", "write 'creatures'"),
        ("north: b", "connections: {north: b}", "go under 'exits'"),
        ("{is: gem}", "{synonyms: stone}", "go under 'aliases'"),
        ("start: a", "start: a\nstages: 3", "unknown key 'stages'; worlds have:"),
        ("north: b", "description: 'You have {glod}.'", "warning: '{glod}' names nothing"),
        ("north: b", "description: {if: {visited: a}, then: Again.}", "write {first: ..., later: ...}"),
    ],
)
def test_a_mistake_elsewhere_is_named(cli, write, old, new, message):
    assert message in cli("play", write(BASE.replace(old, new))).err


def test_kinds_override_in_order_and_tables_a_row_at_a_time(game):
    playing = game("""
    start: a
    kinds:
      beast: {type: animal, counters: {health: {start: 5, max: 9}, bite: 1}, aliases: [brute]}
      wolf: {is: beast, counters: {bite: 3}, description: "{It} has {it.health} and bites for {it.bite}."}
    rooms: {a: {creatures: [{name: Fang, is: wolf, counters: {health: 7}, aliases: [grey]}]}}
    rules: [{when: feed any beast, instead: {add: {it.health: 100}}}]
    """)
    assert playing.do("x brute").text == "Fang has 7 and bites for 3."
    assert playing.do("feed grey. x Fang").text == "Fang has 9 and bites for 3."


def test_it_is_the_first_thing_wherever_the_verb_has_it(game):
    playing = game(f"""{BASE}rules:
  - {{when: say hello there to anyone, instead: "{{It}} nods."}}
  - {{when: pay NUMBER to any npc, instead: [add: {{gold: -number}}, say: "{{It}} takes {{number}}; {{gold}} left."]}}
  - {{when: show any gem to Bob, instead: {{each: item, if: {{has: it}}, do: "{{it}}/{{other}}"}}}}
  - {{when: rub cup, instead: {{each: gem, do: "{{it}}/{{other}}"}}}}
""")
    assert playing.do("say hello there to Bob").text == "Bob nods."
    assert playing.do("pay two to Bob").text == "Bob takes 2; 1 left."
    assert playing.do("show ruby to Bob").text.endswith("The ruby/Bob")
    assert playing.do("rub cup").text == "The ruby/the cup"


def test_an_ending_inside_a_choice_ends_the_effects(game):
    playing = game(f"{BASE}rules: [{{when: jump, instead: [{{if: {{in: a}}, then: {{lose: Oh.}}}}, say: And then.]}}]")
    assert playing.do("jump").text == "Oh."


def test_dice_are_thrown_once_and_follow_the_seed(game):
    text = f"{BASE}rules: [{{when: jump, instead: {{score: 2d6+1}}}}]"
    turns = [game(text, seed=seed).do("jump") for seed in range(60)]
    assert {turn.stats["score"] for turn in turns} <= set(range(3, 14))
    assert len({turn.stats["score"] for turn in turns}) > 6
    assert all(f"by {turn.stats['score']} points" in turn.text for turn in turns)
    assert game(text, seed=7).do("jump") == turns[7]


VARIED = """
start: a
rooms:
  a: {description: [{one_of: [Wind., Rain., Hail.]}], brief: Weather., north: b}
  b: {description: {first: New., later: Old.}, dark: yes, south: a, east: {to: a, chance: 50}}
inventory: [{name: lamp, is: [light, switchable]}]
"""


def test_varied_text_takes_no_turn_and_leaves_the_dice_alone(game):
    plain, looking = game(VARIED), game(VARIED)
    texts = [looking.do("look").text.split("\n")[1] for _ in range(30)]
    assert set(texts) == {"Wind.", "Rain.", "Hail."}
    assert all(one != other for one, other in pairwise(texts))
    assert looking.do("look").stats == {"turns": 0}
    walk = ["n", "e", "s"] * 10
    assert [plain.do(way).room for way in walk] == [looking.do(way).room for way in walk]


def test_a_first_text_is_not_used_up_in_the_dark_or_by_undo(game):
    playing = game(VARIED)
    playing.do("n. s. n")
    assert "New." in playing.do("light lamp").text
    assert "Old." in playing.do("look").text
    playing.do("undo")
    assert "New." in playing.do("light lamp").text


def test_brief_is_for_rooms_that_have_been_seen(game):
    playing = game(VARIED)
    playing.do("brief. light lamp")
    assert "New." in playing.do("n").text
    assert playing.do("s").text == "a\nWeather.\nExits: north."
    assert "Weather." not in playing.do("look").text
    assert "Weather." not in playing.do("verbose. n. s").text


def test_a_chancy_exit_can_be_tried_until_it_opens(game):
    playing = game(VARIED.replace("chance: 50", "chance: 10"))
    playing.do("n")
    assert any(playing.do("e").room == "a" for _ in range(200))


def test_details_come_after_things_and_follow_their_owner(game):
    playing = game("""
    start: a
    rooms:
      a: {details: {"oak door, doors": Shut fast., ivy: Green.}, items: [door key, book], north: b}
      b: {details: {key: A detail.}}
    items: {book: {details: {"pages": Foxed.}}}
    """)
    assert playing.do("x door").text == "Shut fast."
    assert playing.do("take ivy").text == "There is no need to bother with the ivy."
    assert "ivy" in offered(playing, "examine i")
    playing.do("take all. n")
    assert playing.do("read page").text == "Foxed."
    assert playing.do("x key").text == "You see nothing special about the door key."
    assert not playing.do("x ivy").ok


def test_a_new_name_is_used_everywhere(game):
    playing = game(f"{BASE}rules: [{{when: rub ruby, instead: {{rename: {{it: orange pebble}}}}}}]")
    assert not playing.do("x pebble").ok
    playing.do("rub ruby")
    assert "take orange pebble" in playing.actions()
    assert offered(playing, "take or") == ["orange pebble"]
    assert playing.do("take pebble").inventory == ["orange pebble"]
    assert playing.do("i").text == "You are carrying an orange pebble."


def test_messages_are_replaced_safely_or_silenced(cli, write):
    write(f"""{BASE}messages:
  took: "{{It}} {{item.is}} yours {{item.__class__}} {{0}}."
  exits: off
  cannot_see: "No {{words}} here."
""")
    text = cli("play", "world.yaml", stdin="take ruby\ntake moon\nlook").out
    assert "The ruby is yours {item.__class__} {0}." in text
    assert "No moon here." in text
    assert "Exits" not in text
    assert "Exits: north." in cli("play", "world.yaml", stdin="exits").out


def test_the_listed_messages_can_be_pasted_back_and_change_nothing(cli, write):
    listing = "".join(f"  {line}\n" for line in cli("messages").out.splitlines())
    script = "take all\ni\nput ruby in cup\nget in boat\nn\nscore\nfoo"
    assert cli("play", write(f"{BASE}messages:\n{listing}"), stdin=script) == cli("play", write(BASE), stdin=script)


ASKING = f"""{BASE}rules:
  - when: show any item to Bob
    instead:
      - ask: "Sell {{it}}?"
        answers: {{Sell it cheap: [remove: it], Sell it dear: [say: "Not {{it}}."], Save it: [say: Kept.]}}
"""


def test_a_question_keeps_its_things_and_waits_through_a_muddle(game):
    playing = game(ASKING)
    assert playing.do("show cup to Bob").text.endswith(
        "Sell the cup?\n  1. Sell it cheap\n  2. Sell it dear\n  3. Save it"
    )
    assert {"sell it cheap", "save it"} <= set(playing.actions())
    assert "sell it dear" in offered(playing, "sell")
    assert playing.do("sell").text.startswith("Please answer")
    assert playing.do("7").text.startswith("Please answer")
    assert playing.do("dear").text == "Not the cup."
    assert "Sell the cup?" in playing.do("undo").text
    assert playing.do("1").inventory == []


@pytest.mark.parametrize("other", ["wait", "look", "take ruby"])
def test_another_command_drops_a_question(game, other):
    assert not game(ASKING).do(f"show cup to Bob. {other}. dear").ok


def test_a_save_keeps_what_a_named_rule_has_fired_for_through_any_edit(cli, write):
    write(f"{BASE}rules: [{{name: finds, when: take any item, once: each, do: {{score: 1}}}}]")
    cli("play", "world.yaml", stdin="take ruby\ndrop ruby\nsave")
    write(f"{BASE}rules: [{{name: finds, when: [take anything, eat ruby], once: each, do: [Good., score: 5]}}]")
    assert cli("play", "world.yaml", "--json", stdin="restore\ntake ruby\ntake cup").objects[-1]["stats"]["score"] == 6


def test_orders_are_understood_however_they_are_put(game):
    playing = game(f"{BASE}verbs: {{dance: [jig]}}\nrules:\n  - {{when: ['Bob, take ruby', 'Bob, dance'], do: Done.}}")
    for order in ("Bob, pick up the ruby", "ask Bob to grab ruby", "Bob: jig", "tell Bob to please dance"):
        assert playing.do(order).text == "Done."
    assert playing.do("Bob, take cup").text == "Bob looks blank."


SEATS = """
start: a
links: two-way
rooms: {a: {items: [stool, cart, pin], north: b}, b: {north: c}, c: {}}
items: {stool: {is: [enterable, supporter]}, cart: {is: vehicle, holds: 1}}
rules:
  - {when: sit on stool, do: It creaks.}
  - {when: sing, instead: {move: {player: c}}}
  - {when: jump, instead: {move: {cart: c}}}
"""


def test_a_seat_is_left_before_walking_and_a_vehicle_goes_along(game):
    playing = game(SEATS)
    assert playing.do("take stool. stand on it").text.endswith("You drop the stool.\nYou get on the stool.\nIt creaks.")
    assert playing.do("n").text.startswith("You get off the stool.")
    playing.do("s. get in cart. put pin in cart")
    assert playing.do("put stool in cart").text == "The cart is full."
    assert playing.do("n").text == "b\nIn the cart you see a pin.\nYou are in the cart.\nExits: north, south."
    assert playing.do("out").text == "You get out of the cart."


def test_a_rule_takes_the_player_with_the_vehicle_but_not_the_vehicle_with_the_player(game):
    assert "You are in the cart." in game(SEATS).do("enter cart. jump").events[-1]["notes"]
    assert "cart" not in game(SEATS).do("enter cart. sing. look").text.split("You get in the cart.")[1]


def test_each_container_has_its_own_liquid(game):
    playing = game("""
    start: a
    inventory: [jug, flask]
    rooms: {a: {items: [tap, urn]}}
    items:
      tap: {is: fixed, source: water}
      water: {is: liquid}
      oil: {is: liquid}
      jug: {is: container}
      flask: {is: container, items: [oil]}
      urn: {is: [container, fixed]}
    """)
    assert "only in a container" in playing.do("take water").text
    assert playing.do("fill flask").text == "The flask is full already."
    assert playing.do("empty flask into urn").text == "You fill the urn with oil."
    playing.do("fill jug. fill flask with water. drink from jug")
    assert playing.do("i").text == "You are carrying a jug and a flask.\nIn the flask you see some water."
    assert playing.do("pour oil").text == "You can't tip the urn."
    assert playing.do("drop all").text == "You drop the jug.\nYou drop the flask."


@pytest.mark.parametrize(
    ("effects", "text"), [("move: {Bob: b}", "Bob goes north."), ("Bob is off., move: {Bob: b}", "Bob is off.")]
)
def test_the_player_is_told_once_when_a_rule_moves_a_creature(game, effects, text):
    assert game(f"{BASE}rules: [{{when: jump, instead: [{effects}]}}]").do("jump").text == text


def test_a_listed_exit_comes_before_an_idle_verb_of_its_name(game):
    playing = game("start: a\nrooms: {a: {exits: {jump: b}}, b: {}}")
    assert playing.do("jump").room == "b"
    assert playing.do("jump").text == "You jump on the spot."


def test_about_and_the_byline(game):
    playing = game(f"{BASE}title: Gems\nauthor: The Guild\nabout: Start with {{gold}} gold.")
    assert playing.opening.text.startswith("Gems\nby The Guild")
    assert playing.do("about").text == "Gems by The Guild\n\nStart with 3 gold."


@pytest.mark.parametrize(("name", "number"), [("score", 0), ("n", -1), ("n", 0), ("n", 1), ("n", 2), ("n", -2)])
def test_equals_holds_for_one_value_only_even_at_the_end_of_a_range(game, name, number):
    playing = game(f"""
    start: a
    rooms: {{a: }}
    counters: {{n: {{start: 1, min: -1, max: 1}}}}
    rules:
      - {{when: jump, do: [add: {{n: -1}}, score: -1]}}
      - {{when: sing, if: {{equals: {{{name}: {number}}}}}, instead: Bingo.}}
    """)
    values = {"score": [0, -1, -2], "n": [1, 0, -1]}[name]
    assert ["Bingo" in playing.do("sing. jump").text for _ in values] == [value == number for value in values]
