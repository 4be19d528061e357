"""What could come next in a half-typed line. Only what the player can see is offered."""

import re
from collections.abc import Iterable, Iterator

from adventure.model.properties import PLACE, VISITED
from adventure.model.things import Thing
from adventure.model.verbs import Command, Slot, ThingSlot, WordSlot, usage, usage_parts
from adventure.parser.details import details_in_view
from adventure.runtime.actions import candidates
from adventure.runtime.play import Play
from adventure.runtime.scope import in_view, known_name

Completion = tuple[str, int, str]  # the text, how many typed characters it replaces, and a word of help


def completions(play: Play, commands: Iterable[Command], line: str) -> list[Completion]:
    typed = re.split(r"[.;] |\bthen ", line)[-1].lstrip().lower()
    offers = Offers(play)
    shown = [command for command in commands if not command.secret]
    usual = [command for command in shown if not command.idle and command.name not in play.world.unused_verbs]
    found = [each for command in usual for each in offers.complete(command, _main_forms(command), typed)]
    if not found:
        found = [each for command in shown for each in offers.complete(command, _every_form(command, typed), typed)]
    firsts: dict[str, Completion] = {}
    for completion in found:
        firsts.setdefault(completion[0], completion)
    return list(firsts.values())


def _main_forms(command: Command) -> list[list[str]]:
    forms = [usage_parts(form) for form in command.forms]
    return [form for form in forms[1:] if len(form) == 1 and form[0].isupper()] + forms[:1]


def _every_form(command: Command, typed: str) -> list[list[str]]:
    forms = [(form[0].split("|"), usage_parts(form[1:])) for form in command.forms]
    return [[verb, *rest] for verbs, rest in forms for verb in verbs if len(verb) > 1 or typed.startswith(f"{verb} ")]


class Offers:
    """What may go in each part of a command, here and now."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.things = in_view(play)

    def complete(self, command: Command, forms: list[list[str]], typed: str) -> Iterator[Completion]:
        slots = dict(zip(filter(str.isupper, command.forms[0]), command.slots, strict=True))
        for form in forms:
            yield from self._walk(command, slots, form, typed)

    def _walk(self, command: Command, slots: dict[str, Slot], form: list[str], typed: str) -> Iterator[Completion]:
        if not form:
            return
        if form[0] in slots:
            options = self.options(slots[form[0]], command)
            rest = form[1:]
            typed = typed.removeprefix("the ")
        else:
            length = next((index for index, part in enumerate(form) if part in slots), len(form))
            options = [(usage(form[:length]), command.summary)]
            rest = form[length:]
        if rest[:1] == [":"]:
            options = [(f"{text}:", about) for text, about in options]
            rest = rest[1:]
        for text, about in options:
            lowered = text.lower()
            if typed.startswith(lowered if text[-1] == ":" else f"{lowered} "):
                yield from self._walk(command, slots, rest, typed[len(lowered) :].lstrip())
            elif lowered.startswith(typed) or (form[0] in slots and f" {typed}" in lowered):
                yield text, len(typed), about

    def options(self, slot: Slot, command: Command) -> list[tuple[str, str]]:
        details = details_in_view(self.play) if isinstance(slot, ThingSlot) and slot.details else []
        return [
            (self.play.name(each), self._about(each))
            if isinstance(each, Thing)
            else (each, self._beyond(each) if isinstance(slot, WordSlot) and slot.direction else command.summary)
            for each in candidates(self.play, slot, self.things)
        ] + [(" ".join(detail.names[0]), "Here") for detail in details]

    def _beyond(self, direction: str) -> str:
        graph, state = self.play.world.graph, self.play.state
        room = graph.exits(state.here)[direction]
        return f"To {known_name(self.play, room)}" if state.get(VISITED, room) else "Unexplored"

    def _about(self, thing: Thing) -> str:
        if thing.kind != "item":
            return "NPC" if thing.kind == "npc" else thing.kind.capitalize()
        return "Carried" if self.play.state.get(PLACE, thing) is self.play.player else "Here"
