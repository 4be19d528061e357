"""Comparing, showing and listing users' text."""

from binascii import crc32
from collections.abc import Collection, Iterable, Sequence

_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "\N{REPLACEMENT CHARACTER}")


def printable(text: str) -> str:
    """The text with nothing left that a terminal would obey. Tabs and newlines stay."""
    return text if text.isprintable() else text.translate(_CONTROLS).encode(errors="replace").decode()


def pasted(text: str) -> str:
    """Text from an escaped string, which may spell its line breaks as any system does."""
    return text if text.isprintable() else printable(text.replace("\r\n", "\n").replace("\r", "\n"))


def fold(text: str) -> str:
    """The form in which two spellings of a name compare equal."""
    if not text.isascii():
        import unicodedata

        text = unicodedata.normalize("NFC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(text.casefold().split())


def fold_keyword(text: str) -> str:
    return fold(text.replace("-", " ").replace("_", " "))


def checksum(text: str) -> str:
    """Empty for no text."""
    return text and f"{crc32(text.encode(errors='replace')):08x}"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib

    matches = difflib.get_close_matches(word[:100], list(choices), 1, cutoff)
    return matches[0] if matches else None


def edit_distance(word: str, other: str) -> int:
    """How many letters must be added, dropped, changed or swapped with a neighbour."""
    word = word[:100]
    other = other[:100]
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(word):
        above = rows[-1]
        row = [i + 1]
        for j, wanted in enumerate(other):
            cost = min(above[j + 1] + 1, row[j] + 1, above[j] + (letter != wanted))
            is_swap = i and j and letter == other[j - 1] and word[i - 1] == wanted
            row.append(min(cost, rows[-2][j - 1] + 1) if is_swap else cost)
        rows.append(row)
    return rows[-1][-1]


def slip_for(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` is so close to that it is hardly a word of its own."""
    letters = set(word)
    close = [each for each in choices if len(letters.symmetric_difference(each)) <= (len(word) + len(each)) // 8]
    if not close:  # as with most words, so that loading seldom waits for difflib
        return None
    return next((choice for choice in close if sorted(choice) == sorted(word)), None) or nearest(word, close, 0.88)


def quoted(text: str) -> str:
    """Users' text for a message: on one line, and not too long."""
    text = printable(text[:61]).replace("\n", " ")
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def listed(parts: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {joiner} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
