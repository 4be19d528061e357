"""The habits that players bring from MUDs and from other parser games."""

import re
from pathlib import Path

import pytest
from support import ROOT, SMALL_MAZE

import adventure
from adventure.model.english import indefinite_article, plural_of
from adventure.parser.ordinary import ORDINARY
from adventure.session.phrasings import MEANINGS

CASES = sorted((ROOT / "tests/worlds/parser").glob("*.yaml"))
INN = """
start: hall
links: two-way
score: 10
rooms:
  hall:
    description: Rafters sag overhead. A kitchen lies east.
    east: kitchen
    north: {to: yard, door: oak door}
    items: [torch, torch, torch, iron key, hat, box, real_gem]
    creatures: [Ann]
  kitchen: {east: pantry, creatures: [Rex]}
  pantry: {items: [ham]}
  yard: {north: lane}
  lane:
items:
  oak door: {is: [door, locked], key: iron key}
  hat: {is: wearable}
  box: {is: [container, open, fixed], items: [fake_gem]}
  real_gem: {name: gem}
  fake_gem: {name: gem}
creatures:
  Ann: {type: npc, greeting: Evening., topics: {mill: It burnt down.}, accepts: [torch]}
  Rex: {type: animal}
rules:
  - {when: take real_gem, once: yes, do: [score: 5]}
  - {when: ask Ann about ale, instead: [say: She pours one.]}
"""


@pytest.fixture
def inn(game):
    return game(INN)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_small_games_that_other_parsers_got_wrong(cli, path):
    assert cli("test", path, path.with_suffix(".txt")).code == 0


def test_nearly_all_of_the_forms_that_people_type_are_understood():
    world = adventure.load(ROOT / "tests/worlds/command-forms.yaml")
    rows = [line.split("\t") for line in (ROOT / "tests/worlds/command-forms.tsv").read_text().splitlines()[1:]]

    def is_understood(form, cast):
        nouns, game = iter(cast * 9), adventure.Game(world)
        game.do("x bucket")
        line = re.sub(
            r"\b[A-Z]+\b", lambda slot: {"DIR": "north", "N": "5", "NPC": "zed"}.get(slot[0]) or next(nouns), form
        )
        return not re.search("n't understand|only understood|can't see any|want to do with", game.do(line).text)

    casts = ["widget", "crate", "bucket"], ["zed", "widget", "bucket"], ["widget", "zed", "bucket"]
    understood = sum(int(times) for times, form in rows if any(is_understood(form, cast) for cast in casts))
    assert understood / sum(int(times) for times, _ in rows) >= 0.99
    assert not is_understood("frobnicate X", casts[0])


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ("look", "three torches"),
        ("take two torches; i", "You are carrying two torches."),
        ("take 4 torches", "only do that with three of those"),
        ("take torches; give 2 torches to ann; i", "You are carrying a torch."),
        ("take gem", "Which do you mean, the gem that is here or the gem in the box?"),
        ("take gem; the one in the box; x box", "It is open."),
        ("take gem; last; x box", "It is open."),
        ("take gem; neither", "Never mind"),
        ("tkae hat; yes", "You take the hat."),
        ("take hat; put hat", "What do you want to put the hat in?"),
        ("give torch", "Who do you want to give the torch to?"),
        ("give ann", "What do you want to give Ann?"),
        ("x", "What do you want to examine?"),
        ("where is", "What do you want to find?"),
        ("go to", "Where do you want to go to?"),
        ("put key in lock", "You unlock the oak door"),
        ("put key in door", "You unlock the oak door"),
        ("take iron key; unlock door to the north", "You unlock the oak door"),
        ("shut lid", "You close the box."),
        ("i want to take the hat", "You take the hat."),
        ("could you carefully wear hat please; eq", "You are wearing a hat."),
        ("exa hat", "nothing special about the hat"),
        ("inve", "You are carrying nothing."),
        ("res", "could be"),
        ("x rafters", "no need to bother with the rafters"),
        ("x floor", "no need to bother with the floor"),
        ("x kitchen", "East: unexplored. You can see Rex there."),
        ("go kitchen; go hall; scan", "East: kitchen. You can see Rex there.\nNorth: unexplored, beyond the oak door"),
        ("talk to ann; mill", "It burnt down."),
        ("talk to ann; mill; ale", "She pours one."),
        ("'what about the mill?", "It burnt down."),
        ("say ale", "She pours one."),
        ('"hello', "Evening."),
        ("ann, where is the mill", "It burnt down."),
        ("ask ann mill", "It burnt down."),
        (":cries", "You cry."),
        ("emote scratches an ear", "You scratch an ear."),
        ("bow to ann", "You bow to Ann."),
        ("e; who", "Ann: hall\n  Rex: here"),
        ("e; e; w; objects", "The ham: pantry"),
        ("e; e; places", "hall\n  kitchen\n  pantry"),
        ("e; where am i", "You are in: kitchen."),
        ("take first gem; full score", "   5  take gem"),
        ("wait 5; score", "5 turns"),
        ("e; e; w; undo 2; score", "1 turn"),
        ("wait 5000", "from 1 to 1,000 times"),
        ("2e; 2w; !", "You can't go that way"),
        ("e e; where", "pantry"),
        ("3 times", "I don't understand"),
        ("sew", "I don't understand"),
        ("follow ann; ann, east; ann, east; where", "pantry"),
        ("ann, east; follow ann", "You follow Ann."),
        ("follow ann; e; w; ann, east; where", "You are in: hall."),
        ("follow rex", "someone who is here"),
    ],
)
def test_a_reply(inn, lines, reply):
    turns = [inn.do(line) for line in lines.split("; ")]
    assert reply in turns[-1].text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("tkae", "take"), ("takr", "take"), ("taake", "take"), ("tke", "take"), ("exmaine", "examine"), ("waer", "wear")],
)
def test_a_likely_typo_gets_a_suggestion(inn, typed, meant):
    assert f"Did you mean '{meant} hat'?" in inn.do(f"{typed} hat").text


@pytest.mark.parametrize("word", ["bear", "cake", "pump", "rake", "loom", "thank", "hook", "bake", "book", "wink"])
def test_an_ordinary_word_gets_none(inn, word):
    assert "Did you mean" not in inn.do(f"{word} hat").text


def test_no_ordinary_word_is_taken_for_the_start_of_a_verb(inn):
    grammar, idioms = inn.phrasebook.grammar, set(re.findall(r"[a-z']+", " ".join(MEANINGS)))
    for word in ORDINARY - idioms:
        if not grammar.starts_command(word) and any(verb.startswith(word) for verb in grammar.forms):
            assert "hat." not in inn.copy().do(f"{word} hat").text.replace("to the hat", ""), word


def test_ids_are_never_shown(inn):
    inn.do("take iron key. unlock door")
    texts = [inn.do(line).text for line in ("take gem", "take gme", "take fkae gem", "gem", "objects", "find gem")]
    assert not re.search("real|fake", " ".join(texts))


def test_an_authors_verb_comes_before_any_of_ours(game):
    words = "scan who clear alias follow wield pray version fold".split()  # noqa: SIM905
    rules = ", ".join(f"{{when: [{word}, {word} cup], instead: [say: Mine.]}}" for word in words)
    played = game(f"start: a\nrooms: {{a: {{items: [cup]}}}}\nrules: [{rules}]")
    assert {played.do(line).text for word in words for line in (word, f"{word} cup")} == {"Mine."}


def test_aliases_take_arguments_and_chains(inn):
    inn.do("alias stow take $1; put $1 in $*")
    inn.do("alias {e} {e; look}")
    inn.do("alias t=take")
    assert "You put the hat in the box." in inn.do("stow hat box").text
    assert inn.do("t torch. e").text.count("kitchen") == 2
    assert inn.do("alias").text == "e = e; look\nstow = take $1; put $1 in $*\nt = take"
    inn.do("unalias e")
    assert inn.do("e").text.count("pantry") == 1


def test_aliases_that_multiply_are_refused(inn):
    for level in range(30):
        inn.do(f"alias a{level} a{level + 1}; a{level + 1}")
    assert "too long a line" in inn.do("a0").text


def test_a_recording_holds_what_aliases_stand_for(cli, write):
    world, script = write(INN), "alias e e; look\ne\n!\n"
    played = cli("play", world, "--record", "game.txt", "--json", stdin=script).objects
    assert Path("game.txt").read_text().splitlines()[2:] == ["# alias e e; look", "e; look", "e; look"]
    assert cli("play", world, "--json", stdin=Path("game.txt").read_text()).objects[-1]["text"] == played[-1]["text"]


def test_a_maze_takes_runs_of_letters(game):
    assert game(SMALL_MAZE, "maze.txt").do("fr2fl2f").status == "won"


def test_the_rat_takes_words_for_the_arrows():
    rat = adventure.Game(adventure.load("rat"))
    assert [rat.do(word).room for word in ("up", "left", "down", "right")] == [[6, 11], [6, 10], [7, 10], [7, 11]]


def test_exit_goes_out_where_it_can_and_otherwise_quits(game):
    played = game("start: hut\nrooms: {hut: {out: lane}, lane: {in: hut}}")
    assert played.do("exit").room == "lane"
    assert played.do("exit").status == "quit"


@pytest.mark.parametrize("path", ["ESNWWNNEWSSESWWN", "SWWNSEENWNNEWSSEES"])
def test_the_classic_labyrinth_counts_what_is_found(path):
    played = adventure.Game(adventure.load("spellbook"))
    text = played.do(". ".join(path)).text
    assert re.findall(r"That makes (\d) of 3", text) == ["1", "2", "3"]
    assert "escape spell" in text


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("an hourglass", "hourglasses"),
        ("a unicorn horn", "unicorn horns"),
        ("an umbrella", "umbrellas"),
        ("an urn", "urns"),
        ("a European ruby", "European rubies"),
        ("a knife", "knives"),
        ("a key", "keys"),
        ("a loaf of bread", "loaves of bread"),
        ("a clockwork mouse", "clockwork mice"),
    ],
)
def test_articles_and_plurals(one, many):
    article, name = one.split(" ", 1)
    assert indefinite_article(name) == article
    assert plural_of(name) == many


COVE = """
start: cove
links: two-way
rooms:
  cove:
    description: A pump stands by a mast. A track leads west, and a path zigzags up to the east.
    state: half-dirty
    neighbors: {west: moor, east: cliff}
    details: {mast: Split., ladder: It was washed away., pump: Dry.}
    items: [cutlass, hammer, nail, {name: soot, is: scenery}, {name: glass, is: scenery}]
    creatures: [{name: Silas, type: npc, items: [gaff, lantern]}]
  moor:
  cliff:
rules:
  - {when: buy anything, instead: [say: "Sold: {it}."]}
  - {when: rub soot, instead: [say: It comes off.]}
  - {when: hit nail with hammer, instead: [say: In it goes.]}
"""


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("follow track", "moor"),
        ("climb the path", "cliff"),
        ("climb ladder", "It was washed away."),
        ("pull cutlass from mast", "You take the cutlass."),
        ("wipe soot off glass", "It comes off."),
        ("buy gaff and lantern", "Sold: the gaff.\nSold: the lantern."),
        ("buy all", "one thing at a time"),
        ("list", "a gaff and a lantern"),
        ("hammer nail", "In it goes."),
        ("pump water", "the pump"),
        ("arrest silas", "Force will not help"),
        ("ask silas to make a mess", "dirty"),
        ("silas, tidy up the room", "clean"),
        ("silas, follow me", "'Silas, west'"),
        ("send silas to the cliff", "east"),
        ("order silas down the track", "west"),
        ("show silas his hammer", "That stirs no interest"),
        ("scrape off the soot", "It comes off."),
        ("comfort silas", "Silas"),
        ("row to the cliff", "cliff"),
        ("count money", "turns"),
        ("take cutlass. wield cutlass", "You have the cutlass ready."),
        ("search", "What do you want to search?"),
    ],
)
def test_what_the_prose_invites(game, line, reply):
    turn = game(COVE).do(line)
    assert reply in turn.text
    assert "looks blank" not in turn.text


def test_the_words_for_leaving_a_seat_also_leave_a_room(game):
    playing = game("""
    start: bar
    links: two-way
    rooms: {bar: {east: street, up: loft}, street: {items: [{name: cart, is: enterable}]}, loft: }
    """)
    lines = ["up", "climb down", "get up", "out", "get in", "climb down"]
    assert [(turn.ok, turn.room) for turn in map(playing.do, lines)] == [
        (True, room) for room in ("loft", "bar", "bar", "street", "street", "street")
    ]
