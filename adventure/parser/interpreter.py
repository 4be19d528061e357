"""The conversation with the player: sentences to actions, with questions, `again` and `oops`."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Protocol

from adventure.model.events import Refusal
from adventure.model.things import Thing
from adventure.model.verbs import Action, ThingSlot, Verb, WordSlot
from adventure.parser.complaints import Complaint, Puzzle
from adventure.parser.details import LOOK_AT_DETAIL
from adventure.parser.grammar import Grammar, Reading
from adventure.parser.nouns import Nouns, OnlyDetail
from adventure.parser.questions import Question
from adventure.parser.sentences import Compound, Sentence
from adventure.parser.words import Words, number_in, trimmed, without_articles
from adventure.runtime.play import Play

_MOST_REPHRASINGS = 3
_LONGEST_TO_REPHRASE = 40


#: The commands that may stand for others, where no rule is waiting for them.
_LOOSELY_MEANT = frozenset({"say", "order", "put", "pull", "go into", "climb", "get out"})
_RECALLING = frozenset({"again", "g", "oops", "o"})


class Idioms(Protocol):
    def rephrased(self, puzzle: Puzzle) -> Iterator[Words | list[Action]]:
        """Other words to try, or what they mean. It may raise a Refusal, or a Compound."""

    def as_meant(self, actions: list[Action], words: Words) -> list[Action]: ...


class Interpreter:
    def __init__(self, play: Play, grammar: Grammar, idioms: Idioms | None = None) -> None:
        self.play = play
        self.grammar = grammar
        self.idioms = idioms
        self.nouns = Nouns(play)
        self.last: Sentence | None = None
        self.question: Question | None = None
        #: The words around one that `oops` may replace.
        self.slip: tuple[Words, Words] | None = None

    def take_over(self, other: Interpreter) -> None:
        self.last = other.last
        self.question = other.question
        self.slip = other.slip
        self.nouns.pronouns.update(other.nouns.pronouns)

    def understand(self, sentence: Sentence) -> list[Action]:
        """The actions that a sentence asks for. A Refusal says why there are none."""
        if question := self.question:
            self.question = None
            if question.guess is None or not self._intercepted(sentence):
                sentence = question.answered(sentence, self.nouns, self.grammar)
        if sentence.fixed is None and sentence.words[0] in _RECALLING:
            sentence = self._recalled(sentence)
        self.slip = None
        if sentence.as_exit and self._is_listed(sentence.as_exit):
            actions = [sentence.as_exit]
        elif not (actions := self._intercepted(sentence) if self.play.world.interceptors else []):
            actions = sentence.fixed or self._worked_out(sentence)
            if actions[0].command.name in _LOOSELY_MEANT and self.idioms:
                actions = self.idioms.as_meant(actions, sentence.words)
        if isinstance(actions[0].command, Verb):
            self.last = sentence
        return actions

    def _is_listed(self, going: Action) -> bool:
        slot = going.command.slots[0]
        return isinstance(slot, WordSlot) and slot.options is not None and going.args[0] in slot.options(self.play)

    def _intercepted(self, sentence: Sentence) -> list[Action]:
        is_about_the_game = sentence.command is not None and not isinstance(sentence.command, Verb)
        play, words = self.play, sentence.words
        return [action for each in play.world.interceptors if (action := each(play, words, is_about_the_game))]

    def _recalled(self, sentence: Sentence) -> Sentence:
        words = sentence.words
        if words in (("again",), ("g",)):
            if self.last is None:
                raise Refusal("There is nothing to repeat yet.")
            return self.last
        if words[0] in ("oops", "o") and not sentence.readings:
            if self.slip is None or len(words) == 1:
                raise Refusal("After a mistyped word, 'oops WORD' tries the command again with that word instead.")
            return Sentence((*self.slip[0], *words[1:], *self.slip[1]), self.grammar)
        return sentence

    def _worked_out(self, sentence: Sentence) -> list[Action]:
        try:
            return self._meaning(sentence, _MOST_REPHRASINGS if len(sentence.words) < _LONGEST_TO_REPHRASE else 0)
        except Puzzle as puzzle:
            complaint = Complaint(puzzle, self.nouns, self.grammar)
            self.question, self.slip = complaint.question, complaint.slip
            raise Refusal(complaint.text) from None

    def _meaning(self, sentence: Sentence, rephrasings: int) -> list[Action]:
        """The world's own grammar comes first, so that no idiom gets in the way of an author's verb."""
        try:
            return sentence.fixed or self._resolved(sentence)
        except Puzzle as first:
            puzzle = first
        for other in self.idioms.rephrased(puzzle) if self.idioms and rephrasings and puzzle.is_open else ():
            try:
                return (
                    other if isinstance(other, list) else self._meaning(Sentence(other, self.grammar), rephrasings - 1)
                )
            except Puzzle as later:
                if not later.is_open:
                    raise
                puzzle = max(puzzle, later, key=self._sense_in)
        raise puzzle

    def _sense_in(self, puzzle: Puzzle) -> int:
        return 2 if puzzle.unseen else any(self.grammar.unfinished(puzzle.words))

    def _resolved(self, sentence: Sentence) -> list[Action]:
        words, failures = sentence.words, []
        readings = sentence.readings
        for reading in readings if len(readings) < 2 else [*filter(self._is_for_these, readings)] or readings:
            try:
                return self.actions_for(reading)
            except Refusal as failure:
                failures.append(failure)
        for index in range(1, len(words) - 1):
            if words[index] in ("and", ",") and self.grammar.starts_command(words[index + 1]):
                first = trimmed(words[:index])
                rest = Sentence(words[index + 1 :], self.grammar)
                if first and rest.readings and self.grammar.readings(first):
                    raise Compound([Sentence(first, self.grammar), rest])
        if "with" in words[2:-1]:
            # The tool may be one that the command has no need to be told about.
            index = words.index("with", 2)
            if (plain := self.grammar.readings(words[:index])) and self.nouns.matching(words[index + 1 :]):
                try:
                    return self.actions_for(plain[0])
                except Refusal as failure:
                    failures.insert(0, failure)
        raise Puzzle(words, failures)

    def _is_for_these(self, reading: Reading) -> bool:
        command, phrases = reading
        return not (command.is_particular and phrases) or self.nouns.any_fits(phrases[0], command.slots[0])

    def actions_for(self, reading: Reading) -> list[Action]:
        command, phrases = reading
        values: list[Sequence[object]] = []
        subjects: Sequence[Thing] = ()
        for slot, words in zip(command.slots, phrases, strict=False):
            if isinstance(slot, ThingSlot):
                try:
                    values.append(things := self.nouns.resolve(words, slot, is_subject=not values))
                except OnlyDetail as only:
                    if slot.details:
                        return [Action(LOOK_AT_DETAIL, (only.detail,))]
                    raise
                subjects = things if len(values) == 1 else subjects
            elif slot.direction:
                values.append([self.grammar.directions[" ".join(words)]])
            elif slot.number:
                values.append([number_in(words)])
            else:
                values.append([" ".join(word for word in without_articles(words) if word != ",") or words[0]])
        if subjects:
            self.nouns.remember(subjects)
            if len(values) > 1 and len(values[0]) > 1:
                values[0] = [thing for thing in values[0] if thing not in values[1]] or values[0]
        return [Action(command, args) for args in product(*values)]
