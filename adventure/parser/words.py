"""Lines and names as words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from adventure.model.english import NUMBERS, ORDINALS, nth
from adventure.model.stage import Stage
from adventure.model.things import Thing
from adventure.schema.strings import fold

Words = tuple[str, ...]
ARTICLES = frozenset({"the", "a", "an", "some", "my", "your", "this", "that"})
YES = ("yes", "y", "yeah", "yep", "ok", "sure")
NO = ("no", "nope")
_TOKEN = re.compile(r'[.,]|[^\s.,"()]+(?:(?<=\d)\.\d+)*')
_TITLES = frozenset({"mr", "mrs", "ms", "mx", "dr", "st", "prof", "capt", "col", "sgt", "lt", "rev", "mt", "gen"})
_MARKS = str.maketrans(":;!?_\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", ",...   ")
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
    return ORDINALS.index(word) + 1 if word in ORDINALS else 0


def head_of(name: Words) -> Words:
    """The noun: `key` in `door key`, and `bottle` in `bottle of stout`."""
    return name[: name.index("of", 1)][-1:] if "of" in name[1:] else name[-1:]


def stem(word: str) -> str:
    """What a noun has in common with its plural."""
    return re.sub(r"(ies|y|(?<=[sxzh])es|(?<!s)e?s|e)$", "", word) if len(word) > 3 else word.removesuffix("e")


def number_in(words: Words) -> int | None:
    """In figures, or a word up to twenty."""
    text = "".join(words)
    if re.fullmatch(r"[0-9]{1,9}", text.replace(",", "")) and re.fullmatch(r"\d+( , \d{3})*", " ".join(words)):
        return int(text.replace(",", ""))
    return NUMBERS.index(text) if text in NUMBERS else None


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
        self._named: dict[Words, list[Thing]] = {}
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

    def named(self, words: Words) -> list[Thing]:
        """The things, anywhere, that all these words describe."""
        if words in self._named:
            return self._named[words]
        wanted = set(without_articles(words))
        fewest = min((self.things.get(word, ()) for word in wanted), key=len)
        if things := [thing for thing in fewest if wanted <= self.words[thing]]:
            self._named[words] = things
        return things

    def sentences(self, line: str, starts_command: Callable[[str], bool] = lambda word: False) -> list[Words]:
        """The commands in a line. A stop does not end one inside a name, after a title, or in `2.key` or `all.key`."""

        def selector(found: re.Match[str]) -> str:
            is_name = not starts_command(found[2].lower()) or found[2].lower() in self.things
            return f"{nth(int(found[1])) if found[1].isdecimal() else 'all'} {found[2]}" if is_name else found[0]

        if "." in line:
            line = re.sub(r"(?i)(?<=\w )(all|[1-9]\d{0,8})\.([^\W\d]\w*)", selector, line)
        typed = tokens(line)
        index = 0
        sentences: list[list[str]] = [[]]
        while index < len(typed):
            names = [name for name in self._punctuated.get(typed[index], ()) if typed[index:][: len(name)] == name]
            name = max(names, key=len, default=typed[index : index + 1])
            if names:
                sentences[-1] += [word for word in name if word not in _SEPARATORS]
            elif name[0] in (".", "then"):
                is_title = (
                    index and typed[index - 1] in _TITLES and not any(map(starts_command, typed[index + 1 :][:1]))
                )
                if not is_title:
                    sentences.append([])
            else:
                sentences[-1] += name
            index += len(name)
        return [words for sentence in sentences if (words := trimmed(tuple(sentence)))]


def trimmed(words: Words) -> Words:
    kept = [index for index, word in enumerate(words) if word not in (",", "and", "please")]
    return words[kept[0] : kept[-1] + 1] if kept else ()
