"""Reading users' files, within the size limit."""

from adventure import limits
from adventure.format.diagnostics import Report
from adventure.format.nodes import Node

NOT_TEXT = "this is not UTF-8 text; save the file as UTF-8"


def read_bytes(path: str, report: Report, allowance: int = limits.FILE_BYTES) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(allowance + 1)
    except (OSError, ValueError) as error:
        report.stop(Node("", 0, path), "unreadable", f"cannot read this file: {reason(error)}")
    if len(data) > allowance:
        report.stop(Node("", 0, path), "limit", f"too large: the limit is {limits.FILE_BYTES >> 20} MiB in all")
    return data


def decode(data: bytes, path: str, report: Report) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        report.stop(Node("", data.count(b"\n", 0, error.start) + 1, path), "encoding", NOT_TEXT)


def read_text(path: str) -> str:
    report = Report()
    return decode(read_bytes(path, report), path, report)


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them; `str.splitlines` also breaks at form feeds and the like."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
