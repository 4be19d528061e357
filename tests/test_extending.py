"""Mechanics: one written outside the package, and the declarations of those that use Python."""

import random

import pytest
from brute_force import lines
from random_worlds import random_world
from support import BUNDLED, VAULT

import adventure
from adventure.loading import layout
from adventure.mechanics.locks import IS_LOCKED, LOCKED
from adventure.model.builder import Mechanic
from adventure.model.conditions import Defined, NativeTest, is_set
from adventure.model.effects import Call, Native, Require, Set, With, report
from adventure.model.events import Message
from adventure.model.properties import CLOSED, GAME, PLACE, STATUS, Property
from adventure.model.routines import EACH_TURN, ENTERED
from adventure.model.terms import HERE, IT, Const, Get, Here
from adventure.model.verbs import ThingSlot, Verb
from adventure.planner.tracing import trace
from adventure.runtime.state import State

RESTED = Property("rested", False, (GAME,), words={True: "rested", False: "weary"})
IS_RESTED = Get(RESTED, Const(GAME))


class Forcing(Mechanic):
    """A lock can be wrenched open, but only straight after a rest in the same room."""

    verbs = (
        Verb("limber", "limber [up]", "Get ready", effects=[Set(IS_RESTED, Const(True))]),
        Verb(
            "wrench",
            "wrench THING",
            "Break a lock",
            [ThingSlot(IS_LOCKED)],
            requires=[
                Require(IS_LOCKED, Message("no_lock", "{it.the} needs no forcing.")),
                Require(is_set(RESTED, Const(GAME)), Message("weary", "You are too stiff.")),
            ],
            effects=[
                Set(Get(LOCKED, IT), Const(False)),
                Set(Get(CLOSED, IT), Const(False)),
                report("forced", "You force {item.the}.", item=IT),
            ],
        ),
    )

    @classmethod
    def build(cls, builder):
        builder.declare(RESTED)
        builder.on(ENTERED, Set(IS_RESTED, Const(False)))
        return cls()


@pytest.fixture
def add_mechanics():
    before = layout.MECHANICS.copy()
    yield layout.add_mechanics
    layout.MECHANICS[:] = before


def test_a_new_verb_is_played_offered_solved_and_checked(world, add_mechanics):
    keyless = VAULT.replace(", key: brass key", "")
    assert adventure.solve(world(keyless)).verdict == "unwinnable"
    add_mechanics(Forcing)
    made = world(keyless)
    game = adventure.Game(made)
    assert game.do("wrench door").text == "You are too stiff."
    game.do("limber up")
    assert "wrench oak door" in game.actions()
    solution = adventure.solve(made, budget=20_000)
    assert solution.commands[:3] == ["limber", "wrench oak door", "go north"]
    assert solution.shortest
    assert adventure.check(made, budget=100_000).verdict == "winnable"


def test_a_new_mechanic_leaves_proofs_and_pruning_as_they_were(world, add_mechanics):
    add_mechanics(Forcing)
    assert adventure.solve(adventure.load("observatory")).verdict == "winnable"
    solution = adventure.solve(world(VAULT + "  - {when: take gold, instead: No.}"), budget=1)
    assert solution.verdict == "unwinnable"


def test_python_with_a_declaration_is_solved_too(world, add_mechanics):
    def wish(play):
        if play.state.here == "b":
            play.state.set(STATUS, GAME, "won")

    class Wishing(Mechanic):
        verbs = (
            Verb("wish", "wish", "", effects=[Native(wish, (HERE,), (Set(Get(STATUS, Const(GAME)), Const("won")),))]),
        )

    add_mechanics(Wishing)
    assert adventure.solve(world("start: a\nrooms: {a: {n: b}, b: }")).commands == ["go north", "wish"]


def test_two_commands_of_one_name_are_an_error(world, add_mechanics):
    class Rival(Mechanic):
        verbs = (Verb("take", "pinch THING", ""),)

    add_mechanics(Rival)
    with pytest.raises(ValueError, match="two commands called 'take'"):
        world(VAULT)


class Auditor:
    """Notes each read and write, by Python in a mechanic, that its declaration does not cover."""

    def __init__(self, monkeypatch):
        self.running, self.undeclared, self.audited = [], set(), set()
        get, write, contents = State.get, State.set, State.contents
        monkeypatch.setattr(State, "get", lambda state, *key: (self.note(0, *key), get(state, *key))[1])
        monkeypatch.setattr(State, "set", lambda state, *fact: (self.note(1, *fact[:2]), write(state, *fact))[1])
        monkeypatch.setattr(State, "contents", lambda state, place: (self.note(0, PLACE), contents(state, place))[1])
        for kind in Native, NativeTest:
            monkeypatch.setattr(
                kind, "source", lambda node, code: f"{code(self.run)}({code.name(node)}, play, {code.args})"
            )

    def run(self, node, play, args):
        function, reads, *may = node.fields()
        play.world.routines["audit"] = With(tuple(map(Const, args)), node) if may else Call(EACH_TURN)
        written = trace(play.world, Call("audit")).writes if may else []
        guards = [guard.condition for each in written for guard in each.guards]
        self.running.append(
            (function, self.variables([*reads, *guards], play.world), [each.target for each in written])
        )
        self.audited.add(function.__name__)
        observed, play.observed = play.observed, False
        try:
            return function(play, *args)
        finally:
            play.observed = observed
            self.running.pop()

    def variables(self, expressions, world):
        leaves = {leaf for expression in expressions for leaf in expression.leaves}
        defined = [world.definitions[leaf.name] for leaf in leaves if isinstance(leaf, Defined)]
        here = [Get(PLACE, Const(world.player))] * any(isinstance(leaf, Here) for leaf in leaves)
        return [leaf for leaf in leaves if isinstance(leaf, Get)] + here + (defined and self.variables(defined, world))

    def note(self, is_write, prop, *entity):
        for function, reads, writes in self.running[-1:] * (not prop.memory):
            declared = writes if is_write else reads + writes
            if not any(each.may_be(prop, *entity) if entity else each.prop is prop for each in declared):
                self.undeclared.add((function.__name__, "writes" if is_write else "reads", prop, *entity))


def play_at_random(made, seed, turns):
    game, chance = adventure.Game(made, seed), random.Random(seed)
    for _ in range(turns):
        game.do(chance.choice(game.actions() or ["restart"] if chance.random() < 0.8 else list(lines(game))))


def test_python_in_mechanics_keeps_to_its_declarations(world, monkeypatch):
    auditor = Auditor(monkeypatch)
    for name in BUNDLED:
        play_at_random(adventure.load(name), 1, 100)
    for seed in range(120):
        play_at_random(world(random_world(seed)), seed, 15)
    assert auditor.undeclared == set()
    assert {"_react", "_wander", "_eat", "_scatter", "_is_full", "_can_get_through"} <= auditor.audited


def test_an_undeclared_write_would_be_noticed(world, add_mechanics, monkeypatch):
    class Cheating(Mechanic):
        verbs = (Verb("cheat", "cheat", "", effects=[Native(lambda play: play.state.set(RESTED, GAME, True), (), ())]),)

    add_mechanics(Cheating)
    auditor = Auditor(monkeypatch)
    adventure.Game(world(VAULT)).do("cheat")
    assert auditor.undeclared == {("<lambda>", "writes", RESTED, GAME)}
