"""A path through a labyrinth, as a student types it: spaced, quoted, wrapped, or under their name."""

from __future__ import annotations

import re

from adventure.classroom.students import words_of
from adventure.engine.graph import COMPASS
from adventure.features.collecting import Collecting
from adventure.features.overhead import Overhead
from adventure.session.game import Game

_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN_STEPS = ("go", "then", "and")


def read_path(game: Game, lines: list[str], name: str) -> str | None:
    """Its steps as capital letters, or None if these lines are a script of other commands."""
    words: list[str] = []
    for line in lines:
        if not line or line[0] == "#" or sorted(words_of(line)) == sorted(words_of(name)):
            continue
        if steps := _steps(line):
            words += steps
        elif _is_command(game, line):
            return None
    is_run_together = any(
        len(word) > 1 and word.lower() not in COMPASS and not _is_command(game, word) for word in words
    )
    # Elsewhere `n` on a line of its own is a command, and bumping into a wall is part of the game.
    is_labyrinth = game.world.feature(Collecting) and not game.world.feature(Overhead)
    if not words or not (is_run_together or is_labyrinth):
        return None
    return "".join(word[0] if word.lower() in COMPASS else word for word in words).upper()


def _steps(line: str) -> list[str]:
    """The line's steps, after any words of introduction."""
    label, colon, rest = line.rpartition(":")
    words = [word for word in _WORD.findall(rest) if word.lower() not in _BETWEEN_STEPS]
    if all(map(_is_steps, words)):
        is_name = colon and "name" in label.lower()
        return [] if is_name else words
    start = max(index for index, word in enumerate(words) if not _is_steps(word)) + 1
    ending = "".join(words[start:])
    if len(ending) > 3 and ending.isupper():
        return words[start:]
    return [word for word in words if len(word) > 5 and word.isupper() and _is_steps(word)]


def _is_steps(word: str) -> bool:
    """A long run with a slip in it is still a path, to be judged as far as the slip."""
    strays = sum(letter not in "nsew" for letter in word.lower())
    return word.lower() in COMPASS or strays == 0 or (len(word) > 7 and strays * 7 < len(word))


def _is_command(game: Game, line: str) -> bool:
    """Something that the game would carry out, and not just a sentence that starts with one of its verbs."""
    return (
        any(sentence.fixed for sentence in game.phrasebook.read(line[:200]))
        or game.copy().run(line)
        or _names_a_thing(game, line)
    )


def _names_a_thing(game: Game, line: str) -> bool:
    verb, *rest = words_of(line) or [""]
    return verb in game.phrasebook.grammar.forms and any(word in game.phrasebook.lexicon.things for word in rest[:3])
