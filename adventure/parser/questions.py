"""The parser's own questions, and making sense of the answers."""

from collections.abc import Sequence

from adventure.model.english import nth
from adventure.model.events import Message, Refusal
from adventure.model.properties import PLACE
from adventure.model.struct import Struct
from adventure.model.things import Thing
from adventure.model.verbs import WordSlot
from adventure.parser.grammar import Grammar
from adventure.parser.nouns import Nouns
from adventure.parser.sentences import Sentence
from adventure.parser.words import NO, YES, Words, number_in, ordinal, without_articles
from adventure.runtime.play import Play

_NEVER_MIND = Message("never_mind", "Never mind, then.")
_DECLINING = (*NO, "neither", "none", "nothing", "nobody", "cancel", "never mind", "nevermind", "forget it")
_JOINERS = frozenset({"in", "into", "inside", "on", "onto", "with", "using", "to", "at", "about", "for", "from"})


class Question(Struct):
    """The words around a gap that the next line may fill, and any things that it may choose among.

    With a `guess`, it asks only whether that is what belongs there.
    """

    before: Words
    after: Words = ()
    things: Sequence[Thing] = ()
    guess: Words | None = None

    def answered(self, sentence: Sentence, nouns: Nouns, grammar: Grammar) -> Sentence:
        """The whole command; or the same sentence, if it is no answer."""
        words, before = sentence.words, self.before
        if " ".join(words) in _DECLINING and not sentence.readings:
            raise Refusal(nouns.play.world.say(_NEVER_MIND))
        if self.guess is not None:
            answer = self.guess if " ".join(words) in YES else None
        elif self.things:
            answer = self._choice(words, nouns)
        else:
            before = before[:-1] if words[0] in _JOINERS and before[-1] in _JOINERS and words[1:] else before
            answer = words if self._fills_gap(sentence, before, nouns, grammar) else None
        return sentence if answer is None else Sentence((*before, *answer, *self.after), grammar)

    def _choice(self, words: Words, nouns: Nouns) -> Words | None:
        things = self.things
        answer = without_articles(tuple(word for word in words if word != "one") or words)
        shared = set.intersection(*map(nouns.words, things))
        chosen = [each for each in things if set(answer) <= nouns.words(each)]
        chosen = chosen or [each for each in things if set(answer) <= nouns.words(each) | _place_words(nouns, each)]
        if not chosen and set(answer[1:]) <= shared:
            place = {"last": len(things), "either": 1, "any": 1}.get(answer[0]) or ordinal(answer[0])
            place = place or number_in(answer[:1]) or 0
            chosen = list(things[place - 1 : place])
        if len(chosen) == 1:
            return nouns.names(chosen[0])[0]
        if chosen:
            return *answer, *sorted(shared - set(answer))
        if answer[0] in ("both", "all") and set(answer[1:]) <= {"of", "them"}:
            return tuple(word for thing in things for word in (",", *nouns.names(thing)[0]))[1:]
        return None

    def _fills_gap(self, sentence: Sentence, before: Words, nouns: Nouns, grammar: Grammar) -> bool:
        words = sentence.words[sentence.words[0] in _JOINERS :]
        if not words or sentence.readings or words[0] in ("g", "again"):
            return False
        if nouns.matching(words) or words[0] in ("all", "it", "them", "me", "him", "her"):
            return True
        readings = grammar.readings((*before, *sentence.words))
        wants_words = bool(readings) and isinstance(readings[0][0].slots[len(readings[0][1]) - 1], WordSlot)
        return (wants_words and not grammar.starts_command(words[0])) or bool(
            words[1:] and nouns.matching(words[1:]) and number_in(words[:1])
        )


def told_apart(play: Play, things: Sequence[Thing]) -> list[str]:
    """By name; or where they are; or failing both, in order. Never by id, which may give something away."""
    names = [play.name(thing) for thing in things]
    placed = [f"{name.the} {_whereabouts(play, thing)}" for name, thing in zip(names, things, strict=True)]
    return [
        name.the if names.count(name) == 1 else placing if placed.count(placing) == 1 else f"the {nth(place)} {name}"
        for place, (name, placing) in enumerate(zip(names, placed, strict=True), 1)
    ]


def _whereabouts(play: Play, thing: Thing) -> str:
    place = play.state.get(PLACE, thing)
    if place is play.player:
        return "you are carrying"
    return f"{place.relation} {play.name(place).the}" if isinstance(place, Thing) else "that is here"


def _place_words(nouns: Nouns, thing: Thing) -> set[str]:
    place = nouns.play.state.get(PLACE, thing)
    if place is nouns.play.player:
        return {"mine", "i", "am", "i'm", "you", "are", "carrying", "holding", "have", "carried", "held"}
    return {"in", "on", "with"} | nouns.words(place) if isinstance(place, Thing) else {"is", "here", "on", "floor"}
