"""Lines as sentences. Nothing here depends on the state of play, so all the games of a world share the work."""

import re

from adventure.model.verbs import Action, Verb, WordSlot
from adventure.parser.grammar import Grammar
from adventure.parser.words import Lexicon, Words

_CACHED_LINES = 20_000


class Sentence:
    """`fixed` is its meaning, if that is the same in every state."""

    __slots__ = ("words", "readings", "command", "fixed", "as_exit")

    def __init__(self, words: Words, grammar: Grammar) -> None:
        self.words = words
        self.readings = grammar.readings(words)
        #: What it most likely asks for.
        self.command = self.readings[0][0] if self.readings else None
        self.fixed: list[Action] | None = None
        #: Where the words are an exit's name and also a minor command, as `jump` and `back` may be.
        self.as_exit: Action | None = None
        if not self.readings:
            return
        command, phrases = self.readings[0]
        if all(isinstance(slot, WordSlot) and slot.direction for slot in command.slots[: len(phrases)]):
            self.fixed = [Action(command, tuple(grammar.directions[" ".join(words)] for words in phrases))]
        if command.idle and (direction := grammar.directions.get(" ".join(words))):
            self.as_exit = next((Action(each, (direction,)) for each, _ in self.readings if each.name == "go"), None)


class Compound(Exception):
    """What looked like one command is several, as in `take lamp and go north`."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences


class Phrasebook:
    def __init__(self, grammar: Grammar, lexicon: Lexicon) -> None:
        self.grammar, self.lexicon = grammar, lexicon
        #: Those that have been read already.
        self.lines: dict[str, list[Sentence]] = {}

    def read(self, line: str) -> list[Sentence]:
        if len(self.lines) >= _CACHED_LINES:
            self.lines.clear()
        spelt = _spelt_out(line.strip())
        sentences = [
            Sentence(each, self.grammar) for each in self.lexicon.sentences(spelt, self.grammar.starts_command)
        ]
        verb, _, rest = spelt.partition(" ")
        commands = [command for command, _ in self.grammar.forms.get(verb.lower(), ())] if rest else []
        for command in () if any(isinstance(each, Verb) for each in commands) else commands:
            if any(isinstance(slot, WordSlot) and slot.verbatim for slot in command.slots):
                sentences[0].fixed = [Action(command, (rest.strip(),))]
                del sentences[1:]
        if len(line) < 200:
            self.lines[line] = sentences
        return sentences


def _spelt_out(line: str) -> str:
    """`?` is help, `'hello` is speech and `:waves` is an emote. A line that is all in quotes is just that line."""
    mark = line[:1]
    rest = line[1:].strip()
    if mark in ("'", '"') and rest.strip(" .!?") and mark not in rest[-2:]:
        return "say " + re.sub(r"[.;!?](?!\d)|\bthen\b", " ", rest)
    return f"emote {rest}" if mark == ":" and rest else "help" if line == "?" else line
