"""The `adventure` command: choosing a subcommand, and turning errors into exit codes."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
lazy from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter

from adventure.cli.common import complain
from adventure.schema.diagnostics import AdventureError, LoadError
from adventure.schema.strings import nearest
lazy from adventure.loading.worlds import bundled
lazy from adventure.version import VERSION

#: Each subcommand's module and summary. The module has a function of that name, and one that adds its arguments.
SUBCOMMANDS = {
    "play": ("play", "Play a world in the shell, or through a pipe"),
    "worlds": ("play", "List the bundled worlds"),
    "escape": ("puzzles", "Say whether a path escapes a labyrinth"),
    "robot": ("puzzles", "Run an RT-104 program in a maze"),
    "new": ("authoring", "Write a commented starter world"),
    "check": ("proving", "Find a world's mistakes and dead ends, and whether it can be won"),
    "solve": ("proving", "Print a walkthrough"),
    "map": ("authoring", "Draw a whole world, as text or SVG"),
    "test": ("authoring", "Run transcript tests"),
    "publish": ("publishing", "Write a world as one web page, which plays offline in a browser"),
    "convert": ("authoring", "Print any world as tidy YAML"),
    "schema": ("authoring", "Print the JSON Schema of world files, for editors"),
    "messages": ("authoring", "List the stock messages, which a world can replace"),
    "generate": ("teaching", "Make a winnable world, or one for each student"),
    "grade": ("grading", "Run submitted scripts or RT-104 programs, and print a row for each"),
}


def overview() -> str:
    commands = "\n".join(f"  {name:10}{summary}" for name, (_, summary) in SUBCOMMANDS.items())
    return (
        f"usage: adventure [WORLD] | adventure COMMAND ...\n\ncommands:\n{commands}\n\n"
        "WORLD is a file or the name of a bundled world. With no command it is played; the default is house.\n"
        "'adventure COMMAND --help' explains a command."
    )


def run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    if arguments[:1] in (["-h"], ["--help"]):
        print(overview())
        return 0
    if arguments == ["--version"]:
        print(f"adventure {VERSION}")
        return 0
    name, *rest = arguments if arguments and arguments[0] in SUBCOMMANDS else ["play", *arguments]
    if rest and rest == arguments and not os.path.exists(rest[0]) and (match := _mistyped_command(rest[0])):
        raise AdventureError(f"adventure: no such command or world: '{rest[0]}'; did you mean '{match}'?")
    module = __import__(f"adventure.cli.{SUBCOMMANDS[name][0]}", fromlist=["*"])
    if name == "play" and len(rest) < 2 and not any(word[:1] == "-" for word in rest):
        return int(module.play(*rest))  # with nothing to parse, argparse would be a tenth of the start
    return int(getattr(module, f"run_{name}")(_parsed(name, getattr(module, f"{name}_arguments"), rest)))


def _parsed(name: str, add_arguments: Callable[[ArgumentParser], None], words: list[str]) -> Namespace:
    formatter = partial(RawDescriptionHelpFormatter, width=100)
    parser = ArgumentParser(f"adventure {name}", description=f"{SUBCOMMANDS[name][1]}.", formatter_class=formatter)
    add_arguments(parser)
    return parser.parse_intermixed_args(words)


def _mistyped_command(word: str) -> str | None:
    return None if word[:1] == "-" or word.lower() in bundled() else nearest(word, SUBCOMMANDS, 0.75)


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(50_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
        return code
    except LoadError as error:
        complain(*error.diagnostics)
    except AdventureError as error:
        complain(error)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.filename is None:  # it was standard output, which Python would try again on its way out
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a reader that has gone away as an invalid argument.
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and error.filename is None):
            return 0
        complain(f"{error.filename or 'adventure'}: {error.strerror}")
    return 2


def program() -> None:
    """`main` as a whole process. Once all else has had its say at exit, it leaves without freeing each object."""
    codes: list[int] = []
    atexit.register(_leave, codes)
    codes.append(main())
    sys.exit(codes[0])


def _leave(codes: list[int]) -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    for code in codes:
        os._exit(code)
