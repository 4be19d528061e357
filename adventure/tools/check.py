"""Every mistake in a world that loads: what cannot be reached, had, fired or won."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from adventure.engine.grid import Grid
from adventure.engine.play import Play
from adventure.engine.world import World
from adventure.features.cleaning import DISLIKES
from adventure.features.goal import Goal
from adventure.features.rules import Rule
from adventure.format.diagnostics import Diagnostic, in_file_order
from adventure.format.strings import counted, quoted
from adventure.search.aims import CARRY, Aim
from adventure.search.budget import Budget
from adventure.search.causes import cause
from adventure.search.dead_ends import DeadEnd, DeadEndFinder
from adventure.search.needs import Needs
from adventure.search.outlook import Outlook
from adventure.search.relevance import rules_of
from adventure.search.space import Space
from adventure.search.walks import stops
from adventure.search.zones import bytes_for_zones
from adventure.session.game import Game
from adventure.tools.solve import NO_WAY_TO_WIN, UNKNOWN, UNWINNABLE, WINNABLE, find_win, solve, verified

_MOST_CAUSES = 50


class Findings(NamedTuple):
    """`seed` is given only where chance has a say. `exhaustive` means that there are no other kinds of dead end."""

    verdict: str
    diagnostics: list[Diagnostic]
    dead_ends: list[DeadEnd]
    seed: int | None = None
    exhaustive: bool = False


def check(world: World, seed: int, budget: Budget) -> Findings:
    found = [*world.warnings, *_links_with_no_way_back(world), *_unhappy_creatures(world)]
    play = Game(world, seed).play
    cells = stops(play) if isinstance(world.graph, Grid) else None
    # Every step on a grid can be retraced, so if the goal's items are all there are, nothing more is to be found.
    if cells is not None and len(cells) + len(play.state.contents(play.player)) == len(world.things):
        solution = solve(world, seed, budget)
        return Findings(solution.verdict, found + _verdict(world, solution.verdict, solution.reason), [], None, True)
    space = Space(play)
    attempt = find_win(space, budget)
    solution = verified(space, seed, attempt)
    if bytes_for_zones(world) >> 20 < budget.memory_mib:
        found += _out_of_reach(space, solution.verdict == UNWINNABLE and solution.reason != NO_WAY_TO_WIN)
    found += _verdict(world, solution.verdict, solution.reason, attempt.culprit)
    dead_ends, exhaustive = [], False
    if solution.verdict == WINNABLE:
        finder = DeadEndFinder(space, Budget(budget.actions, budget.memory_mib, budget.progress))
        dead_ends, exhaustive = finder.find(attempt.route), finder.exhaustive
        found += [_dead_end(world, each) for each in dead_ends if not world.dead_ends_intended]
        if not finder.finished:
            message = "the search for dead ends was cut short; raise its budget with --budget"
            found.append(_at(world, None, "note", "dead-ends-unknown", message))
    # The error goes last, where it will be seen: the warnings may be many, and mostly follow from it.
    found = sorted(in_file_order(found), key=lambda each: each.severity == "error")
    return Findings(solution.verdict, found, dead_ends, solution.seed, exhaustive)


def _at(world: World, subject: Any, severity: str, code: str, message: str) -> Diagnostic:
    usual = world.sources.get(("key", "goal"), (world.path, 1))
    file, line = subject.source if isinstance(subject, Rule) else world.sources.get(subject, usual)
    return Diagnostic(severity, code, file, line, message)


def _verdict(world: World, verdict: str, reason: str, culprit: Any = None) -> list[Diagnostic]:
    if reason == NO_WAY_TO_WIN:
        return [
            _at(world, None, "note", "no-way-to-win", "this world declares no way to win, which is fine for a sandbox")
        ]
    if verdict == UNWINNABLE:
        return [_at(world, culprit, "error", "unwinnable", f"this world cannot be won: {reason}")]
    if verdict == UNKNOWN:
        return [_at(world, None, "note", "unknown", f"it is not known whether this world can be won: {reason}")]
    return []


def _links_with_no_way_back(world: World) -> Iterator[Diagnostic]:
    graph, goal = world.graph, world.feature(Goal)
    endings = goal.rooms if goal and not goal.needed else ()
    for room in () if isinstance(graph, Grid) else graph.ids():
        for direction, to in graph.exits(room).items():
            if room not in graph.exits(to).values() and (room, direction) not in world.one_way and to not in endings:
                link = f"{direction} from {quoted(str(room))} to {quoted(str(to))}"
                message = f"the link {link} has no way back; add one, or mark it 'one_way: yes'"
                yield _at(world, (room, direction), "warning", "no-way-back", message)


def _unhappy_creatures(world: World) -> Iterator[Diagnostic]:
    for thing in world.things:
        room = world.initial["place"][thing]
        if thing.kind in DISLIKES and world.initial["state"].get(room) == DISLIKES[thing.kind]:
            message = f"{thing.name.the} starts in {quoted(room)}, but dislikes a {DISLIKES[thing.kind]} room"
            yield _at(world, thing, "warning", "disliked-room", message)


def _out_of_reach(space: Space, as_consequences: bool) -> Iterator[Diagnostic]:
    """In a world that cannot be won, most of these follow from the one error, so they do not repeat its cause."""
    world = space.world
    needs = world.derived(Needs)
    rooms = () if isinstance(world.graph, Grid) else world.graph.ids()
    subjects: list[tuple[Any, Aim, str]] = [(room, needs.at(room), "unreachable-room") for room in rooms]
    subjects += [(thing, ("reach", CARRY, thing), "unobtainable-item") for thing in world.things if thing.portable]
    subjects += [(rule, ("rule", rule), "dead-rule") for rule in rules_of(world)]
    outlook = Outlook(world, [aim for _, aim, _ in subjects])
    space.enter(space.root)
    survey = outlook.survey(space.play)
    before = outlook.survey(Play(world))  # `start` rules have fired by now, and must be seen to
    lost = [each for each in subjects if not survey.in_reach(each[1]) and not before.in_reach(each[1])]
    for count, (subject, aim, code) in enumerate(lost):
        if code == "unreachable-room":
            message = f"the room {quoted(subject)} can never be reached"
        elif code == "unobtainable-item":
            message = f"{subject.name.the} can never be had"
        else:
            message = f"the rule {quoted(subject.when)} can never fire"
        if not as_consequences and count < _MOST_CAUSES:
            message += f": {cause(survey, aim, skip_first=code == 'dead-rule')[0]}"
        yield _at(world, subject, "warning", code, message)


def _dead_end(world: World, dead_end: DeadEnd) -> Diagnostic:
    commands, last = dead_end.commands, dead_end.commands[-1]
    link = dead_end.room, last.removeprefix("go ")
    route = f"{'shortest ' * dead_end.shortest}route ({counted(len(commands), 'command')}): {'. '.join(commands)}"
    message = f"dead end: after {quoted(last)} in {world.graph.label(dead_end.room)}, {dead_end.cause}; {route}"
    return _at(
        world, link if link in world.sources else dead_end.culprit or dead_end.room, "warning", "dead-end", message
    )
