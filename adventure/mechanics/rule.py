"""One of the author's rules: `when`, `if`, then `do` or `instead`."""

import re
from collections.abc import Sequence

from adventure import limits
from adventure.mechanics.prose import PROSE, read_prose, warn_of_visited
from adventure.mechanics.triggers import ANY_ACTION, ENTER, EVENTS, Trigger, TriggerReader
from adventure.model.builder import CONDITION, EFFECTS, WorldBuilder
from adventure.model.code import Code
from adventure.model.conditions import ALWAYS, Bound, Condition, OneOf, any_of, rooms_required
from adventure.model.effects import Authored, Case, Effect, Origin, Set, With, steps
from adventure.model.events import Refusal, Text
from adventure.model.graph import RoomId
from adventure.model.properties import PLACE, STATUS, Property, Sort
from adventure.model.selections import Scope
from adventure.model.stage import Args, Context
from adventure.model.terms import AnyVariable, Arg, Const, Get, Term
from adventure.model.things import Thing
from adventure.model.verbs import ThingSlot, Verb, is_number
from adventure.model.world import Byway, World
from adventure.runtime.state import declaration_order
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import NAME, REFERENCES, Field, Flag, Record
from adventure.schema.strings import checksum, fold, quoted

RULE = Record(
    "rule",
    {
        "name": Field(NAME, "What diagnostics, traces and saves call it"),
        "when": Field(REFERENCES, "A command, `any action`, `enter ROOM`, `start`, `every turn` or `timer NAME`"),
        "except": Field(REFERENCES, "Commands that do not set this rule off"),
        "if": Field(CONDITION, "Tested when the trigger happens, before the command is carried out"),
        "do": Field(EFFECTS, "Effects after the action"),
        "instead": Field(EFFECTS, "Effects in place of the action"),
        "once": Field(Flag("each"), "Fire only the first time; or with `each`, once for each `it` or each room"),
        "hint": Field(PROSE, "The nudge that `hint` gives when this rule is the next step"),
    },
    slips=dict.fromkeys(("then", "else", "effects"), "effects go under 'do' or 'instead'")
    | {"on": "write 'when'", "trigger": "write 'when'", "condition": "write 'if'", "unless": "write 'if: {not: ...}'"},
)
FIRED = Property[str, bool]("fired", False)
FIRED_FOR = {Sort.THING: "fired for things: ", Sort.ROOM: "fired for rooms: "}


class Firing(Authored):
    def source(self, code: Code) -> str:
        return code.call(self, "run")

    def run(self, play: Context, args: Args) -> None:
        if play.state.changed[STATUS]:
            return
        play.firings += 1
        if play.firings > limits.RULES_PER_COMMAND:
            limit, line = limits.RULES_PER_COMMAND, self.origin.line
            raise Refusal(f"That set off more than {limit:,} rules, the limit, so it was undone (see line {line}).")
        if play.tracing:
            play.events.append(Text("trace", f"[{self.origin.cited} fires]", rule=self.origin.order))
        self.effect.run(play, args)


class Rule:
    """`id` names its dice and its firing. A save finds a `once` rule again by its `fingerprint`."""

    def __init__(self, order: int, entry: Entry, builder: WorldBuilder, reader: TriggerReader) -> None:
        self.order = order
        self.id = _id(builder, entry)
        self.instead: bool = "instead" in entry
        self.fingerprint = _fingerprint(entry) if entry.get("once") else {}
        self.triggers = [each for when in entry.get("when", ()) for each in reader.read(when)]
        self.exceptions = [each for when in entry.get("except", ()) for each in reader.read(when)]
        #: For each verb that it names, and for any other, which arguments set it off.
        self.matches: dict[str, Condition] = {}
        self._check_placing(builder, entry)

        scope = self._scope(builder, entry, reader)
        clauses = len(builder.world.clauses)
        self.scope = scope
        self.has_arguments = bool(scope.things) or scope.has_number
        written = entry.get("do") or entry.get("instead", ())
        self.only_talks = all({"say", "refuse"}.issuperset(effect) for effect in written)
        builder.numbers_worth_typing, builder.leaps = [], []
        with builder.within(scope):
            self.condition = builder.condition(entry.get("if", ()))
            effect = builder.effects(written)
        self.ready: Condition = ALWAYS
        if self.fingerprint:
            fired = self._firing_record(builder, entry, scope)
            effect = steps(Set(fired, Const(True)), effect)
            self.ready = ~OneOf(fired, frozenset([True]))
        assert scope.origin
        self.firing = Firing(scope.origin, effect)
        self._tell_the_world(builder, entry, scope, clauses)

    def _check_placing(self, builder: WorldBuilder, entry: Entry) -> None:
        report = builder.report
        events = [trigger.verb in EVENTS for trigger in self.triggers]
        if not entry.get("when") or ("do" in entry) == self.instead:
            report.error(entry.node, "incomplete-rule", "a rule needs 'when', and one of 'do' and 'instead'")
        if self.instead and any(events):
            message = "only a command can be replaced: use 'do' here, or an exit's 'if' to keep the player out"
            report.error(entry.at("instead"), "misplaced-instead", message)
        if (self.exceptions and events and all(events)) or any(each.verb in EVENTS for each in self.exceptions):
            message = "'except' takes commands out of a 'when' that is a command or 'any action'; use 'if' here"
            report.error(entry.at("except"), "misplaced-except", message)

    def _scope(self, builder: WorldBuilder, entry: Entry, reader: TriggerReader) -> Scope:
        """Only what every trigger is sure to give. With no sound trigger, anything, so as to add no more errors."""
        verbs = builder.world.verbs
        things = [set[Thing](), set[Thing]()]
        has_number = True
        for trigger in self.triggers:
            verb = verbs.get(trigger.verb)
            slots = verb.slots[: max(verb.arities[0], len(trigger.args))] if verb else ()
            named = [
                arg for slot, arg in zip(slots, (*trigger.args, None, None), strict=False) if type(slot) is ThingSlot
            ]
            things = [known.union(reader.things(arg)) for known, arg in zip(things, named, strict=False)]
            has_number &= any(map(is_number, slots))
        sorted_things = tuple(
            tuple(sorted(each if self.triggers else reader.things(None), key=declaration_order)) for each in things
        )
        name = entry.get("name") or (entry["when"][0].value if entry.get("when") else "")
        hint = read_prose(builder, entry["hint"], entry.at("hint")) if "hint" in entry else None
        verb_name = self.triggers[0].verb if self.triggers else ""
        if verb_name in verbs:
            _note_wording(builder.world, verb_name, entry["when"][0].value, sorted_things[0] if things else [None])
        origin = Origin(
            name,
            entry.node.file,
            entry.node.line,
            self.order,
            verb_name,
            self.instead,
            hint,
            builder.world.cite(entry.node),
        )
        return Scope(
            sorted_things,
            has_number,
            self.id,
            self.instead,
            origin,
            frozenset(re.findall(r"\{?\w+", gist(_speech(entry)))),
        )

    def _firing_record(self, builder: WorldBuilder, entry: Entry, scope: Scope) -> AnyVariable:
        if entry["once"] is True:
            builder.declare(FIRED)[self.id] = False
            return Get(FIRED, Const(self.id))
        sort = Sort.THING if scope.things else Sort.ROOM
        if not scope.things and any(trigger.verb != ENTER for trigger in self.triggers):
            builder.report.error(entry.at("once"), "no-it", "'once: each' needs a command with a thing, or 'enter'")
        prop = Property.shared(FIRED_FOR[sort] + self.id, False, sort, bool)
        builder.declare(prop).update(dict.fromkeys(scope.things[0] if scope.things else (), False))
        return Get(prop, Arg(0))

    def _tell_the_world(self, builder: WorldBuilder, entry: Entry, scope: Scope, clauses: int) -> None:
        world = builder.world
        for trigger in self.triggers if scope.has_number else ():
            world.numbers.setdefault(trigger.verb, []).extend(builder.numbers_worth_typing)
        if (
            len(self.triggers) == 1
            and self.triggers[0].verb == ENTER
            and len(rooms := [*self.triggers[0].subjects]) == 1
        ):
            warn_of_visited(builder, str(rooms[0]), clauses, "write 'once: yes', or {first: ..., later: ...} in text")
        for to in dict.fromkeys(builder.leaps):
            command = entry["when"][0].value.removeprefix("say ").removeprefix("go ")
            world.byways += [Byway(room, command, to) for room in self._scenes(builder, scope) if room != to]

    def _scenes(self, builder: WorldBuilder, scope: Scope) -> list[RoomId | None]:
        """The rooms where it can fire, as far as is plain from its `if` and its triggers; or else None."""
        rooms = list(rooms_required(self.condition) or ())
        rooms = rooms or [room for each in self.triggers if each.verb == ENTER for room in each.subjects]
        for things in (things for things in scope.things if not any(thing.portable for thing in things)):
            rooms = rooms or [builder.world.starting(PLACE).get(thing) for thing in things]
        return sorted({room for room in rooms if isinstance(room, RoomId)}, key=str) or [None]

    def learn_matches(self, reader: TriggerReader) -> None:
        def among(triggers: list[Trigger], verb: str) -> Condition:
            return any_of(reader.matching(each) for each in triggers if each.verb in (verb, ANY_ACTION))

        for verb in {ANY_ACTION, *(each.verb for each in (*self.triggers, *self.exceptions))}:
            self.matches[verb] = among(self.triggers, verb) & among(self.exceptions, verb).negated()

    def match(self, verb: str) -> Condition:
        return self.matches.get(verb) or self.matches[ANY_ACTION]

    def names(self, verb: str) -> bool:
        return any(trigger.verb == verb for trigger in self.triggers)

    def arguments(self, verb: Verb) -> tuple[Term[object], ...]:
        """`it`, `other` and `number`, from wherever this verb has them."""
        things = [Arg[object](index) for index, slot in enumerate(verb.slots) if type(slot) is ThingSlot]
        numbers = [Arg[object](index) for index, slot in enumerate(verb.slots) if is_number(slot)]
        return *[*things, Const(None), Const(None)][:2], [*numbers, Const(None)][0]

    def case(self, verb: Verb | None) -> Case:
        """When it applies to a command or an event, and what it then does."""
        test: Condition = self.ready & self.condition
        effect: Effect = self.firing
        if verb and self.has_arguments and any(type(slot) is not ThingSlot for slot in verb.slots):
            test = Bound(self.arguments(verb), test)
            effect = With(self.arguments(verb), effect)
        return Case(self.match(verb.name) & test if verb else test, effect)


def _id(builder: WorldBuilder, entry: Entry) -> str:
    if "name" not in entry:
        return builder.unique(
            f"{gist(entry.get('when', []))} if {gist(entry.get('if', []))}{' once' if entry.get('once') else ''}"
        )
    if not (id := builder.unique(fold(entry["name"]))).endswith(" #1"):
        builder.report.error(
            entry.at("name"), "duplicate-id", f"there is already a rule called {quoted(entry['name'])}"
        )
    return id


def short_name(id: str) -> str:
    return id.partition(" if ")[0].removesuffix(" #1")


def _fingerprint(entry: Entry) -> dict[str, str]:
    """A checksum of each part, so that an edit to one leaves the others to know it by."""
    effects = [(key, each[key]) for each in entry.get("do") or entry.get("instead", ()) for key in each]
    spoken = ("say", "refuse", "win", "lose")
    parts = {
        "name": entry.get("name", ""),
        "when": entry.get("when", []),
        "if": entry.get("if", []),
        "effects": [{key: value} for key, value in effects if key not in spoken],
        "words": [value for key, value in effects if key in spoken],
    }
    return {name: checksum(gist(part)) for name, part in parts.items()}


def _speech(written: object) -> list[object]:
    """Every `say` in some effects, however deep."""
    if isinstance(written, dict):
        return [part for key, value in written.items() for part in ([value] if key == "say" else _speech(value))]
    return [part for each in written for part in _speech(each)] if isinstance(written, list) else []


def gist(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{gist(key)} ({gist(each)})" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(gist, value))
    return fold(value.value if isinstance(value, Node) else str(value))


def _note_wording(world: World, verb: str, trigger: str, things: Sequence[Thing | None]) -> None:
    """Where it begins with another word for the verb, as `read` is for `examine`. An initial is not worth copying."""
    word = trigger.lower().partition(" ")[0]
    if len(word) > 2 and word != verb.partition(" ")[0]:
        for thing in things:
            world.wordings.setdefault((verb, thing), word)
