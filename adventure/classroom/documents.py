"""The text of an answer, whether it was saved as text, typed into a web form or written in a word processor."""

import html
import io
import re
import zipfile

from adventure import limits
from adventure.classroom.submissions import Submission
from adventure.schema.diagnostics import AdventureError, Report
from adventure.schema.files import decode

_OTHER_FORMATS = {b"%PDF": "a PDF", b"{\\rtf": "rich text", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture"}
# Canvas puts the assignment and the student's name in a heading.
_NOT_THE_ANSWER = re.compile(r"(?is)<(head|h1|script|style|w:instrText|w:delText)\b[^<>]*>.*?(</\1>|\Z)")
_LINE_BREAK = re.compile(r"(?i)<(/?(p|div|li|tr|pre|h\d)|br|/w:p|w:br)\b[^<>]*>")


def text_of(submission: Submission) -> str:
    data = submission.read()
    name = submission.parts[-1].lower()
    if kind := next((kind for sign, kind in _OTHER_FORMATS.items() if data.startswith(sign)), None):
        raise AdventureError(f"this is {kind}; ask for plain text")
    if name.endswith(".docx"):
        data = _body_of_docx(data)
    text = decode(data, submission.path, Report())
    if name.endswith((".html", ".htm", ".docx")):
        return html.unescape(re.sub(r"<[^<>]*>", "", _LINE_BREAK.sub("\n", _NOT_THE_ANSWER.sub("", text))))
    return text


def _body_of_docx(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)).open("word/document.xml") as body:
            return body.read(limits.FILE_BYTES)
    except Exception:  # a damaged zip fails in many ways
        raise AdventureError("this Word file cannot be read; ask for plain text") from None
