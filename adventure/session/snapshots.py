"""The save format: a game and its undo history as JSON. docs/reference.md describes it."""

import json
import re
from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from adventure import limits
from adventure.mechanics.rules import Rules
from adventure.model.properties import PLACE, AnyProperty, Domain, Fact, Journal, Sort
from adventure.model.things import Thing, by_family
from adventure.model.world import World
from adventure.runtime.play import Play
from adventure.runtime.scope import known_name
from adventure.schema.diagnostics import AdventureError
from adventure.schema.matching import Fingerprint
from adventure.schema.strings import checksum, fold

FORMAT = "adventure-save"
VERSION = 2
Save = dict[str, Any]


class SaveError(AdventureError):
    pass


def thing_fingerprint(thing: Thing) -> Fingerprint:
    return {"family": fold(thing.family), "origin": fold(thing.origin), "name": fold(thing.name)}


def rule_fingerprints(world: World) -> dict[str, Fingerprint]:
    rules = world.mechanic(Rules)
    return {rule.id: rule.fingerprint for rule in rules.rules if rule.fingerprint} if rules else {}


def _families(world: World) -> dict[str, list[Thing]]:
    return by_family(world.things)


class SaveWriter:
    """Writes one game, whole or a step at a time. Each step of its history is encoded only once."""

    def __init__(self, play: Play) -> None:
        self.play, self.world = play, play.world
        self._things: dict[str, Fingerprint] = {}
        self._unwritten: dict[str, Fingerprint] = {}
        self._steps: dict[int, tuple[Journal, str]] = {}

    def whole(self, lineage: str, history: Iterable[Journal] = ()) -> str:
        play = self.play
        facts = dict[str, list[object]]()
        # Always the player's place, so that a save does not follow the author's moving of the start.
        for fact in dict.fromkeys([*play.state.facts(), Fact(PLACE, play.player, play.state.here)]):
            facts.setdefault(fact.prop.name, []).append(self._fact(*fact)[1:])
        self._steps = {id(step): self._steps.get(id(step)) or (step, json.dumps(self._all(step))) for step in history}
        save = {"format": FORMAT, "version": VERSION, "game": lineage, **self._summary(), "facts": facts}
        head = json.dumps(save | {"things": self._things, "rules": rule_fingerprints(self.world)})
        self._unwritten = {}
        steps = [text for _, text in self._steps.values()]
        while len(head) + sum(map(len, steps)) > limits.FILE_BYTES // 2 and steps:
            del steps[: len(steps) // 2 + 1]
        return f'{head[:-1]}, "history": [{", ".join(steps)}]}}'

    def step(self, journal: Journal, undone: bool) -> str:
        """A line to add to a whole save, for a command that has been done or undone since."""
        now = self._all({(prop, entity, self.play.state.get(prop, entity)): None for prop, entity, _ in journal})
        line = {**self._summary(), "now": now, "before": None if undone else self._all(journal)}
        things, self._unwritten = self._unwritten, {}
        return json.dumps(line | {"things": things})

    def _summary(self) -> Save:
        play = self.play
        return {"room": known_name(play, play.state.here), "turns": play.number("turns"), "status": play.status}

    def _all(self, facts: Iterable[tuple[AnyProperty, Hashable, Hashable]]) -> list[list[object]]:
        return [self._fact(*fact) for fact in facts]

    def _fact(self, prop: AnyProperty, entity: Hashable, value: Hashable) -> list[object]:
        """With no value, it is whatever the world file says."""
        if value == self.world.initial[prop].get(entity, prop.default) and entity is not self.play.player:
            return [prop.name, self._encode(prop.entities, entity)]
        return [prop.name, self._encode(prop.entities, entity), self._encode(prop.values, value)]

    def _encode(self, domain: Domain, value: object) -> object:
        match domain, value:
            case Sort.ROOM, (str() | int()) as room:
                return self.world.graph.address(room)
            case Sort.THING, Thing() as thing:
                return self._id(thing)
            case Sort.PLACE, Thing() as thing:
                return {"thing": self._id(thing)}
            case Sort.PLACE, str() | int():
                return {"room": self._encode(Sort.ROOM, value)}
            case Sort.CELL_AND_SIZE, (cell, size):
                return [self._encode(Sort.ROOM, cell), size]
        return value

    def _id(self, thing: Thing) -> str:
        if thing.id not in self._things and thing is not self.play.player:
            # Its copies too: one that was there all along must not be mistaken for this one.
            copies = {each.id: thing_fingerprint(each) for each in self.world.derived(_families)[thing.family]}
            self._things |= copies
            self._unwritten |= copies
        return thing.id


def parse(text: str) -> Save:
    """A save in the present format, with any lines that were added to it taken in."""
    try:
        save, end = json.JSONDecoder().raw_decode(text := text.lstrip())
    except ValueError, RecursionError:
        raise SaveError("it is damaged (not valid JSON)") from None
    save = checked(save)
    if lines := text[end:].strip():
        _take_in(save, lines.split("\n"))
    return save


def checked(parsed: object) -> Save:
    save: Save = parsed if type(parsed) is dict else {}
    match save:
        case {"format": "adventure-save", "version": int(version)} if version > VERSION:
            raise SaveError(f"it is in format {version}, from a later version of adventure")
        case {"format": "adventure-save", "version": 1, "facts": dict(facts)} if _are_tables(facts):
            return checked(_from_version_1(save))
        case {
            "format": "adventure-save",
            "version": 2,
            "game": str(),
            "room": str(),
            "turns": int(),
            "status": str(),
            "facts": dict(facts),
            "things": things,
            "rules": rules,
            "history": list(history),
        } if _are_tables(facts) and _are_fingerprints(things) and _are_fingerprints(rules):
            if all(map(_are_facts, history)):
                return save
    raise SaveError("it is damaged, or is not a save")


def _are_tables(facts: dict[str, object]) -> bool:
    return all(type(pairs) is list and all(type(p) is list and len(p) == 2 for p in pairs) for pairs in facts.values())


def _are_facts(facts: object) -> bool:
    return type(facts) is list and all(type(f) is list and len(f) in (2, 3) and type(f[0]) is str for f in facts)


def _are_fingerprints(table: object) -> bool:
    marks = table.values() if type(table) is dict else [None]
    return all(type(each) is dict and all(type(part) is str for part in each.values()) for each in marks)


def _take_in(save: Save, lines: list[str]) -> None:
    facts = {(prop, str(pair[0])): pair for prop, pairs in save["facts"].items() for pair in pairs}
    for line in lines:
        step: Save = {}
        with suppress(ValueError, RecursionError):
            step = json.loads(line)
        match step:
            case {"room": str(), "turns": int(), "status": str(), "now": now, "before": before, "things": things} if (
                _are_facts(now) and _are_facts(before or []) and _are_fingerprints(things)
            ):
                save.update({key: step[key] for key in ("room", "turns", "status")})
                save["things"].update(things)
                facts.update({(prop, str(pair[0])): pair for prop, *pair in now})
                save["history"][len(save["history"]) - (not before) :] = [before] if before else []
            case _:
                break  # the game was stopped in the middle of writing this line
    save["facts"] = {}
    for (prop, _), pair in facts.items():
        if len(pair) == 2:
            save["facts"].setdefault(prop, []).append(pair)


def _from_version_1(save: Save) -> Save:
    """It has no history, and all that it knows of things and rules is what their ids spell out."""
    things, rules = {}, {}
    for prop, pairs in save["facts"].items():
        for entity, value in pairs:
            if prop == "fired" and type(entity) is str:
                when, _, condition = re.sub(r" once #\d+$", "", entity).rpartition(" if ")
                rules[entity] = {"when": checksum(when), "if": checksum(condition)}
            elif prop in ("place", "seen", "closed", "locked", "on", "worn", "moves"):
                for name in (entity, value.get("thing") if type(value) is dict else None):
                    if type(name) is str and name != "player":
                        family, _, origin = fold(name).partition(" @")
                        things[name] = {"family": family, "origin": origin}
    return save | {"version": 2, "game": checksum(json.dumps(save)), "things": things, "rules": rules, "history": []}
