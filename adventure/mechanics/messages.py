"""`messages`: the author's own words for the stock replies."""

from typing import Self

from adventure.mechanics.templates import BRACES
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.events import Message
from adventure.schema.nodes import Node
from adventure.schema.shapes import REFERENCE, Field, Table
from adventure.schema.strings import fold, fold_keyword, listed, quoted

_SILENCE = ("no", "off", "false")


def stock_messages() -> dict[str, Message]:
    """By name, spelt as a key. Those with no words are only for programs."""
    return {name.replace(" ", "_"): message for name, message in Message.named.items() if message.template}


def _fillings(message: Message) -> dict[str, str]:
    """What an author may write in braces, with the field that each stands for."""
    fields = BRACES.findall(message.template)
    things = list(dict.fromkeys(field.partition(".")[0] for field in fields if "." in field))
    fillings = {field: field for field in fields}
    for thing in things:
        fillings |= {f"{thing}.{form}": f"{thing}.{form}" for form in ("the", "a", "is")}
        fillings[thing] = f"{thing}.the"
    pronouns = {word: f"{thing}.the" for word, thing in zip(("it", "other"), things, strict=False)}
    return pronouns | fillings


def _template(builder: WorldBuilder, message: Message, text: str, at: Node) -> str:
    fillings = _fillings(message)
    pieces = list[str]()
    for index, piece in enumerate(BRACES.split(text)):
        if index % 2 and (field := fillings.get(fold(piece))):
            is_capital = piece[0].isupper() and field.endswith(".the")
            pieces.append(f"{{{field.removesuffix('the')}The}}" if is_capital else f"{{{field}}}")
            continue
        if index % 2:
            known = listed([f"{{{field}}}" for field in dict.fromkeys(BRACES.findall(message.template))]) or "nothing"
            advice = f"{quoted(piece := f'{{{piece}}}')} is shown as typed; this message can be filled in with {known}"
            builder.report.warn(at, "unknown-braces", advice)
        pieces.append(piece.replace("{", "{{").replace("}", "}}"))
    return "".join(pieces)


class Messages(Mechanic):
    fields = {
        "world": {
            "messages": Field(
                Table(REFERENCE), "Your own words for any that `adventure messages` lists; `off` for none"
            )
        }
    }

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        stock = stock_messages() if "messages" in builder.entry else {}
        for name, text in builder.entry.get("messages", {}).items():
            if message := stock.get(fold_keyword(name.value).replace(" ", "_")):
                template = (
                    "" if fold(text.value) in _SILENCE else _template(builder, message, text.value.rstrip(), name)
                )
                builder.world.say.replaced[message.name] = template
            else:
                builder.report.unknown(name, "message", name.value, stock, "'adventure messages' lists them")
        return None
