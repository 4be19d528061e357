"""`play` and `worlds`."""

import os
import sys
lazy from argparse import ArgumentParser, Namespace

from adventure.api import Game
from adventure.cli.common import WORLD_HELP, add_force, add_start, at_terminal, complain, load_for_good, standard_input
from adventure.cli.git_bash import is_git_bash_window
from adventure.loading.worlds import bundled
from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import read_text
from adventure.session.pipe import json_format, play_piped, text_format
from adventure.session.recording import Recording
from adventure.session.scripts import Script
from adventure.session.session import Session, fresh_seed
lazy from adventure.session.debugging import DEBUG_COMMANDS
lazy from adventure.session.keepsakes import Keepsakes
lazy from adventure.session.snapshots import Save, SaveError, parse
lazy from adventure.session.watcher import Watcher
lazy from adventure.shell.plain import PlainConsole
lazy from adventure.shell.prompt import PromptConsole
lazy from adventure.shell.terminal import play_at_terminal

DEFAULT_WORLD = "house"


def play_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "world", metavar="WORLD", nargs="?", default=DEFAULT_WORLD, help=f"{WORLD_HELP} (default {DEFAULT_WORLD})"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="decides every chance event (fresh; 0 in a pipe)")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each command")
    parser.add_argument("--actions", action="store_true", help="with --json, add the commands that would be accepted")
    parser.add_argument("--fair", action="store_true", help="one action a line, with no hint, undo, restore or 'go to'")
    parser.add_argument("--no-echo", action="store_true", help="in a pipe, print no prompts or commands")
    parser.add_argument("--plain", action="store_true", help="bare lines, for screen readers")
    parser.add_argument("--record", metavar="FILE", help="write a script that replays this game")
    parser.add_argument("--restore", metavar="FILE", help="begin from a save made by 'export' or by a published page")
    parser.add_argument("--watch", action="store_true", help="reload the world whenever its files are saved")
    parser.add_argument(
        "--debug", action="store_true", help="add an author's commands: @go, @fetch, @set, @why and more"
    )
    add_start(parser)
    add_force(parser)


def run_play(options: Namespace) -> int:
    return play(**vars(options))


def play(
    world: str = DEFAULT_WORLD,
    *,
    seed: int | None = None,
    json: bool = False,
    actions: bool = False,
    fair: bool = False,
    no_echo: bool = False,
    plain: bool = False,
    record: str | None = None,
    restore: str | None = None,
    watch: bool = False,
    debug: bool = False,
    row: int | None = None,
    column: int | None = None,
    force: bool = False,
) -> int:
    if actions and not json:
        raise AdventureError("adventure play: --actions needs --json")
    if fair and (debug or restore):
        raise AdventureError(f"adventure play: --fair cannot go with --{'debug' if debug else 'restore'}")
    loaded = load_for_good(world, row, column)
    interactive = (at_terminal() or is_git_bash_window()) and not json
    luck = seed if seed is not None else fresh_seed() if interactive else 0
    save = _read_save(restore) if restore else None
    recording = Recording(record, force) if record else None
    session = Session((_debug_game() if debug else Game)(loaded, luck, fair), interactive, seed, (row, column))
    if watch:
        session.watcher = Watcher(session)
    try:
        if interactive:
            _play_interactively(session, recording, save, plain or os.environ.get("TERM") in ("dumb", "unknown"))
        else:
            if recording and (note := session.start_recording(recording)):
                complain(note)
            if save:
                session.restore_from(save)
            form = json_format(actions) if json else text_format(session.game, echo=not no_echo)
            play_piped(Script(session, complain), standard_input(), _write, form)
    finally:
        if recording:
            recording.close()
    return 0


def _read_save(path: str) -> Save:
    try:
        return parse(read_text(path))
    except SaveError as error:
        raise AdventureError(f"{path}: could not restore: {error}") from None


def _debug_game() -> type[Game]:

    class DebugGame(Game):
        meta_commands = (*Game.meta_commands, *DEBUG_COMMANDS)

    return DebugGame


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _play_interactively(session: Session, recording: Recording | None, save: Save | None, plain: bool) -> None:
    keepsakes = Keepsakes(session)
    # prompt_toolkit needs a real console, which Git Bash's window is not.
    if plain or not at_terminal():
        play_at_terminal(keepsakes, PlainConsole(session), recording, save)
    else:
        play_at_terminal(keepsakes, PromptConsole(keepsakes), recording, save)


def worlds_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Play one with 'adventure play NAME'. To get a copy to change, run 'adventure convert NAME'."


def run_worlds(options: Namespace) -> int:
    for name, path in bundled().items():
        with open(path, encoding="utf-8") as file:
            print(f"{name:13}{file.readline().removeprefix('#').strip()}")
    return 0
