"""RT-104 source to instructions."""

import re
from typing import NamedTuple

from adventure.schema.diagnostics import Report
from adventure.schema.files import split_lines
from adventure.schema.nodes import Node
from adventure.schema.strings import quoted

#: Each mnemonic's operands: n is a number from 0 to 15, d a direction and L a place to jump to.
OPERANDS = {
    "s": "L",
    "sma": "L",
    "sez": "nL",
    "sou": "nL",
    "sdi": "dL",
    "tad": "",
    "tag": "",
    "ava": "n",
    "met": "n",
    "mou": "n",
    "fin": "",
}
_FACINGS = {"n": 0, "e": 1, "s": 2, "w": 3, "o": 3}


class Instruction(NamedTuple):
    mnemonic: str
    operand: int
    target: int
    text: str
    line: int
    labels: tuple[str, ...] = ()


def statements(source: str) -> list[tuple[int, list[str], list[str]]]:
    """The number, labels and words of each line that has any."""
    found = []
    for number, line in enumerate(split_lines(source.lower()), 1):
        *labels, code = line.partition("#")[0].partition(";")[0].split(":")
        if labels or code.strip():
            found.append((number, [label.strip() for label in labels], code.replace(",", " ").split()))
    return found


def assemble(source: str, path: str) -> list[Instruction]:
    """Raises LoadError, naming every faulty line."""
    report = Report()
    labels = dict[str, int]()
    lines = list[tuple[Node, list[str]]]()
    for number, names, words in statements(source):
        at = Node("", number, path)
        for name in names:
            if name in labels:
                report.error(at, "duplicate-label", f"the label {quoted(name)} is used twice")
            elif not re.fullmatch(r"[^\W\d][\w-]*", name) and name != str(len(lines)):
                report.error(at, "bad-label", f"a label is a word, or this instruction's index ({len(lines)})")
            labels[name] = len(lines)
        if words:
            lines.append((at, words))
    if not lines:
        report.error(Node("", 1, path), "empty", "this program has no instructions")
    if len(lines) > 3 and 4 * sum(words[0] in OPERANDS for _, words in lines) < len(lines):
        Report().stop(lines[0][0], "not-a-program", "this is in some other format: it is not an RT-104 program")
    program = [_instruction(at, words, labels, len(lines), report) for at, words in lines]
    report.raise_errors()
    for name, index in labels.items():
        if index < len(program) and not name.isdecimal():
            program[index] = program[index]._replace(labels=(*program[index].labels, name))
    return program


def _instruction(at: Node, words: list[str], labels: dict[str, int], length: int, report: Report) -> Instruction:
    mnemonic, *given = words
    wanted = OPERANDS.get(mnemonic)
    operand = 0
    target = 0
    if wanted is None:
        report.unknown(at, "instruction", mnemonic, OPERANDS)
    elif len(given) != len(wanted):
        report.error(at, "operands", f"'{mnemonic}' is written '{' '.join((mnemonic, *wanted))}'")
    for kind, word in zip(wanted or "", given, strict=False):
        number = int(word) if re.fullmatch(r"[-+]?[0-9]{1,18}", word) else None
        if kind == "d":
            operand = _FACINGS.get(word, 0)
            if word not in _FACINGS:
                report.error(at, "operands", f"{quoted(word)} is not a direction: n, e, s, or w or o for west")
        elif kind == "n":
            operand = number or 0
            if number not in range(16):
                report.error(at, "operands", f"{quoted(word)} is not a number from 0 to 15")
        elif number is None and word not in labels:
            report.unknown(at, "label", word, labels)
        else:
            target = labels[word] if number is None else number
            if not 0 <= target < length:
                report.error(at, "bad-jump", f"the jump to {quoted(word)} is out of range: 0 to {length - 1}")
    return Instruction(mnemonic, operand, target, " ".join(words), at.line)
