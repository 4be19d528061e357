"""Finding the things that a phrase means."""

from collections.abc import Sequence

from adventure.model.english import in_words, singulars_of
from adventure.model.events import Message, Refusal
from adventure.model.places import VISIBLE
from adventure.model.properties import NAME, PLACE, WORN
from adventure.model.things import Thing
from adventure.model.verbs import ANYTHING, Slot, ThingSlot
from adventure.model.world import Detail
from adventure.parser.details import detail_called, details_in_view
from adventure.parser.words import Lexicon, Words, head_of, name_words, number_in, ordinal, without_articles, words_of
from adventure.runtime.actions import fitting, handiest_first, one_of_each
from adventure.runtime.play import Play
from adventure.runtime.scope import can_see, in_view, is_dark, is_inside, likely_listeners
from adventure.runtime.state import declaration_order

PRONOUNS = ("it", "them", "him", "her")
_OTHER_PRONOUNS = {"that": "it", "this": "it", "those": "them", "these": "them"}
_SELF = ("me", "myself", "self", "yourself")
_ALL = ("all", "everything", "both", "every", "each")
_RESERVED = frozenset([*PRONOUNS, *_OTHER_PRONOUNS, *_SELF, *_ALL])
_SOURCES = ("out of", "off of", "from inside", "from out of", "from", "in", "inside", "on", "off")
_UNSEEN = Message("cannot_see", "You can't see any '{words}' here.")
_OUT_OF_SIGHT = Message("out_of_sight", "You can't see {it.the} now.")
_TOO_DARK = Message("too_dark", "It is too dark to see anything but what you carry.")
UNIMPORTANT = Message("unimportant", "There is no need to bother with the {words}.")
_ONE_AT_A_TIME = Message("one_at_a_time", "You can only do that with one thing at a time.")
_NO_ANTECEDENT = Message("unclear_pronoun", "I'm not sure what '{word}' refers to.")
_NOT_INSIDE = Message("not_inside", "You find nothing like that in or on {it.the}.")
_TOO_FEW = Message("too_few", "You can only do that with {count} of those.")
_NOTHING_FITS = Message("nothing_fits", "There is nothing here to do that with.")


class Unseen(Refusal):
    def __init__(self, words: Words) -> None:
        self.words = words


class OnlyDetail(Refusal):
    def __init__(self, detail: Detail, words: Words, reply: str) -> None:
        super().__init__(reply)
        self.detail, self.words = detail, words


class Ambiguous(Refusal):
    def __init__(self, words: Words, things: list[Thing]) -> None:
        self.words, self.things = words, things


class Nouns:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.lexicon = play.world.derived(Lexicon)
        self.pronouns: dict[str, Sequence[Thing]] = {}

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

    def resolve(self, words: Words, slot: ThingSlot, is_subject: bool = False) -> Sequence[Thing]:
        """The subjects of any verb may be named one after another, though `all` is only for those that take `many`."""
        # A name wins over grammar: `salt and pepper` may be one thing.
        matches = self.matching(words)
        if self.play.world.details and not (matches and words in self.lexicon.names[matches[0]]):
            self._look_for_detail(words, matches)
        if matches:
            return matches if len(matches) == 1 else [self._choose(words, matches, slot)]
        words = without_articles(words)
        if len(words) == 1 and words[0] in _SELF:
            return [self.play.player]
        if things := self._antecedent(words) or self._by_place(words):
            return things
        things = self._several(words, slot)
        if len(things) == 1 or slot.many or (slot.held and len({thing.family for thing in things}) == 1):
            return things
        if is_subject and len(self._list(words)) == len(things) and set(words).isdisjoint(_ALL):
            return things
        if len(one_of_each(self.play, things)) == 1:
            return one_of_each(self.play, things)
        raise Refusal(self.play.world.say(_ONE_AT_A_TIME))

    def _by_place(self, words: Words) -> list[Thing]:
        """`second coin`, or `last coin`."""
        place = len(words) > 1 and (-1 if words[0] == "last" else ordinal(words[0]))
        things = sorted(self.matching(words[1:]), key=declaration_order) if place else []
        return things[-1:] if place == -1 else things[place - 1 : place]

    def _look_for_detail(self, words: Words, things: list[Thing]) -> None:
        """`door` is a detail before it is the door key."""
        for thing in things:
            for name in self.names(thing):
                if words[-1:] in (name[-1:], head_of(name)):
                    return
        if detail := detail_called(details_in_view(self.play), words := without_articles(words)):
            raise OnlyDetail(detail, words, self.play.world.say(UNIMPORTANT, words=" ".join(words)))

    def any_fits(self, words: Words, slot: Slot) -> bool:
        things = self.matching(words) or self.pronouns.get(" ".join(words), ())
        return isinstance(slot, ThingSlot) and bool(fitting(self.play, slot, things))

    def matching(self, words: Words) -> list[Thing]:
        """The things in view that all these words describe."""
        play = self.play
        named = self.lexicon.named(words)
        if play.state.changed[NAME] or len(named) > 20:
            wanted = set(without_articles(words))
            named = [thing for thing in in_view(play) if wanted <= self.words(thing)]
        else:
            named = [thing for thing in named if VISIBLE.holds(play, (thing,))]
        if words[-1] in _RESERVED and len(bare := without_articles(words)) == 1:  # `it` is not a Post-it note
            return [thing for thing in named if bare in self.names(thing)]
        return named

    def _choose(self, words: Words, things: list[Thing], slot: ThingSlot) -> Thing:
        if len(things) > 1:
            names = {thing: self.names(thing) for thing in things}
            bare = without_articles(words)
            things = [thing for thing in things if names[thing][0] == words] or things
            things = [thing for thing in things if thing is not self.play.player]
            things = self._fitting(things, slot) or things
            things = [thing for thing in things if bare in (names[thing][0], name_words(thing.name))] or things
            things = [thing for thing in things if len(bare) > 1 and bare in names[thing]] or things
            # `door` is the front door before it is the door key.
            things = [
                thing for thing in things if any(bare[-1:] in (name[-1:], head_of(name)) for name in names[thing])
            ] or things
            things = one_of_each(self.play, things, slot.held)
        if len(things) > 1:
            raise Ambiguous(words, things)
        return things[0]

    def _fitting(self, things: list[Thing], slot: ThingSlot) -> list[Thing]:
        return fitting(self.play, slot, things)

    def _antecedent(self, words: Words) -> Sequence[Thing]:
        """Empty if the words are no pronoun."""
        pronoun = _OTHER_PRONOUNS.get(words[0], words[0])
        if pronoun not in PRONOUNS or words[1:] not in ((), ("all",)):
            return []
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
        if parts := _split(words, "except for", "except", "but", "apart from"):
            spared = {thing.label for part in self._list(parts[1]) for thing in self._every(part)}
            return self._some([thing for thing in self.resolve(parts[0], slot) if thing.label not in spared])
        if parts := _split(words, *_SOURCES):
            holder = self._source(parts[1], is_needed=parts[0][0] in _ALL)
            return self._from(parts[0], holder, slot) if holder else self.resolve(parts[0], slot)
        if len(phrases := self._list(words)) > 1:
            return list(dict.fromkeys(thing for part in phrases for thing in self.resolve(part, slot)))
        if words[0] in _ALL:
            things = self._every(words[1:]) if words[1:] else [*filter(self._in_all, in_view(self.play))]
            return self._some(self._fitting(things, slot))
        if shortened := self._starting_with(words):
            return [self._choose(words, shortened, slot)]
        return self._counted(words, slot)

    def _source(self, words: Words, is_needed: bool) -> Thing | None:
        """None if it could hold nothing, and so only says where to look: `wipe soot off glass`."""
        try:
            source = self.resolve(words, ANYTHING)[0]
        except OnlyDetail:
            if is_needed:
                raise
            return None
        return source if is_needed or source.is_holder or not source.is_item else None

    def _counted(self, words: Words, slot: ThingSlot, holder: Thing | None = None) -> list[Thing]:
        """`coins`, or `two coins`."""
        count = number_in(words[:1]) if words[1:] else None
        things = self._every(words[1:] if count or words[0] in _ALL else words)
        things = self._within(holder, things) if holder else things
        things = self._fitting(things, slot) or things
        if count and count > len(things):
            raise Refusal(self.play.world.say(_TOO_FEW, count=in_words(len(things))))
        return handiest_first(self.play, things, slot.held)[:count] if count else things

    def _from(self, words: Words, holder: Thing, slot: ThingSlot) -> list[Thing]:
        if len(words) == 1 and words[0] in _ALL:
            things = [each for each in self.play.state.contents(holder) if can_see(self.play, each)]
            return self._within(holder, self._fitting(things, slot) or things)
        if matches := self.matching(words):
            return [self._choose(words, self._within(holder, matches), slot)]
        if len(phrases := self._list(words)) > 1:
            return [thing for part in phrases for thing in self._from(part, holder, slot)]
        return self._counted(words, slot, holder)

    def _within(self, holder: Thing, things: list[Thing]) -> list[Thing]:
        if not (inside := [thing for thing in things if is_inside(self.play, thing, holder)]):
            raise Refusal(self.play.world.say(_NOT_INSIDE, it=self.play.name(holder)))
        return inside

    def _list(self, words: Words) -> list[Words]:
        """An `and` may be part of a name, as in `salt, fish and chips`."""
        phrases: list[Words] = []
        for joiner, phrase in _joined_phrases(words):
            if joiner == "and" and phrases and self.matching(whole := (*phrases[-1], "and", *phrase)):
                phrases[-1] = whole
            else:
                phrases.append(phrase)
        return phrases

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
        play = self.play
        place = self.play.state.get(PLACE, thing)
        if isinstance(place, Thing) and place is not play.player:
            return place.kind == "item" and not place.portable
        return not play.state.get(WORN, thing)

    def _every(self, words: Words) -> list[Thing]:
        words = without_articles(words[1:] if words[0] == "of" and words[1:] else words)
        singulars = (
            (*words[:index], singular, *words[index + 1 :])
            for index, word in enumerate(words)
            for singular in singulars_of(word)
        )
        things = (
            [*self._antecedent(words)] or self.matching(words) or next(filter(None, map(self.matching, singulars)), [])
        )
        if not things:
            raise Unseen(words)
        return things

    def words_in_view(self) -> list[str]:
        """Less those of ids, which are the author's business."""
        names = (name_words(name) for thing in in_view(self.play) for name in (self.play.name(thing), *thing.aliases))
        return sorted(words_of(list(names)))

    def cannot_see(self, words: Words) -> str:
        """The same reply whether or not such a thing exists elsewhere, so that it gives nothing away."""
        return self.play.world.say(_TOO_DARK if is_dark(self.play) else _UNSEEN, words=" ".join(words))


def _split(words: Words, *separators: str) -> tuple[Words, Words] | None:
    for index in range(1, len(words) - 1):
        for separator in map(str.split, separators):
            if list(words[index : index + len(separator)]) == separator and words[index + len(separator) :]:
                return words[:index], words[index + len(separator) :]
    return None


def _joined_phrases(words: Words) -> list[tuple[str, Words]]:
    """Each with the `and` or the comma before it."""
    phrases: list[tuple[str, list[str]]] = [("", [])]
    for word in words:
        if word in ("and", ","):
            phrases.append((word, []))
        else:
            phrases[-1][1].append(word)
    return [(joiner, tuple(phrase)) for joiner, phrase in phrases if phrase]
