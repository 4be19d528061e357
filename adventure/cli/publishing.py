"""`publish`."""

import os
lazy from argparse import ArgumentParser, Namespace

from adventure.authoring.check import check
from adventure.authoring.solve import solve
from adventure.cli.common import add_force, add_world, complain, open_world
from adventure.cli.proving import watched_budget
from adventure.model.world import World
from adventure.planner.solver import UNWINNABLE
from adventure.publishing.page import Page, guard_page, write_page
from adventure.publishing.runtime import INSTALL, VERSION, fetched_runtime, local_runtime
from adventure.schema.diagnostics import AdventureError, Diagnostic


def publish_arguments(parser: ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("--out", metavar="FILE", help="an .html file, or a .zip for itch.io (default: WORLD.html)")
    parser.add_argument("--seed", type=int, metavar="N", help="give every player the same luck (default: fresh)")
    parser.add_argument("--runtime", metavar="DIR", help=f"a local copy of Pyodide {VERSION}")
    add_force(parser)
    parser.epilog = (
        f"The page carries Pyodide {VERSION}, which is fetched once and kept.\n"
        f"With no network, '{INSTALL}' makes a copy for --runtime.\n"
        "Exits 1, and writes nothing, if 'check' finds that the world cannot be won."
    )


def run_publish(options: Namespace) -> int:
    world = open_world(options)
    out = options.out or f"{os.path.splitext(os.path.basename(world.path))[0]}.html"
    if not out.lower().endswith((".html", ".htm", ".zip")):
        raise AdventureError(f"{out}: --out takes a name that ends in .html or .zip")
    guard_page(out, options.force)
    page = Page(world, options.seed, (options.row, options.column))
    if errors := _errors(world, options.seed):
        complain(*errors, f"{options.world}: not published")
        return 1
    write_page(out, page.html(local_runtime(options.runtime) if options.runtime else fetched_runtime()))
    advice = "Upload it to itch.io as an HTML game" if out.lower().endswith(".zip") else "Open it in a browser"
    complain(f"Wrote {out} ({os.path.getsize(out) / 1e6:.1f} MB). {advice}.")
    return 0


def _errors(world: World, seed: int | None) -> list[Diagnostic]:
    """A world that loads can have only one, which is that it cannot be won. So dead ends need not be looked for."""
    with watched_budget() as budget:
        if solve(world, seed or 0, budget).verdict != UNWINNABLE:
            return []
    with watched_budget() as budget:
        return [found for found in check(world, seed, budget).diagnostics if found.severity == "error"]
