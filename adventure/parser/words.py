"""Lines and names as words."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from adventure.model.stage import Stage
from adventure.model.things import Thing
from adventure.schema.strings import fold

Words = tuple[str, ...]
ARTICLES = frozenset({"the", "a", "an", "some", "my", "your", "this", "that"})
_TOKEN = re.compile(r'[.,]|[^\s.,"()]+')
_MARKS = str.maketrans(":;!?_\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", ",...   ")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBERS: Words = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_NUMBERS += ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty")
#: Stands for any number in a rule's trigger. No player can type it, since their words lose their capitals.
ANY_NUMBER = ("NUMBER",)
_SEPARATORS = (".", ",", "then")


def tokens(text: str) -> Words:
    """Words, with every kind of stop as '.' and every kind of pause as ','."""
    return tuple([word.strip("'") or word for word in _TOKEN.findall(fold(text).translate(_MARKS))])


def name_words(text: str) -> Words:
    return tuple([word for word in tokens(text) if word not in _SEPARATORS])


def without_articles(words: Words) -> Words:
    return tuple([word for word in words if word not in ARTICLES]) or words


def phrase(text: str) -> str:
    """The form in which free words, such as a topic, are compared."""
    return " ".join(without_articles(name_words(text)))


def ordinal(word: str) -> int:
    """2 for `second` or `2nd`, and 0 for what is no ordinal."""
    if found := re.fullmatch(r"(\d{1,9})(st|nd|rd|th)", word):
        return int(found[1])
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else 0


def stem(word: str) -> str:
    """What a noun has in common with its plural."""
    return re.sub(r"(ies|y|(?<=[sxzh])es|(?<!s)e?s|e)$", "", word) if len(word) > 3 else word.removesuffix("e")


def number_in(words: Words) -> int | None:
    """In figures, or a word up to twenty."""
    text = "".join(words)
    if re.fullmatch(r"[0-9]{1,9}", text.replace(",", "")) and re.fullmatch(r"\d+( , \d{3})*", " ".join(words)):
        return int(text.replace(",", ""))
    return _NUMBERS.index(text) if text in _NUMBERS else None


def unaccented(word: str) -> str:
    import unicodedata

    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def words_of(names: Iterable[Words]) -> set[str]:
    words = {word for name in names for word in name}
    words.update([part for word in words if "-" in word for part in word.split("-")])
    words.update([unaccented(word) for word in words if not word.isascii()])
    return words


class Lexicon:
    """The words that refer to a world's things."""

    def __init__(self, world: Stage) -> None:
        self.names: dict[Thing, list[Words]] = {}  # the label comes first
        self.words: dict[Thing, set[str]] = {}
        self.things: dict[str, list[Thing]] = defaultdict(list)
        self._punctuated: dict[str, set[Words]] = defaultdict(set)
        for thing in (world.player, *world.things):
            names = [self._learn(name) for name in dict.fromkeys((thing.label, thing.name, *thing.aliases))]
            self.names[thing], self.words[thing] = names, (words := words_of(names))
            for word in words:
                self.things[word].append(thing)

    def _learn(self, name: str) -> Words:
        typed = tokens(name)
        words = tuple([word for word in typed if word not in _SEPARATORS])
        if words and words != typed:
            self._punctuated[typed[0]].add(typed)
        return words

    def sentences(self, line: str) -> list[Words]:
        """The commands in a line. Punctuation inside a name, as in `Dr. Who`, does not end one."""
        typed, index = tokens(line), 0
        sentences: list[list[str]] = [[]]
        while index < len(typed):
            names = [name for name in self._punctuated.get(typed[index], ()) if typed[index:][: len(name)] == name]
            name = max(names, key=len, default=typed[index : index + 1])
            if names:
                sentences[-1] += [word for word in name if word not in _SEPARATORS]
            elif name[0] in (".", "then"):
                sentences.append([])
            else:
                sentences[-1] += name
            index += len(name)
        return [words for sentence in sentences if (words := trimmed(tuple(sentence)))]


def trimmed(words: Words) -> Words:
    kept = [index for index, word in enumerate(words) if word not in (",", "and", "please")]
    return words[kept[0] : kept[-1] + 1] if kept else ()
