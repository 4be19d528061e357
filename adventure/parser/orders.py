"""Telling which of a world's orders the player means: `guard, hum` is `guard, sing`."""

from collections.abc import Mapping, Sequence

from adventure.model.verbs import ThingSlot
from adventure.parser.grammar import Grammar
from adventure.parser.words import Lexicon, Words

#: A verb, and for each of its slots all that the words there could mean.
_Sense = tuple[str, list[frozenset[object]]]


class Orders:
    def __init__(self, grammar: Grammar, lexicon: Lexicon, synonyms: Mapping[Words, Sequence[str]]) -> None:
        self.grammar = grammar
        self.lexicon = lexicon
        self.synonyms = synonyms
        self.known: list[str] = []
        self._senses: dict[str, list[_Sense]] = {}

    def meant_by(self, words: str) -> str | None:
        """The first known order that has these words, or one of their senses. No words mean two."""
        senses = self._senses_of(words)
        return next(
            (order for order in self.known if any(_agree(a, b) for a in senses for b in self._senses_of(order))), None
        )

    def _senses_of(self, text: str) -> list[_Sense]:
        if text not in self._senses:
            if len(self._senses) > 10_000:
                self._senses.clear()
            self._senses[text] = self._read(text)
        return self._senses[text]

    def _read(self, text: str) -> list[_Sense]:
        for verb, others in self.synonyms.items():
            if other := next((each for each in others if f"{text} ".startswith(f"{each} ")), ""):
                text = " ".join(verb) + text.removeprefix(other)
        words = tuple(word for word in text.split() if word != "please") or ("please",)
        senses: list[_Sense] = [(" ".join(words), []), (words[0], [self._things(words[1:])])]
        for command, phrases in self.grammar.readings(words):
            slots = zip(command.slots, phrases, strict=False)
            senses.append(
                (
                    command.name,
                    [self._things(each) if isinstance(slot, ThingSlot) else frozenset([each]) for slot, each in slots],
                )
            )
        return senses

    def _things(self, words: Words) -> frozenset[object]:
        things = self.lexicon.things.get(words[-1], ()) if words else ()
        return frozenset([words, *(thing.family for thing in things if set(words) <= self.lexicon.words[thing])])


def _agree(one: _Sense, other: _Sense) -> bool:
    return (
        one[0] == other[0]
        and len(one[1]) == len(other[1])
        and all(map(frozenset.intersection, one[1], other[1], strict=True))
    )
