"""A path through a labyrinth, as a student types it: spaced, quoted, wrapped, or under their name."""

import re

from adventure.classroom.students import words_of
from adventure.mechanics.collecting import Collecting
from adventure.mechanics.grid_view import GridView
from adventure.model.graph import COMPASS
from adventure.model.grid import Grid
from adventure.session.game import Game

_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN_STEPS = ("go", "then", "and")
_ON_THE_PAGE = {"up": "N", "right": "E", "down": "S", "left": "W"}
_ARROWS = str.maketrans("↑→↓←", "NESW")
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]|\s(#|//).*")


def read_path(game: Game, lines: list[str], name: str) -> str | None:
    """Its steps as capital letters, or None if these lines are a script of other commands."""
    # Elsewhere `n` on a line of its own is a command, and bumping into a wall is part of the game.
    is_labyrinth = bool(game.world.mechanic(Collecting) and not game.world.mechanic(GridView))
    words = list[str]()
    asides = list[str]()
    is_list = True
    for line in lines:
        if not line or line[0] == "#" or sorted(words_of(line)) == sorted(words_of(name)):
            continue
        if steps := _steps(_spelt_out(line, is_labyrinth and isinstance(game.world.graph, Grid))):
            words += steps
            is_list = is_list and _is_command(game, line)
        elif _is_command(game, line):
            asides.append(line)
    if asides and (is_list or not all(_only_looks(game, line) for line in asides)):
        return None
    is_run_together = any(
        len(word) > 1 and word.lower() not in COMPASS and not _is_command(game, word) for word in words
    )
    if not words or not (is_run_together or is_labyrinth):
        return None
    return "".join(word[0] if word.lower() in COMPASS else word for word in words).upper()


def _spelt_out(line: str, is_drawn: bool) -> str:
    """Without remarks; and with letters for arrows, for counts such as `3W`, and for up and left on a drawing."""
    bare = _REMARK.sub(lambda remark: remark[0] if _steps(remark[0]) else " ", line)
    words = _WORD.findall(bare.rpartition(":")[2].lower())
    if not any(map(_is_steps, words)):
        bare = bare.translate(_ARROWS)
    if is_drawn and set(words) <= {*_ON_THE_PAGE, *_BETWEEN_STEPS}:
        bare = _WORD.sub(lambda word: _ON_THE_PAGE.get(word[0].lower(), word[0]), bare)
    if not re.fullmatch(r"(?i)[nsewx\d\W]*", bare.rpartition(":")[2]):
        return bare
    if re.search(r"(?i)[nsew]x?\d{1,2}(?![\dnsew])", bare) and not re.search(r"(?i)(?<![nsew\d])\d+x?[nsew]", bare):
        return re.sub(r"(?i)([nsew])x?(\d{1,2})(?!\d)(?=[nsew\d]*\b)", lambda run: run[1] * int(run[2]), bare)
    return re.sub(r"(?i)(?<!\d)(\d{1,2})x?([nsew])(?=[nsew\d]*\b)", lambda run: run[2] * int(run[1]), bare)


def _only_looks(game: Game, line: str) -> bool:
    commands = [sentence.command for sentence in game.phrasebook.read(line[:200])]
    return all(each and (each.free or each.name in ("map", "exits", "score", "help", "quit")) for each in commands)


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
