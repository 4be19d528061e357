"""`new`, `map`, `test`, `convert`, `schema` and `messages`."""

import json
import sys
from argparse import ArgumentParser, Namespace

from adventure.cli.common import add_force, add_world, complain, expanded, open_world
from adventure.loading.layout import json_schema
from adventure.loading.worlds import bundled, find
from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import read_text
from adventure.schema.output import write_file
from adventure.schema.strings import counted, printable
lazy from adventure.authoring.convert import convert
lazy from adventure.authoring.transcripts import failures, is_transcript, play_transcript, seed_of, updated
lazy from adventure.mechanics.messages import stock_messages
lazy from adventure.render.atlas import Atlas
lazy from adventure.render.maps import world_map
lazy from adventure.render.svg import is_unedited, world_svg


def new_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file to write, such as castle.yaml")
    add_force(parser)


def run_new(options: Namespace) -> int:
    write_file(options.file, read_text(bundled("templates")["starter"]), options.force)
    complain(f"Wrote {options.file}. Edit it, and play it meanwhile with: adventure play {options.file} --watch")
    return 0


def map_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("--svg", metavar="FILE", help="write a picture to this file instead of printing text")
    parser.add_argument("--floor", type=int, metavar="N", help="only this floor: 0 is the start's, 1 the next up")
    parser.add_argument("--region", metavar="KIND", help="only the rooms of this kind")
    add_force(parser)


def run_map(options: Namespace) -> int:
    atlas = Atlas(open_world(options), options.floor, options.region)
    if options.svg:
        write_file(options.svg, world_svg(atlas), options.force, is_unedited)
    else:
        print(world_map(atlas))
    return 0


def test_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("transcripts", metavar="TRANSCRIPT", nargs="+", help="a file of commands and expected text")
    parser.add_argument("--update", action="store_true", help="re-record the steps that fail")
    parser.add_argument("--seed", type=int, metavar="N", help="for transcripts that give none (default 0)")
    add_force(parser)
    parser.epilog = (
        "A transcript has '> command' lines. After each may come text that must appear, '! text' that must not,\n"
        "and '= won' (or lost, playing, refused). Exits 1 if any fails."
    )


def run_test(options: Namespace) -> int:
    world = open_world(options)
    paths = expanded(options.transcripts)
    failed = 0
    for path in paths:
        text = read_text(path)
        seed = seed_of(text, options.seed or 0)
        if options.seed not in (None, seed):
            complain(f"{path}: it says '#! seed {seed}', which is used in place of --seed {options.seed}")
        steps = play_transcript(world, text, seed)
        problems = list(failures(steps, path))
        if problems and options.update:
            if not (options.force or is_transcript(world, steps)):
                raise AdventureError(f"{path}: this is not a transcript of this world; add --force to rewrite it")
            write_file(path, updated(steps), force=True)
            complain(f"Updated {path}.")
        elif problems:
            print(*problems, sep="\n")
            failed += 1
    print(printable(f"{counted(len(paths) - failed, 'transcript')} passed, {failed} failed"))
    return int(failed > 0)


def convert_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.epilog = "Includes and maze files are gathered into the one file. Comments are not kept."


def run_convert(options: Namespace) -> int:
    text, report = convert(find(options.world, bundled()), (options.row, options.column))
    complain(*report.diagnostics)
    sys.stdout.write(text)
    return 0


def schema_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Save it, and start a world with the line: # yaml-language-server: $schema=THAT-FILE"


def run_schema(options: Namespace) -> int:
    print(json.dumps(json_schema(), indent=1))
    return 0


def messages_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Copy any of these lines into a world, under 'messages:', and change its words. 'off' silences one."


def run_messages(options: Namespace) -> int:
    for name, message in sorted(stock_messages().items()):
        print(f"{name}: {json.dumps(message.template)}")
    return 0
