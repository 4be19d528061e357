"""Who a student is, and the ways that a name may be written."""

import re
import unicodedata
from collections.abc import Container, Sequence
from itertools import count
from typing import NamedTuple

from adventure.generators.kinds import given_name_first
from adventure.parser.words import unaccented
from adventure.schema.matching import pair_up
from adventure.schema.strings import fold

_RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_UNSTROKED = str.maketrans(
    {"đ": "d", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)
#: A shorter id may be only a place in a list.
TELLING_ID_LENGTH = 4


class Student(NamedTuple):
    name: str  # a namesake's has a number after it, so that the puzzles differ
    ids: tuple[str, ...] = ()
    email: str = ""
    world: str = ""  # the file of their own puzzle

    @property
    def plain_name(self) -> str:
        return given_name_first(re.sub(r" \(\d+\)$", "", self.name))

    def __str__(self) -> str:
        detail = self.world or (self.ids[0] if self.ids else self.email)
        return f"{self.name} ({detail})" if detail else self.name


def words_of(name: str) -> list[str]:
    """Marks are part of a word: in many scripts they are its vowels."""
    letters = (each if unicodedata.category(each)[0] in "LMN" else " " for each in fold(name).replace("'", ""))
    return "".join(letters).split()


def loosely(text: str) -> str:
    return unicodedata.normalize("NFC", unaccented(text)).translate(_UNSTROKED)


def free_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in numbered if fold(each) not in taken)


def free_file_name(name: str, taken: Container[str]) -> str:
    stem = "-".join(words_of(unaccented(name).replace("'", " ")))[:50].strip("-") or "student"
    if _RESERVED_BY_WINDOWS.fullmatch(stem):
        stem += "-student"
    numbered = (f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml" for number in count(1))
    return next(each for each in numbered if each not in taken)


def same_people(these: Sequence[Student], those: Sequence[Student]) -> dict[int, int]:
    """For each of these, by index, the one of those who has the same e-mail, id or name."""
    ours, theirs = ({index: _fingerprint(each) for index, each in enumerate(group)} for group in (these, those))
    pairs = pair_up(ours, theirs, ("email! name", "id! name", "email!", "telling_id!"))
    claimed = set(pairs.values())
    by_name = dict[str, list[int]]()
    for index, fingerprint in theirs.items():
        if index not in claimed:
            by_name.setdefault(fingerprint["name"], []).append(index)
    unpaired = [index for index in ours if index not in pairs and ours[index]["name"] in by_name]
    # Where several names agree and nothing else does, the lists come from different systems.
    comparable = bool(pairs) or len(unpaired) == 1
    for index in unpaired:
        namesakes = by_name[ours[index]["name"]]
        for other in namesakes:
            if not (comparable and _differ(these[index], those[other])):
                pairs[index] = other
                namesakes.remove(other)
                break
    return pairs


def _fingerprint(student: Student) -> dict[str, str]:
    id = fold(max(sorted(student.ids), key=len, default=""))
    telling_id = id if len(id) >= TELLING_ID_LENGTH else ""
    return {"name": fold(student.plain_name), "email": fold(student.email), "id": id, "telling_id": telling_id}


def _differ(one: Student, other: Student) -> bool:
    if one.ids and other.ids:
        return set(one.ids).isdisjoint(other.ids)
    return bool(one.email and other.email)
