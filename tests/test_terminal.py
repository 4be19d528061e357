import re
import time
from pathlib import Path

import pytest
from support import SMALL_MAZE, THREE_ROOMS, WALL_BITS
from terminal import DOWN, LEFT, RIGHT, UP


def colours(terminal):
    return {cell.fg for line in terminal.screen.buffer.values() for cell in line.values()} - {"default"}


def test_playing_the_house_with_completion_and_a_status_bar(start):
    shell = start(columns=60, lines=40, PROMPT_TOOLKIT_NO_CPR="")
    shell.see("Front Hall | half-dirty | respect 40 | turns 0")
    assert "Raise your respect above 80" in " ".join(shell.text.split())  # wrapped between words
    shell.press("bis\t")
    shell.see("> Biscuit:")
    shell.press("\t")
    shell.see("Have a creature clean", "Unexplored")
    assert "south" not in shell.text
    shell.press("clean\r")
    shell.see("licks your face", "respect 42 | turns 1")
    assert colours(shell)
    shell.at_prompt()
    shell.press("never mind\x03")
    shell.see("> never mind")
    shell.at_prompt()
    shell.press("\x04")
    assert shell.exit_code() == 0
    assert shell.text.endswith("Goodbye")
    assert "understand" not in shell.text


def test_a_killed_game_resumes_and_history_lasts(start):
    first = start("cloak")
    first.enter("examine cloak", "Black velvet")
    first.enter("west", "Cloakroom")
    first.process.kill(9)

    declined = start("cloak")
    declined.see("Resume your last game (Cloakroom, after 1 turn)?")
    declined.press("n\r")
    declined.enter("south", "pitch dark")
    declined.process.kill(9)

    resumed = start("cloak")
    resumed.see("Resume your last game (Darkness")
    resumed.press("\r")
    resumed.enter("restore autosave 2", "screw holes")
    resumed.at_prompt()
    resumed.press("exa")
    resumed.see("> examine cloak")
    resumed.press("\x15\x12wes")
    resumed.see("`wes': west")


def test_a_recorded_game_is_resumed_with_undo_and_replays(start, cli):
    first = start("cloak", "--record", "game.txt")
    first.enter("w. drop cloak. e", "You drop")
    first.enter("quit", "Goodbye")
    second = start("cloak", "--record", "game.txt")
    second.see("Resume your last game in game.txt (Foyer")
    second.press("\r")
    second.enter("undo", "back to turn 2")
    second.enter("e. s. read message", "Final score")
    second.enter("quit", "Goodbye")
    assert cli("cloak", "--json", stdin=Path("game.txt").read_text()).objects[-1]["status"] == "won"


def test_no_color(start):
    shell = start("cloak", NO_COLOR="1")
    shell.enter("frob", "don't understand")
    assert not colours(shell)


@pytest.mark.parametrize(("flags", "term"), [(["--plain"], "xterm"), ([], "dumb")])
def test_plain_mode_has_no_escapes(start, flags, term):
    shell = start("cloak", *flags, TERM=term)
    shell.enter("west", "Cloakroom")
    shell.enter("quit", "Goodbye")
    assert shell.exit_code() == 0
    assert "\x1b" not in shell.raw


def test_a_worlds_text_is_not_markup(start, write):
    shell = start(
        write('start: a\nrooms: {a: {name: "<b>R&D", description: "\\e[31mred\\a"}}'), PROMPT_TOOLKIT_NO_CPR=""
    )
    shell.see("<b>R&D | turns 0", "[31mred")
    assert "\a" not in shell.raw


def test_watch_reloads_and_survives_a_broken_edit(start, write):
    shell = start(write(THREE_ROOMS), "--watch", lines=50)
    shell.enter("east", "Boots stand")
    write(THREE_ROOMS.replace("state: clean", "state: claen"))
    shell.see("world.yaml:9: error: unknown state")
    shell.enter("dirty", "Rex growls")
    write(THREE_ROOMS.replace("Boots", "Clogs"))
    shell.see("Reloaded.", "Hall (half-dirty)\nClogs stand")


def test_the_live_maze_scrolls_and_survives_a_resize(start, cli, write):
    shell = start(write(cli("generate", "maze", "--size", "201x201").out, "big.txt"), "--row", 101, "--column", 101)
    shell.enter("live", "Arrows, WASD or LRFB")

    def player_is_near(column, line):
        found = [
            (match.start(), y) for y, row in enumerate(shell.screen.display) for match in re.finditer(r"[<^]", row)
        ]
        return any(abs(x - column) < 3 and abs(y - line) < 3 for x, y in found)

    shell.press(LEFT)
    shell.until(lambda: player_is_near(40, 13))
    shell.resize(40, 16)
    shell.until(lambda: player_is_near(20, 6))
    shell.press("q")
    assert shell.exit_code() == 0


def test_the_live_maze_is_won_with_single_keys(start, write):
    shell = start(write(SMALL_MAZE, "maze.txt"))
    shell.enter("live", "Esc prompt")
    shell.press(f"fR{DOWN}F{RIGHT}{RIGHT}")
    shell.see("Way to go!")
    shell.press("\r")
    assert shell.exit_code() == 0


def test_the_live_rat_pauses_dies_and_replays_through_a_pipe(start, write, cli):
    cage = write("cage: {columns: 9, rows: 9}\nhunger: {life: 40, globs: 2, poison: 0, tick: 20}")
    shell = start(cage, "--record", "game.txt")
    shell.see("Life [====", "paused", "@")
    shell.press(f"{UP}{LEFT}p")
    shell.see("turns 2 | paused")
    time.sleep(0.1)
    assert Path("game.txt").read_text().splitlines()[2:] == ["north", "west"]
    shell.press("p")
    shell.see("The rat died. Cause: starvation.")
    shell.press("q")
    assert shell.exit_code() == 0
    ending = cli(cage, "--json", stdin=Path("game.txt").read_text()).objects[-1]
    assert ending["events"][-1]["text"] in shell.text


def test_the_robot_can_be_paused_and_stepped(start, write):
    shell = start("robot", write(WALL_BITS, "maze.txt"), write("mou 5\ntad\nava 1\ns 3", "p.txt"), "--animate")
    shell.see("memory 0101 (5)")
    shell.see("( 1, 0 ) East", ">  3 s 3", "| .   > |")
    shell.press(" ")
    shell.see("paused")
    executed = int(re.search(r"instructions (\d+)", shell.text)[1])
    shell.press("s")
    shell.see(f"instructions {executed + 1} ")
    shell.press("q")
    assert shell.exit_code() == 0
    assert f"executed: {executed + 1}\r\n" in shell.raw


ENDLESS = """
start: a
rooms: {a: }
counters: {n: {max: 100000000}}
rules:
  - {when: jump, do: {add: {n: 2}}}
  - {when: wave, do: {add: {n: -2}}}
  - {when: sing, if: {equals: {n: 7}}, do: {win: Odd.}}
"""


@pytest.mark.parametrize("mode", [[], ["--plain"]])
def test_a_long_hint_says_so_and_stops_on_ctrl_c(start, write, mode):
    shell = start("play", write(ENDLESS), *mode)
    shell.at_prompt()
    shell.press("hint\r")
    shell.see("Still working. Ctrl-C stops.")
    shell.press("\x03")
    shell.at_prompt()
    shell.press("wait\r")
    shell.see("Time passes.")


def test_a_long_search_shows_progress_and_stops_on_ctrl_c(start, write):
    shell = start("solve", write(ENDLESS), "--budget", 10**9)
    shell.see("Searching:")
    shell.press("\x03")
    assert shell.exit_code() == 3
    assert "Unknown: the search was interrupted" in shell.text


def test_progress_goes_on_once_a_win_has_been_found(start):
    shell = start("check", "harbour", "--budget", 10**9)
    shell.see("Looking for dead ends:")
