"""The author's rules: `when`, `if`, then `do` or `instead`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import product
from operator import attrgetter
from typing import Self

from adventure import limits
from adventure.mechanics.rule_index import RuleIndex
from adventure.mechanics.triggers import ANY_ACTION, ENTER, EVENTS, EVERY_TURN, START, Trigger, TriggerReader, matching
from adventure.mechanics.triggers import TIMER as TIMER_ENDS
from adventure.mechanics.variables import JUST_SET, TIMER
from adventure.model.builder import CONDITION, EFFECTS, Mechanic, WorldBuilder
from adventure.model.conditions import ALWAYS, NEVER, AtLeast, Condition, OneOf, any_of, is_set
from adventure.model.effects import (
    NOTHING,
    Add,
    Authored,
    Case,
    Each,
    Effect,
    FirstOf,
    If,
    Origin,
    Set,
    Together,
    With,
    steps,
)
from adventure.model.events import Refusal
from adventure.model.graph import RoomId
from adventure.model.properties import GAME, STATUS, Property
from adventure.model.routines import EACH_TURN, ENTERED, STARTING
from adventure.model.stage import Args, Context
from adventure.model.terms import HERE, Arg, Const, Get, Knowledge
from adventure.model.things import Thing, by_family
from adventure.model.verbs import Action, ThingSlot, Verb
from adventure.runtime.actions import candidates, one_of_each
from adventure.runtime.play import Play
from adventure.runtime.scope import in_view
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import FLAG, REFERENCES, Field, Many, Record, Table
from adventure.schema.strings import checksum, fold

RULE = Record(
    "rule",
    {
        "when": Field(REFERENCES, "A command, `any action`, `enter ROOM`, `start`, `every turn` or `timer NAME`"),
        "except": Field(REFERENCES, "Commands that do not set this rule off"),
        "if": Field(CONDITION, "Tested when the trigger happens, before the command is carried out"),
        "do": Field(EFFECTS, "Effects after the action"),
        "instead": Field(EFFECTS, "Effects in place of the action"),
        "once": Field(FLAG, "Fire only the first time"),
    },
    then="effects go under 'do' or 'instead'",
)
FIRED = Property[str, bool]("fired", False)
_FIRINGS = Property[str, int]("rules fired", 0, memory=True, transient=True)
#: How many times the player has come into a room whose rules are yet to fire.
_ARRIVALS = Property[RoomId, int]("arrivals", 0, transient=True)
_SUBJECT = Arg[RoomId](0)
_MOST_PROGRAMS = 10_000


class _Firing(Authored):
    def run(self, play: Context, args: Args) -> None:
        if play.state.changed[STATUS]:
            return
        play.state.set(_FIRINGS, GAME, count := play.state.get(_FIRINGS, GAME) + 1)
        if count > limits.RULES_PER_COMMAND:
            limit, line = limits.RULES_PER_COMMAND, self.origin.line
            raise Refusal(f"That set off more than {limit:,} rules, the limit, so it was undone (see line {line}).")
        self.effect.run(play, args)


class Rule:
    """`id` names its dice and its firing. A save finds a `once` rule again by its `fingerprint`."""

    def __init__(self, id: str, order: int, entry: Entry, builder: WorldBuilder, reader: TriggerReader) -> None:
        self.id, self.order = id, order
        self.instead: bool = "instead" in entry
        self.fingerprint = _fingerprint(entry) if entry.get("once") else {}
        self.triggers = list(filter(None, map(reader.read, entry.get("when", ()))))
        self.exceptions = list(filter(None, map(reader.read, entry.get("except", ()))))
        #: For each verb that it names, and for any other, which arguments set it off.
        self.matches: dict[str, Condition] = {}
        builder.stream = id
        self.condition = builder.condition(entry.get("if", ()))
        builder.stream = ""

        written = entry.get("do") or entry.get("instead", ())
        keys = [key for effect in written for key in effect]
        self.only_talks = {"say", "refuse"}.issuperset(keys)
        self._check_placing(builder, entry, keys)
        effect = builder.effects(written)
        self.ready: Condition = ALWAYS
        if self.fingerprint:
            builder.declare(FIRED)[id] = False
            effect, self.ready = steps(Set(Get(FIRED, Const(id)), Const(True)), effect), ~is_set(FIRED, Const(id))
        when = entry["when"][0].value if entry.get("when") else ""
        advice = "" if self.instead else "'do' needs the command to succeed; 'instead' does not"
        verb = self.triggers[0].verb if self.triggers else ""
        self.firing = _Firing(Origin(when, entry.node.file, entry.node.line, order, verb, advice), effect)

    def _check_placing(self, builder: WorldBuilder, entry: Entry, effects: list[str]) -> None:
        report, events = builder.report, [trigger.verb in EVENTS for trigger in self.triggers]
        if not entry.get("when") or ("do" in entry) == self.instead:
            report.error(entry.node, "incomplete-rule", "a rule needs 'when', and one of 'do' and 'instead'")
        if self.instead and any(events):
            message = "only a command can be replaced: use 'do' here, or an exit's 'if' to keep the player out"
            report.error(entry.at("instead"), "misplaced-instead", message)
        if (self.exceptions and events and all(events)) or any(each.verb in EVENTS for each in self.exceptions):
            message = "'except' takes commands out of a 'when' that is a command or 'any action'; use 'if' here"
            report.error(entry.at("except"), "misplaced-except", message)
        if "refuse" in effects[: -1 if self.instead else None]:
            report.error(entry.node, "misplaced-refuse", "'refuse' must be the last effect of an 'instead'")

    def learn_matches(self, builder: WorldBuilder, topics: tuple[str, ...]) -> None:
        def among(triggers: list[Trigger], verb: str) -> Condition:
            return any_of(matching(builder, each, topics) for each in triggers if each.verb in (verb, ANY_ACTION))

        for verb in {ANY_ACTION, *(each.verb for each in (*self.triggers, *self.exceptions))}:
            self.matches[verb] = among(self.triggers, verb) & among(self.exceptions, verb).negated()

    def match(self, verb: str) -> Condition:
        return self.matches.get(verb) or self.matches[ANY_ACTION]

    def names(self, verb: str) -> bool:
        return any(trigger.verb == verb for trigger in self.triggers)


class _Ruled(Effect):
    """A verb or an event, with the rules that it may set off."""

    rules: Rules
    trigger: str
    verb: Verb | None = None
    body: Effect = NOTHING
    implicit: bool = False

    def run(self, play: Context, args: Args) -> None:
        rules = self.rules.worth_testing(play, self.trigger, args[0] if args else None)
        if not rules:
            return self.body.run(play, args)
        programs, key = self.rules.programs, (self, *rules)
        if (program := programs.get(key)) is None:
            if len(programs) > _MOST_PROGRAMS:
                programs.clear()
            program = programs[key] = self._program(_in_order(rules))
        program.run(play, args)

    def unfold(self, known: Knowledge) -> Effect:
        subject, by_subject = known.args[0] if known.args else Const(None), self.rules.by_trigger.get(self.trigger, {})
        subjects = (None, _family(subject.fixed)) if isinstance(subject, Const) else by_subject
        rules = [rule for each in subjects for rule in by_subject.get(each, ())]
        rules += self.rules.by_trigger.get(ANY_ACTION, {}).get(None, []) * bool(self.verb)
        return self._program([rule for rule in _in_order(rules) if self._match(rule).given(known) is not NEVER])

    def _match(self, rule: Rule) -> Condition:
        return rule.match(self.trigger) if self.verb else ALWAYS

    def _program(self, rules: Sequence[Rule]) -> Effect:
        """The first `instead` rule that applies replaces the action. Failing that, each `do` rule follows it."""
        cases = {rule: Case(self._match(rule) & rule.ready & rule.condition, rule.firing) for rule in rules}
        # `any action` counts a command once, and not each of its steps.
        after = [rule for rule in rules if not rule.instead and (rule.names(self.trigger) or not self.implicit)]
        program = self.body
        if after and self.verb and self.verb.ruled is not None:
            meaning = frozenset(index for index, rule in enumerate(after) if rule.names(self.trigger))
            program = Together([cases[rule] for rule in after], program, meaning, steps(*self.verb.ruled))
        elif after:
            program = Together([cases[rule] for rule in after], program)
        instead = [cases[rule] for rule in rules if rule.instead]
        return FirstOf(instead, program) if instead else program


def _family(subject: Hashable) -> Hashable:
    return subject.family if type(subject) is Thing else subject


def _in_order(rules: list[Rule]) -> list[Rule]:
    return sorted(set(rules), key=attrgetter("order")) if len(rules) > 1 else rules


def _rooms_entered(play: Context) -> Collection[RoomId]:
    return play.state.changed[_ARRIVALS]


def ruled_actions(play: Context) -> list[Action]:
    """Those that a rule names, on the things in view."""
    rules = play.world.mechanic(Rules)
    return list(rules.offer(play)) if rules else []


class Rules(Mechanic):
    fields = {
        "world": {
            "rules": Field(Many(RULE), "What happens when"),
            "verbs": Field(Table(REFERENCES), "Verbs and phrases, each with a list of synonyms"),
        }
    }

    def __init__(self, rules: list[Rule], verbs: dict[str, Verb], unplayed: Context) -> None:
        self.rules, self._verbs = rules, verbs
        self.programs: dict[tuple[object, ...], Effect] = {}
        self.by_trigger: dict[str, dict[Hashable, list[Rule]]] = {}
        self._indexes: dict[tuple[str, Hashable], RuleIndex[Rule]] = {}
        #: The triggers that are commands, by the first thing that they name.
        self._by_thing: dict[Hashable, dict[Trigger, None]] = {}
        for rule, trigger in ((each, trigger) for each in rules for trigger in each.triggers):
            self.by_trigger.setdefault(trigger.verb, {}).setdefault(trigger.key[1], []).append(rule)
            self._indexes.setdefault(trigger.key, RuleIndex()).add(rule, rule.condition, unplayed)
            if verb := verbs.get(trigger.verb):
                named = [arg for slot, arg in zip(verb.slots, trigger.args, strict=False) if type(slot) is ThingSlot]
                self._by_thing.setdefault(next(filter(None, named), None), {})[trigger] = None
        self._any_action = self._indexes.get((ANY_ACTION, None))

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if "rules" not in builder.entry and "verbs" not in builder.entry:
            return None
        world, reader, rules, twins = builder.world, TriggerReader(builder), list[Rule](), Counter[str]()
        for entry in builder.entry.get("rules", ()):
            name = f"{_gist(entry.get('when', []))} if {_gist(entry.get('if', []))}{' once' * entry.get('once', False)}"
            twins[name] += 1
            rules.append(Rule(f"{name} #{twins[name]}", len(rules), entry, builder, reader))
        triggers = [trigger for rule in rules for trigger in (*rule.triggers, *rule.exceptions)]
        topics = tuple(str(each.args[1]) for each in triggers if each.verb == "ask" and any(each.args[1:]))
        for rule in rules:
            rule.learn_matches(builder, topics)
            world.origins.append(rule.firing.origin)
            world.ruled_verbs.update(world.verbs if rule.exceptions else rule.matches)
        mechanic = cls(rules, world.verbs, Play(world))
        mechanic._add_events(builder)
        world.routines.apply_rules = mechanic._around
        world.offers.append(mechanic.offer)
        return mechanic

    def _around(self, verb: Verb, body: Effect, implicit: bool) -> Effect:
        is_ruled = verb.name in self.by_trigger or ANY_ACTION in self.by_trigger
        return _Ruled(self, verb.name, verb, body, implicit) if is_ruled else body

    def _add_events(self, builder: WorldBuilder) -> None:
        settle = []
        if rooms := list(self.by_trigger.get(ENTER, ())):
            # They wait for the action to finish, and may then move the player on again.
            builder.on(ENTERED, If(OneOf(HERE, frozenset(rooms)), Add(Get(_ARRIVALS, HERE), Const(1))))
            arrivals = Get(_ARRIVALS, _SUBJECT)
            entering = steps(Add(arrivals, Const(-1)), _Ruled(self, ENTER))
            settle = [Each(rooms, AtLeast(arrivals, Const(1)), entering, _rooms_entered, again=True)]
        builder.on(STARTING, _Ruled(self, START), *settle)
        turn: list[Effect] = [*settle]
        for name in sorted(builder.world.starting(TIMER)):
            left = Get(TIMER, Const(name))
            ringing = If(~AtLeast(left, Const(1)), steps(With((Const(name),), _Ruled(self, TIMER_ENDS)), *settle))
            is_running = AtLeast(left, Const(1)) & ~is_set(JUST_SET, Const(name))
            turn.append(If(is_running, steps(Add(left, Const(-1)), ringing)))
        if EVERY_TURN in self.by_trigger:
            turn += [_Ruled(self, EVERY_TURN), *settle]
        builder.on(EACH_TURN, *[steps(*turn)] * bool(turn))

    def worth_testing(self, play: Context, trigger: str, subject: Hashable) -> list[Rule]:
        """In no order, and perhaps more than once each."""
        indexes, found = self._indexes, list[Rule]()
        if index := indexes.get((trigger, None)):
            found += index.worth_testing(play)
        if subject is not None and (index := indexes.get((trigger, _family(subject)))):
            found += index.worth_testing(play)
        if self._any_action and trigger in self._verbs:
            found += self._any_action.worth_testing(play)
        return found

    def about(self, play: Context, action: Action) -> list[Rule]:
        """The rules that an action may set off, in order."""
        name, args = action.command.name, (*action.args, None, None)
        return _in_order(
            [each for each in self.worth_testing(play, name, args[0]) if each.match(name).holds(play, args)]
        )

    def offer(self, play: Context) -> Iterator[Action]:
        things = in_view(play)
        families: dict[Hashable, list[Thing]] = dict(by_family([play.player, *things]).items())
        families[None] = [*things, play.player]
        for subject in families:
            for trigger in self._by_thing.get(subject, ()):
                verb = self._verbs[trigger.verb]
                # With no subject to be near, as with a magic word, the conditions say whether it is worth trying here.
                if subject or len(verb.slots) > 1 or self._indexes[trigger.key].worth_testing(play):
                    yield from (Action(verb, args) for args in _arguments(play, verb, trigger, families))


def _arguments(play: Context, verb: Verb, trigger: Trigger, families: dict[Hashable, list[Thing]]) -> Iterable[Args]:
    options: list[Iterable[object]] = []
    for slot, arg in zip(
        verb.slots, (*trigger.args, None, None)[: max(verb.arities[0], len(trigger.args))], strict=False
    ):
        if isinstance(slot, ThingSlot):
            if arg not in families:
                return ()
            things = families[arg]
            # As in the parser, a copy that fits the slot goes before one that does not.
            options.append((arg and len(things) > 1 and candidates(play, slot, things)) or one_of_each(things))
        elif arg:
            options.append([arg])
        else:
            options.append(dict.fromkeys(play.world.directions.values()) if slot.direction else ["nothing"])
    return product(*options)


def _fingerprint(entry: Entry) -> dict[str, str]:
    """A checksum of each part, so that an edit to one leaves the others to know it by."""
    effects = [(key, each[key]) for each in entry.get("do") or entry.get("instead", ()) for key in each]
    spoken = ("say", "refuse", "win", "lose")
    parts = {
        "when": entry.get("when", []),
        "if": entry.get("if", []),
        "effects": [{key: value} for key, value in effects if key not in spoken],
        "words": [value for key, value in effects if key in spoken],
    }
    return {name: checksum(_gist(part)) for name, part in parts.items()}


def _gist(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{_gist(key)} ({_gist(each)})" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_gist, value))
    return fold(value.value if isinstance(value, Node) else str(value))
