"""The conversation with the player: sentences to actions, with questions, `again` and `oops`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from adventure.model.events import Message, Refusal
from adventure.model.things import Thing
from adventure.model.verbs import ANYTHING, Action, Command, ThingSlot, Verb, WordSlot
from adventure.parser.details import LOOK_AT_DETAIL
from adventure.parser.grammar import Grammar, Reading, choices
from adventure.parser.nouns import Ambiguous, Nouns, OnlyDetail, Unseen
from adventure.parser.words import Lexicon, Words, number_in, ordinal, trimmed, without_articles
from adventure.runtime.play import Play
from adventure.schema.strings import listed, nearest, quoted

_CACHED_LINES = 20_000
NOT_ASKED = Message("not_asked", "Nobody is waiting for an answer.")
_WHICH = Message("which_thing", "Which do you mean, {things}?")
_WHICH_DIRECTION = Message("which_direction", "Which way? Type a direction, such as 'north'.")
_AS_FAR_AS = Message("partly_understood", "I only understood you as far as '{word}'.")
_NO_VERB = Message("no_verb", "What do you want to do with {it.the}? Try 'examine {name}'.")
_UNKNOWN_WORD = Message("unknown_word", "I don't understand {word}.{advice}")
_UNFINISHED = Message("unfinished", "What do you want to {command}?")


class Sentence:
    """`fixed` is its meaning, if that is the same in every state."""

    __slots__ = ("words", "readings", "fixed", "as_exit")

    def __init__(self, words: Words, grammar: Grammar) -> None:
        self.words = words
        self.readings = grammar.readings(words)
        self.fixed: list[Action] | None = None
        if self.readings:
            command, phrases = self.readings[0]
            slots = command.slots[: len(phrases)]
            if all(isinstance(slot, WordSlot) and slot.direction for slot in slots):
                self.fixed = [Action(command, tuple(grammar.directions[" ".join(words)] for words in phrases))]

        #: Where the words are an exit's name and also an idle verb, as `jump` may be.
        self.as_exit: Action | None = None
        if (
            len(self.readings) > 1
            and self.readings[0][0].idle
            and (direction := grammar.directions.get(" ".join(words)))
        ):
            self.as_exit = next(
                (Action(command, (direction,)) for command, _ in self.readings if command.name == "go"), None
            )

    @property
    def command(self) -> Command | None:
        """What it most likely asks for."""
        return next((command for command, _ in self.fixed or self.readings), None)


class Compound(Exception):
    """What looked like one command is two, as in `take lamp and go north`."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences


class Phrasebook:
    """Lines already parsed, shared by all the games of a world."""

    def __init__(self, grammar: Grammar, lexicon: Lexicon) -> None:
        self.grammar, self.lexicon = grammar, lexicon
        self.lines: dict[str, list[Sentence]] = {}

    def read(self, line: str) -> list[Sentence]:
        if len(self.lines) >= _CACHED_LINES:
            self.lines.clear()
        sentences = [Sentence(words, self.grammar) for words in self.lexicon.sentences(line)]
        verb, _, rest = line.strip().partition(" ")
        for command, _ in self.grammar.forms.get(verb.lower(), ()) if rest else ():
            if any(isinstance(slot, WordSlot) and slot.verbatim for slot in command.slots):
                sentences[0].fixed = [Action(command, (rest.strip(),))]
                del sentences[1:]
        if len(line) < 200:
            self.lines[line] = sentences
        return sentences


class Interpreter:
    def __init__(self, play: Play, grammar: Grammar) -> None:
        self.play, self.grammar = play, grammar
        self.nouns = Nouns(play)
        self.last: Sentence | None = None
        #: The words around a gap that the next line may fill, and the things it may choose among.
        self.question: tuple[Words, Words, list[Thing]] | None = None
        #: The words around one that `oops` may replace.
        self.slip: tuple[Words, Words] | None = None

    def take_over(self, other: Interpreter) -> None:
        self.last, self.question, self.slip = other.last, other.question, other.slip
        self.nouns.pronouns.update(other.nouns.pronouns)

    def understand(self, sentence: Sentence) -> list[Action]:
        """The actions that a sentence asks for. A Refusal says why there are none."""
        if self.question:
            sentence = self._answered(sentence)
        if sentence.fixed is None:
            sentence = self._recalled(sentence)
        self.slip = None
        if sentence.as_exit and self._is_listed(sentence.as_exit):
            self.last = sentence
            return [sentence.as_exit]
        actions = (
            (self.play.world.interceptors and self._intercepted(sentence)) or sentence.fixed or self._resolved(sentence)
        )
        if isinstance(actions[0].command, Verb):
            self.last = sentence
        return actions

    def _is_listed(self, going: Action) -> bool:
        slot = going.command.slots[0]
        return isinstance(slot, WordSlot) and slot.options is not None and going.args[0] in slot.options(self.play)

    def _intercepted(self, sentence: Sentence) -> list[Action]:
        is_about_the_game = sentence.command is not None and not isinstance(sentence.command, Verb)
        found = (intercept(self.play, sentence.words, is_about_the_game) for intercept in self.play.world.interceptors)
        return [action for action in found if action]

    def _answered(self, sentence: Sentence) -> Sentence:
        assert self.question
        (before, after, things), self.question = self.question, None
        answer = without_articles(tuple(word for word in sentence.words if word != "one") or sentence.words)
        nouns = self.nouns
        chosen = [thing for thing in things if set(answer) <= nouns.words(thing)]
        if not chosen and len(answer) == 1 and (place := ordinal(answer[0]) or ordinal(f"{answer[0]}th")):
            chosen = things[place - 1 : place]
        if len(chosen) == 1:
            answer = nouns.names(chosen[0])[0]
        elif chosen:
            answer += tuple(sorted(set.intersection(*map(nouns.words, things)) - set(answer)))
        elif things and answer in (("both",), ("all",)):
            answer = tuple(word for thing in things for word in (",", *nouns.names(thing)[0]))[1:]
        elif things or not self._fills_gap(sentence, before):
            return sentence
        return Sentence((*before, *answer, *after), self.grammar)

    def _fills_gap(self, sentence: Sentence, before: Words) -> bool:
        if sentence.readings or sentence.words[0] in ("g", "again"):
            return False
        if self.nouns.matching(sentence.words) or sentence.words[0] in ("all", "it", "them"):
            return True
        readings = self.grammar.readings((*before, *sentence.words))
        wants_words = bool(readings) and isinstance(readings[0][0].slots[len(readings[0][1]) - 1], WordSlot)
        return wants_words and not self.grammar.starts_command(sentence.words[0])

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

    def _resolved(self, sentence: Sentence) -> list[Action]:
        words, failures = sentence.words, []
        readings = sentence.readings
        for reading in readings if len(readings) < 2 else [*filter(self._is_for_these, readings)] or readings:
            try:
                return self._actions(reading)
            except Refusal as failure:
                failures.append(failure)
        for index in range(1, len(words) - 1):
            if words[index] in ("and", ",") and self.grammar.starts_command(words[index + 1]):
                first, rest = trimmed(words[:index]), Sentence(words[index + 1 :], self.grammar)
                if first and rest.readings and self.grammar.readings(first):
                    raise Compound([Sentence(first, self.grammar), rest])
        if "with" in words[2:-1]:
            # The tool may be one that the command has no need to be told about.
            index = words.index("with", 2)
            if (plain := self.grammar.readings(words[:index])) and self.nouns.matching(words[index + 1 :]):
                try:
                    return self._actions(plain[0])
                except Refusal as failure:
                    failures.insert(0, failure)
        raise Refusal(self._explanation(words, failures))

    def _is_for_these(self, reading: Reading) -> bool:
        command, phrases = reading
        return not (command.is_particular and phrases) or self.nouns.any_fits(phrases[0], command.slots[0])

    def _actions(self, reading: Reading) -> list[Action]:
        command, phrases = reading
        values: list[Sequence[object]] = []
        subjects: Sequence[Thing] = ()
        for slot, words in zip(command.slots, phrases, strict=False):
            if isinstance(slot, ThingSlot):
                try:
                    values.append(things := self.nouns.resolve(words, slot))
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

    def _explanation(self, words: Words, failures: list[Refusal]) -> str:
        play, say = self.play, self.play.world.say
        failure = next((each for each in failures if isinstance(each, Ambiguous)), failures[0] if failures else None)
        if isinstance(failure, Ambiguous):
            index = _position(failure.words, words)
            self.question = words[:index], words[index + len(failure.words) :], failure.things
            names = [
                play.name(each).the if play.label(each) == play.name(each) else each.label for each in failure.things
            ]
            return say(_WHICH, things=listed(names if len(names) < 9 else [*names[:8], "another"], "or"))
        if isinstance(failure, Unseen):
            if any(len(command.slots) == 1 and not joiner for command, joiner in self.grammar.unfinished(words)):
                return self._incomplete(words)  # as in `look at`
            return self.nouns.cannot_see(failure.words) + self._suggestion(words, failure.words)
        if failure:
            return str(failure)
        if words[0] in self.grammar.forms:
            return self._incomplete(words)
        if words[0] in self.grammar.directions:
            return say(_AS_FAR_AS, word=words[0]) + " To give several commands, put '.' between them."
        if words in (("yes",), ("no",), ("y",)):
            return say(NOT_ASKED)
        if things := self.nouns.matching(words):
            return say(_NO_VERB, it=play.name(things[0]), name=play.label(things[0]))
        advice = self._suggestion(words, words[:1]) or " Type 'help' to see what you can do."
        return say(_UNKNOWN_WORD, word=quoted(words[0]), advice=advice)

    def _incomplete(self, words: Words) -> str:
        for command, joiner in self.grammar.unfinished(words):
            if isinstance(slot := command.slots[-1], WordSlot) and slot.direction:
                return self.play.world.say(_WHICH_DIRECTION)
            if len(command.slots) > 1 and isinstance(command.slots[0], ThingSlot) and len(words) > 1:
                try:
                    self.nouns.resolve(words[1:] if joiner else words[1:-1] or words[1:], ANYTHING)
                except Unseen as unseen:
                    return self._explanation(words, [unseen])
                except Refusal:
                    pass
            self.question = (*words, *joiner), (), []
            return self.play.world.say(_UNFINISHED, command=" ".join((*words, *joiner)))
        if len(words) == 1:
            return self.play.world.say(_UNFINISHED, command=words[0]) + " Please say it in full."
        return self.play.world.say(_AS_FAR_AS, word=words[0]) + self._suggestion(words, words[1:])

    def _suggestion(self, words: Words, doubtful: Words) -> str:
        """Offer the line with its first strange word mended, using only words that the player may know."""
        grammar, play = self.grammar, self.play
        exits = play.world.verbs["go"].slots[0]
        assert isinstance(exits, WordSlot) and exits.options
        known = [*exits.options(play), *self.nouns.words_in_view()]
        index = _position(doubtful, words)
        if index == 0 and "," not in words:
            verbs = [verb for verb, forms in grammar.forms.items() if any(not form[0].secret for form in forms)]
            known = [*verbs, *exits.options(play), "north", "south", "east", "west", "again"]
        else:
            forms = [form for command, form in grammar.forms.get(words[0], ()) if not command.secret]
            known += [word for form in forms for part in form[1:] if part.islower() for word in choices(part)]
        index += next((offset for offset, word in enumerate(doubtful) if word not in known), 0)
        self.slip = words[:index], words[index + 1 :]
        match = nearest(words[index], [word for word in known if len(word) > 1], 0.7)
        if match and match != words[index] and len(words[index]) > 2:
            mended = (*self.slip[0], match, *self.slip[1])
        elif (others := tuple(word for word in doubtful if word != words[index])) and self.nouns.matching(others):
            mended = (*self.slip[0], *self.slip[1])
        else:
            return ""
        return f" Did you mean {quoted(' '.join(mended).replace(' , ', ', '))}?"


def _position(part: Words, words: Words) -> int:
    starts = [index for index in range(len(words)) if words[index : index + len(part)] == part]
    return starts[-1] if starts else words.index(part[0]) if part[0] in words else 0
