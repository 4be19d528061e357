"""A player's own short names for commands."""

import re
from collections.abc import Mapping

from adventure import limits
from adventure.model.events import Refusal
from adventure.schema.strings import fold

_BETWEEN_COMMANDS = r"(?i)(\s*;\s*|\.\s+|\s+then\s+)"
_PLACEHOLDER = r"[$%]([1-9*])"
_UNEXPANDED = ("alias", "unalias")


def definition(text: str) -> tuple[str, str]:
    """The name and the commands in `k kill`, `k=kill` or `{k} {kill}`."""
    found = re.fullmatch(r"\{?([^\s={}]*)\}?\s*=?\s*(.*)", text.strip(), re.DOTALL)
    assert found
    name = fold(found[1])
    commands = found[2]
    if not re.fullmatch(r"\w[\w-]*", name) or name in _UNEXPANDED:
        raise Refusal("An alias is one word of letters and digits, as in 'alias gl get lamp'.")
    is_wrapped = commands[:1] + commands[-1:] in ("{}", '""', "''") and len(commands) > 1
    return name, (commands[1:-1] if is_wrapped else commands).strip()


def expanded(line: str, aliases: Mapping[str, str], within: frozenset[str] = frozenset()) -> str:
    """An alias may use others. Within itself, its name means what it did before."""
    if fold(line).partition(" ")[0] in _UNEXPANDED:
        return line
    parts = re.split(_BETWEEN_COMMANDS, line)
    length = 0
    for index, command in enumerate(parts):
        word, *arguments = command.split() or [""]
        if (name := fold(word).removesuffix(".")) in aliases and name not in within and not index % 2:
            parts[index] = expanded(_filled(aliases[name], arguments), aliases, within | {name})
        if (length := length + len(parts[index])) > limits.LINE_LENGTH or len(within) > limits.NESTING:
            raise Refusal(f"That comes to too long a line: the limit is {limits.LINE_LENGTH:,} characters.")
    return "".join(parts)


def _filled(commands: str, arguments: list[str]) -> str:
    """`$1` to `$9` are words, and `$*` is all those that follow the highest of them. With none, they go at the end."""
    if not (used := re.findall(_PLACEHOLDER, commands)):
        return " ".join([commands, *arguments])
    highest = max((int(each) for each in used if each != "*"), default=0)

    def argument(found: re.Match[str]) -> str:
        return " ".join(arguments[highest:] if found[1] == "*" else arguments[int(found[1]) - 1 :][:1])

    return re.sub(_PLACEHOLDER, argument, commands)
