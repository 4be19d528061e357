"""The author's rules: `when`, `if`, then `do` or `instead`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from operator import attrgetter
from typing import Any, Self

from adventure import limits
from adventure.engine.actions import candidates, one_of_each
from adventure.engine.commands import Action, Command, Refusal, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.feature import Feature
from adventure.engine.graph import Condition, RoomId
from adventure.engine.play import Play
from adventure.engine.scope import in_view
from adventure.engine.things import Thing, by_family
from adventure.engine.world import World
from adventure.features.conditions import CONDITION, holds, read_condition
from adventure.features.effects import EFFECTS, Effect, apply, read_effects
from adventure.features.shelves import Shelf
from adventure.features.triggers import ANY_ACTION, ENTER, EVENTS, EVERY_TURN, START, TIMER, Trigger, TriggerReader
from adventure.format.nodes import Entry, Node
from adventure.format.shapes import FLAG, REFERENCES, Field, Many, Number, Record, Table
from adventure.format.strings import checksum, fold

#: Command triggers by the first thing that they name, or under None; each with its place in its rule's `when`.
TriggerIndex = dict[str | None, dict[Trigger, int]]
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


class Rule:
    """`id` names its dice and its firing. A save finds a `once` rule again by its `fingerprint`."""

    def __init__(self, id: str, order: int, entry: Entry) -> None:
        self.id, self.order = id, order
        self.instead: bool = "instead" in entry
        self.once: bool = entry.get("once", False)
        self.when: str = entry["when"][0].value if entry.get("when") else ""
        self.source = entry.node.file, entry.node.line
        self.fingerprint = _fingerprint(entry) if self.once else {}
        self.triggers: list[Trigger] = []
        self.exceptions: list[Trigger] = []
        self.condition: Condition = ()
        self.effects: list[Effect] = []

    def concerns(self, verb: str, args: tuple[Any, ...]) -> bool:
        def among(triggers: list[Trigger]) -> bool:
            return any(each.verb in (verb, ANY_ACTION) and each.matches(args) for each in triggers)

        return among(self.triggers) and not among(self.exceptions)

    def names(self, verb: str) -> bool:
        return any(trigger.verb == verb for trigger in self.triggers)

    def applies(self, play: Play) -> bool:
        return not (self.once and play.state.get(self.id, "fired")) and holds(play, self.condition)


class Rules(Feature):
    fields = {
        "world": {
            "rules": Field(Many(RULE), "What happens when"),
            "timers": Field(Table(Number(1)), "Timers that rules can start, each with its length in turns"),
            "verbs": Field(Table(REFERENCES), "Verbs and phrases, each with a list of synonyms"),
        }
    }

    def __init__(self, rules: list[Rule], world: World) -> None:
        self.rules, self.by_subject = rules, index_triggers(world, rules)
        self.shelves: dict[tuple[str, Any], Shelf[Rule]] = {}
        unplayed = Play(world)
        for rule in rules:
            for trigger in rule.triggers:
                self.shelves.setdefault(trigger.key, Shelf()).add(rule, rule.condition, unplayed)

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        if "rules" not in draft.entry and "verbs" not in draft.entry:
            return None
        timers = {fold(name.value): turns for name, turns in draft.entry.get("timers", {}).items()}
        reader, rules, twins = TriggerReader(draft, timers), list[Rule](), Counter[str]()
        for entry in draft.entry.get("rules", ()):
            if not entry.get("when") or ("do" in entry) == ("instead" in entry):
                draft.report.error(entry.node, "incomplete-rule", "a rule needs 'when', and one of 'do' and 'instead'")
            signature = (
                f"{_gist(entry.get('when', []))} if {_gist(entry.get('if', []))}{' once' * entry.get('once', False)}"
            )
            twins[signature] += 1
            rules.append(rule := Rule(f"{signature} #{twins[signature]}", len(rules), entry))
            rule.triggers = list(filter(None, map(reader.read, entry.get("when", ()))))
            rule.exceptions = list(filter(None, map(reader.read, entry.get("except", ()))))
            rule.condition = read_condition(draft, entry.get("if", ()), stream=rule.id)
            rule.effects = read_effects(draft, entry.get("do") or entry.get("instead", ()), timers)
            _check_placing(draft, rule, entry)
        draft.declare("fired", {rule.id for rule in rules if rule.once})
        draft.declare("timer", timers, range(10**9 + 1))
        return cls(rules, draft.world)

    def _candidates(self, play: Play, *keys: tuple[str, Any]) -> list[Rule]:
        rules = [rule for key in keys if key in self.shelves for rule in self.shelves[key].worth_testing(play)]
        return sorted(set(rules), key=attrgetter("order")) if len(rules) > 1 else rules

    def about(self, play: Play, command: Command, args: tuple[Any, ...]) -> list[Rule]:
        """The rules that an action may set off, in order."""
        name, first = command.name, args[0] if args else None
        subject = first.family if isinstance(first, Thing) else first
        rules = self._candidates(play, (name, None), (name, subject), (ANY_ACTION, None))
        return rules and [rule for rule in rules if rule.concerns(name, args)]

    def intercept(self, play: Play, command: Command, args: tuple[Any, ...]) -> bool:
        name, rules = command.name, self.about(play, command, args)
        if not rules:
            return False
        for rule in rules:
            if rule.instead and rule.applies(play):
                self._fire(play, rule)
                return True
        if play.notes.get("implicit"):  # `any action` counts a command once, not each of its parts
            rules = [rule for rule in rules if rule.names(name)]
        after = [rule for rule in rules if not rule.instead and rule.applies(play)]
        meant = any(rule.names(name) for rule in after)
        (command.ruled if meant and command.ruled else command.run)(play, *args)
        for rule in after:
            self._fire(play, rule)
        return True

    def _fire(self, play: Play, rule: Rule) -> None:
        if play.status != "playing":
            return
        play.notes["rules"] = play.notes.get("rules", 0) + 1
        if play.notes["rules"] > limits.RULES_PER_COMMAND:
            limit, line = limits.RULES_PER_COMMAND, rule.source[1]
            raise Refusal(f"That set off more than {limit:,} rules, the limit, so it was undone (see line {line}).")
        if rule.once:
            play.state.set(rule.id, "fired", True)
        for effect in rule.effects:
            apply(play, effect)

    def _happen(self, play: Play, event: str, subject: Any = None) -> None:
        if (event, subject) in self.shelves:
            for rule in [rule for rule in self._candidates(play, (event, subject)) if rule.applies(play)]:
                self._fire(play, rule)

    def _settle(self, play: Play) -> None:
        """Fire the rules for rooms entered. A queue, since they may move the player on again."""
        while play.notes.get("entered"):
            self._happen(play, ENTER, play.notes["entered"].pop(0))

    def begin(self, play: Play) -> None:
        self._happen(play, START)
        self._settle(play)

    def after_move(self, play: Play, who: Thing, origin: RoomId | None) -> None:
        if who is play.player and origin is not None and (ENTER, play.state.here) in self.shelves:
            play.notes.setdefault("entered", []).append(play.state.here)

    def tick(self, play: Play) -> None:
        self._settle(play)
        for name in sorted(play.state.changed["timer"]):
            if f"timer {name}" not in play.notes:
                play.state.set(name, "timer", left := play.state.get(name, "timer") - 1)
                if not left:
                    self._happen(play, TIMER, name)
                    self._settle(play)
        self._happen(play, EVERY_TURN)
        self._settle(play)

    def offer(self, play: Play) -> Iterator[Action]:
        return (action for _, action in self.instances(play, self.by_subject, in_view(play)))

    def instances(self, play: Play, index: TriggerIndex, things: list[Thing]) -> Iterator[tuple[int, Action]]:
        """The actions on these things that match a trigger, each with that trigger's place in its rule."""
        families: dict[str | None, list[Thing]] = dict(by_family([play.player, *things]).items())
        families[None] = [*things, play.player]
        for subject in families:
            for trigger, place in index.get(subject, {}).items():
                command = play.world.commands[trigger.verb]
                # With no subject to be near, as with a magic word, the conditions say whether it is worth trying here.
                if subject or self._candidates(play, trigger.key) or len(command.slots) > 1:
                    yield from ((place, (command, args)) for args in _arguments(play, command, trigger, families))


def index_triggers(world: World, rules: Iterable[Rule]) -> TriggerIndex:
    index: TriggerIndex = {}
    for rule in rules:
        for place, trigger in enumerate(rule.triggers):
            if command := world.commands.get(trigger.verb):
                named = [arg for slot, arg in zip(command.slots, trigger.args, strict=False) if type(slot) is ThingSlot]
                index.setdefault(next(filter(None, named), None), {}).setdefault(trigger, place)
    return index


def _arguments(
    play: Play, command: Command, trigger: Trigger, families: dict[str | None, list[Thing]]
) -> Iterable[tuple[Any, ...]]:
    options: list[Iterable[Any]] = []
    for slot, arg in zip(command.slots, command.padded(trigger.args), strict=False):
        if isinstance(slot, ThingSlot):
            if arg not in families:
                return ()
            things = families[arg]
            if len(things) > 1:  # as in the parser, a copy that fits the slot goes before one that does not
                things = one_of_each((arg and candidates(play, slot, things)) or things)
            options.append(things)
        elif arg:
            options.append([arg])
        else:
            options.append(dict.fromkeys(play.world.directions.values()) if slot.direction else ["nothing"])
    return product(*options)


def _check_placing(draft: Draft, rule: Rule, entry: Entry) -> None:
    if rule.instead and any(trigger.verb in EVENTS for trigger in rule.triggers):
        message = "only a command can be replaced: use 'do' here, or an exit's 'if' to keep the player out"
        draft.report.error(entry.at("instead"), "misplaced-instead", message)
    only_events = rule.triggers and all(trigger.verb in EVENTS for trigger in rule.triggers)
    if (rule.exceptions and only_events) or any(trigger.verb in EVENTS for trigger in rule.exceptions):
        message = "'except' takes commands out of a 'when' that is a command or 'any action'; use 'if' here"
        draft.report.error(entry.at("except"), "misplaced-except", message)
    if any(effect[0] == "refuse" for effect in rule.effects[: -1 if rule.instead else None]):
        draft.report.error(entry.node, "misplaced-refuse", "'refuse' must be the last effect of an 'instead'")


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


def _gist(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{_gist(key)} ({_gist(each)})" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_gist, value))
    return fold(value.value if isinstance(value, Node) else str(value))
