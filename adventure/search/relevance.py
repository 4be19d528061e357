"""Which facts and actions can matter to winning. Leaving the rest out loses no win, and makes none longer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from adventure.engine.commands import Command, ThingSlot
from adventure.engine.graph import Condition
from adventure.engine.things import Thing, by_family
from adventure.engine.world import World
from adventure.features.collecting import Collecting
from adventure.features.conditions import leaves
from adventure.features.creatures import Creatures
from adventure.features.dialogue import Dialogue
from adventure.features.effects import Effect
from adventure.features.facing import Facing
from adventure.features.goal import Goal
from adventure.features.hunger import Hunger
from adventure.features.items import Items
from adventure.features.light import Light
from adventure.features.openings import Openings
from adventure.features.respect import Respect
from adventure.features.rules import Rule, Rules
from adventure.features.triggers import ANY_ACTION, EVERY_TURN, TIMER, Trigger

#: The features that this file and the outlook reason about. Any other is searched with no pruning and no shortcuts.
_UNDERSTOOD = {"Cleaning", "Collecting", "Creatures", "Dialogue", "Facing", "Gestures", "Goal", "Hunger", "Items"}
_UNDERSTOOD |= {"Light", "Looking", "Memory", "Movement", "Openings", "Overhead", "Passages", "Prose", "Respect"}
_UNDERSTOOD |= {"Roaming", "Rules", "Tallies", "Using", "Ways"}
_BOOKKEEPING = ("seen", "walked", "unseen", "seed", "facing")
#: Having and opening things can only help, unless something is better off dropped, shut or switched off.
GAINING = frozenset({"take", "open", "unlock", "turn on", "eat", "give"})
UNDOING = frozenset({"drop", "put", "close", "lock", "turn off", "wear", "take off"})
HOUSEKEEPING = frozenset({"clean", "dirty", "order clean", "order dirty", "send"})


def is_understood(world: World) -> bool:
    return all(type(feature).__name__ in _UNDERSTOOD for feature in world.features)


def rules_of(world: World) -> list[Rule]:
    rules = world.feature(Rules)
    return rules.rules if rules else []


def mobile_creatures(world: World) -> list[Thing]:
    """Those that can change rooms with no rule to move them."""
    habits = {effect[1] for rule in rules_of(world) for effect in rule.effects if effect[2:3] == ("moves",)}
    habits |= {thing for thing, habit in world.initial["moves"].items() if habit != "stay"}
    return [
        thing for thing in world.things if thing.kind != "item" and ("fixed" not in thing.traits or thing in habits)
    ]


class Relevance:
    def __init__(self, world: World) -> None:
        self.world, self.rules = world, rules_of(world)
        self.families = by_family(world.things)
        #: Facts that something consequential tests, as (entity, property).
        self.read: set[tuple[Any, str]] = set()
        self.turns_cap = 0
        #: Things worth having or opening, and those that may also be worth dropping, shutting or the like.
        self.wanted: set[Thing] = set()
        self.delicate: set[Thing] = set()
        #: Rules whose effects matter; and those with any bearing at all, if only by standing in another's way.
        self.productive: dict[Rule, None] = {}
        self.consequential: dict[Rule, None] = {}
        self.wants_darkness = False
        self._read_fixtures()
        while self._find_rules():
            pass
        self.catch_alls = [rule for rule in self.consequential if rule.names(ANY_ACTION)]
        self._weigh_rules()
        self.creatures_matter = self._creatures_matter()
        self._spread()
        self.time_matters = self._time_matters()
        self.spare = self._spare_verb()
        self.prunable = is_understood(world) and self._is_prunable()
        self._streams = {rule.id for rule in self.consequential}

    def _read_fixtures(self) -> None:
        world = self.world
        if goal := world.feature(Goal):
            self.wanted.update(thing for copies in goal.needed for thing in copies)
        if (respect := world.feature(Respect)) and (respect.win, respect.lose) != (None, None):
            self.read.add(("respect", "number"))
        if hunger := world.feature(Hunger):
            self.read.add(("life", "number"))
            self._note([("at least", "turns", hunger.survive)] if hunger.survive else [], True)
        self.guards = [way.guard for ways in world.ways.values() for way in ways.values() if way.guard]
        self.darkness = list(light.dark_rooms.values()) if (light := world.feature(Light)) else []
        self._note(self.guards, True)
        self._note(self.darkness, False)

    def _note(self, conditions: Iterable[Condition], *helpful: bool) -> None:
        """Record what conditions read, given which of their outcomes can help the player."""
        for leaf, truth in (each for condition in conditions for want in helpful for each in leaves(condition, want)):
            match leaf:
                case "has", things:
                    (self.wanted if truth else self.delicate).update(things)
                case "at", things, _:
                    self.delicate.update(things)
                case "is", Thing() as thing, prop, value if prop != "moves":
                    gained = (prop, value == truth) in (("closed", False), ("locked", False), ("on", True))
                    (self.wanted if gained else self.delicate).add(thing)
                case "is", entity, prop, _:
                    self.read.add((entity, prop))
                case "at least", name, amount:
                    self.read.add((name, "number"))
                    self.turns_cap = max(self.turns_cap, amount if name == "turns" else 0)
                case ("dark",):
                    self.wants_darkness |= truth

    def matters(self, effect: Effect) -> bool:
        match effect:
            case "make", entity, "flag", _:
                return (entity, "flag") in self.read
            case (("add" | "reset"), name, _):
                return (name, "number") in self.read
            case "timer", name, _:
                return (name, "timer") in self.read
        return effect[0] not in ("say", "refuse")

    def _find_rules(self) -> bool:
        """One round towards a fixed point. True if it found more."""
        before = len(self.productive) + len(self.consequential)
        self._rivals: dict[str, dict[Any, set[Rule]]] = {}
        for rule in self.productive:
            for trigger in rule.triggers:
                self._rivals.setdefault(trigger.verb, {}).setdefault(trigger.key[1], set()).add(rule)
        for rule in self.rules:
            if rule not in self.productive and (any(map(self.matters, rule.effects)) or self._enables_giving(rule)):
                self.productive[rule] = None
            if rule not in self.consequential and (rule in self.productive or self._interferes(rule)):
                self.consequential[rule] = None
                self.read.update((trigger.args[0], "timer") for trigger in rule.triggers if trigger.verb == TIMER)
                self._note_reads(rule)
        return len(self.productive) + len(self.consequential) > before

    def _note_reads(self, rule: Rule) -> None:
        abstract = [leaf for leaf, _ in leaves(rule.condition) if leaf[0] == "at least" or leaf[2:3] == ("flag",)]
        self._note(abstract, True)

    def _enables_giving(self, rule: Rule) -> bool:
        return not rule.instead and rule.names("give")

    def _acts(self, trigger: Trigger) -> bool:
        """Whether the trigger is something that would matter even with no rule on it."""
        command = self.world.commands.get(trigger.verb)
        return command is None or not (command.idle or command.free or command.name in ("ask", "talk"))

    def _has_rival(self, rule: Rule, trigger: Trigger) -> bool:
        by_subject, subject = self._rivals.get(trigger.verb, {}), trigger.key[1]
        groups = by_subject.values() if subject is None else (by_subject.get(subject, ()), by_subject.get(None, ()))
        return ANY_ACTION in self._rivals or any(other is not rule for group in groups for other in group)

    def _interferes(self, rule: Rule) -> bool:
        commands = [trigger for trigger in rule.triggers if trigger.verb in self.world.commands or rule.instead]
        return any((rule.instead and self._acts(each)) or self._has_rival(rule, each) for each in commands)

    def _weigh_rules(self) -> None:
        for rule in self.consequential:
            # A rule that the player is free to leave alone can only help by firing.
            optional = not any(self._acts(each) or self._has_rival(rule, each) for each in rule.triggers)
            # One that stands in the way a single time may be best got over with.
            helpful = [True] * (rule in self.productive or rule.once) + [False] * (not optional)
            self._note([rule.condition], *helpful)
            for trigger in rule.triggers if True in helpful else ():
                things = [thing for arg in trigger.args for thing in self.families.get(arg, ())]
                self.wanted.update(things)
                if trigger.verb in GAINING | UNDOING:
                    self.delicate.update(things)

    def _creatures_matter(self) -> bool:
        world, crowd = self.world, self.world.feature(Creatures)
        creatures = [thing for thing in world.things if thing.kind != "item"]
        verbs = {trigger.verb for rule in self.consequential for trigger in rule.triggers}
        if verbs & HOUSEKEEPING or any(prop in ("state", "moves") or entity == "respect" for entity, prop in self.read):
            return True
        if crowd and len(creatures) >= min([crowd.usual, *crowd.capacities.values()]):
            return True
        involved = self.wanted | self.delicate | world.contents.keys()
        involved |= {effect[2] for rule in self.productive for effect in rule.effects if effect[0] == "move"}
        involved |= dialogue.accepted.keys() if (dialogue := world.feature(Dialogue)) else set()
        return bool(creatures) and (bool(self.delicate) or not involved.isdisjoint(creatures))

    def _spread(self) -> None:
        """What follows for other things from some being wanted or delicate."""
        world = self.world
        items = [thing for thing in world.things if thing.kind == "item"]
        holders = [thing for thing in items if thing.is_holder]
        lights = [thing for thing in items if "light" in thing.traits] if self.darkness else []
        if self.creatures_matter and mobile_creatures(world):
            self._note(self.guards, False)
            self.delicate.update(thing for thing in items if "door" in thing.traits)
        if self.darkness and (self.wants_darkness or (world.feature(Collecting) and (self.rules or self.delicate))):
            self._note(self.darkness, True)
            self.delicate.update(lights)
        if (carrying := world.feature(Items)) and carrying.limit is not None:
            self.delicate.update(thing for thing in items if thing.portable)
        if any("door" not in thing.traits for thing in self.delicate):
            self.delicate.update(holders)
        if openings := world.feature(Openings):
            self.wanted.update(key for keys in openings.keys.values() for key in keys)
        self.wanted.update(self.delicate, holders, lights, (thing for thing in items if "door" in thing.traits))

    def _time_matters(self) -> bool:
        events = {trigger.verb for rule in self.productive for trigger in rule.triggers}
        self.wandering = self.creatures_matter and (
            "wander" in self.world.initial["moves"].values()
            or any(effect[2:] == ("moves", "wander") for rule in self.rules for effect in rule.effects)
        )
        return bool(events & {EVERY_TURN, TIMER} or self.turns_cap or self.world.feature(Hunger) or self.wandering)

    def _named_verbs(self) -> set[str]:
        return {trigger.verb for rule in self.rules for trigger in (*rule.triggers, *rule.exceptions)}

    def _spare_verb(self) -> Command | None:
        """A command that does nothing and that no rule names: it stands for every action that is pruned."""
        named, commands = self._named_verbs(), self.world.commands.values()
        idle = (each for each in commands if (each.idle or each.name == "wait") and not each.slots and not each.secret)
        return next((command for command in idle if command.name not in named), None)

    def _is_prunable(self) -> bool:
        catch_alls = self.catch_alls
        if self.spare is None or (catch_alls and (self.time_matters or self.world.feature(Facing))):
            return False
        if len(catch_alls) > 1 and any(rule.exceptions for rule in catch_alls):
            return False
        if catch_alls and "throw" in self._named_verbs():
            return False  # the space needs it, to stand for every command that picks a thing up first
        turning = {command.name for command in Facing.commands}
        triggers = [trigger for rule in self.consequential for trigger in (*rule.triggers, *rule.exceptions)]
        useful = [trigger for rule in self.consequential if self.is_worth_firing(rule) for trigger in rule.triggers]
        return not any(trigger.verb in turning for trigger in triggers) and not any(map(self._takes_any_thing, useful))

    def is_worth_firing(self, rule: Rule) -> bool:
        return rule in self.productive or (rule.once and rule in self.consequential)

    def _takes_any_thing(self, trigger: Trigger) -> bool:
        command = self.world.commands.get(trigger.verb)
        if command is None:
            return False
        args = command.padded(trigger.args)
        return any(arg is None and isinstance(slot, ThingSlot) for slot, arg in zip(command.slots, args, strict=False))

    def keeps(self, entity: Any, prop: str) -> bool:
        """Whether a fact belongs in the key of a state. Bookkeeping does not, unless a rule reads it."""
        if prop in ("number", "flag", "timer", "visited"):
            return (entity, prop) in self.read
        if prop == "fired" or (prop == "draws" and entity != "globs" and not entity.startswith("walk ")):
            return entity in self._streams
        if (
            prop in ("state", "moves")
            or (prop == "draws" and entity != "globs")
            or (prop == "place" and entity.kind != "item")
        ):
            return self.creatures_matter
        return prop not in _BOOKKEEPING

    @property
    def luck_matters(self) -> bool:
        chance = any(leaf[0] == "chance" for rule in self.consequential for leaf, _ in leaves(rule.condition))
        restless = "state" in self.world.properties or self.wandering
        return bool(
            chance
            or self.world.feature(Hunger)
            or (self.creatures_matter and restless and mobile_creatures(self.world))
        )
