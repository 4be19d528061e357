"""Saying why a sentence was not understood, with a question or a suggestion where one will help."""

from adventure.model.events import Message, Refusal
from adventure.model.verbs import ANYTHING, ThingSlot, WordSlot, usage_parts
from adventure.parser.grammar import Grammar, Unfinished, choices
from adventure.parser.nouns import Ambiguous, Nouns, OnlyDetail, Unseen
from adventure.parser.questions import Question, told_apart
from adventure.parser.words import Words
from adventure.schema.strings import listed, quoted

NOT_ASKED = Message("not_asked", "Nobody is waiting for an answer.")
_WHICH = Message("which_thing", "Which do you mean, {things}?")
_WHICH_DIRECTION = Message("which_direction", "Which way? Type a direction, such as 'north'.")
_AS_FAR_AS = Message("partly_understood", "I only understood you as far as '{word}'.")
_NO_VERB = Message("no_verb", "What do you want to do with {it.the}? Try 'examine {name}'.")
_UNKNOWN_WORD = Message("unknown_word", "I don't understand {word}.{advice}")
_UNFINISHED = Message("unfinished", "What do you want to {command}?")
_ASKING_FOR = {
    "CREATURE": Message("unfinished_who", "Who do you want to {command}?"),
    "ROOM": Message("unfinished_where", "Where do you want to {command}?"),
}


class Puzzle(Exception):
    """A sentence that has no meaning here, with what went wrong in each way of reading it."""

    def __init__(self, words: Words, failures: list[Refusal]) -> None:
        self.words = words
        self.failure = next((each for each in failures if isinstance(each, Ambiguous)), next(iter(failures), None))

    @property
    def unseen(self) -> Words:
        return self.failure.words if isinstance(self.failure, (Unseen, OnlyDetail)) else ()

    @property
    def is_open(self) -> bool:
        """Whether the words themselves may be all that is wrong."""
        return self.failure is None or bool(self.unseen)


class Complaint:
    """Its `text`; any `question` that it asks; and the words around one that `oops` may replace."""

    def __init__(self, puzzle: Puzzle, nouns: Nouns, grammar: Grammar) -> None:
        self.words = puzzle.words
        self.nouns = nouns
        self.grammar = grammar
        self.play = nouns.play
        self.say = nouns.play.world.say
        self.question: Question | None = None
        self.slip: tuple[Words, Words] | None = None
        self.text = self._about(puzzle.failure) if puzzle.failure else self._about_verb()

    def _about(self, failure: Refusal) -> str:
        words = self.words
        if isinstance(failure, Ambiguous):
            index = _position(failure.words, words)
            self.question = Question(words[:index], words[index + len(failure.words) :], failure.things)
            names = told_apart(self.play, failure.things[:9])
            return self.say(_WHICH, things=listed(names if len(names) < 9 else [*names[:8], "another"], "or"))
        if not isinstance(failure, Unseen):
            return str(failure)
        if any(not each.filled and not each.joiner for each in self.grammar.unfinished(words)):
            return self._about_verb()  # as in `look at`
        return self.nouns.cannot_see(failure.words) + self._suggestion(failure.words)

    def _about_verb(self) -> str:
        words, say = self.words, self.say
        if starts := list(self.grammar.unfinished(words)):
            return self._asking(min(starts, key=self._misfits))
        if words[0] in self.grammar.forms and not words[1:]:
            return say(_UNFINISHED, command=words[0]) + " Please say it in full."
        if words[0] in self.grammar.forms:
            return say(_AS_FAR_AS, word=words[0]) + self._suggestion(words[1:])
        if words[0] in self.grammar.directions:
            return say(_AS_FAR_AS, word=words[0]) + " To give several commands, put '.' between them."
        if words in (("yes",), ("no",), ("y",)):
            return say(NOT_ASKED)
        if things := self.nouns.matching(words):
            return say(_NO_VERB, it=(name := self.play.name(things[0])), name=name)
        advice = self._suggestion(words[:1]) or " Type 'help' to see what you can do."
        return say(_UNKNOWN_WORD, word=quoted(words[0]), advice=advice)

    def _misfits(self, start: Unfinished) -> int:
        """`give apple` lacks a creature, `give Ann` a thing, and `go to` a room."""
        slots = [(start.slot(name), words) for name, words in start.filled.items()]
        misfits = [isinstance(slot, ThingSlot) and not self.nouns.any_fits(words, slot) for slot, words in slots]
        return sum(misfits) + (self.words[-1] == "to" and start.missing == "DIRECTION")

    def _asking(self, start: Unfinished) -> str:
        if isinstance(missing := start.slot(start.missing), WordSlot) and missing.direction:
            return self.say(_WHICH_DIRECTION)
        spoken = " ".join((*self.words, *start.joiner))
        if not start.filled and (len(self.words[0]) == 1 or self.words[0] in ("where", "hello")):
            spoken = usage_parts(start.command.forms[0])[0]
        for name, words in start.filled.items():
            try:
                things = self.nouns.resolve(words, ANYTHING) if isinstance(start.slot(name), ThingSlot) else []
            except Unseen as unseen:
                return self.nouns.cannot_see(unseen.words) + self._suggestion(unseen.words)
            except Refusal:
                continue
            for thing in things[: len(things) == 1]:
                called = "yourself" if thing is self.play.player else self.play.name(thing).the
                spoken = f"{spoken} ".replace(f" {' '.join(words)} ", f" {called} ", 1).strip()
        self.question = Question((*self.words, *start.joiner))
        return self.say(_ASKING_FOR.get(start.missing, _UNFINISHED), command=spoken)

    def _suggestion(self, doubtful: Words) -> str:
        """Offer the line with its first strange word mended, using only words that the player may know."""
        from adventure.parser.typos import meant_by

        words = self.words
        index = _position(doubtful, self.words)
        known = self._known_words(is_verb=index == 0 and "," not in words)
        index += next((offset for offset, word in enumerate(doubtful) if word not in known), 0)
        self.slip = words[:index], words[index + 1 :]
        if match := words[index] not in known and meant_by(words[index], known):
            guess: Words = (match,)
        elif (others := tuple(word for word in doubtful if word != words[index])) and self.nouns.matching(others):
            guess = ()
        else:
            return ""
        self.question = Question(*self.slip, guess=guess)
        return f" Did you mean {quoted(' '.join((*self.slip[0], *guess, *self.slip[1])).replace(' , ', ', '))}?"

    def _known_words(self, is_verb: bool) -> list[str]:
        grammar = self.grammar
        exits = self.play.world.verbs["go"].slots[0]
        assert isinstance(exits, WordSlot) and exits.options
        if is_verb:
            verbs = [verb for verb, forms in grammar.forms.items() if any(not form[0].secret for form in forms)]
            return [*verbs, *exits.options(self.play), "north", "south", "east", "west", "again"]
        forms = [form for command, form in grammar.forms.get(self.words[0], ()) if not command.secret]
        little = [word for form in forms for part in form[1:] if part.islower() for word in choices(part)]
        return [*exits.options(self.play), *self.nouns.words_in_view(), *little]


def _position(part: Words, words: Words) -> int:
    starts = [index for index in range(len(words)) if words[index : index + len(part)] == part]
    return starts[-1] if starts else words.index(part[0]) if part[0] in words else 0
