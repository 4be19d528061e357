"""Telling a slip of the fingers from a word that was meant."""

from collections.abc import Iterable

from adventure.parser.ordinary import ORDINARY
from adventure.schema.strings import edit_distance

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {letter: (row, column + row / 2) for row, keys in enumerate(_ROWS) for column, letter in enumerate(keys)}


def is_ordinary(word: str) -> bool:
    """Whether it is common English, as far as that can be mistaken for a slip or a short form."""
    stems = (word.removesuffix(ending) + stem for ending, stem in (("s", ""), ("ed", ""), ("ed", "e"), ("ing", "")))
    return word in ORDINARY or any(len(stem) > 3 and stem in ORDINARY for stem in stems)


def meant_by(typed: str, known: Iterable[str]) -> str | None:
    """The known word that this is most likely a slip for."""
    if len(typed) < 3 or is_ordinary(typed):
        return None
    likely = [word for word in known if len(word) > 2 and is_slip(typed, word)]
    return min(likely, key=lambda word: (edit_distance(typed, word), sorted(word) != sorted(typed)), default=None)


def is_slip(typed: str, word: str) -> bool:
    """Letters swapped, dropped or doubled, or a key next to the right one. A long word may be misspelt more freely."""
    if abs(len(typed) - len(word)) > 2 or not (distance := edit_distance(typed, word)):
        return False
    if len(word) > 5 and typed[0] == word[0]:
        return distance <= 1 + (len(word) > 6)
    if distance > 1 or len(typed) < len(word) or sorted(typed) == sorted(word):
        return distance == 1
    place = next(
        (index for index, (one, other) in enumerate(zip(typed, word, strict=False)) if one != other), len(word)
    )
    meant = word[place] if len(typed) == len(word) else word[max(place - 1, 0) : place + 1]
    return any(_are_neighbours(typed[place], letter) for letter in meant)


def _are_neighbours(one: str, other: str) -> bool:
    (row, column) = _KEYS.get(one, (-9, 0))
    (other_row, other_column) = _KEYS.get(other, (9, 0))
    return one == other or (abs(row - other_row) <= 1 and abs(column - other_column) <= 1)
