"""Matching a sentence against the command table's patterns. Nothing here depends on the state of play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from adventure.model.struct import Struct
from adventure.model.verbs import Command, Slot, WordSlot
from adventure.parser.words import ANY_NUMBER, Words, number_in

Reading = tuple[Command, tuple[Words, ...]]  # a command, and the words in each of its slots
_Form = tuple[Command, list[str]]
_LONGEST_NAME = 200  # in words. Only the last slot, which may be a list, can take more


class Unfinished(Struct):
    """With any little word that has to come next, the words in each slot so far, and the slot that is `missing`."""

    command: Command
    joiner: Words
    filled: dict[str, Words]
    missing: str

    def slot(self, name: str) -> Slot:
        return self.command.slots[[part for part in self.command.forms[0] if part.isupper()].index(name)]


@lru_cache(maxsize=5000)
def choices(part: str) -> Words:
    return tuple(part.strip("[]").replace(":", ",").split("|"))


def _slot_ends(rest: list[str], words: Words) -> Iterable[int]:
    """How many of the words a slot might take, given the `rest` of its pattern."""
    if not rest:
        return [len(words)] if words else []
    if rest[0].isupper() or rest[0][0] == "[":
        return range(1, min(len(words), _LONGEST_NAME) + 1)
    following = choices(rest[0])
    return [end for end, word in enumerate(words[1 : _LONGEST_NAME + 1], 1) if word in following]


class Grammar:
    def __init__(self, commands: Iterable[Command], directions: Mapping[str, str]) -> None:
        self.commands = list(commands)
        self.directions = directions
        #: Patterns by their first word. Those that begin with a slot are under "".
        self.forms: dict[str, list[_Form]] = defaultdict(list)
        for command in self.commands:
            self.add(command)

    def add(self, command: Command) -> None:
        for form in command.forms:
            if form[0].isupper() and len(form) == 1 and not getattr(command.slots[0], "direction", False):
                continue  # any line at all would match; an interceptor reads those that should
            for verb in [""] if form[0].isupper() else form[0].split("|"):
                self.forms[verb].append((command, form))

    def starts_command(self, word: str) -> bool:
        return word in self.forms or word in self.directions

    def readings(self, words: Words) -> list[Reading]:
        """Every way to read the words, with those that leave the least to slots first."""
        found = []
        for verb in (words[0], ""):
            for command, form in self.forms.get(verb, ()):
                for filled in self._match(form, words):
                    slots = [part for part in command.forms[0] if part in filled]
                    phrases = tuple(filled[slot] for slot in slots)
                    if (loose := self._loose_words(command, phrases)) is not None:
                        found.append(((bool(loose and not verb), loose, not command.is_particular), (command, phrases)))
        found.sort(key=lambda ranked: ranked[0])
        return [reading for _, reading in found]

    def _loose_words(self, command: Command, phrases: tuple[Words, ...]) -> int | None:
        """How many words are still to be understood. None if a direction or a number is wanted and not given."""
        count = 0
        for slot, words in zip(command.slots, phrases, strict=False):
            if not (isinstance(slot, WordSlot) and (slot.direction or slot.number)):
                count += len(words)
            elif (slot.number and words != ANY_NUMBER and number_in(words) is None) or (
                slot.direction and " ".join(words) not in self.directions
            ):
                return None
        return count

    def _match(self, form: list[str], words: Words) -> Iterator[dict[str, Words]]:
        if not form:
            if not words:
                yield {}
            return
        part = form[0]
        rest = form[1:]
        if part.isupper():
            for end in _slot_ends(rest, words):
                for filled in self._match(rest, words[end:]):
                    yield {part: words[:end], **filled}
            return
        if words and words[0] in choices(part):
            yield from self._match(rest, words[1:])
        if part[0] == "[":
            yield from self._match(rest, words)

    def unfinished(self, words: Words) -> Iterator[Unfinished]:
        """Commands that lack only their last slot."""
        for length in (1, 2):
            for command, form in self.forms.get(words[0], ()):
                if not form[-1].isupper() or len(form) <= length or (length == 2 and form[-2].isupper()):
                    continue
                for filled in self._match(form[:-length], words):
                    if self._loose_words(command, tuple(filled.values())) is not None:
                        joiner = tuple(choices(part)[0] for part in form[-length:-1])
                        yield Unfinished(command, joiner, filled, form[-1])
                        break
