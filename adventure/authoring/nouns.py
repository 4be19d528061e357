"""The nouns in a world's descriptions that a player could not examine. They are guessed from the words round them."""

import re
from collections.abc import Hashable, Iterable, Iterator

from adventure.mechanics.exits import special_exits
from adventure.mechanics.introductions import Introductions
from adventure.mechanics.prose import Prose
from adventure.model.graph import DIRECTIONS, RoomId
from adventure.model.grid import Grid
from adventure.model.stage import SEEN_FROM
from adventure.model.terms import Const, Term
from adventure.model.things import Thing
from adventure.model.world import World
from adventure.parser.words import Lexicon, name_words, stem
from adventure.schema.strings import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DETERMINERS = _words("a an the some his her its their two three four five six several many each every another")
_PREPOSITIONS = _words(
    "about above across after against along among around at before behind below beneath beside between beyond by down "
    "for from in inside into like near of off on onto out outside over past round through to toward towards under "
    "until up upon with within without"
)
_FUNCTION_WORDS = _words(
    "again all also although always and any are as away back be because been both but can could did do does even far "
    "had has have he here him how i if is it just may more most much must neither never no nor not now once only or "
    "other own same she should so someone something still such than that them then there these they this those though "
    "too very was were what when where which while who whose will would yet you your"
)
#: Nouns for where things are, and for what is not there to be looked at.
_ABSTRACT = _words(
    "air age bottom centre center corner day direction distance edge end foot front half hour kind left length lot "
    "middle moment morning night one part place rest right side sort thing time top use way while year"
)


def noun_phrases(text: str) -> Iterator[list[str]]:
    """What follows an article; and a plural that opens a clause or follows a preposition."""
    for clause in re.split(r"[^\w\s'-]+", fold(text)):
        run = list[str]()
        before = ""
        for word in [*clause.split(), "and"]:
            if word not in _DETERMINERS | _PREPOSITIONS | _FUNCTION_WORDS and word not in DIRECTIONS:
                run.append(word.removesuffix("'s"))
                continue
            if run and (before in _DETERMINERS or (before in {"", *_PREPOSITIONS} and re.search(r"[^sui]s$", run[0]))):
                yield run[: 1 if before not in _DETERMINERS else None]
            run, before = [], word


def _without_verb(words: list[str]) -> list[str]:
    """In `clock ticks` and `coats hang`, the noun ends at or just before the word in s."""
    index = next((index for index, word in enumerate(words) if re.search(r"[^sui]s$", word)), len(words))
    return words[: index + 1] if index == 0 or index < len(words) - 1 else words[:index] if words[index:] else words


def _texts(text: object) -> Iterator[str]:
    if isinstance(text, Const) and isinstance(text.fixed, str):
        yield text.fixed
    elif isinstance(text, Term) or type(text) is tuple:
        for part in text.fields() if isinstance(text, Term) else text:
            yield from _texts(part)


def _things_in(world: World, things: Iterable[Thing]) -> list[Thing]:
    found = list(things)
    for thing in found:
        found += world.contents.get(thing, ())
    return found


def unexaminable(world: World) -> Iterator[tuple[RoomId, list[str]]]:
    """For each room, from its description and its things' own lines. What can move may be there, so it counts."""
    lexicon = world.derived(Lexicon)
    prose = world.mechanic(Prose)
    lines = world.mechanic(Introductions)

    def stems(owners: Iterable[Hashable]) -> set[str]:
        words = [word for each in owners if isinstance(each, Thing) for word in lexicon.words[each]]
        details = [
            detail for each in owners if isinstance(each, (Thing, RoomId)) for detail in world.details.get(each, ())
        ]
        return set(map(stem, words + [word for detail in details for name in detail.names for word in name]))

    unplaced = [thing for thing in world.things if not thing.origin and thing not in world.relations[SEEN_FROM]]
    anywhere = stems([world.player, *_things_in(world, [*unplaced, *world.contents.get(world.player, ())])]) | set(
        map(stem, _ABSTRACT)
    )
    for room in () if isinstance(world.graph, Grid) else world.graph.ids():
        things = _things_in(world, [*world.contents.get(room, ()), *world.backdrops.get(room, ())])
        texts = (
            [*_texts(prose.descriptions[room])]
            if prose and room in prose.descriptions
            else [world.graph.room(room).description]
        )
        texts = [" ".join(texts)] if texts[1:] else texts
        texts += [text for thing in things if lines and thing in lines.lines for text in _texts(lines.lines[thing])]
        places = [room, *world.graph.exits(room).values()]
        known = (
            anywhere
            | stems([room, *things])
            | {stem(word) for each in places for word in name_words(world.graph.label(each))}
        )
        known |= {stem(word) for exit in special_exits(world, room).values() for word in exit.aliases}
        phrases = (words for text in texts for words in noun_phrases(text))
        if missing := [" ".join(_without_verb(words)[:3]) for words in phrases if known.isdisjoint(map(stem, words))]:
            yield room, list(dict.fromkeys(missing))
