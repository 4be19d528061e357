"""The published page itself, in Chromium."""

import html
from pathlib import Path

import pytest
from browser import CHROMIUM, DESKTOP, MODULES, PHONE, Player, needs_browser

import adventure
from adventure.cli.main import main

pytestmark = needs_browser
NASTY = "</script><img src=x onerror=document.title='owned'><b>{{payload}}&amp;"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><script>parent.owned=1</script></svg>'


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def visit(chromium, tmp_path):
    """Every test also holds that the page asks for nothing, and that its script never fails."""
    contexts, faults = [], []

    def visit(world, *options, device=DESKTOP, before="", wait=True, framed=False, **settings):
        assert main(["publish", world, "--runtime", str(MODULES), "--out", "game.html", *options]) == 0
        contexts.append(chromium.new_context(**device, **settings))
        contexts[-1].add_init_script(before)
        tab = contexts[-1].new_page()
        tab.set_default_timeout(30_000)
        tab.on("pageerror", faults.append)
        local = ("data:", "blob:", tmp_path.as_uri())
        contexts[-1].on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        if framed:  # with no origin of its own, touching storage throws
            frame = (
                '<iframe sandbox="allow-scripts allow-forms allow-downloads" width="800" height="700" src="game.html">'
            )
            Path("host.html").write_text(frame)
        tab.goto((tmp_path / ("host.html" if framed else "game.html")).as_uri())
        player = Player(tab, tab.frame_locator("iframe") if framed else None)
        return player.settled() if wait else player

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def test_observatory_is_won_with_the_same_text_as_a_pipe(visit, cli):
    commands = cli("solve", "observatory").out.splitlines()
    piped = cli("play", "observatory", "--json", stdin="\n".join(commands)).objects
    player = visit("observatory", "--seed", "0", wait=False)
    assert player.text("#status") == "Starting…"
    assert player.text("#log").split() == piped[0]["text"].split()
    for command in commands:  # the first of these are typed while the engine starts
        player.tab.locator("#line").fill(command)
        player.tab.keyboard.press("Enter")
    shown = player.settled().tab.locator("#log > *").all_inner_texts()
    assert [text.split() for text in shown] == [f"{turn['command'] or ''} {turn['text']}".split() for turn in piped]
    assert "won" in player.text("#status")
    assert Path("game.html").stat().st_size <= 9_000_000


def test_a_game_is_won_by_taps_on_a_phone(visit):
    player = visit("cloak", device=PHONE, color_scheme="dark")
    assert "Ask again" in player.tap("hint")
    player.tap("west", "velvet cloak", "put …", "brass hook")
    player.tab.get_by_role("button", name="Map").tap()
    assert player.tab.locator("#map .here").text_content() == "Cloakroom"
    assert player.serious_faults() == []
    player.tap("east", "south")
    player.tap("message", "examine")
    assert "won" in player.text("#status")
    assert player.tab.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_reload_resumes_and_keeps_saves_aliases_and_history(visit):
    player = visit("cloak")
    for line in ("alias peek x hook", "w", "save here", "drop cloak", "quit"):
        player.type(line)
    player.tab.reload()
    assert "Resumed" in player.settled().reply
    assert "Cloakroom" in player.text("#status")
    player.tab.keyboard.press("ArrowUp")
    assert player.tab.locator("#line").input_value() == "quit"
    assert "hang a cloak on" in player.type("peek")
    player.type("undo")
    assert "cloak" in player.type("i")
    assert "Restored" in player.type("restore here")
    assert "> drop cloak" in Path(player.download("Download the transcript")).read_text("utf-8")


def test_saves_and_transcripts_move_between_the_page_and_the_terminal(visit, cli, start):
    player = visit("cloak")
    player.type("w. hang cloak on hook")
    save, transcript = player.download("Download a save"), player.download("Download the transcript")
    turns = cli("cloak", "--restore", save, "--json", stdin="undo").objects
    assert [(turn["room"], turn["stats"]["score"]) for turn in turns] == [("cloakroom", 1), ("cloakroom", 0)]

    shell = start("cloak", "--plain", "--restore", save)
    shell.enter("e. s. export", "cloak-save-2.json")
    shell.enter("script", "cloak-transcript-2.txt")
    assert "Restored" in player.upload("cloak-save-2.json")
    assert "Bar" in player.text("#status")
    assert "> w. hang cloak on hook" in player.upload(transcript)
    assert "Cloakroom" in player.text("#status")

    Path("way.txt").write_text("w\r\nhang cloak on hook\r\ne\r\ns\r\n", "utf-16")
    player.upload("way.txt")
    for name, data in (("cut.json", b'{"format": "adv'), ("photo.png", b"\x89PNG\0\xff"), ("note.txt", b"Dear all")):
        Path(name).write_bytes(data)
        assert f"Could not open {name}" in player.upload(name)
    player.type("read message")
    assert "won" in player.text("#status")


def test_where_storage_is_blocked_it_plays_on_and_says_so(visit):
    player = visit("cloak", framed=True)
    assert "Cloakroom" in player.type("w")
    assert "will not keep your game" in player.text("#notice")
    assert "cloakroom" in Path(player.download("Download a save")).read_text()


def test_everything_works_by_keyboard_and_each_reply_is_announced_once(visit):
    player = visit("house", "--seed", "1")
    keyboard, tab = player.tab.keyboard, player.tab
    keyboard.type("talk to od")
    tab.locator("#taps").get_by_role("group", name="Tab").get_by_role("button", name="Odile").wait_for()
    tab.wait_for_timeout(200)
    keyboard.press("Tab")
    keyboard.press("Enter")
    assert "black swan" in player.settled().reply
    heard = tab.locator("body").aria_snapshot()
    assert (heard.count("black swan"), heard.count("talk to")) == (1, 1)  # the opening says that once
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    assert "Foot of the Stairs" in player.settled().reply
    assert tab.evaluate("document.activeElement.closest('#taps') !== null")
    for line, reply in (
        ("map", "[@Foot"),
        ("help", "In the game"),
        ("hint. hint", "Try"),
        ("tkae all", "Did you mean"),
    ):
        assert reply in player.type(line)
    assert player.serious_faults() == []
    tab.get_by_role("button", name="Menu").click()
    tab.get_by_text("Licences", exact=True).click()
    assert all(name in player.text("#menu") for name in ("Mozilla Public License", "Python Software Foundation"))
    assert player.serious_faults() == []


def test_a_worlds_text_stays_text(visit, write):
    write(DOT, "dot.svg")
    text = f"""
    title: "{NASTY}"
    cover: dot.svg
    start: a
    rooms: {{a: {{name: "<i>A</i>", description: "{NASTY}", items: ["<u>cup"]}}}}
    """
    player = visit(write(text))
    player.type("look")
    assert player.tab.title() == NASTY
    assert player.text("h1") == NASTY
    assert NASTY in player.reply
    assert player.tab.locator("#map .here").text_content() == "<i>A</i>"
    assert player.tab.locator("body b, body i, body u, img:not(#cover)").count() == 0
    assert player.tab.locator("#cover").evaluate("picture => picture.naturalWidth") == 40
    assert html.escape(NASTY) in Path("game.html").read_text("utf-8")


def test_a_maze_is_won_by_arrows_a_swipe_and_the_pad(visit, write):
    player = visit(write("#####\n#> ##\n##  X\n#####\n", "maze.txt"), device=PHONE)
    player.tab.keyboard.press("ArrowRight")
    box = player.tab.locator("#board").bounding_box()
    player.tab.mouse.move(box["x"] + 50, box["y"] + 20)
    player.tab.mouse.down()
    player.tab.mouse.move(box["x"] + 55, box["y"] + 120)
    player.tab.mouse.up()
    assert player.settled().serious_faults() == []
    for _ in range(2):
        player.tab.get_by_role("button", name="East").tap()
    assert "Way to go!" in player.settled().reply


def test_the_rat_runs_by_the_clock(visit, write):
    player = visit(write("cage: {columns: 9, rows: 9}\nhunger: {life: 4, globs: 0, tick: 20}"))
    assert "turns 0" in player.text("#status")
    player.tab.keyboard.press("w")
    player.tab.get_by_text("A new best: 4 hours.").wait_for()
    player.choose("New game")
    player.tab.get_by_text("turns 0").wait_for()
    assert "best 4 hours" in player.text("#status")


def test_a_browser_that_cannot_start_the_engine_is_told_so(visit):
    before = """
    const [Real, sabotage] = [Worker, "WebAssembly.instantiateStreaming = () => Promise.reject(0);"];
    Worker = function (url, options) { return new Real(url.replace(",", `,${sabotage}`), options) };
    """
    player = visit("cloak", before=before, wait=False)
    player.tab.get_by_text("could not start the game").wait_for(timeout=20_000)
    assert adventure.load("cloak").title in player.text("#log")
    assert "Starting" not in player.text("body")
