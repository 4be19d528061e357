"""Every mistake in a world that loads: what cannot be reached, had, fired or won."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from adventure.authoring.nouns import unexaminable
from adventure.authoring.solve import Solution, failing_that, solve, typed_into, verified
from adventure.authoring.tours import stops
from adventure.authoring.walkthroughs import Replay, guided_solver, replay
from adventure.collector import collector_paused
from adventure.mechanics.cleaning import CLEANLINESS, DISLIKES
from adventure.mechanics.goal import Goal
from adventure.model.effects import Origin
from adventure.model.grid import Grid
from adventure.model.outcomes import IS_WON
from adventure.model.places import carried
from adventure.model.properties import PLACE
from adventure.model.terms import Const
from adventure.model.things import Thing
from adventure.model.world import World
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.dead_ends import DeadEndFinder
from adventure.planner.explanations import Explainer
from adventure.planner.findings import Cause
from adventure.planner.luck import is_beyond_luck, seed_with_verdict
from adventure.planner.mistakes import Mistake
from adventure.planner.relaxation import Relaxation, Subgoal, Zone
from adventure.planner.solver import NO_WAY_TO_WIN, UNKNOWN, UNWINNABLE, WINNABLE, Attempt, Solver
from adventure.planner.zones import bytes_for_zones
from adventure.runtime.play import Play
from adventure.schema.diagnostics import Diagnostic, in_file_order
from adventure.schema.strings import counted, listed, quoted
from adventure.session.game import Game

_MOST_CAUSES = 2000
_MOST_ALIKE = 3
_WINNING = "winning"
_UNEXPLAINED = Cause("", root="unexplained", depth=10**9)
_OUT_OF_REACH = {
    "unreachable-room": ("room", "be reached"),
    "unobtainable-item": ("item", "be had"),
    "dead-rule": ("rule", "fire"),
}


class DeadEnd(NamedTuple):
    """A `careless` one needs the player to give something up for no reason."""

    commands: list[str]
    cause: str
    shortest: bool
    careless: bool = False


class Findings(NamedTuple):
    """`seed` is given only where chance has a say. `exhaustive` means that there are no other kinds of dead end."""

    verdict: str
    diagnostics: list[Diagnostic]
    dead_ends: list[DeadEnd]
    seed: int | None = None
    exhaustive: bool = False
    #: For each diagnostic that only follows from another, that one. Both go by their index.
    roots: dict[int, int] = {}

    def folded(self) -> Iterator[Diagnostic]:
        """With a count in place of all that follows from each."""
        followers = defaultdict[int, list[Diagnostic]](list)
        for index, root in self.roots.items():
            followers[root].append(self.diagnostics[index])
        for index, found in enumerate(self.diagnostics):
            if index not in self.roots:
                yield found
            if followers[index]:
                message = f"{_in_brief(followers[index])}; --all lists them"
                yield found._replace(severity="note", code="consequences", message=message)


def _in_brief(followers: list[Diagnostic]) -> str:
    if followers[0].code not in _OUT_OF_REACH:
        return f"the same command there leads to {len(followers)} more dead ends, with other things"
    parts = [
        f"{counted(count, _OUT_OF_REACH[code][0])} can never {_OUT_OF_REACH[code][1]}"
        for code, count in Counter(each.code for each in followers).items()
    ]
    return f"it follows that {listed(parts)}"


@collector_paused()
def check(world: World, seed: int | None, budget: Budget, nouns: bool = False) -> Findings:
    """With no seed, it speaks of all luck."""
    found = [*world.warnings, *_links_with_no_way_back(world), *_unhappy_creatures(world)]
    found += _unexaminable_nouns(world) if nouns else ()
    play = Game(world, seed or 0).play
    cells = stops(play) if isinstance(world.graph, Grid) else None
    # Every step on a grid can be retraced, so if the goal's items are all there are, nothing more is to be found.
    if cells is not None and len(cells) + len(play.state.contents(play.player)) == len(world.things):
        solution = solve(world, 0, budget)
        return Findings(
            solution.verdict, [*found, *_verdict(world, solution.verdict, Cause(solution.reason))], [], None, True
        )
    roots = dict[Diagnostic, Hashable]()
    walkthrough = replay(world, seed)
    found += [walkthrough.fault] if walkthrough and walkthrough.fault else []
    try:
        findings = _searched(world, seed, budget, roots, walkthrough)
    except Exhausted as exhausted:
        verdict = failing_that(Solution(UNKNOWN, []), walkthrough).verdict
        findings = Findings(
            verdict,
            [*_verdict(world, verdict, Cause(str(exhausted))), *([_cut_short(world)] if verdict == WINNABLE else [])],
            [],
        )
    return _causes_first(findings, in_file_order(found + findings.diagnostics), roots)


def _causes_first(findings: Findings, found: list[Diagnostic], roots: dict[Diagnostic, Hashable]) -> Findings:
    """The error leads. Of the findings with one root, the nearest to it speaks for the rest, which come after it."""
    leaders: dict[Hashable, Diagnostic] = {}
    for each in sorted(roots, key=lambda each: each.severity != "error"):
        leaders.setdefault(roots[each], each)
    places = {each: (each.severity != "error", index) for index, each in enumerate(found)}
    leader_of = {each: leaders[roots[each]] if each in roots else each for each in found}
    ordered = sorted(found, key=lambda each: (places[leader_of[each]], each != leader_of[each]))
    indexes = {each: index for index, each in enumerate(ordered)}
    followers = {indexes[each]: indexes[leader] for each, leader in leader_of.items() if each != leader}
    return findings._replace(diagnostics=ordered, roots=followers)


def _searched(
    world: World, asked: int | None, budget: Budget, roots: dict[Diagnostic, Hashable], walkthrough: Replay | None
) -> Findings:
    seed = walkthrough.seed if walkthrough else asked or 0
    found = list[Diagnostic]()
    solver = guided_solver(Game(world, seed).play, walkthrough)
    attempt = solver.attempt(budget)
    for_all_luck = False
    if asked is None and solver.analysis.luck_matters and attempt.cause is not NO_WAY_TO_WIN:
        spoilt = attempt.verdict == UNWINNABLE
        other = seed_with_verdict(world, UNWINNABLE if attempt.verdict == WINNABLE else WINNABLE, attempt.route, budget)
        if other is not None and attempt.verdict == WINNABLE:
            found.append(_bad_luck(world, other, Solver(Game(world, other).play).attempt(budget.afresh()).cause))
        elif other is not None:
            if spoilt:
                found.append(_bad_luck(world, seed, attempt.cause))
            seed = other
            solver = Solver(Game(world, other).play)
            attempt = solver.attempt(budget.afresh())
        elif (for_all_luck := spoilt) and not is_beyond_luck(world, budget.afresh()):
            found.append(_bad_luck(world, seed, attempt.cause, can_be_won=False))
            attempt = Attempt(UNKNOWN, cause=Cause("no seed that was tried wins, though rarer luck might"))
    solution = failing_that(verified(solver, seed, attempt), walkthrough)
    if bytes_for_zones(world) >> 20 < budget.memory_mib:
        roots.update(_out_of_reach(solver, solution.verdict == UNWINNABLE and attempt.cause is not NO_WAY_TO_WIN))
    for verdict in _verdict(world, solution.verdict, attempt.cause._replace(text=solution.reason)):
        roots[verdict] = _WINNING if verdict.severity == "error" else None
    found += roots
    if solution.verdict != WINNABLE:
        return Findings(solution.verdict, found, [], None if for_all_luck else solution.seed)

    if attempt.verdict != WINNABLE:
        return Findings(WINNABLE, [*found, _cut_short(world)], [], solution.seed)
    for_shortening = budget.afresh(budget.actions // 4 + 1)  # this win is only a way to the steps that are tried
    attempt = attempt._replace(route=solver.trimmed(solver.space.root, attempt.route, for_shortening))
    finder = DeadEndFinder(Game(world, seed).play, solver, budget.afresh())
    dead_ends = []
    alike = defaultdict[Hashable, list[Diagnostic]](list)
    budget.meter.begin("Looking for dead ends")
    for mistake in finder.find(attempt.route):
        game = Game(world, seed)
        commands = typed_into(game, (step.action for step in mistake.route))
        if finder.space.node_of(game.play) != mistake.route[-1].node:  # typing it does something else
            finder.exhaustive = False
            continue
        dead_ends.append(DeadEnd(commands, mistake.cause.text, mistake.is_shortest, mistake.is_careless))
        if not world.dead_ends_intended:
            found.append(_dead_end(world, dead_ends[-1], mistake))
            verb, args = mistake.route[-1].action
            if args and isinstance(args[0], Thing):
                alike[verb, args[1:], mistake.room, mistake.is_careless].append(found[-1])
    roots |= {each: root for root, group in alike.items() if len(group) > _MOST_ALIKE for each in group}
    if not finder.ledger.finished:
        found.append(_cut_short(world))
    luck = seed if solver.analysis.for_mistakes.luck_matters else solution.seed
    return Findings(WINNABLE, found, dead_ends, luck, finder.exhaustive)


def _at(world: World, subject: Hashable, severity: str, code: str, message: str) -> Diagnostic:
    usual = world.sources.get(("key", "goal"), (world.path, 1))
    file, line = (subject.file, subject.line) if isinstance(subject, Origin) else world.sources.get(subject, usual)
    return Diagnostic(severity, code, file, line, message)


def _verdict(world: World, verdict: str, cause: Cause) -> Iterator[Diagnostic]:
    if cause == NO_WAY_TO_WIN:
        yield _at(
            world, None, "note", "no-way-to-win", "this world declares no way to win, which is fine for a sandbox"
        )
    elif verdict == UNWINNABLE:
        yield _at(world, cause.culprit, "error", "unwinnable", f"this world cannot be won: {cause.text}")
    elif verdict == UNKNOWN:
        yield _at(world, None, "note", "unknown", f"it is not known whether this world can be won: {cause.text}")


def _cut_short(world: World) -> Diagnostic:
    return _at(
        world,
        None,
        "note",
        "dead-ends-unknown",
        "the search for dead ends was cut short; raise its budget with --budget",
    )


def _bad_luck(world: World, seed: int, cause: Cause, can_be_won: bool = True) -> Diagnostic:
    news = "luck alone can make this world unwinnable, as" if can_be_won else "this world cannot be won"
    return _at(world, cause.culprit, "warning", "bad-luck", f"{news} with --seed {seed}: {cause.text}")


def _links_with_no_way_back(world: World) -> Iterator[Diagnostic]:
    graph = world.graph
    goal = world.mechanic(Goal)
    byways = {(room, to) for room, _, to in world.byways}
    endings = goal.rooms if goal and not goal.needed else ()
    for room in () if isinstance(graph, Grid) else graph.ids():
        for direction, to in graph.exits(room).items():
            if (
                room not in graph.exits(to).values()
                and (to, room) not in byways
                and (room, direction) not in world.one_way
                and to not in endings
            ):
                link = f"{direction} from {quoted(str(room))} to {quoted(str(to))}"
                message = f"the link {link} has no way back; add one, or mark it 'one_way: yes'"
                yield _at(world, (room, direction), "warning", "no-way-back", message)


def _unhappy_creatures(world: World) -> Iterator[Diagnostic]:
    for thing in world.things:
        room = world.initial[PLACE][thing]
        if (
            thing.kind in DISLIKES
            and "fixed" not in thing.traits
            and world.initial[CLEANLINESS].get(room) == DISLIKES[thing.kind]
        ):
            message = f"{thing.name.the} starts in {quoted(room)}, but dislikes a {DISLIKES[thing.kind]} room"
            yield _at(world, thing, "warning", "disliked-room", message)


def _unexaminable_nouns(world: World) -> Iterator[Diagnostic]:
    for room, phrases in unexaminable(world):
        message = f"in {quoted(str(room))}, these cannot be examined: {', '.join(phrases)}; give them 'details'"
        yield _at(world, room, "note", "unexaminable", message)


def _out_of_reach(solver: Solver, is_unwinnable: bool) -> Iterator[tuple[Diagnostic, Hashable]]:
    """Each with the root of its cause, nearest to its root first."""
    world, analysis = solver.space.world, solver.analysis
    subjects: list[tuple[Hashable, Subgoal, str, str]] = [
        (
            room,
            Zone(analysis.zones.zone[room]),
            "unreachable-room",
            f"the room {quoted(str(room))} can never be reached",
        )
        for room in (() if isinstance(world.graph, Grid) else world.graph.ids())
    ]
    subjects += [
        (thing, carried(Const(thing)).given(analysis.known), "unobtainable-item", f"{thing.name.the} can never be had")
        for thing in world.things
        if thing.portable
    ]
    subjects += [(rule, rule, "dead-rule", f"the rule {quoted(rule.name)} can never fire") for rule in world.origins]
    reach = Relaxation(analysis, [subgoal for _, subgoal, _, _ in subjects], from_scratch=True).reach(Play(world))
    if not (missing := [each for each in subjects if not reach.includes(each[1])]):
        return
    explainer = Explainer(reach)
    subgoals = list(dict.fromkeys(subgoal for _, subgoal, _, _ in missing))
    causes = {subgoal: explainer.cause(subgoal) for subgoal in subgoals[:_MOST_CAUSES]}
    fatal = explainer.cause(IS_WON).root if is_unwinnable and not reach.includes(IS_WON) else None
    for subject, subgoal, code, message in sorted(missing, key=lambda each: causes.get(each[1], _UNEXPLAINED).depth):
        cause = causes.get(subgoal, _UNEXPLAINED)
        is_fatal = fatal is not None and cause.root == fatal
        if cause.text and not is_fatal:
            message += f": {cause.text}"
        yield _at(world, subject, "warning", code, message), _WINNING if is_fatal else cause.root


def _dead_end(world: World, dead_end: DeadEnd, mistake: Mistake) -> Diagnostic:
    commands = dead_end.commands
    last = dead_end.commands[-1]
    link = mistake.room, last.removeprefix("go ")
    route = f"{'shortest ' * dead_end.shortest}route ({counted(len(commands), 'command')}): {'. '.join(commands)}"
    severity, code, what = (
        ("note", "careless-dead-end", "dead end for a careless player")
        if dead_end.careless
        else ("warning", "dead-end", "dead end")
    )
    message = f"{what}: after {quoted(last)} in {world.graph.label(mistake.room)}, {dead_end.cause}; {route}"
    return _at(world, link if link in world.sources else mistake.cause.culprit or mistake.room, severity, code, message)
