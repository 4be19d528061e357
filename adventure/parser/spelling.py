"""The line to type for an action, where the plainest one would be taken for something else."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from adventure.model.english import nth
from adventure.model.events import Refusal
from adventure.model.things import Thing
from adventure.model.verbs import Action, usage
from adventure.parser.interpreter import Interpreter
from adventure.parser.nouns import Nouns
from adventure.parser.sentences import Compound, Phrasebook
from adventure.parser.words import name_words
from adventure.runtime.play import Play
from adventure.runtime.state import declaration_order


def line_for(action: Action, play: Play, phrasebook: Phrasebook) -> str:
    """The first that the parser reads as this very action, in the author's words if it can be; or else the plainest."""
    lines = _lines(action, Nouns(play))
    thing = next((arg for arg in action.args if isinstance(arg, Thing)), None)
    if authors_word := play.world.wordings.get((action.command.name, thing)):
        lines = iter(sorted(lines, key=lambda line: line.split()[0] != authors_word))
    for line in lines:
        with suppress(Refusal, Compound):
            interpreter = Interpreter(play, phrasebook.grammar)
            if [interpreter.understand(each) for each in phrasebook.lines.get(line) or phrasebook.read(line)] == [
                [action]
            ]:
                return line
    return action.spell(play)


def _lines(action: Action, nouns: Nouns) -> Iterator[str]:
    command, args = action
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
    name = nouns.play.name(arg)  # an id is the last resort, as it may give something away
    alike = sorted(nouns.matching(name_words(name)), key=declaration_order)
    return [name, f"{nth(alike.index(arg) + 1)} {name}", nouns.play.label(arg)] if arg in alike else ["me", name]
