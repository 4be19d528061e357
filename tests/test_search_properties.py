"""Every pruning and shortcut, against a search that has none."""

import os
import random
import re

import pytest
from brute_force import BruteForce, state_of
from random_worlds import random_world

import adventure
from adventure.loading.layout import WORLD
from adventure.mechanics.facing import FACING, Facing
from adventure.mechanics.rule import Firing
from adventure.model.effects import Call, With
from adventure.model.properties import Variable
from adventure.model.routines import PASS_TURN
from adventure.model.terms import Const
from adventure.planner.beliefs import Belief, Turn, Unsure
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.search import BestFirst
from adventure.planner.solver import Solver
from adventure.planner.strategy import Strategy
from adventure.planner.sure_walks import is_walking_safe
from adventure.runtime.scope import is_carried
from adventure.schema.shapes import Choice, Record, Shape

#: Each of these has caught a fault, or a fault made on purpose, that the first seeds miss.
RARE = [1016, 4819, 6837, 15396]
SEEDS = [*range(*map(int, os.environ.get("RANDOM_WORLDS", "0 80").split())), *RARE]
BUDGET = 20_000


@pytest.mark.parametrize("seed", SEEDS)
def test_the_planner_agrees_with_typing_everything(seed, world, monkeypatch):
    made, fired, fire = world(random_world(seed, may_include=True)), set(), Firing.run
    with monkeypatch.context() as patch:
        patch.setattr(Firing, "run", lambda rule, *args: (fired.add(rule.origin.line), fire(rule, *args)))
        truth = BruteForce(made, most=120)
    assert_solutions_agree(made, truth)
    findings = adventure.check(made, seed=0, budget=BUDGET)
    assert_dead_ends_agree(made, truth, findings)
    assert_warnings_agree(made, truth, findings, fired)
    assert_strategy_agrees(made, truth)


def assert_solutions_agree(made, truth):
    solution = adventure.solve(made, budget=BUDGET)
    assert truth.verdict(truth.root) in (None, solution.verdict) or re.search(
        "--budget|the limit for a search", solution.reason
    )
    if solution.shortest and truth.root in truth.steps_to_win:
        assert len(solution.commands) <= truth.steps_to_win[truth.root]
        assert len(solution.commands) == truth.steps_to_win[truth.root] or not truth.complete
    # Hints and dead ends rest on the same holding from any state, not just the first.
    for state in truth.playing[3:120:9]:
        if (verdict := truth.verdict(state)) and "limit" not in solution.reason:
            solver = Solver(truth.enter(state).play)
            assert solver.attempt(Budget(BUDGET)).verdict in (verdict, "unknown")
            assert thorough_verdict(solver) in (verdict, "unknown")
            assert verdict == "unwinnable" or not solver.shortfall(truth.enter(state).play, Budget())


def thorough_verdict(solver):
    """Wins mostly come from the greedy search, which would hide a thorough one that prunes too much."""
    search = BestFirst(solver.strict_space, solver.graph, Budget(), solver.strict_space.root)
    return "winnable" if search.run(BUDGET / 10) else "unwinnable" if search.complete else "unknown"


ONE_CHANCE = "{when: %s, if: {not: {flag: f}}, instead: [add: {n: %d}, set: f]}"


@pytest.mark.parametrize(
    "rules",
    [
        [ONE_CHANCE % ("jump", 1), ONE_CHANCE % ("sing", 2)],
        [ONE_CHANCE % ("jump", 2), ONE_CHANCE % ("sing", 1)],
        ["{when: enter pit, do: [add: {n: 2}]}", "{when: sing, if: {in: attic}, instead: [add: {n: 1}]}"],
    ],
)
def test_the_thorough_search_prunes_no_win(world, rules):
    made = world(f"""
    start: hall
    rooms: {{hall: {{down: pit, up: attic}}, attic: {{down: hall}}, pit: }}
    flags: [f]
    counters: {{n: {{max: 2}}}}
    rules: [{", ".join(rules)}, {{when: swim, if: {{in: hall, at_least: {{n: 2}}}}, instead: [win: Yes.]}}]
    """)
    assert thorough_verdict(Solver(adventure.Game(made).play)) == "winnable"


def assert_dead_ends_agree(made, truth, findings):
    for dead_end in findings.dead_ends:
        game = adventure.Game(made)
        for command in dead_end.commands:
            before = state_of(game)
            game.do(command)
        assert game.status == "playing"
        assert truth.verdict(before) != "unwinnable"
        assert truth.verdict(state_of(game)) != "winnable"
    if findings.exhaustive and not findings.dead_ends:
        assert "unwinnable" not in map(truth.verdict, truth.playing)


def assert_strategy_agrees(made, truth):
    """`check` would search these worlds whole, and so never look for one."""
    play = adventure.Game(made).play
    try:
        route = (solver := Solver(play)).attempt(Budget(BUDGET)).route
    except Exhausted:
        return
    strategy = Strategy(solver.analysis, play, route)
    if route and is_walking_safe(solver.analysis) and strategy.wins():
        assert "unwinnable" not in map(truth.verdict, truth.playing)
    chance = random.Random(0)
    for state in truth.playing[:120:7]:
        belief = some_of_what_is_so(strategy.reasoner, truth.enter(state).play, chance)
        for operator in solver.analysis.grounding.operators[:60]:
            if operator.action and not operator.verb.free:
                assert_turn_agrees(strategy.reasoner, belief, operator, truth.enter(state).play)


def some_of_what_is_so(reasoner, play, chance):
    invariants, belief, get = reasoner.invariants, Belief({}, {}), play.state.get
    passed = sum(invariants.bits[fact[:2]] for fact in invariants.landmarks if get(*fact[:2]) == fact.value)
    ahead = sum(invariants.bits.values()) - passed
    # Until a rule names one of the verbs that read it, the planner has no use for the way that the player faces.
    unread = [FACING] * play.world.ruled_verbs.isdisjoint(verb.name for verb in Facing.verbs)
    for prop in (each for each in play.world.properties.values() if not each.memory and each not in unread):
        for entity in list(play.world.initial[prop]):
            if possible := invariants.possible(variable := Variable(prop, entity), passed, ahead):
                assert possible[get(*variable)] & ahead == 0
            if variable not in invariants.bits and chance.random() < 0.8:
                belief = belief.having(reasoner.term(variable), get(*variable))
    return belief._replace(passed=passed & chance.getrandbits(30), ahead=ahead & chance.getrandbits(30))


def assert_turn_agrees(reasoner, belief, operator, play):
    try:
        after = Turn(reasoner, belief, [With(operator.args, Call(operator.verb.name)), Call(PASS_TURN)]).belief
    except Unsure:
        return
    assert play.perform(*operator.action)
    assert play.status != "lost"
    if play.status == "playing":
        assert {term: Const(term.value(play, ())) for term in after.values} == after.values
        assert {test: test.holds(play, ()) for test in after.truths} == after.truths
        for fact in reasoner.invariants.landmarks:
            bit = reasoner.invariants.bits[fact[:2]]
            assert not bit & (after.ahead if play.state.get(*fact[:2]) == fact.value else after.passed)


def assert_warnings_agree(made, truth, findings, fired):
    messages = "\n".join(found.message for found in findings.diagnostics)
    for state in truth.playing:
        play = truth.enter(state).play
        assert f"the room '{play.state.here}' can never be reached" not in messages
        for thing in made.things:
            if thing.id == thing.family and is_carried(play, thing):
                assert f"{thing.name.the} can never be had" not in messages
    assert fired.isdisjoint(found.line for found in findings.diagnostics if found.code == "dead-rule")


def parts_of(shape, found):
    if shape not in found:
        found.add(shape)
        inner = [field.shape for field in shape.fields.values()] if isinstance(shape, Record) else vars(shape).values()
        for part in inner:
            if isinstance(part, Shape):
                parts_of(part, found)
    return found


def test_the_random_worlds_use_all_of_the_format(world, monkeypatch):
    used, read, convert = set(), Record.read, Choice.convert

    def noting_keys(record, *args):
        entry = read(record, *args)
        used.update((key, record.fields[key]) for key in entry or ())
        return entry

    def noting_choices(choice, *args):
        used.add((choice.kind, word := convert(choice, *args)))
        return word

    monkeypatch.setattr(Record, "read", noting_keys)
    monkeypatch.setattr(Choice, "convert", noting_choices)
    shapes = parts_of(WORLD, set())
    offered = {field for each in shapes if isinstance(each, Record) for field in each.fields.items()}
    offered |= {(each.kind, word) for each in shapes if isinstance(each, Choice) for word in each.choices}
    for seed in range(3000):
        if not offered <= used:
            world(random_world(seed, may_include=True))
    assert offered - used == set()
