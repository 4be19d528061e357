"""The line to type for an action, where the plainest one would be taken for something else."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from adventure.model.events import Refusal
from adventure.model.things import Thing
from adventure.model.verbs import Action, usage
from adventure.parser.interpreter import Compound, Interpreter, Phrasebook
from adventure.parser.nouns import Nouns
from adventure.parser.words import name_words
from adventure.runtime.play import Play
from adventure.runtime.state import declaration_order


def line_for(action: Action, play: Play, phrasebook: Phrasebook) -> str:
    """The first that the parser reads as this very action; or the plainest, if there is none."""
    for line in _lines(action, Nouns(play)):
        with suppress(Refusal, Compound):
            interpreter = Interpreter(play, phrasebook.grammar)
            if [interpreter.understand(each) for each in phrasebook.lines.get(line) or phrasebook.read(line)] == [
                [action]
            ]:
                return line
    return action.spell(play)


def _lines(action: Action, nouns: Nouns) -> Iterator[str]:
    command, args = action
    yield action.spell(nouns.play)
    namings = list(product(*(_names(arg, nouns) for arg in args)))
    yield from (command.spell(args, names) for names in namings)
    slots = [part for part in command.forms[0] if part.isupper()]
    for form, names in product(command.forms, namings):
        if sum(map(str.isupper, form)) == len(args):
            named = dict(zip(slots, names, strict=False))
            words = [[named.get(part, "")] if part.isupper() else part.split("|") for part in form if part[0] != "["]
            yield from (usage(list(choice)) for choice in product(*words))


def _names(arg: Thing | str | int, nouns: Nouns) -> list[str]:
    if not isinstance(arg, Thing):
        return [str(arg)]
    label = nouns.play.label(arg)
    alike = sorted(nouns.matching(name_words(label)), key=declaration_order)
    if arg not in alike:
        return ["me", label]
    place = alike.index(arg) + 1
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return [label, f"{place}{ending} {label}"]
