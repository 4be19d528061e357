"""Whose each submission is, from the names that a school's system or the student gave to its file and folders."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from adventure.classroom.students import TELLING_ID_LENGTH, Student, loosely, words_of
from adventure.classroom.submissions import Submission
from adventure.generators.kinds import given_name_first
from adventure.schema.strings import fold, listed, nearest, quoted

_CANVAS = re.compile(r"(?i)(\D*?)_(?:late_)?(\d+)_(?:\d+_|(?:text|link)\.html)")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_")
#: Extensions, and the `(1)` of a second download. A namesake's number has a space before it, and starts at 2.
_ENDINGS = re.compile(r"(\.(?=\w*[a-zA-Z])(?:\w{1,4}|rt104)|\s*\(1\)|(?<=\S)\(\d+\))+$")
_LONGEST_NAME = 8  # words


class Pairing(NamedTuple):
    student: Student | None
    problem: str = ""


class Register:
    """The class, by every way of writing its names: as they are; in any order; and without their accents."""

    def __init__(self, students: list[Student]) -> None:
        self.students = students
        self._exact, self._reordered, self._loose, self._by_id = (defaultdict[str, set[Student]](set) for _ in range(4))
        for student in students:
            for name in (student.name, student.plain_name):
                self._learn(words_of(given_name_first(name)), student)
            self._loose["".join(words_of(loosely(student.world.removesuffix(".yaml"))))].add(student)
            for id in (*student.ids, student.email, student.email.partition("@")[0]):
                self._by_id[fold(id)].add(student)
        for index in (self._exact, self._reordered, self._loose, self._by_id):
            index.pop("", None)

    def _learn(self, words: list[str], student: Student) -> None:
        self._exact[" ".join(words)].add(student)
        for order in [words[turn:] + words[:turn] for turn in range(len(words))]:
            self._reordered["".join(order)].add(student)
            self._loose[loosely("".join(order))].add(student)
        if len(words) > 2 and not words[-1].isdecimal():
            for ends in (words[0] + words[-1], words[-1] + words[0]):
                self._loose[loosely(ends)].add(student)

    def pair(self, submissions: list[Submission]) -> list[Pairing]:
        found = [self._candidates(each) for each in submissions]
        settled = {student for candidates in found if len(candidates) == 1 for student in candidates}
        return [self._pairing(each, candidates, settled) for each, candidates in zip(submissions, found, strict=True)]

    def _pairing(self, submission: Submission, candidates: set[Student], settled: set[Student]) -> Pairing:
        label = claimed_name(submission)
        if len(candidates) > 1 and len(rest := candidates - settled) == 1:
            # The first of several namesakes has no number, but is known once the others are accounted for.
            (first,) = rest
            candidates = rest if fold(label) in (fold(first.name), first.world.removesuffix(".yaml")) else candidates
        if len(candidates) == 1:
            return Pairing(min(candidates))
        if candidates:
            people = listed([str(each) for each in self.students if each in candidates], "or")
            return Pairing(None, f"it could be by {people}; put the student's id or e-mail in its name")
        names = {fold(each.name): each for each in self.students}
        match = nearest(fold(label), names) if len(names) < 1000 else None
        advice = f"; rename it if it is by {names[match]}" if match else ""
        return Pairing(None, f"no student is called {quoted(label)}{advice}")

    def _candidates(self, submission: Submission) -> set[Student]:
        download, *parts = submission.parts
        if author := submission.author:
            by_id = self._identified([author.email]) or self._identified(author.ids)
            return _agreed(self._called(author.name), by_id)
        for part in submission.parts:
            if moodle := _MOODLE.match(part):
                # Its number is for this assignment only, and so is an id only in a grading worksheet.
                called = self._called(moodle[1]) or self._called(moodle[1].partition("_")[0])
                return (
                    called & self._identified([moodle[2]])
                    or called
                    or self._identified([moodle[2]] if moodle[1] == "Participant" else [])
                )
            if canvas := _CANVAS.match(part):
                called = self._spelt(words_of(canvas[1]))
                by_id = self._identified([canvas[2]])
                if called or by_id or len(canvas[2]) >= TELLING_ID_LENGTH:
                    return _agreed(called, by_id)
        named = [found for part in parts if (found := self._mentioned(_ENDINGS.sub("", part)))]
        return (set.intersection(*named) or set.union(*named)) if named else self._mentioned(_ENDINGS.sub("", download))

    def _identified(self, ids: Iterable[str]) -> set[Student]:
        return {student for id in ids for student in self._by_id.get(fold(id), ())}

    def _called(self, name: str) -> set[Student]:
        words = words_of(given_name_first(name))
        return self._exact.get(" ".join(words)) or self._spelt(words)

    def _spelt(self, words: list[str]) -> set[Student]:
        joined = "".join(words)
        return self._reordered.get(joined) or self._loose.get(loosely(joined), set())

    def _mentioned(self, label: str) -> set[Student]:
        """Those whom a label names: as a whole; or as one of its parts; or somewhere among other words."""
        sections = label.split(" - ")
        called = self._called(label) or {each for section in sections for each in self._called(section)}
        # Where dashes set the parts off, a hyphen is inside a name: Ann Lee-Park is not Ann Lee.
        called = called or self._among(words_of(re.sub(r"\b-\b", "", label) if sections[1:] else label))
        tokens = {label, *sections, *re.findall(r"[\w.+-]+@[\w.-]*\w", label), *re.split(r"[^\w@.]+|_", label)}
        if len(called) > 1:
            return called & self._identified(each for each in tokens if not each.isalpha()) or called
        return called or self._identified(each for each in tokens if each == label or _is_telling(each, sections))

    def _among(self, words: list[str]) -> set[Student]:
        """`Mary Ann Lee` names her, and not Ann Lee as well."""
        found = set[Student]()
        covered = 0
        for start in range(len(words)):
            for end in range(min(len(words), start + _LONGEST_NAME), max(start, covered), -1):
                # Alone, a number after a name is more likely the count of an attempt than of a namesake.
                if not words[end - 1].isdecimal() and (called := self._called(" ".join(words[start:end]))):
                    found = found | called
                    covered = end
                    break
        return found


def _is_telling(token: str, sections: list[str]) -> bool:
    """Among other words, four digits may be a year, a course or the number of a photo."""
    is_doubtful = token.isdecimal() and token not in sections
    return len(token) >= TELLING_ID_LENGTH + is_doubtful and not token.isalpha()


def _agreed(called: set[Student], identified: set[Student]) -> set[Student]:
    """Where the name and the id point to different people, it could be either's."""
    return called & identified or called | identified


def as_claimed(submissions: list[Submission]) -> list[Pairing]:
    """With no class list. A zip's one folder, if all its several files are in it, is the class's and no student's."""
    folders = defaultdict[str, list[tuple[str, ...]]](list)
    for each in submissions:
        folders[each.parts[0]].append(each.parts[1:-1][:1])
    wrapped = {
        name
        for name, tops in folders.items()
        if name.lower().endswith(".zip") and tops[0] and tops[1:] and len(set(tops)) == 1
    }
    unwrapped = [each._replace(parts=each.parts[1:]) if each.parts[0] in wrapped else each for each in submissions]
    return [Pairing(each.author or Student(claimed_name(each))) for each in unwrapped]


def claimed_name(submission: Submission) -> str:
    """Whose it seems to be, with no class list to look in."""
    if submission.author:
        return submission.author.name
    for part in submission.parts:
        if found := _MOODLE.match(part) or _CANVAS.match(part):
            return found[1]
    name = _ENDINGS.sub("", submission.parts[-1])
    sections = [each for each in name.split(" - ") if each not in submission.parts[:-1]] or [name]
    return sections[-1] if " - " in name or len(submission.parts) < 3 else submission.parts[-2]
