"""Questions that rules put to the player. One stands until the next command."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Self

from adventure.mechanics.prose import PROSE, Written, read_prose
from adventure.model.builder import EFFECTS, Clause, Mechanic, WorldBuilder, companion
from adventure.model.conditions import equals, is_set
from adventure.model.effects import Authored, Call, Display, Effect, If, Set, Switch, With, refuse, steps
from adventure.model.events import Event, Message, Refusal, Wording
from adventure.model.properties import GAME, Property, Sort
from adventure.model.routines import EACH_TURN
from adventure.model.selections import TYPED_NUMBER
from adventure.model.stage import Args, Context
from adventure.model.struct import Struct
from adventure.model.terms import IT, OTHER, AnyVariable, Arg, Computed, Const, Get, Term
from adventure.model.things import Thing
from adventure.model.verbs import Action, Verb, WordSlot
from adventure.parser.complaints import NOT_ASKED
from adventure.parser.words import NO, YES, Words, number_in, ordinal, phrase, without_articles
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import Table
from adventure.schema.strings import checksum, listed, quoted

ASKED = Property[str, str]("question", "", (GAME,), str)
#: What `it`, `other` and `number` were when it was asked.
_ABOUT = Property[int, Thing | None]("question about", None, range(2), Sort.THING)
_NUMBER = Property[str, int]("question number", 0, (GAME,), int)
_JUST_ASKED = Property[str, bool]("just asked", False, transient=True)
_ASKED = Get(ASKED, Const(GAME))
_IS_FRESH = is_set(_JUST_ASKED, Const(GAME))
_FRAME: list[AnyVariable] = [Get(_ABOUT, Const(0)), Get(_ABOUT, Const(1)), Get(_NUMBER, Const(GAME))]
_FORGET = steps(Set(_ASKED, Const("")), *(Set(each, Const(each.prop.default)) for each in _FRAME))
_ANSWERING = "<answering>"
_YES_OR_NO = Message("yes_or_no", "{question} (yes or no)")
_OPTION = Message("option", "  {number}. {answer}")
_NOT_AN_ANSWER = Message("not_an_answer", "Please answer {answers}.")
_SYNONYMS = dict.fromkeys(YES, "yes") | dict.fromkeys((*NO, "n"), "no")


class Question(Struct):
    text: Term[str]
    #: As they are compared, and as they are written.
    answers: dict[str, str]

    @property
    def is_yes_or_no(self) -> bool:
        return self.answers.keys() == {"yes", "no"}


class Asked(Event):
    kind = "question"

    def __init__(self, text: str, answers: list[str], menu: bool) -> None:
        self.text = text
        self.answers = answers
        self.menu = menu

    def words(self, say: Wording) -> str:
        if not self.menu:
            return say(_YES_OR_NO, question=self.text)
        options = [say(_OPTION, number=number, answer=each) for number, each in enumerate(self.answers, 1)]
        return "\n".join([self.text, *options])


class _Put(Display):
    def show(self, play: Context, args: Args) -> None:
        put_again(play)


def pending(play: Context) -> Question | None:
    questions = play.world.mechanic(Questions)
    return questions.asked.get(play.state.get(ASKED, GAME)) if questions else None


def put_again(play: Context) -> None:
    if question := pending(play):
        text = question.text.value(play, tuple(each.value(play, ()) for each in _FRAME))
        answers = ["yes", "no"] if question.is_yes_or_no else list(question.answers.values())
        play.events.append(Asked(text, answers, not question.is_yes_or_no))


def _answers(play: Context) -> list[str]:
    return list(question.answers) if (question := pending(play)) else []


class _Answer(Verb):
    def spell(self, args: Args, names: Sequence[str] = ()) -> str:
        return str(args[0])


ANSWER = _Answer(
    "reply to question",
    "reply [with] ANSWER; ANSWER",
    "Answer the question",
    [WordSlot(_answers)],
    effects=[Call(_ANSWERING)],
)


def _intercept(play: Context, words: Words, is_about_the_game: bool) -> Action | None:
    """An answer is given in full, by its number, or by any of its words that no other has."""
    if not (question := pending(play)):
        return None
    answers = list(question.answers)
    is_reply = words[0] in ("say", "answer", "reply", "choose") and len(words) > 1
    typed = without_articles(tuple(word for word in words if word != ",") or words)
    if " ".join(typed) not in answers and is_reply:
        typed = without_articles(words[1:])
    text = " ".join(typed)
    if (text := _SYNONYMS.get(text, text) if question.is_yes_or_no else text) in answers:
        return Action(ANSWER, (text,))
    place = None if question.is_yes_or_no else ordinal(text) or number_in(typed)
    if place and place <= len(answers):
        return Action(ANSWER, (answers[place - 1],))
    matches = [] if is_about_the_game else [each for each in answers if set(typed) <= set(each.split())]
    if len(matches) == 1:
        return Action(ANSWER, (matches[0],))
    if matches or place is not None:
        raise Refusal(_ask_for_an_answer(play))
    return None


def _ask_for_an_answer(play: Context, *typed: object) -> str:
    answers = question.answers.values() if (question := pending(play)) else ()
    return play.world.say(_NOT_AN_ANSWER, answers=listed([*map(quoted, answers)], "or"))


def _drop_unless_fresh(play: Context) -> None:
    """After a command that took no turn."""
    if play.state.changed[ASKED] and not _IS_FRESH.holds(play, ()):
        _FORGET.run(play, ())


def _read_ask(builder: WorldBuilder, prose: Written) -> Iterator[Effect]:
    written: dict[Node, list[Entry]] = builder.siblings.get("answers", {})
    questions = Questions.of(builder)
    at = builder.clause
    scope = builder.scope
    question = Question(read_prose(builder, prose, at), {phrase(each.value): each.value for each in written})
    if not written or len(question.answers) < len(written) or "" in question.answers:
        builder.report.error(at, "bad-question", "a question needs 'answers', each in different words")
    id = builder.unique(checksum(" ".join([*question.answers, prose if isinstance(prose, str) else ""])))
    questions.asked[id] = question
    with builder.within(scope._replace(may_refuse=True)):
        outcomes = {phrase(name.value): builder.effects(effects) for name, effects in written.items()}
    assert scope.origin
    number = _FRAME[2] if scope.has_number else Const(0)
    questions.outcomes[id] = Switch(
        Arg(0),
        {
            name: _as_when_asked(scope.things, (), number, Authored(scope.origin, effect))
            for name, effect in outcomes.items()
        },
        refuse(Computed(_ask_for_an_answer)),
    )
    builder.world.vocabulary.setdefault(ANSWER.name, {}).update(dict.fromkeys(question.answers))
    remembered = [
        *zip(_FRAME, (IT, OTHER)[: len(scope.things)], strict=False),
        *([(_FRAME[2], TYPED_NUMBER)] if scope.has_number else []),
    ]
    yield from (Set(variable, value) for variable, value in remembered)
    yield from (Set(_ASKED, Const(id)), Set(Get(_JUST_ASKED, Const(GAME)), Const(True)), _Put())


def _as_when_asked(
    unknown: Sequence[Sequence[Thing]], known: tuple[Term[object], ...], number: Term[object], effect: Effect
) -> Effect:
    """Case by case, so that the planner knows which things an answer is about."""
    if not unknown:
        return With((*(*known, Const(None), Const(None))[:2], number), steps(_FORGET, effect))
    cases = {thing: _as_when_asked(unknown[1:], (*known, Const(thing)), number, effect) for thing in unknown[0]}
    return Switch(_FRAME[len(known)], cases, refuse(NOT_ASKED))


class Questions(Mechanic):
    fields = {
        "effect": {
            "ask": Clause(PROSE, "Put this question to the player", _read_ask),
            "answers": companion(Table(EFFECTS), "The effects of each answer to `ask`", "ask"),
        }
    }

    def __init__(self) -> None:
        self.asked: dict[str, Question] = {}
        self.outcomes: dict[Hashable, Effect] = {}

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        return None  # until a rule is found to ask something

    @classmethod
    def of(cls, builder: WorldBuilder) -> Questions:
        world = builder.world
        if questions := world.mechanic(Questions):
            return questions
        world.mechanics[Questions] = questions = Questions()
        for variable in (_ASKED, *_FRAME):
            builder.declare(variable.prop)
        world.choices[ASKED] = questions.asked
        builder.add_verb(ANSWER)
        builder.on(_ANSWERING, Switch(_ASKED, questions.outcomes, refuse(NOT_ASKED)))
        builder.routines[EACH_TURN].insert(0, If(~_IS_FRESH & ~equals(_ASKED, ""), _FORGET))
        world.interceptors.append(_intercept)
        world.epilogues.append(_drop_unless_fresh)
        return questions
