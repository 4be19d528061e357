"""Transcript tests: `> command` lines, each followed by what must, or must not, come of it."""

from collections.abc import Iterator
from typing import NamedTuple

from adventure.model.world import World
from adventure.parser.words import tokens
from adventure.schema.diagnostics import Diagnostic
from adventure.schema.files import split_lines
from adventure.schema.strings import fold, quoted
from adventure.session.game import Game
from adventure.session.scripts import recorded_seed
from adventure.session.turn import Turn

_MARKS = (">", "!", "=", "#", "\\")


class Step(NamedTuple):
    """A command (or the opening), its answer, and the numbered lines from the command's own to the next."""

    turn: Turn
    lines: list[tuple[int, str]]

    @property
    def expectations(self) -> list[tuple[int, str]]:
        return [(number, line.strip()) for number, line in self.lines if line.strip()[:1] not in ("", "#", ">")]

    @property
    def outcomes(self) -> list[str]:
        return [self.turn.status, "accepted" if self.turn.ok else "refused"]

    def unmet(self, expectation: str) -> str:
        """What is wrong, or nothing. Letter case and line breaks do not count."""
        mark = expectation[0]
        rest = expectation[1:].strip()
        if mark == "=":
            return (
                ""
                if fold(rest) in self.outcomes
                else f"expected the outcome {quoted(rest)}, not {', '.join(self.outcomes)}"
            )
        if mark == "!":
            return f"{quoted(rest)} must not appear" if fold(rest) in fold(self.turn.text) else ""
        wanted = expectation.removeprefix("\\")
        return "" if fold(wanted) in fold(self.turn.text) else f"expected {quoted(wanted)}"


def seed_of(text: str, default: int) -> int:
    seeds = (recorded_seed(line.strip()) for line in split_lines(text))
    return next((seed for seed in seeds if seed is not None), default)


def play_transcript(world: World, text: str, seed: int) -> list[Step]:
    lines = split_lines(text.rstrip())
    game = Game(world, seed)
    steps = [Step(game.opening, [])]
    for number, line in enumerate(lines, 1):
        if line.strip().startswith(">"):
            steps.append(Step(game.do(line.strip()[1:].strip()), []))
        steps[-1].lines.append((number, line))
    return steps


def failures(steps: list[Step], path: str) -> Iterator[Diagnostic]:
    if not any(step.expectations for step in steps):
        yield Diagnostic(
            "error", "empty-transcript", path, 1, "this checks nothing; add expected text, or use --update"
        )
    for step in steps:
        command = "the opening" if step.turn.command is None else f"after {quoted(step.turn.command)}"
        problems = [(number, problem) for number, line in step.expectations if (problem := step.unmet(line))]
        if not step.turn.ok and not step.expectations:
            problems = [(step.lines[0][0], "it was refused; if that is meant, add '= refused'")]
        for index, (number, problem) in enumerate(problems):
            came = "".join(f"\n    {line}" for line in step.turn.text.split("\n")) if index == len(problems) - 1 else ""
            yield Diagnostic(
                "error", "transcript", path, number, f"{command}: {problem}{came and '; this came:'}{came}"
            )


def is_transcript(world: World, steps: list[Step]) -> bool:
    """Notes and Markdown have `>` lines too. In a transcript they are commands, and the rest is about their answers."""
    commands = steps[1:]
    grammar = Game(world).phrasebook.grammar
    expected = [(step, line) for step in steps for _, line in step.expectations]
    unmet = [line for step, line in expected if step.unmet(line)]
    if 2 * len(unmet) < len(expected):
        return True
    understood = [step for step in commands if grammar.readings(tokens(step.turn.command or "") or ("",))]
    has_preamble = any(steps[0].unmet(line) for _, line in steps[0].expectations) and len(unmet) == len(expected)
    outweighs_answers = len("".join(unmet)) > 200 + 2 * sum(len(step.turn.text) for step in steps)
    return 2 * len(understood) > len(commands) and not has_preamble and not outweighs_answers


def updated(steps: list[Step]) -> str:
    """Re-record the steps that fail, keeping comments and whatever still holds. A bare script is recorded whole."""
    is_bare = not any(step.expectations for step in steps)
    lines = list[str]()
    for step in steps:
        failed = {number: line for number, line in step.expectations if step.unmet(line)}
        kept = [line for number, line in step.lines if number not in failed]
        spacing = [kept.pop() for _ in range(len(kept)) if not kept[-1].strip() or kept[-1].lstrip().startswith("#")]
        if is_bare or any(line[0] != "=" for line in failed.values()) or not (step.turn.ok or step.expectations):
            fresh = [line.strip() for line in step.turn.text.split("\n") if line.strip()]
            escaped = [f"\\{line}" if line.startswith(_MARKS) else line for line in fresh]
            kept += [line for line in escaped if line not in map(str.strip, kept)]
        if any(line[0] == "=" for line in failed.values()) or (is_bare and step.turn.status in ("won", "lost")):
            kept.append(f"= {step.turn.status if step.turn.ok else 'refused'}")
        lines += spacing[::-1] + kept if step is steps[0] else kept + spacing[::-1]
    return "\n".join(lines) + "\n"
