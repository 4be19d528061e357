"""What rules can do that belongs to no mechanic: joining tests, chance, choosing, repeating, speaking and ending."""

from functools import partial

from adventure.mechanics.amounts import read_amount
from adventure.mechanics.prose import PASSAGES, PROSE, Written, read_prose
from adventure.model.builder import CONDITION, EFFECTS, Clause, Mechanic, WorldBuilder, companion
from adventure.model.conditions import ALWAYS, Chance, Condition
from adventure.model.effects import Each, Effect, End, If, Say, WhilePlaying, With, refuse
from adventure.model.events import Message
from adventure.model.selections import TYPED_NUMBER, joined
from adventure.model.terms import IT, Const
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import REFERENCE, Amount, Either, Text
from adventure.schema.strings import fold

_ENDINGS = {"won": Message("won", "You have won."), "lost": Message("lost", "You have lost.")}


PERCENT = Amount(0, 100)
_LAST_WORDS = Either(Text(keeps_empty=True), PASSAGES)


def read_chance(builder: WorldBuilder, written: int | Node) -> list[Condition]:
    if not builder.scope.stream:
        message = "'chance' belongs in a rule or an exit, so that looking throws no dice: set a flag there"
        builder.report.error(builder.clause, "misplaced-chance", message)
    percent = read_amount(builder, written)
    if TYPED_NUMBER in (percent, *percent.children()):
        builder.numbers_worth_typing.append(range(101))
    return [Chance(builder.scope.stream, percent)]


def _read_all(builder: WorldBuilder, entries: list[Entry]) -> list[Condition]:
    return [builder.condition(entries)]


def _read_any(builder: WorldBuilder, entries: list[Entry]) -> list[Condition]:
    return [joined((builder.condition([each]) for each in entries), every=False)]


def _read_not(builder: WorldBuilder, entries: list[Entry]) -> list[Condition]:
    return [~each for each in _read_any(builder, entries)]


def _read_if(builder: WorldBuilder, tests: list[Entry]) -> list[Effect]:
    entry = builder.siblings
    if "each" in entry:
        return []
    if "then" not in entry and "else" not in entry:
        builder.report.error(builder.clause, "incomplete-if", "an effect's 'if' needs 'then' or 'else' beside it")
    return [_choice(builder, entry, "then")]


def _choice(builder: WorldBuilder, entry: Entry, key: str) -> Effect:
    condition = builder.condition(entry.get("if", ()))
    return If(condition, builder.effects(entry.get(key, ())), builder.effects(entry.get("else", ())))


def _read_each(builder: WorldBuilder, kind: Node) -> list[Effect]:
    """Inside it, the command's second thing is still `other`; or else, what was `it`."""
    entry, scope = builder.siblings, builder.scope
    things = builder.family(kind.holding(f"every {kind.value}") if fold(kind.value) in builder.kinds else kind)
    if ("do" in entry) == ("then" in entry):
        builder.report.error(kind, "incomplete-each", "'each' needs its effects under 'do'")
    with builder.within(scope._replace(things=(things, *scope.things[-1:]))):
        loop = Each(things, ALWAYS, WhilePlaying((_choice(builder, entry, "do" if "do" in entry else "then"),)))
    shifted = IT, IT, TYPED_NUMBER if scope.has_number else Const(None)
    return [With(shifted, loop) if len(scope.things) == 1 else loop]


def _read_say(builder: WorldBuilder, prose: Written) -> list[Effect]:
    return [Say(read_prose(builder, prose, builder.clause))]


def _read_refuse(builder: WorldBuilder, prose: Written) -> list[Effect]:
    return [refuse(read_prose(builder, prose, builder.clause), stands=True)]


def _read_ending(status: str, builder: WorldBuilder, prose: Written) -> list[Effect]:
    builder.world.declares_win |= status == "won"
    return [End(status, read_prose(builder, prose, builder.clause) if prose else _ENDINGS[status])]


class Logic(Mechanic):
    fields = {
        "condition": {
            "chance": Clause(PERCENT, "True this many times in 100", read_chance),
            "all": Clause(CONDITION, "Every one of these holds", _read_all),
            "any": Clause(CONDITION, "At least one of these holds", _read_any),
            "not": Clause(CONDITION, "This does not hold; of a list, none holds", _read_not),
        },
        "effect": {
            "say": Clause(PROSE, "Show this text", _read_say),
            "refuse": Clause(
                PROSE, "Show this text, and count the command as refused; last in an `instead`", _read_refuse
            ),
            "win": Clause(_LAST_WORDS, "Win, with this text", partial(_read_ending, "won")),
            "lose": Clause(_LAST_WORDS, "Lose, with this text", partial(_read_ending, "lost")),
            "if": Clause(CONDITION, "Chooses between `then` and `else`, or among the things of `each`", _read_if),
            "then": companion(EFFECTS, "Effects for when `if` holds", "if"),
            "else": companion(EFFECTS, "Effects for when it does not", "if"),
            "each": Clause(REFERENCE, "A kind: `do` is done for each thing of it, as `it`", _read_each),
            "do": companion(EFFECTS, "Effects for each thing", "each"),
        },
    }
