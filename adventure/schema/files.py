"""Reading users' files and streams, within the size limit."""

from collections.abc import Iterator
from io import BufferedIOBase

import webencodings

from adventure import limits
from adventure.schema.diagnostics import Report
from adventure.schema.nodes import Node

NOT_TEXT = "this is not UTF-8 text; save the file as plain text, in UTF-8"


def read_bytes(path: str, report: Report, allowance: int = limits.FILE_BYTES) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(allowance + 1)
    except (OSError, ValueError) as error:
        report.stop(Node("", 0, path), "unreadable", f"cannot read this file: {reason(error)}")
    return within_limit(data, path, report, allowance)


def within_limit(data: bytes, path: str, report: Report, allowance: int = limits.FILE_BYTES) -> bytes:
    if len(data) > allowance:
        report.stop(Node("", 0, path), "limit", f"too large: the limit is {limits.FILE_BYTES >> 20} MiB in all")
    return data


def decode(data: bytes, path: str, report: Report) -> str:
    """UTF-8, or UTF-16 where a byte order mark says so."""
    try:
        text: str = webencodings.decode(data, webencodings.UTF8, "strict")[0]
    except UnicodeDecodeError as error:
        report.stop(Node("", data.count(b"\n", 0, error.start) + 1, path), "encoding", NOT_TEXT)
    if "\0" in text:
        report.stop(Node("", text.count("\n", 0, text.index("\0")) + 1, path), "encoding", NOT_TEXT)
    return text


def decode_leniently(data: bytes) -> str:
    text: str = webencodings.decode(data, webencodings.UTF8)[0]
    return text


def arriving_lines(stream: BufferedIOBase) -> Iterator[list[str]]:
    """Whatever lines have arrived, waiting for more only when asked. Bytes that are not text become U+FFFD."""
    decoder = webencodings.IncrementalDecoder(webencodings.UTF8)
    pending = ""
    while data := stream.read1(1 << 16):
        # The decoder would hold back a first line as short as "n", in case it were the start of a byte order mark.
        text = decoder.decode(data, final=decoder.encoding is None and data.isascii())
        *lines, pending = (pending + text).replace("\r", "\n").split("\n")
        # An overlong command will be refused, so there is no need to hold all of it.
        pending = pending[: limits.FILE_BYTES if pending.startswith("#!") else 2 * limits.LINE_LENGTH]
        yield lines
    yield [pending + decoder.decode(b"", final=True)]


def read_text(path: str) -> str:
    report = Report()
    return decode(read_bytes(path, report), path, report)


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them; `str.splitlines` also breaks at form feeds and the like."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
