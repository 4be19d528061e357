"""The `publish` command, and what its page offers to tap."""

import gzip
import json
import re
import threading
import zipfile
from base64 import b64decode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from browser import MODULES, needs_runtime
from support import BUNDLED, ROOT

import adventure
from adventure.publishing.console import open_console
from adventure.publishing.runtime import VERSION
from adventure.publishing.taps import Taps

LOCAL = ("--runtime", MODULES)
INSTALL = f"npm install pyodide@{VERSION}"
ROOM = "start: a\nrooms: {a: }\n"


@pytest.fixture
def serve(monkeypatch):
    servers, asked = [], []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    def serve(folder):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ADVENTURE_RUNTIME_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        return asked

    yield serve
    for server in servers:
        server.shutdown()


def packed_world(page):
    payload = re.search(r'id="payload".*?>(.*?)</script>', Path(page).read_text("utf-8"))[1]
    return gzip.decompress(b64decode(json.loads(payload)["world"]))


@needs_runtime
def test_the_runtime_is_fetched_once(cli, serve):
    asked = serve(MODULES / "pyodide")
    first, second = cli("publish", "cloak"), cli("publish", "cloak")
    assert first.code == 0
    assert second.code == 0
    assert len(asked) == 4
    assert "Fetching" in first.err
    assert "Fetching" not in second.err


@pytest.mark.parametrize(("name", "cause"), [("pyodide.mjs", "not the right file"), ("other", "answered 404")])
def test_a_failed_download_says_how_to_do_without(cli, serve, write, name, cause):
    serve(Path(write("Not it.", f"site/{name}")).parent)
    result = cli("publish", "cloak")
    assert result.code == 2
    assert cause in result.err
    assert INSTALL in result.err
    assert not [*Path().rglob("cloak.html"), *Path("data").rglob("*.mjs")]


def test_a_local_runtime_must_be_the_right_one(cli, write):
    assert INSTALL in cli("publish", "cloak", "--runtime", ".").err
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        write("Another.", name)
    assert f"not from Pyodide {VERSION}" in cli("publish", "cloak", "--runtime", ".").err
    assert INSTALL in cli("publish", "--help").out


@pytest.mark.parametrize(
    "text", ["start: a\nrooms: {a: {n: nowhere}}", "start: a\nrooms: {a: , b: }\ngoal: {reach: b}"]
)
def test_a_world_with_errors_is_refused_as_check_reports_them(cli, write, text):
    result = cli("publish", write(text), "--runtime", ".")
    (error,) = [line for line in cli("check", "world.yaml").out.splitlines() if ": error: " in line]
    assert result.code > 0
    assert error in result.err
    assert not Path("world.html").exists()


@pytest.mark.parametrize(("name", "problem"), [("gone.png", "no file"), ("../up.png", "outside"), ("a.txt", "PNG")])
def test_a_bad_cover_stops_only_publishing(cli, write, name, problem):
    write("Text.", "a.txt")
    assert problem in cli("publish", write(f"{ROOM}cover: {name}"), "--runtime", ".").err
    assert cli("play", "world.yaml").code == 0


@needs_runtime
def test_a_page_over_the_limit_is_refused(cli, write):
    write(bytes(1_000_000), "big.png")
    assert "make the cover smaller" in cli("publish", write(f"{ROOM}cover: big.png"), *LOCAL).err


@needs_runtime
def test_only_an_unedited_page_is_replaced(cli):
    assert [cli("publish", name, "--out", "game.zip", *LOCAL).code for name in ("cloak", "maze")] == [0, 0]
    with zipfile.ZipFile("game.zip", "a") as archive:
        assert archive.namelist() == ["index.html"]
        Path("game.html").write_bytes(archive.read("index.html").replace(b"<h1>", b"<h1>Mine: "))
        archive.writestr("notes.txt", "Mine.")
    assert [cli("publish", "cloak", "--out", out, *LOCAL).code for out in ("game.zip", "game.html")] == [2, 2]


@needs_runtime
def test_a_page_holds_a_world_of_several_files_and_none_of_their_folders(cli):
    assert cli("publish", ROOT / "worlds/harbour.yaml", "--seed", 3, *LOCAL).code == 0
    packed = packed_world("harbour.html")
    assert str(ROOT).encode() not in packed
    shown = json.loads(open_console(packed, "{}").answer('["begin"]'))["passages"]
    assert "\n\n".join(text for _, text in shown) == adventure.Game(adventure.load("harbour"), 3).opening.text


def tappable(game, rows=None):
    taps = Taps(game)
    for tap in (tap for row in (taps.tray() if rows is None else rows) for tap in row["taps"]):
        if "line" in tap:
            yield tap["line"]
        elif "menu" in tap and len(tap["menu"].get("digits", "")) < 2:
            yield from tappable(game, taps.menu(tap["menu"]))


def situation(game):
    return {fact for fact in game.play.state.facts() if not fact.prop.memory and fact.prop.name != "turns"}


def after(game, line):
    twin = game.copy()
    twin.do(line)
    return situation(twin)


@pytest.mark.parametrize("name", [name for name in BUNDLED if name not in ("rat", "maze", "larder", "robot")])
def test_each_step_of_a_win_can_be_tapped(name):
    game, typed = adventure.Game(adventure.load(name)), []
    for command in adventure.solve(game.world).commands:
        wanted, words = after(game, command), set(command.lower().replace(":", " ").split())
        lines = sorted(tappable(game), key=lambda line: len(words ^ set(line.lower().replace(":", " ").split())))
        typed += [command] * all(after(game, line) != wanted for line in lines if not re.match("hint|rest|save", line))
        game.do(command)
    assert typed == ["turn iron door to 1824"] * (name == "harbour")  # `tappable` tries only one digit


def test_taps_spoil_nothing(game):
    playing = game("""
    start: a
    rooms: {a: {items: [box, dial], exits: {hole: {to: b, hidden: yes}}}, b: }
    items: {box: {is: [container, closed], items: [gem]}, dial: {is: fixed}}
    rules:
      - {when: [xyzzy, frob box], instead: [say: Magic.]}
      - {when: turn dial to NUMBER, instead: {ask: "Sure?", answers: {"yes": [win: Open.], "no": [say: Oh.]}}}
    """)
    lines = set(tappable(playing))
    assert not re.search("gem|hole|xyzzy|frob", " ".join(lines))
    assert {"open box", "use box", "turn dial to 7"} <= lines
    playing.do("turn dial to 7")
    assert Taps(playing).tray()[0] == {
        "title": "Reply",
        "taps": [{"label": each, "line": each} for each in ("yes", "no")],
    }


def test_topics_a_ruled_verb_and_a_hints_command_can_be_tapped(game):
    playing = game("""
    start: a
    rooms: {a: {items: [{name: lamp, is: scenery}], creatures: [{name: Morag, topics: {key: Lost.}, type: npc}]}}
    rules: [{when: light lamp, instead: [win: Lit.]}]
    """)
    assert {"ask Morag about key", "turn on lamp"} <= set(tappable(playing))
    playing.do("hint. hint")
    assert Taps(playing).tray()[0]["taps"] == [{"label": "light lamp", "line": "light lamp"}]
