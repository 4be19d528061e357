"""Mistakes in a file, gathered so that its author sees them all at once."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, NoReturn

from adventure.schema.nodes import Node
from adventure.schema.strings import edit_distance, fold, nearest, printable, quoted


class Diagnostic(NamedTuple):
    severity: str
    code: str
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return printable(f"{place}: {self.severity}: {self.message}")


class AdventureError(ValueError):
    """Bad input. The message is ready to show."""


class LoadError(AdventureError):
    """A file that cannot be used, with everything found wrong in it."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(dict.fromkeys(diagnostics), key=lambda found: (found.file, found.line))


class Report:
    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        # Suggestions cost a comparison with each choice; a huge file full of mistakes must still fail quickly.
        self._comparisons_left = 200_000

    def add(self, severity: str, at: Node, code: str, message: str) -> None:
        self.diagnostics.append(Diagnostic(severity, code, at.file, at.line, message))

    def error(self, at: Node, code: str, message: str) -> None:
        self.add("error", at, code, message)

    def warn(self, at: Node, code: str, message: str) -> None:
        self.add("warning", at, code, message)

    def suggest(self, word: str, choices: Collection[str], cutoff: float = 0.6) -> str | None:
        if self._comparisons_left <= 0:
            return None
        self._comparisons_left -= len(choices)
        longer = (choice for choice in choices if len(word) > 3 and choice.startswith(fold(word)))
        return nearest(fold(word), choices, cutoff) or next(longer, None)

    def suggest_keyword(self, word: str, choices: Collection[str]) -> str | None:
        """Keys are short, and all English, so only a slip of the fingers or a shortening is worth suggesting."""
        word = fold(word)
        match = self.suggest(word, choices)
        is_slip = match and edit_distance(word, match) <= max(1, min(len(word), len(match)) // 4 + (len(word) > 5))
        return match if match and (is_slip or (len(word) > 3 and match.startswith(word))) else None

    def unknown(
        self, at: Node, kind: str, word: str, choices: Collection[str], advice: str = "", cutoff: float = 0.6
    ) -> None:
        if match := self.suggest(word, choices, cutoff):
            advice = f"did you mean {quoted(match)}?"
        elif not advice and 0 < len(choices) <= 30:
            advice = f"expected one of: {', '.join(choices)}"
        self.error(at, f"unknown-{kind}", f"unknown {kind} {quoted(word)}{'; ' if advice else ''}{advice}")

    def stop(self, at: Node, code: str, message: str) -> NoReturn:
        """Report a mistake that reading cannot get past."""
        self.error(at, code, message)
        raise LoadError(in_file_order(self.diagnostics))

    def raise_errors(self) -> None:
        if any(found.severity == "error" for found in self.diagnostics):
            raise LoadError(in_file_order(self.diagnostics))
