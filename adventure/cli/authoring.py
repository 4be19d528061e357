"""`new`, `map`, `test`, `convert` and `schema`."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from adventure.cli.common import add_force, add_seed, add_world, complain, open_world, write_output
from adventure.format.diagnostics import AdventureError
from adventure.format.files import read_text
from adventure.format.strings import counted, printable
from adventure.loading.layout import json_schema
from adventure.loading.worlds import bundled, find


def new_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file to write, such as castle.yaml")
    add_force(parser)


def run_new(options: Namespace) -> int:
    write_output(options.file, read_text(bundled("templates")["starter"]), options.force)
    complain(f"Wrote {options.file}. Edit it, and play it meanwhile with: adventure play {options.file} --watch")
    return 0


def map_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("--svg", metavar="FILE", help="write a picture to this file instead of printing text")
    add_force(parser)


def run_map(options: Namespace) -> int:
    from adventure.text.maps import world_map
    from adventure.text.svg import MARK, world_svg

    world = open_world(options)
    if options.svg:
        write_output(options.svg, world_svg(world), options.force, MARK)
    else:
        print(world_map(world))
    return 0


def test_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("transcripts", metavar="TRANSCRIPT", nargs="+", help="a file of commands and expected text")
    parser.add_argument("--update", action="store_true", help="re-record the steps that fail")
    add_seed(parser)
    parser.epilog = (
        "A transcript has '> command' lines. After each may come text that must appear, '! text' that must not,\n"
        "and '= won' (or lost, playing, refused). Exits 1 if any fails."
    )


def run_test(options: Namespace) -> int:
    from adventure.tools.transcripts import failures, play_transcript, updated

    world, failed = open_world(options), 0
    for path in options.transcripts:
        steps = play_transcript(world, read_text(path), options.seed)
        problems = list(failures(steps, path))
        if problems and options.update:
            from adventure.session.saves import write_atomically

            if len(steps) == 1 and steps[0].expectations:
                raise AdventureError(f"{path}: this has no '> command' lines, so it is not a transcript; left as it is")
            write_atomically(Path(path).resolve(), updated(steps))
            complain(f"Updated {path}.")
        elif problems:
            print(*problems, sep="\n")
            failed += 1
    print(printable(f"{counted(len(options.transcripts) - failed, 'transcript')} passed, {failed} failed"))
    return int(failed > 0)


def convert_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.epilog = "Includes and maze files are gathered into the one file. Comments are not kept."


def run_convert(options: Namespace) -> int:
    from adventure.tools.convert import convert

    text, report = convert(find(options.world, bundled()), (options.row, options.column))
    complain(*report.diagnostics)
    sys.stdout.write(text)
    return 0


def schema_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Save it, and start a world with the line: # yaml-language-server: $schema=THAT-FILE"


def run_schema(options: Namespace) -> int:
    print(json.dumps(json_schema(), indent=1))
    return 0
