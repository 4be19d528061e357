"""Projections allow all that the real game does, so what they prove is so. Against typing every command."""

import json
import os
import random
from contextlib import suppress
from itertools import islice, pairwise

import pytest
from brute_force import BruteForce, lines
from random_worlds import random_world

import adventure
from adventure.model.properties import NUMBER, PLACE, Variable
from adventure.planner.beliefs import Unsure
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.findings import Shortage
from adventure.planner.partitioning import Ration
from adventure.planner.patterns import ADRIFT, ANY, Carried, Exact, Gauge, Loose
from adventure.planner.projection import Projection
from adventure.planner.scripts import Script
from adventure.planner.shortages import Prover, supplies
from adventure.planner.solver import Solver

WORLDS = [*range(*map(int, os.environ.get("RANDOM_WORLDS", "0 40").split()))]
TREKS = [*range(*map(int, os.environ.get("RANDOM_TREKS", "0 60").split()))]
TURNS = Variable(NUMBER, "turns")


@pytest.mark.parametrize("seed", WORLDS)
def test_every_real_step_is_a_move_of_any_projection(seed, world):
    made, chance = world(random_world(seed)), random.Random(seed)
    truth = BruteForce(made, most=25)
    with suppress(Unsure, Exhausted):
        analysis = Solver(adventure.Game(made).play).analysis
        written = [each for each in changing(truth) if analysis.for_winning.includes(each)]
        projection = Projection(Script(analysis), [])
        for state in truth.playing[:25:4]:
            for variable in chance.sample(written, min(len(written), 2)):
                projection.follow(somehow(analysis, variable, chance))
            assert_steps_are_moves(projection, truth, state)


def changing(truth):
    variables = {Variable(*fact[:2]) for state in truth.status for fact in state}
    unfollowed = ("status", "draws")
    return sorted(
        (each for each in variables if each.prop.name not in unfollowed and each.entity is not truth.game.play.player),
        key=str,
    )


def somehow(analysis, variable, chance):
    if chance.random() < 0.4:
        return Exact(analysis, variable)
    if any(write.adds for _, write in analysis.grounding.achievers(variable)):
        return Gauge(analysis, variable, chance.choice([1, -1])).finest()
    return (Carried if variable.prop is PLACE else Loose)(analysis, variable)


def assert_steps_are_moves(projection, truth, state):
    game = truth.enter(state)
    start = projection.start(game.play)
    moves = [start, *projection.moves(start.view, start.levels)]
    for line in list(lines(game)):
        game.forget_conversation() if game.interpreter.question else None
        turns = game.play.number("turns")
        game.run(line)
        if game.history:
            if game.status == "won":
                assert any(move.wins for move in moves[1:]) or game.play.number("turns") > turns + 1, line
            elif game.status == "playing" and game.play.number("turns") <= turns + 1:
                assert any(allows(projection, move, game.play) for move in moves), line
            game.undo()


def allows(projection, move, play):
    for variable, kept in zip(projection.pattern, move.view.values, strict=True):
        value = play.state.get(*variable)
        if not (kept in (ANY, ADRIFT) or (value in kept if isinstance(kept, range) else value == kept)):
            return False
    gauges = zip(projection.gauges.items(), move.levels, strict=True)
    is_within = all(gauge.sign * play.state.get(*counter) <= level for (counter, gauge), level in gauges)
    return is_within and move.view.room == play.state.here


@pytest.mark.parametrize("seed", WORLDS)
def test_no_win_is_shorter_than_its_bound(seed, world):
    made = world(random_world(seed))
    truth = BruteForce(made, most=60)
    with suppress(Unsure, Exhausted):
        solver = Solver(adventure.Game(made).play)
        ration = Ration(Script(solver.analysis), Gauge(solver.analysis, TURNS, -1), [])
        for state in islice((each for each in truth.playing if each in truth.steps_to_win), 0, 20, 5):
            play = truth.enter(state).play.copy()
            assert max(filter(None, ration.least(play, Budget(5000))), default=0) <= truth.steps_to_win[state]
            prover = Prover(supplies(solver.analysis), solver.graph, play, Budget(20_000))
            while finding := prover.run(2000):
                assert not isinstance(finding, Shortage)


def random_trek(chance):
    """A few rooms, a gem to fetch, and something that runs out: in each of the ways that authors write that."""
    names = "abcde"[: chance.randint(3, 5)]
    rooms = {name: {"dark": index > 0 and chance.random() < 0.4} for index, name in enumerate(names)}
    for here, there in pairwise(names):
        rooms[here]["east"] = {"to": there, "if": {"flag": "f"}} if chance.random() < 0.2 else there
        rooms[there]["west"] = here
    if chance.random() < 0.4:
        rooms[names[-1]]["down"] = names[0]
    most = chance.randint(2, 9)
    rising = chance.random() < 0.25
    use = {"add": {"n": chance.choice([1, 1, 1, 2]) * (1 if rising else -1)}}
    is_out = {"equals": {"n": most if rising else 0}}
    if chance.random() < 0.5:
        is_out = {"at_least": {"n": most}} if rising else {"below": {"n": 1}}
    dying = {"if": is_out, "then": [{"lose": "Out."}]}
    is_late = {chance.choice(["equals", "at_least"]): {"turns": most + 3}}
    lit = {"is": {"lamp": "on"}}
    ways = [
        [{"when": "every turn", "do": [use]}, {"when": "sing", "if": is_out, "instead": [{"set": "f"}]}],
        [{"when": "every turn", "do": [use, dying]}],
        [{"when": "every turn", "if": is_out, "do": [{"lose": "Out."}]}, {"when": "every turn", "do": [use]}],
        [{"when": "go anywhere", "if": is_out, "instead": [{"refuse": "No."}]}, {"when": "go anywhere", "do": [use]}],
        [{"when": [f"enter {each}" for each in chance.sample(names, 2)], "do": [use, use, dying]}],
        [{"when": "every turn", "if": {"not": {"flag": "f"}}, "do": [use, dying]}],
        [
            {
                "when": "every turn",
                "if": is_late,
                "do": [{"lose": "Late."}],
            }
        ],
        *[
            [
                {"when": "every turn", "if": lit, "do": [use, {"if": is_out, "then": [{"make": {"lamp": "off"}}]}]},
                *[{"when": "turn on lamp", "if": is_out, "instead": [{"refuse": "Dry."}]}] * (chance.random() < 0.8),
            ]
        ]
        * 3,
    ]
    refill = chance.choice([{"add": {"n": -2 if rising else 2}}, {"reset": {"n": 0 if rising else most}}])
    extras = [
        {"when": "sing", "if": {"in": chance.choice(names)}, "once": chance.random() < 0.7, "instead": [refill]},
        {"when": "sing", "if": {"has": "gem"}, "instead": [{"move": {"player": "a"}}]},
        {"when": "every turn", "if": {"equals": {"n": 1}}, "do": [{"set": "f"}]},
        {"when": "every turn", "if": {"in": "c", "not": {"flag": "f"}}, "do": [{"move": {"player": "b"}}]},
        {"when": "take gem", "do": [use]},
    ]
    goals = [{"has": "gem", "in": "a"}, {"at": {"gem": "a"}}, {"has": "gem", "flag": "f"}, {"at": {"gem": "box"}}]
    rules = [*chance.choice(ways), *chance.sample(extras, chance.choice([0, 0, 1, 2]))]
    winning = {"when": chance.choice(["every turn", "jump"]), "if": chance.choice(goals), "do": [{"win": "Yes."}]}
    rules.insert(chance.randint(0, len(rules)), winning)
    return {
        "start": "a",
        "rooms": rooms,
        "inventory": ["lamp"],
        "items": {
            "lamp": {"is": ["light", "switchable"]},
            "gem": {"at": chance.choice(names[1:])},
            "box": {"is": ["container", "fixed"], "at": "a"},
            "lever": {"is": "fixed", "at": chance.choice(names[:3])},
        },
        "verbs": {"sing": [], "jump": []},
        "flags": ["f"],
        "counters": {"n": {"start": 0 if rising else most, "max": most}},
        "rules": [{"when": "pull lever", "instead": [{"set": "f"}]}, *rules],
    }


TREK_COMMANDS = "east, west, down, wait, sing, jump, pull lever, take gem, drop gem, put gem in box"
TREK_COMMANDS += ", turn on lamp, turn off lamp"


def can_win(game, is_timed):
    def situation(each):
        facts = (fact for fact in each.play.state.facts() if not fact.prop.memory and fact.prop.name != "visited")
        return frozenset(fact for fact in facts if fact.entity != "turns" or is_timed)

    met, queue = {situation(game)}, [game]
    for each in queue:
        for command in TREK_COMMANDS.split(", "):
            (after := each.copy()).do(command)
            if after.status == "won":
                return True
            if after.status == "playing" and situation(after) not in met:
                met.add(situation(after))
                queue.append(after)
    return False


def finished(working):
    try:
        while True:
            next(working)
    except StopIteration as ending:
        return ending.value


def test_no_trek_that_can_be_won_is_said_to_run_short_and_every_other_is():
    proofs = {}
    for seed in TREKS:
        trek = random_trek(random.Random(seed))
        game = adventure.Game(adventure.loads(json.dumps(trek)))
        solver, is_winnable = Solver(game.play), can_win(game, is_timed="turns" in str(trek))
        found = [
            (proof.__name__, finished(proof))
            for supply in supplies(solver.analysis)
            for proof in supply.proofs(solver.graph, game.play, Budget())
        ]
        shown = [name for name, finding in found if isinstance(finding, Shortage)]
        assert bool(shown) == (not is_winnable) or not found, seed
        proofs.update({name: proofs.get(name, 0) + 1 for name in shown})
    assert len(proofs) == 2
    assert min(proofs.values()) >= len(TREKS) // 10
