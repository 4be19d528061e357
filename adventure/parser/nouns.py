"""Finding the things that a phrase means."""

from __future__ import annotations

from collections.abc import Sequence

from adventure.model.events import Message, Refusal
from adventure.model.properties import NAME, PLACE, WORN
from adventure.model.things import Thing
from adventure.model.verbs import ANYTHING, Slot, ThingSlot
from adventure.model.world import Detail
from adventure.parser.details import detail_called, details_in_view
from adventure.parser.words import Lexicon, Words, name_words, ordinal, without_articles, words_of
from adventure.runtime.actions import fitting, one_of_each
from adventure.runtime.play import Play
from adventure.runtime.scope import can_see, in_view, is_dark, is_inside, likely_listeners
from adventure.runtime.state import declaration_order

PRONOUNS = ("it", "them", "him", "her")
_SELF = {("me",), ("myself",), ("self",), ("yourself",)}
_UNSEEN = Message("cannot_see", "You can't see any '{words}' here.")
_OUT_OF_SIGHT = Message("out_of_sight", "You can't see {it.the} now.")
_TOO_DARK = Message("too_dark", "It is too dark to see anything but what you carry.")
_UNIMPORTANT = Message("unimportant", "There is no need to bother with the {words}.")
_ONE_AT_A_TIME = Message("one_at_a_time", "You can only do that with one thing at a time.")
_NO_ANTECEDENT = Message("unclear_pronoun", "I'm not sure what '{word}' refers to.")
_NOT_INSIDE = Message("not_inside", "You find nothing like that in or on {it.the}.")
_NOTHING_FITS = Message("nothing_fits", "There is nothing here to do that with.")


class Unseen(Refusal):
    def __init__(self, words: Words) -> None:
        self.words = words


class OnlyDetail(Refusal):
    def __init__(self, detail: Detail, reply: str) -> None:
        super().__init__(reply)
        self.detail = detail


class Ambiguous(Refusal):
    def __init__(self, words: Words, things: list[Thing]) -> None:
        self.words, self.things = words, things


class Nouns:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.pronouns: dict[str, Sequence[Thing]] = {}

    @property
    def lexicon(self) -> Lexicon:
        return self.play.world.derived(Lexicon)

    def names(self, thing: Thing) -> list[Words]:
        """One that has been renamed answers to its old names too."""
        renamed = self.play.state.changed[NAME]
        return (
            [name_words(renamed[thing]), *self.lexicon.names[thing]] if thing in renamed else self.lexicon.names[thing]
        )

    def words(self, thing: Thing) -> set[str]:
        return words_of(self.names(thing)) if thing in self.play.state.changed[NAME] else self.lexicon.words[thing]

    def remember(self, things: Sequence[Thing]) -> None:
        if len(things) > 1:
            self.pronouns["them"] = things
        elif things[0].kind == "item":
            self.pronouns["it"] = things
            if "plural" in things[0].traits:
                self.pronouns["them"] = things
        else:
            self.pronouns.update(dict.fromkeys(PRONOUNS if things[0].kind == "animal" else PRONOUNS[1:], things))

    def resolve(self, words: Words, slot: ThingSlot) -> Sequence[Thing]:
        # A name wins over grammar: `salt and pepper` may be one thing.
        matches = self.matching(words)
        if self.play.world.details:
            self._look_for_detail(without_articles(words), matches)
        if matches:
            return [self._choose(words, matches, slot)]
        words = without_articles(words)
        if words in _SELF:
            return [self.play.player]
        if len(words) == 1 and words[0] in PRONOUNS:
            return self._antecedent(words[0])
        if len(words) > 1 and (place := ordinal(words[0])) and place <= len(matches := self.matching(words[1:])):
            return [sorted(matches, key=declaration_order)[place - 1]]
        things = self._several(words, slot)
        if len(things) > 1 and not slot.many:
            raise Refusal(self.play.world.say(_ONE_AT_A_TIME))
        return things

    def _look_for_detail(self, words: Words, things: list[Thing]) -> None:
        """`door` is a detail before it is the door key."""
        is_thing = any(name[-1] == words[-1] for thing in things for name in self.names(thing) if name)
        if not is_thing and (detail := detail_called(details_in_view(self.play), words)):
            raise OnlyDetail(detail, self.play.world.say(_UNIMPORTANT, words=" ".join(words)))

    def any_fits(self, words: Words, slot: Slot) -> bool:
        things = self.matching(words) or self.pronouns.get(" ".join(words), ())
        return isinstance(slot, ThingSlot) and bool(fitting(self.play, slot, things))

    def matching(self, words: Words) -> list[Thing]:
        """The things in view that all these words describe."""
        lexicon, play, wanted = self.lexicon, self.play, set(without_articles(words))
        named = min((lexicon.things.get(word, ()) for word in wanted), key=len)
        if len(named) > 20 + len(play.state.contents(play.state.here)) or play.state.changed[NAME]:
            return [thing for thing in in_view(play) if wanted <= self.words(thing)]
        return [thing for thing in named if wanted <= lexicon.words[thing] and can_see(play, thing)]

    def _choose(self, words: Words, things: list[Thing], slot: ThingSlot) -> Thing:
        if len(things) > 1:
            names, bare = {thing: self.names(thing) for thing in things}, without_articles(words)
            things = [thing for thing in things if names[thing][0] == words] or things
            things = [thing for thing in things if thing is not self.play.player]
            things = self._fitting(things, slot) or things
            things = [thing for thing in things if bare in names[thing]] or things
            # `door` is the front door before it is the door key.
            things = one_of_each(
                self.play, [thing for thing in things if any(name[-1:] == bare[-1:] for name in names[thing])] or things
            )
        if len(things) > 1:
            raise Ambiguous(words, things)
        return things[0]

    def _fitting(self, things: list[Thing], slot: ThingSlot) -> list[Thing]:
        return fitting(self.play, slot, things)

    def _antecedent(self, pronoun: str) -> Sequence[Thing]:
        known = self.pronouns.get(pronoun) or (pronoun == "them" and self.pronouns.get("it"))
        if pronoun in ("him", "her") and not (known and can_see(self.play, known[0])):
            people = likely_listeners(self.play)
            known = people if len(people) == 1 else known
        if not known:
            raise Refusal(self.play.world.say(_NO_ANTECEDENT, word=pronoun))
        if things := [thing for thing in known if thing is self.play.player or can_see(self.play, thing)]:
            return things
        raise Refusal(self.play.world.say(_OUT_OF_SIGHT, it=self.play.name(known[0])))

    def _several(self, words: Words, slot: ThingSlot) -> Sequence[Thing]:
        if parts := _split(words, "except", "but"):
            spared = {thing.label for part in _list(parts[1]) for thing in self._every(part)}
            return self._some([thing for thing in self.resolve(parts[0], slot) if thing.label not in spared])
        if parts := _split(words, "from", "in", "on", "off"):
            holder = self.resolve(parts[1], ANYTHING)[0]
            named = in_view(self.play) if parts[0] in (("all",), ("everything",)) else self._every(parts[0])
            inside = [thing for thing in named if is_inside(self.play, thing, holder)]
            if not inside:
                raise Refusal(self.play.world.say(_NOT_INSIDE, it=self.play.name(holder)))
            return [self._choose(parts[0], inside, slot)] if self.matching(parts[0]) else inside
        if len(phrases := _list(words)) > 1:
            return list(dict.fromkeys(thing for part in phrases for thing in self.resolve(part, slot)))
        if words[0] in ("all", "everything", "both", "every"):
            if words[1:]:
                return self._some(self._fitting(self._every(words[1:]), slot))
            return self._some(self._fitting([thing for thing in in_view(self.play) if self._in_all(thing)], slot))
        if shortened := self._starting_with(words):
            return [self._choose(words, shortened, slot)]
        things = self._every(words)
        return self._fitting(things, slot) or things

    def _some(self, things: list[Thing]) -> list[Thing]:
        if not things:
            raise Refusal(self.play.world.say(_NOTHING_FITS))
        return things

    def _starting_with(self, words: Words) -> list[Thing]:
        """`photo` will do for the photographic plate."""

        def has(thing: Thing, word: str) -> bool:
            return any(each.startswith(word) if len(word) > 3 else each == word for each in self.words(thing))

        return [thing for thing in in_view(self.play) if all(has(thing, word) for word in words)]

    def _in_all(self, thing: Thing) -> bool:
        """`all` leaves alone what is worn, packed in the player's bags or held by someone else."""
        play, place = self.play, self.play.state.get(PLACE, thing)
        if isinstance(place, Thing) and place is not play.player:
            return place.kind == "item" and not place.portable
        return not play.state.get(WORN, thing)

    def _every(self, words: Words) -> list[Thing]:
        words = without_articles(words[1:] if words[0] == "of" and words[1:] else words)
        if len(words) == 1 and words[0] in PRONOUNS:
            return list(self._antecedent(words[0]))
        things = self.matching(words) or self.matching((*words[:-1], words[-1].removesuffix("s")))
        if not things:
            raise Unseen(words)
        return things

    def words_in_view(self) -> list[str]:
        return sorted({word for thing in in_view(self.play) for word in self.words(thing)})

    def cannot_see(self, words: Words) -> str:
        """The same reply whether or not such a thing exists elsewhere, so that it gives nothing away."""
        if is_dark(self.play):
            return self.play.world.say(_TOO_DARK)
        room = self.play.world.graph.room(self.play.state.here)
        if len(words[-1]) > 2 and f" {' '.join(words)}" in f" {room.description.lower()}":
            return self.play.world.say(_UNIMPORTANT, words=" ".join(words))
        return self.play.world.say(_UNSEEN, words=" ".join(words))


def _split(words: Words, *separators: str) -> tuple[Words, Words] | None:
    for index in range(1, len(words) - 1):
        if words[index] in separators:
            return words[:index], words[index + 1 :]
    return None


def _list(words: Words) -> list[Words]:
    phrases: list[list[str]] = [[]]
    for word in words:
        if word in ("and", ","):
            phrases.append([])
        else:
            phrases[-1].append(word)
    return [tuple(phrase) for phrase in phrases if phrase]
