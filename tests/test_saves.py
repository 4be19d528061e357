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
        assert (playing.do(command), facts(playing)) == (first, after)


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
    assert (turn["room"], turn["inventory"], turn["stats"]["score"]) == ("study", ["lamp"], 1)


def test_a_save_that_no_longer_fits_says_why_and_changes_nothing(cli, write):
    cli(write(VAULT), stdin="w\ntake lamp\nsave")
    turn = last(cli(write(VAULT.replace("lamp", "torch")), "--json", stdin="e\nrestore"))
    assert (turn["ok"], turn["room"], "has no thing 'lamp'" in turn["text"]) == (False, "kitchen", True)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-9], "damaged"),
        (lambda text: "[]", "not a save"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "later version"),
        (lambda text: text.replace('["turns", 2]', '["turns", "two"]'), "does not fit"),
        (lambda text: text.replace('{"thing": "player"}', '{"thing": "lamp"}'), "cannot be inside"),
    ],
)
def test_a_damaged_save_says_why_and_changes_nothing(cli, write, tmp_path, damage, words):
    cli(write(VAULT), stdin="w\ntake lamp\nsave")
    (path,) = tmp_path.rglob("*.json")
    path.write_text(damage(path.read_text()))
    turn = last(cli("world.yaml", "--json", stdin="e\nrestore"))
    assert (turn["ok"], turn["room"], words in turn["text"]) == (False, "kitchen", True)


def test_a_full_disk_is_reported_and_keeps_the_old_save(cli, monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli("house", stdin="e\nsave")
    monkeypatch.setattr(os, "fsync", full)
    _, _, failed, restored = cli("house", "--json", stdin="w\nsave\nrestore").objects
    assert ("No space left" in failed["text"], restored["room"]) == (True, "parlour")
    assert not list(tmp_path.rglob("*.tmp"))


def test_an_unusable_data_folder_is_reported_once_and_play_goes_on(write):
    write("a file where the folder should be", "data")
    session = Session(adventure.Game(adventure.load("house")), autosave=True)
    kinds = [(session.submit(line), session.game.play.events[-1]["kind"]) for line in ("e", "w", "save")]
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


@pytest.mark.parametrize("path", sorted((ROOT / "tests/saves").glob("v1-*.json")), ids=lambda path: path.stem)
def test_saves_in_format_1_open_whole(path, tmp_path):
    """These files are never regenerated: they are what users have."""
    made = adventure.load(path.stem.removeprefix("v1-"))
    session = Session(adventure.Game(made))
    session.saves.folder.mkdir(parents=True)
    shutil.copy(path, session.saves.folder / "save-old.json")
    assert session.submit("restore old")
    assert session.submit("save new")
    old, new = json.loads(path.read_text()), session.saves.read("new")
    assert {prop: sorted(map(str, pairs)) for prop, pairs in old["facts"].items()} == {
        prop: sorted(map(str, pairs)) for prop, pairs in new["facts"].items()
    }
