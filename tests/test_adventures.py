"""Things, creatures and the parser."""

import pytest
from support import BUNDLED, VAULT

import adventure
from adventure.model.properties import PLACE
from adventure.model.verbs import ThingSlot, usage, usage_parts
from adventure.parser.completion import completions
from adventure.session.help import available

SHED = """
start: shed
links: two-way
rooms:
  shed:
    name: Potting Shed
    description: A cobweb hangs in the corner.
    neighbors:
      north: {to: yard, door: gate}
      east: {to: nook, hidden: yes}
      west: {refuse: Brambles.}
      down: cellar
      south: {to: lane, aliases: window, one_way: yes}
    items: [brass key, iron key, hat, bun, bench, box, lamp]
    creatures:
      - name: Ann
        type: npc
        greeting: Morning.
        topics: {"Brass Key, lock": It fits the gate.}
        accepts: bun
        items: [trowel]
  yard: {neighbors: {north: lane}, items: [rake]}
  lane:
  nook:
  cellar: {dark: yes, items: [coal]}
items:
  gate: {is: [door, locked], key: brass key}
  hat: {is: wearable, aliases: [straw boater]}
  bun: {is: edible}
  bench: {is: [scenery, supporter]}
  box: {is: [container, openable], items: [acorn]}
  lamp: {is: [light, switchable]}
rules:
  - {when: plugh, do: A hollow voice.}
"""


@pytest.fixture
def shed(game):
    return game(SHED)


@pytest.mark.parametrize(
    ("line", "inventory"),
    [
        ("Please, pick up THE hat!", ["hat"]),
        ("pick boater up", ["hat"]),
        ("get brass", ["brass key"]),
        ("take hat, bun and iron key", ["iron key", "hat", "bun"]),
        ("take keys", ["brass key", "iron key"]),
        ("take all", ["brass key", "iron key", "hat", "bun", "box", "lamp"]),
        ("take all except keys and box", ["hat", "bun", "lamp"]),
        ("x hat. take it", ["hat"]),
        ("take hat and bun then drop them", []),
        ("take hat and take bun", ["hat", "bun"]),
        ("open box. take all from box", ["acorn"]),
        ("take bun. put it on bench. take bun from bench", ["bun"]),
        ("wear hat. drop all", ["hat"]),
        ("wear hat. drop hat", []),
        ("eat bun", []),
        ("take moon. take hat", []),
        ("take trowel", []),
        ("take bench", []),
        ("take acorn", []),
    ],
)
def test_phrasings(shed, line, inventory):
    assert shed.do(line).inventory == inventory


@pytest.mark.parametrize("answer", ["iron", "the iron one", "iron key", "second"])
def test_a_bare_word_answers_which(shed, answer):
    assert shed.do("take key").text == "Which do you mean, the brass key or the iron key?"
    assert shed.do(answer).inventory == ["iron key"]


def test_a_question_can_be_ignored_or_can_ask_for_a_missing_thing(shed):
    shed.do("take key")
    assert shed.do("take bun").inventory == ["bun"]
    assert shed.do("drop").text == "What do you want to drop?"
    assert shed.do("bun").inventory == []


def test_typos_again_and_oops(shed):
    assert "Did you mean 'take hat'?" in shed.do("tkae hat").text
    assert "Did you mean 'go north'?" in shed.do("go nroth").text
    assert shed.do("look at").text == "What do you want to look at?"
    turn = shed.do("take lmap")
    assert "Did you mean 'take lamp'?" in turn.text
    assert turn.stats["turns"] == 0
    assert shed.do("oops lamp").inventory == ["lamp"]
    assert shed.do("z. g. again").stats["turns"] == 4


def test_doors_and_keys(shed):
    assert shed.do("north").text == "The gate is locked."
    assert "will not fit" in shed.do("unlock gate with iron key").text
    assert "no key" in shed.do("unlock gate").text
    turn = shed.do("take brass key. unlock gate. enter gate")
    assert turn.room == "yard"
    assert "You open the gate." in turn.text
    assert shed.do("close gate. lock gate. south").text.endswith("The gate is locked.")


def test_containers(shed):
    assert "closed" in shed.do("put hat in box").text
    assert shed.do("open box").text == "You open the box.\nIn the box you see an acorn."
    assert "inside itself" in shed.do("put box in box").text
    assert "On the bench you see a hat." in shed.do("put hat on bench. look").text


def test_darkness(shed):
    turn = shed.do("take lamp. d")
    assert "pitch dark" in turn.text
    assert "coal" not in str(turn.events)
    assert "cellar" not in shed.do("map").text
    assert not shed.do("take coal").ok
    assert "coal" in shed.do("turn on lamp").text
    assert shed.do("turn it off").text.endswith("It is now pitch dark.")


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("go downstairs", "cellar"),
        ("climb the stairs", "cellar"),
        ("slide down the chute", "cellar"),
        ("go into the cellar", "cellar"),
        ("climb out the window", "lane"),
        ("go through window", "lane"),
        ("take brass key. unlock gate. go outside", "yard"),
        ("d. leave", "shed"),
        ("d. go back", "shed"),
        ("enter nook", "shed"),
    ],
)
def test_other_ways_to_name_an_exit(shed, line, room):
    assert shed.do(line).room == room


def test_the_parser_fills_in_the_obvious(shed):
    assert shed.do("ask about the lock").text == "Ann: It fits the gate."
    assert shed.do("take boat").inventory == ["hat"]
    assert shed.do("leave hat here").inventory == []
    assert "Did you mean 'take hat'?" in shed.do("take purple hat").text
    assert "no need to bother" in shed.do("take cobweb").text


def test_special_exits(shed):
    assert "east" not in shed.do("exits").text
    assert shed.do("west").text == "Brambles."
    assert "east" in shed.do("e. w. exits").events[-1]["text"]


def test_talking_and_giving(shed):
    assert shed.do("talk to ann").text == "Ann: Morning.\nYou could ask Ann about: Brass Key."
    assert shed.do("ask ann about the key").text == shed.do("ask her about locks").text == "Ann: It fits the gate."
    assert "nothing to say" in shed.do("ask ann about eels").text
    assert not shed.do("give hat to ann").ok
    assert "Ann has a trowel and a bun." in shed.do("give ann the bun. look").text


def test_a_carrying_limit_does_not_count_what_is_worn(game):
    playing = game(SHED + "carry: 1")
    assert playing.do("wear hat. take bun").ok
    assert "hands are full" in playing.do("take lamp").text


def test_use_does_the_obvious(shed):
    assert "unlock the gate" in shed.do("use brass key").text
    assert "turn the lamp on" in shed.do("use lamp").text


def test_go_to_and_find_know_only_what_has_been_seen(shed):
    assert not shed.do("go to yard").ok
    assert shed.do("find rake").text.replace("rake", "yeti") == shed.do("find yeti").text
    turns = shed.do("take brass key. unlock gate. n. n").stats["turns"]
    assert shed.do("find rake").text == "You last saw the rake in: yard."
    turn = shed.do("go to potting")
    assert turn.room == "shed"
    assert turn.stats["turns"] == turns + 2
    assert shed.do("undo").room == "lane"


def test_followers_and_wanderers(game):
    playing = game("""
    start: a
    links: two-way
    rooms: {a: {n: b}, b: {n: c}, c: }
    creatures:
      Dog: {type: animal, moves: follow, at: a}
      Moth: {type: animal, moves: wander, at: c}
    """)
    assert "Dog follows you." in playing.do("n").text
    assert "Moth comes in." in "".join(playing.do("wait").text for _ in range(20))


def offers(game, line):
    return [text for text, _, _ in completions(game.play, available(game), line)]


def test_completion_comes_from_the_live_game(shed):
    assert offers(shed, "go ") == ["north", "down", "south", "go to"]
    assert offers(shed, "take hat. unl") == ["unlock"]
    assert offers(shed, "take k") == ["brass key", "iron key"]
    assert offers(shed, "unlock gate w") == ["with"]
    assert offers(shed, "talk to ") == ["Ann"]
    assert offers(shed, "pus") == ["push"]


def test_nothing_unseen_is_given_away(shed):
    said = [
        *offers(shed, ""),
        *offers(shed, "p"),
        *offers(shed, "plu"),
        *offers(shed, "take "),
        *offers(shed, "go to "),
    ]
    said += [shed.do(line).text for line in ("help", "help plug", "plugg", "take acron", "take rak", "go to yrd")]
    assert not any(secret in text for text in said for secret in ("plugh", "acorn", "rake", "yard"))
    assert shed.do("take rake").text.replace("rake", "yeti") == shed.do("take yeti").text
    assert shed.do("plugh").text == "A hollow voice."


def test_the_vault(game):
    playing = game(VAULT)
    assert "brass key" not in playing.copy().do("e. d. open chest. take key").inventory
    turn = playing.do(
        "w. take the lantern. turn it on. e. e. d. open chest. take brass key. u. w. unlock door. n. take gold"
    )
    assert turn.status == "won"
    assert turn.stats["score"] == 10


@pytest.mark.parametrize("name", BUNDLED)
def test_every_verb_on_every_thing(name):
    made = adventure.load(name)
    game = adventure.Game(made)
    for thing in (made.player, *made.things):
        if thing is not made.player:
            game.play.state.set(PLACE, thing, made.start)
        label = "me" if thing is made.player else thing.label
        for command in made.verbs.values():
            slots = dict(zip(filter(str.isupper, command.forms[0]), command.slots, strict=True))
            words = {slot: label if isinstance(kind, ThingSlot) else "north" for slot, kind in slots.items()}
            line = usage([words.get(part, part) for part in usage_parts(command.forms[0])])
            turn = game.copy().do(line)
            assert turn.text, line
            assert "I don't understand" not in turn.text, line
        game = adventure.Game(made)
