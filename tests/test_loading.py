"""World files: the ways of writing them, and every mistake."""

import pytest
from support import THREE_ROOMS, VAULT, XML

import adventure

ROOM = "start: a\nrooms:\n  a:\n"
RULE = "start: a\nrooms:\n  a: {items: [lamp]}\nrules:\n  - "


@pytest.mark.parametrize(
    ("text", "line", "code", "words"),
    [
        (ROOM + "    descripton: x", 4, "unknown-key", "did you mean 'description'"),
        (ROOM + "    name: x\n    name: y", 5, "duplicate-key", "line 4"),
        (ROOM + "    exits: {n: a}\n    neighbors: {s: a}", 5, "duplicate-key", "neighbors"),
        (ROOM + "    north: a\n    neighbors: {n: a}", 5, "duplicate-key", "two exits"),
        (ROOM + "    north: kitchn\n  kitchen:", 4, "unknown-room", "did you mean 'kitchen'"),
        (ROOM + "  A:", 4, "duplicate-id", "already"),
        (ROOM + "    state: durty", 4, "unknown-state", "did you mean 'dirty'"),
        (ROOM + "    name: Room #3", 4, "cut-text", "#3"),
        (ROOM + "    name: [x]", 4, "wrong-type", "found a list"),
        (ROOM + "    capacity: lots", 4, "wrong-type", "whole number"),
        (ROOM + "    name: one: two", 4, "syntax", "in quotes"),
        (ROOM + "\tname: x", 4, "syntax", "tabs"),
        (ROOM + "    name: 'open\n    state: clean", 4, "syntax", "end of stream"),
        (ROOM + "    name: !!python/name:os.system x", 4, "tag", "tags"),
        (ROOM + "    name: *nope", 4, "unknown-anchor", "nope"),
        (ROOM + "---\ntitle: x", 5, "syntax", "second YAML document"),
        (ROOM + "    creatures: [{name: Rex, type: animal, description: big, hairy}]", 4, "unknown-key", "quotes"),
        (ROOM + "    creatures: [{name: Rex}]", 4, "no-type", "animal, npc or pc"),
        (ROOM + "    creatures: [{type: npc}]", 4, "no-name", "name"),
        (ROOM + "    creatures:\n    - {name: A, type: npc}\n    - {name: a, type: npc}", 6, "duplicate-id", "line 5"),
        (ROOM + "    creatures:\n    - {name: A, type: pc}\n    - {name: B, type: pc}", 6, "two-pcs", "'A'"),
        (ROOM + "  b: {creatures: [{name: A, type: pc}]}", 1, "two-starts", "contradicts"),
        (ROOM + "    capacity: 1\n    creatures: [{name: A, type: npc}]", 3, "overfull-room", "2 creatures"),
        (ROOM + "    north: {door: x}", 4, "incomplete-exit", "'to'"),
        (ROOM + "    north: {to: a, door: mat}\n    items: [mat]", 4, "not-a-door", "is: door"),
        (ROOM + "    dark: {chance: 5}", 4, "misplaced-chance", "rule"),
        (ROOM + "    dark: {dark: yes}", 4, "circular", "darkness"),
        (ROOM + "    items: ['...']", 4, "bad-name", "typed"),
        (ROOM + "    items: [player]", 4, "reserved", "player"),
        (ROOM + "items: {box: {items: [pea]}}", 4, "missing-trait", "container"),
        (ROOM + "items: {box: {is: container, items: [box]}}", 4, "circular", "inside itself"),
        (ROOM + "items: {box: {is: [open, locked]}}", 4, "contradiction", "open and locked"),
        (ROOM + "items: {hat: {is: worn}}", 4, "not-held", "inventory"),
        (ROOM + "items: {box: {is: locked, key: kye}, key: }", 4, "unknown-thing", "did you mean 'key'"),
        (ROOM + "goal: {text: hi}", 4, "empty-goal", "collect"),
        (ROOM + "counters: {n: {start: 5, max: 2}}", 4, "bad-bounds", "min <= start <= max"),
        (ROOM + "include: ../other.yaml", 4, "outside", "own folder"),
        (ROOM + "include: missing.yaml", 4, "no-file", "missing.yaml"),
        (ROOM + "maze: |\n  >X", 4, "no-rooms", "together"),
        ("rooms: {a: }", 1, "no-start", "type: pc"),
        ("start: {row: 0, column: 0}\nrooms: {a: }", 1, "not-a-grid", "grid"),
        ("", 1, "no-rooms", "rooms"),
        ("just words", 1, "not-a-world", "keys"),
        ("title: caf\xe9".encode("latin-1"), 1, "encoding", "UTF-8"),
        ("maze: |\n  #####\n  #> X#\n #####\n", 4, "cut-maze", "comment"),
        (RULE + "{when: take lmap, do: hi}", 5, "unknown-thing", "did you mean 'lamp'"),
        (RULE + "{when: polish lmap, do: hi}", 5, "unknown-thing", "did you mean 'lamp'"),
        (RULE + "{when: open sesame, do: hi}", 5, "unknown-thing", "'verbs'"),
        (RULE + "{when: timer t, do: hi}", 5, "unknown-timer", "timers"),
        (RULE + "{when: undo, do: hi}", 5, "reserved", "undo"),
        (RULE + "{when: wait, then: hi}", 5, "unknown-key", "'do' or 'instead'"),
        (RULE + "{when: wait, if: paid, do: hi}", 5, "wrong-type", "such as {flag: paid}"),
        (ROOM + "    desc: x", 4, "unknown-key", "did you mean 'description'"),
        (RULE + "{when: every turn, except: wait, do: hi}", 5, "misplaced-except", "'any action'"),
        (RULE + "{when: any action, except: enter a, do: hi}", 5, "misplaced-except", "use 'if'"),
        (RULE + "{when: wait}", 5, "incomplete-rule", "'do'"),
        (RULE + "{when: wait, if: {flag: x}, do: hi}", 5, "unknown-flag", "flags"),
        (RULE + "{when: wait, if: {in: b}, do: hi}", 5, "unknown-room", "'b'"),
        (RULE + "{when: wait, do: {add: {n: 1}}}", 5, "unknown-counter", "counters"),
        (RULE + "{when: wait, do: {add: {turns: 1}}}", 5, "read-only", "turns"),
        (RULE + "{when: wait, do: {make: {lamp: open}}}", 5, "missing-trait", "openable"),
        (RULE + "{when: wait, do: {move: {lamp: moon}}}", 5, "unknown-place", "moon"),
        (RULE + "{when: wait, do: {remove: player}}", 5, "bad-place", "lose"),
        (RULE + "{when: wait, do: {refuse: no}}", 5, "misplaced-refuse", "instead"),
        (RULE + "{when: enter a, instead: hi}", 5, "misplaced-instead", "'do'"),
    ],
)
def test_each_mistake_has_its_line_and_its_cause(mistakes, text, line, code, words):
    found = [each for each in mistakes(text) if each.code == code]
    assert [(each.file, each.line) for each in found] == [("world.yaml", line)]
    assert words in found[0].message


def test_all_mistakes_come_at_once(mistakes):
    text = (
        THREE_ROOMS.replace("state: clean", "state: claen")
        .replace("north: hall", "north: hal")
        .replace("title", "titel")
    )
    assert [each.code for each in mistakes(text)] == ["unknown-key", "unknown-state", "unknown-room"]


@pytest.mark.parametrize(
    "text",
    [
        "start: Hall\nrooms:\n  Hall: {state: half-dirty, neighbors: {north: Den}}\n  Den:",
        "START: hall\nRooms:\n- {ID: Hall, State: Half Dirty, Neighbours: {N: DEN, south: }}\n- {name: Den}",
        "start: hall\nrooms:\n- {name: Hall, state: half_dirty, north: den, east: ~, west: null}\n- Den",
        "start: hall\nx: &x {state: half-dirty, n: Hall}\nrooms:\n  Hall: {<<: *x, N: Den}\n  Den: {exits: }",
        '{"start": "hall", "rooms": {"Hall": {"state": "half-dirty", "n": {"to": "Den"}}, "Den": null}}',
    ],
)
def test_ways_of_writing_the_same_world(game, text):
    playing = game(text)
    assert playing.opening.text == "Hall (half-dirty)\nExits: north."
    assert playing.do("n").text == "Den (clean)\nExits: none."


@pytest.mark.parametrize(
    "name", ["no", "on", "010", "1:30", "2024-13-45", "null", "Zoë", "猫", "Dr. Who", "Salt and Pepper"]
)
def test_names_are_text_as_typed(game, name):
    playing = game(
        f"start: {name}\nrooms:\n  {name}:\n    state: dirty\n    creatures:\n    - name: {name}\n      type: animal"
    )
    turn = playing.do(f"{name}:clean")
    assert turn.room == name
    assert turn.stats["respect"] == 43
    assert all(playing.copy().do(action).ok for action in playing.actions())


@pytest.mark.parametrize(("text", "name"), [(VAULT, "w.yaml"), (VAULT, "w.txt"), (XML, "w.xml"), (XML, "w")])
def test_files_as_editors_save_them(game, text, name):
    spaced = "".join(f"{line}  \r\n\r\n" for line in text.splitlines())
    assert game(spaced.encode("utf-8-sig"), name).do("look") == game(text, name).do("look")


def test_free_words_and_diagonals_are_exits(game):
    playing = game("start: a\nlinks: two-way\nrooms: {a: {exits: {Rabbit Hole: b, north-east: c}}, b: , c: }")
    assert [playing.do(way).room for way in ("ne", "southwest", "rabbit hole")] == ["c", "a", "b"]


def test_includes_join_up_and_keep_their_own_lines(world, write, mistakes):
    write("include: more.yaml\nrooms:\n  b: {items: [cup]}", "parts/b.yaml")
    write("include: ../world.yaml\ngoal: {collect: cup}", "parts/more.yaml")
    main = "start: a\ninclude: [parts/b.yaml]\nrooms: {a: {north: b}}"
    assert adventure.Game(world(main)).do("n. take cup").status == "won"
    write("#\n\ngoal: {collect: cap}", "parts/more.yaml")
    assert [(each.file.replace("\\", "/"), each.line) for each in mistakes(main)] == [("parts/more.yaml", 3)]


def test_a_link_cannot_lead_out_of_the_folder(tmp_path, write, mistakes):
    write("title: secret", "secret.yaml")
    write("", "game/world.yaml")
    (tmp_path / "game/part.yaml").symlink_to(tmp_path / "secret.yaml")
    assert mistakes(ROOM + "include: part.yaml", "game/world.yaml")[0].code == "outside"


def test_likely_slips_are_warned_of(world):
    text = (
        "title: Hall #one\nstart: a\nrooms: {a: {exits: {nroth: a}, items: [lantren]}}\nitems: {lantern: {is: light}}\n"
    )
    warnings = world(text + "rules: [{when: tkae lantern, do: hi}]").warnings
    assert [each.code for each in warnings] == ["cut-text", "odd-direction", "near-miss", "new-verb"]


def test_an_ordinary_word_is_not_taken_for_a_slip_of_a_stock_verb(world):
    assert not world("{start: a, rooms: {a: {items: [salt]}}, rules: [{when: sell salt, do: Sold.}]}").warnings


def test_control_characters_never_reach_the_player(game):
    text = game('title: "\\e[2J\\a\\x9b"\nstart: a\nrooms: {a: {description: "<b>&{x}"}}').opening.text
    assert not set(text) & set("\x1b\a\x9b")
    assert "<b>&{x}" in text


def test_xml_plays_as_it_is(game):
    playing = game(XML, "house.xml")
    assert playing.do("Rex:clean").stats["respect"] == 42
    assert "Ann" in playing.do("east").text


def test_xml_namesakes_are_numbered(world):
    made = world(XML.replace('"Ann"', '"Rex"'), "house.xml")
    assert [thing.name for thing in made.things] == ["Rex", "Rex 2"]
    assert made.warnings[0].line == 5


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("<animal", "<aminal", 4, "did you mean 'animal'"),
        ('east="Yard"', 'east="Yrd"', 3, "did you mean 'yard'"),
        ("a cook", "cook & bottlewasher", 5, "&amp;"),
        ("<house>", '<!DOCTYPE h [<!ENTITY a "b">]><house>', 2, "entity"),
    ],
)
def test_xml_mistakes(mistakes, old, new, line, words):
    (found,) = mistakes(XML.replace(old, new), "house.xml")
    assert found.line == line
    assert words in found.message


def test_a_missing_world_gets_a_suggestion(cli):
    assert cli("hous")[::2] == (2, "hous: error: no such file or bundled world; did you mean 'house'?\n")
    assert "did you mean 'solve'" in cli("slove", "house").err
