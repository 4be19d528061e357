"""What each step towards winning needs, if nothing once gained could ever be lost.

That is more than the real game allows. So whatever is out of reach here is out of reach for good, which proves worlds
unwinnable and says why; but being in reach proves nothing, and wins are only ever found by playing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from adventure.engine.commands import ThingSlot
from adventure.engine.graph import Condition, RoomId
from adventure.engine.play import Play
from adventure.engine.things import Thing, by_family
from adventure.engine.world import World
from adventure.features.cleaning import Cleaning
from adventure.features.conditions import CLEANLINESS, HABITS, HERE, rooms_required
from adventure.features.dialogue import Dialogue
from adventure.features.goal import Goal
from adventure.features.hunger import Hunger
from adventure.features.light import Light
from adventure.features.openings import Openings
from adventure.features.respect import Respect
from adventure.features.rules import Rule
from adventure.features.triggers import ANY_ACTION, ENTER, START, TIMER, Trigger
from adventure.search.aims import CARRY, FALSE, NEAR, SEE, SHINE, TRUE, WIN, Aim, Means, every, some
from adventure.search.relevance import is_understood, mobile_creatures, rules_of
from adventure.search.zones import Zones

_MOST_CREATURES_WEIGHED = 100
_PARTING = 0.5  # less than a take, so that picking up what must be left behind later still counts as progress


class Needs:
    def __init__(self, world: World) -> None:
        self.world, self.rules = world, rules_of(world)
        self.dark_rooms = light.dark_rooms if (light := world.feature(Light)) else {}
        self.keys = openings.keys if (openings := world.feature(Openings)) else {}
        self.mobile = dict.fromkeys(mobile_creatures(world))
        self.lights = [thing for thing in world.things if "light" in thing.traits]
        self.families = by_family((world.player, *world.things))
        self.doorways: dict[Thing, list[RoomId]] = {}
        for room, ways in world.ways.items():
            for door in filter(None, (way.door for way in ways.values())):
                self.doorways.setdefault(door, []).append(room)
        #: Effects by their kind and subject, and `instead` rules by trigger.
        self.effects: dict[tuple[str, Any], list[tuple[Rule, Any]]] = {}
        self.obstacles: dict[tuple[str, Any], list[tuple[Rule, Trigger]]] = {}
        for rule in self.rules:
            for effect in rule.effects:
                subject = None if effect[0] in ("win", "lose", "say", "refuse") else effect[1]
                self.effects.setdefault((effect[0], subject), []).append((rule, effect[2:]))
            for trigger in rule.triggers if rule.instead and not rule.once else ():
                self.obstacles.setdefault(trigger.key, []).append((rule, trigger))
        self.wanderers = {thing for thing in self.mobile if self._may_wander(thing)}

    @cached_property
    def zones(self) -> Zones:
        return Zones(self.world)

    def _may_wander(self, creature: Thing) -> bool:
        made = [change for _, change in self.effects.get(("make", creature), ())]
        return self.world.initial["moves"].get(creature) == "wander" or ("moves", "wander") in made

    def at(self, room: RoomId) -> Aim:
        return "zone", self.zones.zone[room]

    def holding(self, thing: Thing) -> Aim:
        return "place", thing, self.world.player

    def site(self, sense: str, place: Any) -> Aim:
        """What it takes to reach something that lies in this place."""
        if place is self.world.player:
            return TRUE
        if isinstance(place, Thing):
            return "site", sense, place
        if place is None or sense == CARRY:
            return FALSE
        if place == HERE:
            return TRUE
        return ("lit", place) if sense == SEE and place in self.dark_rooms else self.at(place)

    def site_of(self, sense: str, thing: Thing, place: Any) -> Aim:
        if thing in self.wanderers and place is not None and sense != CARRY:
            return TRUE
        # A creature that can move may be brought out of the dark.
        return self.site(NEAR if sense == SEE and thing in self.mobile else sense, place)

    def outlasts_a_walk(self, aim: Aim) -> bool:
        """Whether an aim, once reached, may still be so after the player has gone elsewhere."""
        if aim[0] == "reach":
            return not self._stays_put(aim[2])
        return aim[0] not in ("win", "zone", "rule", "any", "all", "site", "lit")

    def _stays_put(self, thing: Thing) -> bool:
        moves = thing.portable or thing in self.mobile or thing.kind == "pc" or self._moves(thing)
        return not moves and not isinstance(self.world.initial["place"][thing], Thing)

    def ways_to_win(self) -> list[Means]:
        world = self.world
        ways = [Means((("rule", rule),)) for rule, _ in self.effects.get(("win", None), ())]
        if goal := world.feature(Goal):
            held = [some(("reach", CARRY, thing) for thing in copies) for copies in goal.needed]
            ways.append(Means((*held, some(map(self.at, sorted(goal.rooms))) if goal.rooms else TRUE), 1))
        if (respect := world.feature(Respect)) and respect.win is not None:
            ways.append(Means((("at least", "respect", respect.win + 1),)))
        if (hunger := world.feature(Hunger)) and hunger.survive:
            ways.append(Means((("at least", "turns", hunger.survive),)))
        return ways if is_understood(world) else [Means((), 1)]

    def means(self, aim: Aim) -> Iterable[Means]:
        """The ways to an aim that do not depend on how things stand now."""
        match aim:
            case "all", parts:
                return [Means(parts)]
            case "any", parts:
                return [Means((part,)) for part in parts]
            case _ if not is_understood(self.world):
                return [Means((), 1)]
            case "zone", zone:
                return self._into(zone)
            case "rule", rule:
                ready = ("ready", rule) if rule.once else TRUE
                return [Means((ready, *self.firing(rule, trigger)), 1) for trigger in rule.triggers]
            case "is", entity, prop, value:
                made = [rule for rule, change in self.effects.get(("make", entity), ()) if change == (prop, value)]
                return [*self._by_hand(entity, prop, value), *(Means((("rule", rule),)) for rule in made)]
            case "place", thing, place:
                return self._placing(thing, place)
            case (("away" | "rid"), thing, *_):
                stays = aim[0] == "away" and not thing.portable and thing.kind == "item"
                return [Means((("rule", rule),)) for rule, _ in self._moves(thing)] if stays else [Means((), _PARTING)]
            case (("at least" | "below") as side, name, amount):
                return self._counting(side == "at least", name, amount)
            case "reach", sense, thing:
                return self._reaching(sense, thing)
            case "site", sense, holder:
                lid = sense in (SEE, SHINE) and "openable" in holder.traits
                return [Means((("reach", sense, holder), ("is", holder, "closed", False) if lid else TRUE))]
            case "loose", thing:
                return [Means((("rule", rule),)) for rule, _ in self._moves(thing)]
            case "lit", room:
                return self._lighting(room)
        return self.ways_to_win() if aim == WIN else []

    def condition(self, condition: Condition, truth: bool = True, room: RoomId | None = None) -> Aim:
        """The aim of making a condition true, or false, while in `room` if that is known."""
        match condition:
            case (("all" | "any") as kind, parts):
                return (every if (kind == "all") == truth else some)(self.condition(p, truth, room) for p in parts)
            case "not", part:
                return self.condition(part, not truth, room)
            case "in", rooms if room is not None:
                return TRUE if (room in rooms) == truth else FALSE
            case "in", rooms if truth:
                return some(map(self.at, rooms))
            case "has", things:
                return some(("reach", CARRY, t) for t in things) if truth else every(("rid", t) for t in things)
            case "at", things, place if self.world.player in things:
                return self.at(place) if truth and isinstance(place, str | int) else TRUE
            case "at", things, place if place == HERE:
                return some(("reach", NEAR, thing) for thing in things) if truth else every(("rid", t) for t in things)
            case "at", things, place:
                return some(("place", t, place) for t in things) if truth else every(("away", t, place) for t in things)
            case "is", entity, prop, value:
                values = {"state": CLEANLINESS, "moves": HABITS}.get(prop, (True, False))
                return some(("is", entity, prop, each) for each in values if (each == value) == truth)
            case "at least", name, amount:
                return "at least" if truth else "below", name, amount
            case "chance", percent, _:
                return FALSE if percent == (0 if truth else 100) else TRUE
            case ("dark",) if truth:
                return some(map(self.at, self.dark_rooms)) if room is None or room in self.dark_rooms else FALSE
            case ("dark",) if room in self.dark_rooms:
                return "lit", room
        return TRUE

    def unhindered(
        self, verb: str, args: tuple[Any, ...], room: RoomId | None = None, before: Rule | None = None
    ) -> Aim:
        """That no `instead` rule takes an action over. In `args`, None is any."""
        keys = dict.fromkeys([(verb, args[0] if args else None), (verb, None), (ANY_ACTION, None)])
        return every(
            self.condition(rule.condition, False, room)
            for key in keys
            for rule, trigger in self.obstacles.get(key, ())
            if (before is None or rule.order < before.order)
            and len(trigger.args) <= len(args)
            and all(wanted in (None, given) for wanted, given in zip(trigger.args, args, strict=False))
            and not any(_may_overlap(exception, verb, args) for exception in rule.exceptions)
        )

    def exit(self, room: RoomId, direction: str) -> tuple[Aim, ...]:
        way = self.world.ways.get(room, {}).get(direction)
        guard = self.condition(way.guard, True, room) if way and way.guard else TRUE
        door = ("is", way.door, "closed", False) if way and way.door else TRUE
        return self.at(room), guard, door, self.unhindered("go", (direction,), room)

    def _into(self, zone: RoomId) -> Iterator[Means]:
        for crossing in self.zones.entrances.get(zone, ()):
            yield Means(self.exit(*crossing[:2]), via=crossing)
        for rule, (place,) in self._moves(self.world.player):
            if self.zones.zone.get(place) == zone:
                yield Means((("rule", rule),))

    def _moves(self, thing: Thing) -> list[tuple[Rule, Any]]:
        return self.effects.get(("move", thing), [])

    def firing(self, rule: Rule, trigger: Trigger) -> Iterator[Aim]:
        command = self.world.commands.get(trigger.verb)
        room = self._scene(rule, trigger) if command else None
        if trigger.verb == ENTER:
            yield self.at(trigger.args[0])
        elif trigger.verb == TIMER:
            yield "is", trigger.args[0], "timer", True
        elif trigger.verb == START:
            yield "is", "turns", "number", 0
        elif command:
            for slot, arg in zip(command.slots, trigger.args, strict=False):
                if isinstance(slot, ThingSlot) and arg:
                    yield some(every((self._using(t, slot.held), self._bringing(t, room))) for t in self.families[arg])
        yield self.at(room) if room is not None else TRUE
        yield self.condition(rule.condition, True, room)
        if command:
            yield self.unhindered(trigger.verb, trigger.args, room, rule if rule.instead else None)
            if not rule.instead and trigger.args and trigger.args[0] and isinstance(command.slots[0], ThingSlot):
                yield some(self._succeeding(trigger, thing) for thing in self.families[trigger.args[0]])

    def _using(self, thing: Thing, held: bool) -> Aim:
        if thing is self.world.player:
            return TRUE
        return self.holding(thing) if held and thing.portable else ("reach", SEE, thing)

    def _succeeding(self, trigger: Trigger, thing: Thing) -> Aim:
        """What a built-in command needs in order not to be refused."""
        verb, others = trigger.verb, self.families.get(trigger.args[1], []) if trigger.args[1:] else []
        trait = {"eat": "edible", "wear": "wearable"}.get(verb)
        trait = trait or {
            "turn on": "switchable",
            "turn off": "switchable",
            "open": "openable",
            "close": "openable",
        }.get(verb)
        if (trait and trait not in thing.traits) or (verb in ("take", "drop", "put", "give") and not thing.portable):
            return FALSE
        if verb == "put" and others:
            return some(self._receiving(holder) for holder in others)
        if verb in ("lock", "unlock"):
            return some(
                self.holding(key) if key.portable else TRUE
                for key in self.keys.get(thing, ())
                if key in others or not others
            )
        return ("is", thing, "locked", False) if verb == "open" else TRUE

    def _receiving(self, holder: Thing) -> Aim:
        return ("site", SEE, holder) if holder.is_holder else FALSE

    def _by_hand(self, entity: Any, prop: str, value: Any) -> Iterator[Means]:
        if prop == "visited" and value:
            yield Means((self.at(entity),))
        elif prop == "timer":
            yield from (Means((("rule", rule),)) for rule, (turns,) in self.effects.get(("timer", entity), ()) if turns)
        elif prop == "state" and value == "half-dirty":
            yield Means(() if self._soiled_from_afar() else (self.at(entity),), 1)
        elif prop == "state":
            yield Means((self.at(entity), ("is", entity, "state", "half-dirty")), 1)
        elif verb := _VERBS.get((prop, value)):
            keys = [key.family for key in self.keys.get(entity, ())] if prop == "locked" else [None]
            for key in dict.fromkeys(keys):
                trigger = Trigger(verb, (entity.family, key) if key else (entity.family,))
                reach = self.holding(entity) if verb == "wear" else ("reach", SEE, entity)
                yield Means((reach, self._succeeding(trigger, entity), self.unhindered(*trigger)), 1)
        elif prop == "worn":
            yield Means((), 1)

    def _soiled_from_afar(self) -> bool:
        return bool(self.mobile) or any(kind == "move" and thing.kind != "item" for kind, thing in self.effects)

    def _placing(self, thing: Thing, place: Any) -> Iterator[Means]:
        player, family = self.world.player, (thing.family,)
        is_room = isinstance(place, str | int)
        for rule, (target,) in self._moves(thing):
            if target == place or (target == HERE and is_room):
                yield Means((("rule", rule), self.at(place) if is_room and target == HERE else TRUE))
        if thing.kind != "item":
            if thing in self.mobile and not isinstance(place, Thing):
                yield Means((("reach", NEAR, thing),), 1)
        elif place is None:
            if "edible" in thing.traits:
                yield Means((self._using(thing, True), self.unhindered("eat", family)), 1)
        elif not thing.portable:
            return
        elif place is player:
            yield Means((("loose", thing), ("reach", SEE, thing), self.unhindered("take", family)), 1)
        elif is_room:
            yield Means((("reach", CARRY, thing), self.at(place), self.unhindered("drop", family, place)), 1)
        elif place.kind == "item":
            yield Means(
                (self.holding(thing), self._receiving(place), self.unhindered("put", (*family, place.family))), 1
            )
        elif self.world.feature(Dialogue):
            yield Means((self.holding(thing), ("reach", SEE, place)), 1)

    def _reaching(self, sense: str, thing: Thing) -> Iterator[Means]:
        """Besides by way of where it lies now."""
        for rule, (place,) in self._moves(thing):
            yield Means((("rule", rule), self.site_of(sense, thing, place)))
        if sense == CARRY and thing.portable:
            yield Means((self.holding(thing),))
        elif sense != CARRY:
            yield from (Means((self.at(room),)) for room in self.doorways.get(thing, ()))

    def _lighting(self, room: RoomId) -> Iterator[Means]:
        yield Means((self.at(room), self.condition(self.dark_rooms[room], False, room)))
        for light in self.lights:
            shining = ("is", light, "on", True) if "switchable" in light.traits else TRUE
            yield Means((self.at(room), ("reach", SHINE, light), self._bringing(light, room), shining))

    def _bringing(self, thing: Thing, room: RoomId | None) -> Aim:
        """That an item which can be reached somewhere can also be in this room."""
        if room is None or thing.kind != "item" or thing in self.doorways:
            return TRUE
        moves = (("rule", rule) for rule, _ in self._moves(thing))
        return some((("within", thing, room), ("reach", CARRY, thing), *moves))

    def _scene(self, rule: Rule, trigger: Trigger) -> RoomId | None:
        """The one room in which a rule on a command can fire, if there is just one."""
        rooms = rooms_required(rule.condition)
        homes: list[RoomId] = list(rooms) if len(rooms) == 1 else []
        for things in self._things_named(trigger):
            home = self.world.initial["place"][things[0]]
            if len(things) == 1 and home is not None and self._stays_put(things[0]) and things[0] not in self.doorways:
                homes.append(home)
        return homes[0] if homes else None

    def _things_named(self, trigger: Trigger) -> list[list[Thing]]:
        slots = self.world.commands[trigger.verb].slots
        return [
            self.families[arg]
            for slot, arg in zip(slots, trigger.args, strict=False)
            if arg and type(slot) is ThingSlot
        ]

    def may_lie_in(self, play: Play, thing: Thing, room: RoomId) -> bool:
        """It is there, or is in or with something that can get there without being carried."""
        place = play.state.get(thing, "place")
        if isinstance(place, Thing) and place is not play.player:
            return place in self.mobile or bool(self._moves(place)) or self.may_lie_in(play, place, room)
        return bool(place == room)

    def _counting(self, upwards: bool, name: str, amount: int) -> Iterator[Means]:
        bounds = self.world.numbers[name]
        if not (amount < bounds.stop if upwards else amount > bounds.start):
            return
        if name == "life" or (name == "turns" and upwards):
            yield Means(())
        if name == "respect" and (self.world.feature(Cleaning) or not upwards):
            creatures = [thing for thing in self.world.things if thing.kind != "item"]
            few = len(creatures) <= _MOST_CREATURES_WEIGHED
            yield Means((some(("reach", NEAR, creature) for creature in creatures) if few else TRUE,))
        for rule, (change,) in self.effects.get(("add", name), ()):
            if change and (change > 0) == upwards:
                yield Means((("rule", rule),))
        for rule, (value,) in self.effects.get(("reset", name), ()):
            if (value >= amount) == upwards:
                yield Means((("rule", rule),))


_VERBS = {
    ("closed", False): "open",
    ("closed", True): "close",
    ("locked", False): "unlock",
    ("locked", True): "lock",
    ("on", True): "turn on",
    ("on", False): "turn off",
    ("worn", True): "wear",
}


def _may_overlap(trigger: Trigger, verb: str, args: tuple[Any, ...]) -> bool:
    pairs = zip(trigger.args, args, strict=False)
    return trigger.verb in (verb, ANY_ACTION) and (
        verb == "ask" or all(None in pair or pair[0] == pair[1] for pair in pairs)
    )
