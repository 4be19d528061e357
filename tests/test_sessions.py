"""Pipes, JSON and the Python API."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest
from support import BUNDLED, COMMAND, ROOT, THREE_ROOMS, VAULT

import adventure


def test_a_pipe_reads_as_a_transcript(cli, write):
    script = "\ufeff# a comment\r\n\r\n  east \r\nexits".encode()
    assert cli(write(THREE_ROOMS), stdin=script).out.endswith("west.\n\n> exits\nExits: south, west.\n")
    assert ">" not in cli("world.yaml", "--no-echo", stdin=script).out


def test_json_is_one_object_a_line(cli, write):
    opening, clean, nonsense, goodbye = cli(write(THREE_ROOMS), "--json", stdin="clean\nfrob\nexit\nlook").objects
    assert list(clean) == ["command", "ok", "text", "room", "status", "stats", "inventory", "events"]
    assert opening["command"] is None
    assert clean["stats"] == {"turns": 1, "respect": 39}
    assert clean["room"] == "kitchen"
    assert {"kind": "reacted", "who": "Ann", "gesture": "grumbles", "respect": -1} in clean["events"]
    assert not nonsense["ok"]
    assert nonsense["stats"] == clean["stats"]
    assert goodbye["status"] == "quit"


def test_a_script_ends_with_its_game_unless_it_undoes(cli):
    win = "w\ndrop cloak\ne\ns\nread message\n"
    assert cli("cloak", "--json", stdin=win + "look\nundo").objects[-1]["status"] == "won"
    assert cli("cloak", "--json", stdin=win + "score\nundo\nlook").objects[-1]["status"] == "playing"
    assert cli("cloak", "--json", stdin=win + "undo\nlook").objects[-1]["status"] == "playing"


def test_bad_bytes_and_control_characters_in_a_script(cli):
    result = cli("cloak", stdin=b"caf\xe9\n\x1b[2J\nwest")
    assert "save the file as UTF-8" in result.out
    assert "\x1b" not in result.out
    assert "Cloakroom" in result.out


def test_a_program_can_converse_and_may_hang_up():
    with subprocess.Popen([*COMMAND, "cloak", "--json"], stdin=-1, stdout=-1, stderr=-1, bufsize=0) as process:
        assert json.loads(process.stdout.readline())["room"] == "foyer"
        process.stdin.write(b"w\n")
        assert json.loads(process.stdout.readline())["room"] == "cloakroom"
        process.stdout.close()
        process.stdin.write(b"look\n")
        assert process.wait(30) == 0
        assert process.stderr.read() == b""


def test_a_pipe_never_imports_the_terminal_library():
    command = [sys.executable, "-X", "importtime", "-m", "adventure"]
    done = subprocess.run(command, input="help\nmap\nsave\nhint\nquit", capture_output=True, text=True)
    assert "Goodbye" in done.stdout
    assert "yaml" in done.stderr
    assert "prompt_toolkit" not in done.stderr


def test_the_same_bytes_whatever_the_hash_seed_or_locale(write):
    script = "dirty\nw\nn\nclean\ndirty\ndirty\nmap\nhint\nhint\nnroth\nZoë\n".encode()
    runs = [
        ["house", "--seed", "3"],
        ["rat", "--json"],
        ["solve", "larder", "--budget", "50000"],
        ["check", "cloak", "--json"],
    ]

    def outputs(**environment):
        return [
            subprocess.run([*COMMAND, *run], input=script, stdout=-1, env=os.environ | environment).stdout
            for run in runs
        ]

    first = outputs(PYTHONHASHSEED="1", LC_ALL="C.UTF-8")
    assert all(first)
    assert first == outputs(PYTHONHASHSEED="2", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")


def test_actions_are_stable_and_all_accepted(game):
    playing = game(VAULT)
    playing.do("w. take lamp")
    before = playing.do("look")
    assert playing.actions() == playing.actions()
    assert {"go east", "take iron key", "turn on lamp", "drop lamp"} <= set(playing.actions())
    assert all(playing.copy().do(action).ok for action in playing.actions())
    assert playing.do("look") == before
    assert playing.undo()
    assert playing.do("i").inventory == []


def test_a_copy_is_independent_and_shares_the_past(game):
    original = game(VAULT)
    original.do("w. x lamp")
    twin = original.copy()
    assert twin.do("take it").inventory == ["lamp"]
    assert original.do("i").inventory == []
    assert [twin.undo() for _ in range(3)] == [True, True, False]
    assert original.do("look").room == "study"


@pytest.mark.parametrize("name", BUNDLED)
def test_games_survive_pickling(name):
    original = adventure.Game(adventure.load(name), seed=2)
    original.do(original.actions()[0])
    twin = pickle.loads(pickle.dumps(original))
    for _ in range(5):
        assert twin.actions() == original.actions()
        assert twin.do(action := original.actions()[0]) == original.do(action)


def test_worlds_and_errors_cross_a_process_pool():
    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(adventure.solve, adventure.load("cloak")).result().verdict == "winnable"
        assert pool.submit(adventure.load, "nowhere").exception().diagnostics[0].code == "no-file"


def test_the_api_prints_nothing_and_writes_nothing(tmp_path, capsys):
    playing = adventure.Game(adventure.load("house"))
    assert [playing.do(line).ok for line in ("clean", "hint", "save", "restore", "")] == [
        True,
        True,
        False,
        False,
        False,
    ]
    assert list(tmp_path.iterdir()) == []
    assert tuple(capsys.readouterr()) == ("", "")


def test_the_wheel_plays_its_bundled_worlds_from_anywhere(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "zipfile", "-e", next(tmp_path.glob("*.whl")), "site"], check=True)
    code = "import adventure; print(adventure.load('observatory').path)"
    done = subprocess.run([sys.executable, "-c", code], cwd="site", capture_output=True, text=True)
    assert done.stdout.strip() == str(tmp_path / "site/adventure/worlds/observatory.yaml")
    assert (tmp_path / "site/adventure/py.typed").exists()
