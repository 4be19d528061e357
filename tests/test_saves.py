import errno
import json
import os
import random
import shutil
import subprocess
import time

import pytest
from random_worlds import random_world
from support import BUNDLED, COMMAND, ROOT, VAULT, facts

import adventure
from adventure.session.saves import Saves
from adventure.session.session import Session
from adventure.session.watcher import Watcher


def last(result):
    return result.objects[-1]


def play_at_random(made, seed, turns):
    chance, playing = random.Random(seed), adventure.Game(made, seed)
    Session(playing)
    for turn in range(turns):
        if playing.status != "playing":
            playing.do("restart")
        command, before, undoable = (
            chance.choice([*playing.actions(), "dance", "take all", "west"]),
            facts(playing),
            len(playing.history),
        )
        if turn % 10 == 9:
            assert playing.do("save").ok
            restored = adventure.Game(made, seed + 1)
            Session(restored)
            assert restored.do("restore").ok
            assert facts(restored) == before
            assert restored.do(command) == playing.copy().do(command)
        first = playing.do(command)
        after = facts(playing)
        if len(playing.history) > undoable:
            playing.undo()
        assert facts(playing) == before
        assert playing.do(command) == first
        assert facts(playing) == after


@pytest.mark.parametrize("name", BUNDLED)
def test_undo_and_save_under_random_play(name):
    play_at_random(adventure.load(name), 1, 120)


@pytest.mark.parametrize("seed", range(25))
def test_undo_and_save_in_random_worlds(world, seed):
    made = world(random_world(seed))
    if adventure.Game(made).status == "playing":
        play_at_random(made, seed, 30)
    else:
        assert adventure.Game(made).actions() == []


def test_restart_and_restore_can_be_undone(cli):
    rooms = [turn["room"] for turn in cli("house", "--json", stdin="save\ne\nrestart\nundo\nrestore\nundo").objects]
    assert rooms == ["hall", "hall", "parlour", "hall", "parlour", "hall", "parlour"]


def test_saves_have_names_and_are_apart_for_each_world(cli, write):
    cli(write(VAULT, "one/w.yaml"), stdin="w\nsave Café 1.2\ne\ne\nsave")
    assert last(cli("one/w.yaml", "--json", stdin="restore CAFÉ 1.2"))["room"] == "study"
    assert "café 1.2: study, after 1 turn" in cli("one/w.yaml", stdin="saves").out
    assert "no save called" in cli(write(VAULT, "two/w.yaml"), stdin="restore").out


@pytest.mark.parametrize("name", ["../../escape", "/tmp/x", "autosave", "x" * 300, "."])
def test_a_bad_name_writes_nothing(cli, tmp_path, name):
    assert not last(cli("house", "--json", stdin=f"save {name}"))["ok"]
    assert not list(tmp_path.rglob("*.json"))


def test_a_save_outlasts_edits_to_prose_and_new_rooms(cli, write):
    world = VAULT + "  - {when: wait, once: yes, do: [Old words., {score: 1}]}\n"
    cli(write(world), stdin="w\ntake lamp\nwait\nsave")
    edited = world.replace("Old words", "New words").replace("rooms:\n", "rooms:\n  porch: {items: [mat]}\n")
    write(
        edited.replace("rules:\n", "rules:\n  - {when: jump, once: yes, do: Hop.}\n").replace(
            "start: hall", "start: porch"
        )
    )
    turn = last(cli("world.yaml", "--json", stdin="restore\nwait"))
    assert turn["room"] == "study"
    assert turn["inventory"] == ["lamp"]
    assert turn["stats"]["score"] == 1


SHED = "start: hall\nrooms:\n  hall: {items: [key, box], east: shed}\n  shed: {items: [rake], west: hall}\n"
SHED += "items: {box: {is: [container, openable]}}\ncounters: {n: {max: 9}}\nrules: [{when: jump, do: {add: {n: 5}}}]\n"


def after_edit(cli, write, before, commands, after, then=""):
    cli(write(before), stdin=f"{commands}\nsave")
    _, restored, *rest = cli(write(after), "--json", stdin=f"restore\n{then}").objects
    assert restored["ok"]
    return restored, *rest


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[rake]", "[rake, key]"),
        ("[key, box]", "[key, key, box]"),
        ("rooms:\n", "rooms:\n  attic: {items: [key]}\n"),
        ("[key, box]", "[Key, BOX]"),
        ("shed", "Shed"),
        ("[key, box]", "[{id: k1, name: key}, box]"),
    ],
)
def test_a_save_opens_whole_after_copies_and_new_spellings(cli, write, old, new):
    restored, *_, undone = after_edit(cli, write, SHED, "take key. e", SHED.replace(old, new), "undo\nundo\nlook")
    assert "Dropped" not in restored["text"]
    assert restored["room"].lower() == "shed"
    assert [name.lower() for name in restored["inventory"]] == ["key"]
    assert undone["inventory"] == []
    assert "key" in undone["text"].lower()


def test_it_is_the_same_copy_that_is_held(cli, write):
    edited = SHED.replace("rooms:\n", "rooms:\n  attic: {items: [key]}\n")
    assert "key" not in after_edit(cli, write, SHED, "take key", edited, "look")[-1]["text"]


def test_deleting_the_copy_that_is_held_leaves_the_other_where_it_is(cli, write):
    two = SHED.replace("[rake]", "[key]")
    restored, moved = after_edit(cli, write, two, "take key", two.replace("[key, box]", "[box]"), "e")
    assert "Dropped" in restored["text"]
    assert "You see a key" in moved["text"]


@pytest.mark.parametrize(
    ("old", "new", "dropped", "room"),
    [
        ("rake", "hoe", "the thing 'rake'", "shed"),
        ("shed", "barn", "the room 'shed'", "hall"),
        ("max: 9", "max: 3", "the part of 'n' that is out of its bounds", "shed"),
        ("container, openable", "container", "'closed' for 'box'", "shed"),
        ("container, openable", "openable", "the place of 'key'", "shed"),
    ],
)
def test_what_no_longer_fits_is_dropped_and_named(cli, write, old, new, dropped, room):
    commands = "open box. put key in box. jump. e. take rake"
    restored, *_, undone = after_edit(cli, write, SHED, commands, SHED.replace(old, new), "undo\n" * 5 + "look")
    assert f"Dropped, as it no longer fits: {dropped}." in restored["text"]
    assert restored["room"] == room
    assert undone["ok"]


RULES = "start: a\nflags: [f]\nrooms: {a: {}}\nrules:\n- {when: sing, do: {score: 1}}\n"
OLD = "- {when: jump, once: yes, do: [Old., {score: 5}]}\n"
NEW = "- {when: jump, once: yes, do: [New., {score: 1}]}\n"


@pytest.mark.parametrize(
    ("edited", "score"),
    [
        (NEW + OLD, 6),
        (OLD + NEW, 6),
        (OLD + OLD, 10),
        (NEW + OLD.replace("Old", "Reworded"), 6),
        (NEW + OLD.replace("5", "7"), 6),
        (OLD.replace("jump", "[wave, jump]"), 5),
        (OLD.replace("once", "if: {not: {flag: f}}, once"), 5),
        (OLD.replace("once", "if: {not: {flag: f}}, once").replace("Old", "Reworded"), 5),
        ("", 5),
    ],
)
def test_a_once_rule_stays_fired_through_edits(cli, write, edited, score):
    assert after_edit(cli, write, RULES + OLD, "jump", RULES + edited, "jump")[-1]["stats"]["score"] == score


def test_deleting_a_fired_rule_does_not_spend_its_neighbour(cli, write):
    waiting = "- {when: jump, once: yes, if: {at_least: {turns: 1}}, do: [Later., {score: 2}]}\n"
    restored, jumped = after_edit(cli, write, RULES + OLD + waiting, "jump", RULES + waiting, "jump")
    assert "the rule 'jump'" in restored["text"]
    assert jumped["stats"]["score"] == 7


def test_watch_carries_the_game_and_its_past_over_an_edit(write):
    session = Session(adventure.Game(adventure.load(write(SHED))))
    watcher = Watcher(session)
    session.submit("take key. e. take rake")
    write(SHED.replace("[rake]", "[Key, trowel]"))
    assert watcher.reload()
    assert "the thing 'rake'" in session.game.narrator.text(session.game.play.events)
    assert session.game.do("i").inventory == ["key"]
    assert session.game.do("undo. undo").room == "hall"


@pytest.mark.parametrize("moved", ["there/w.yaml", "here/renamed.yaml"])
def test_saves_follow_a_world_that_is_moved(cli, write, tmp_path, moved):
    cli(write(SHED, "here/w.yaml"), stdin="take key\nsave")
    os.renames("here/w.yaml", moved)
    assert last(cli(moved, "--json", stdin="restore\ne\nsave"))["inventory"] == ["key"]
    os.renames(moved, "here/w.yaml")
    assert last(cli("here/w.yaml", "--json", stdin="restore"))["room"] == "shed"
    assert last(cli("here/w.yaml", "--json", stdin="restore quick (earlier)"))["room"] == "hall"


def test_another_world_does_not_get_a_moved_worlds_saves(cli, write):
    cli(write(SHED, "here/w.yaml"), stdin="save")
    shutil.rmtree("here")
    assert "no saves" in cli(write(VAULT, "there/w.yaml"), stdin="saves").out


def test_a_version_1_save_follows_its_world_and_its_edits(cli, write):
    text = (
        (ROOT / "worlds/cloak.yaml").read_text().replace("foyer", "Foyer").replace("once: yes", "once: yes\n    if: []")
    )
    write((ROOT / "tests/saves/v1-cloak.json").read_text(), "data/mine-0badc0de/save-quick.json")
    _, restored, *_, hung = cli(
        write(text, "moved/mine.yaml"), "--json", stdin="restore\nw\nhang cloak on hook"
    ).objects
    assert restored["text"].startswith("Restored.\n\nFoyer")
    assert hung["stats"]["score"] == 1


def test_saving_over_a_name_keeps_the_earlier_saves(cli):
    turns = cli(
        "house", "--json", stdin="save a\ne\nsave a\nn\nsave a\nrestore a (earlier)\nrestore a earlier 2"
    ).objects
    assert "'restore a (earlier)'" in turns[3]["text"]
    assert [turn["room"] for turn in turns[-2:]] == ["parlour", "hall"]
    assert cli("house", stdin="e\nsave a\nw\nsave a\n" * 10 + "saves").out.count("\n  a") == 11


def test_undo_goes_on_into_the_past_of_a_save_restored_at_the_start(cli):
    cli("house", stdin="e\nw\nw\nsave")
    turns = cli("house", "--json", stdin="restore\nundo\nundo\nundo").objects[1:]
    assert [turn["stats"]["turns"] for turn in turns] == [3, 2, 1, 0]


def autosaved(lines, name="house"):
    session = Session(adventure.Game(adventure.load(name)), autosave=True)
    for line in lines:
        session.submit(line)
    return session


def test_retrying_pushes_out_neither_other_games_nor_the_furthest_try():
    autosaved(["w"])
    autosaved(["e", "save", *["wait"] * 9])
    autosaved(["restore", "w", "restart", "wait"] * 15)
    for _ in range(25):
        autosaved(["restore", "wait"])
    summaries = [summary for _, summary in Saves(adventure.load("house")).listing()]
    assert "Dining Room, after 1 turn" in summaries
    assert "Parlour, after 10 turns" in summaries
    assert len(summaries) == 6


def test_only_the_latest_games_are_autosaved():
    for _ in range(23):
        autosaved(["w"])
    assert len(Saves(adventure.load("house")).paths()) == 20


def test_an_autosave_cut_off_in_mid_line_opens_at_the_turn_before(tmp_path):
    autosaved(["e", "w. w", "undo", "wait", "e. quit"])
    (path,) = tmp_path.rglob("auto-*.json")
    assert autosaved(["restore autosave"]).game.do("look").room == "parlour"
    path.write_bytes(path.read_bytes()[:-20])
    resumed = autosaved(["restore autosave"]).game
    assert [resumed.do("undo").stats["turns"] for _ in range(3)] == [2, 1, 0]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-9], "damaged"),
        (lambda text: "[]", "not a save"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "later version"),
        (lambda text: text.replace('["turns", 2]', '["turns", "two"]'), "damaged"),
        (lambda text: text.replace('"history": [', '"history": [7, '), "damaged"),
    ],
)
def test_a_damaged_save_says_why_and_changes_nothing(cli, write, tmp_path, damage, words):
    cli(write(VAULT), stdin="w\ntake lamp\nsave")
    (path,) = tmp_path.rglob("*.json")
    path.write_text(damage(path.read_text()))
    turn = last(cli("world.yaml", "--json", stdin="e\nrestore"))
    assert not turn["ok"]
    assert turn["room"] == "kitchen"
    assert words in turn["text"]


def test_a_full_disk_is_reported_and_keeps_the_old_save(cli, monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli("house", stdin="e\nsave")
    monkeypatch.setattr(os, "fsync", full)
    _, _, failed, restored = cli("house", "--json", stdin="w\nsave\nrestore").objects
    assert "No space left" in failed["text"]
    assert restored["room"] == "parlour"
    assert not list(tmp_path.rglob("*.tmp"))


def test_an_unusable_data_folder_is_reported_once_and_play_goes_on(write):
    write("a file where the folder should be", "data")
    session = Session(adventure.Game(adventure.load("house")), autosave=True)
    kinds = [(session.submit(line), session.game.play.events[-1].kind) for line in ("e", "w", "save")]
    assert kinds == [(True, "warning"), (True, "room"), (False, "refused")]


def test_games_killed_while_saving_side_by_side_leave_a_whole_save(cli, write, tmp_path):
    script = tmp_path / write("e\nsave\nw\nsave\n" * 20_000, "script.txt")
    for delay in (0, 0.013, 0.05):
        shutil.rmtree("data", ignore_errors=True)
        with script.open() as one, script.open() as other:
            games = [subprocess.Popen(COMMAND, stdin=source, stdout=subprocess.DEVNULL) for source in (one, other)]
        while not list(tmp_path.rglob("save-quick.json")) and games[0].poll() is None:
            time.sleep(0.005)
        time.sleep(delay)
        for each in games:
            each.kill()
            each.wait()
        assert last(cli("house", "--json", stdin="restore"))["ok"]


def test_each_game_has_its_own_autosave():
    made = adventure.load("house")
    sessions = [Session(adventure.Game(made), autosave=True) for _ in range(2)]
    for session, line in zip(sessions, ("e", "w"), strict=True):
        session.submit(line)
    saves = Saves(made)
    assert {saves.read(name)["room"] for name in ("autosave", "autosave 2")} == {"Parlour", "Dining Room"}


def test_a_restart_does_not_destroy_the_autosave():
    session = Session(adventure.Game(adventure.load("house")), autosave=True)
    for line in ("e", "restart", "w", "restore autosave"):
        session.submit(line)
    assert session.game.do("look").room == "parlour"


@pytest.mark.parametrize("path", sorted((ROOT / "tests/saves").glob("v*.json")), ids=lambda path: path.stem)
def test_saves_of_every_release_open_whole(path, tmp_path):
    """These files are never regenerated: they are what users have."""
    made = adventure.load(path.stem[3:])
    session = Session(adventure.Game(made))
    session.saves.folder.mkdir(parents=True)
    shutil.copy(path, session.saves.folder / "save-old.json")
    assert session.submit("restore old")
    assert "Dropped" not in session.game.narrator.text(session.game.play.events)
    assert session.submit("save new")
    old, new = json.loads(path.read_text()), session.saves.read("new")
    assert new["history"] == old.get("history", [])
    assert {prop: sorted(map(str, pairs)) for prop, pairs in old["facts"].items() if pairs} == {
        prop: sorted(map(str, pairs)) for prop, pairs in new["facts"].items()
    }
