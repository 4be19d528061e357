"""Making sense of a sentence that the world's own grammar does not."""

# A sentence that is only loosely meant needs none of these.
__lazy_modules__ = ["adventure.parser.typos", "adventure.session.extras", "adventure.session.phrasings"]

import re
from collections.abc import Iterator

from adventure.mechanics.exit_phrases import go_inside_or_out, go_into, go_through
from adventure.mechanics.exits import exits_here, known_exits, special_exits
from adventure.mechanics.facing import Facing
from adventure.mechanics.locks import KEYS, UNLOCK
from adventure.mechanics.memory import SEEN
from adventure.mechanics.movement import GO
from adventure.mechanics.seats import SEAT
from adventure.mechanics.things import PUT, TAKE
from adventure.model.english import singulars_of
from adventure.model.events import Refusal
from adventure.model.properties import GAME
from adventure.model.things import Thing
from adventure.model.verbs import ANYTHING, WORDS, Action, Command, Slot, Verb, WordSlot
from adventure.model.world import World
from adventure.parser.complaints import Puzzle
from adventure.parser.details import LOOK_AT_DETAIL, detail_called, details_in_view
from adventure.parser.grammar import Grammar
from adventure.parser.nouns import UNIMPORTANT, Unseen
from adventure.parser.sentences import Compound, Sentence
from adventure.parser.typos import is_ordinary
from adventure.parser.words import Words, name_words, stem, tokens, without_articles
from adventure.runtime.scope import in_view, is_carried, is_dark, known_name
from adventure.schema.strings import listed
from adventure.session.company import is_ruled, overheard, partners, raising
from adventure.session.conversation import Conversation
from adventure.session.extras import check_repeats, extra_grammar
from adventure.session.phrasings import EVERYWHERE, MEANINGS, REPLIES, SOCIALS
from adventure.session.surroundings import prose_in_view, way_described
from adventure.session.travel import rooms_called

Rephrasings = Iterator[Words | list[Action]]
_SLOTS: dict[str, Slot] = {"DIRECTION": WordSlot(direction=True)}
_WHOSE = ("his", "her", "its", "their", "our")
_LOOKING = ("examine", "x", "look", "l", "search", "read")


class _Idiom(Command):
    """Its `summary` is what it means, or what is said to it."""

    is_reply: bool = False


def _idiom_grammar(world: World) -> Grammar:
    idioms = [
        _Idiom(
            pattern,
            pattern,
            meaning,
            [_SLOTS.get(part, WORDS) for part in pattern.split() if part.isupper()],
            is_reply=table is REPLIES,
        )
        for table in (MEANINGS, REPLIES)
        for patterns, meaning in table.items()
        for pattern in patterns.split("; ")
    ]
    return Grammar(idioms, world.directions)


def rephrased(game: Conversation, puzzle: Puzzle) -> Rephrasings:
    """The likeliest first."""
    words = puzzle.words
    is_unknown = not game.phrasebook.grammar.starts_command(puzzle.words[0])
    _split_repeats(game, words)
    for reading in game.world.derived(extra_grammar).readings(words)[:1]:
        if reading[0].name not in ("script", "minimap") or reading[1] in ((), (("on",),), (("off",),)):
            yield game.interpreter.actions_for(reading)
    yield from _by_other_names(game, puzzle)
    if not puzzle.unseen and (asking := raising(game.play, _in_conversation(game), " ".join(words))):
        yield asking
    yield from _by_idiom(game, puzzle)
    if re.fullmatch(SOCIALS, words[0]) and is_unknown:
        yield from _social(game, words)
    if is_unknown and not is_ordinary(words[0]):
        yield from _by_prefix(game, words)
    if owner := next((word for word in puzzle.unseen[:-1] if word in _WHOSE or word.endswith("'s")), None):
        yield tuple(word for word in words if word != owner)
    if is_unknown and words in (("list",), ("wares",), ("shop",), ("browse",)):
        sellers = [each for each in partners(game) if game.play.state.contents(each)]
        yield ("examine", *name_words(sellers[0].label)) if sellers else ("hello",) if partners(game) else ("objects",)
    seats = [each for each in in_view(game.play) if "enterable" in each.traits]
    if len(seats) == 1 and " ".join(words) in ("get in", "get on", "climb in", "board", "embark", "get aboard"):
        yield "get", "in", *name_words(seats[0].label)
    if is_unknown and (verb := _tool_as_verb(game, words)):
        yield verb
    if words[0] in ("ask", "tell") and len(words) > 2 and "about" not in words:
        yield from (
            (*words[:end], "about", *words[end:])
            for end in (3, 2)
            if game.interpreter.nouns.matching(words[1:end]) and words[end:]
        )
    if isinstance(puzzle.failure, Unseen) and not is_dark(game.play):
        yield from _only_mentioned(game, puzzle)


def as_meant(game: Conversation, actions: list[Action], words: Words) -> list[Action]:
    """Where no rule applies: a key put in its door is turned, what is pulled comes away, and speech is answered."""
    play = game.play
    (verb, args) = actions[0]
    if verb.name in ("say", "order"):
        return overheard(game, actions)
    if verb.name == "get out":
        is_walking = not play.state.get(SEAT, GAME) and not is_ruled(play, actions[0])
        return (is_walking and _on_foot(game, words)) or actions
    if not args:
        return actions
    if verb == PUT:
        is_its_key = args[0] in game.world.relations[KEYS].get(args[1], ()) and not args[1].is_holder
        return [Action(UNLOCK, args[::-1])] if is_its_key and not is_ruled(play, actions[0]) else actions
    if verb.name == "pull":
        is_loose = args[0].portable and not is_carried(play, args[0])
        return [Action(TAKE, args)] if is_loose and not is_ruled(play, actions[0]) else actions
    if is_ruled(play, actions[0]):
        return actions
    if verb.name == "climb":
        return actions if go_through(play, args[0]) else way_described(play, name_words(args[0].name)) or actions
    if go_into(play, args[0]):
        return actions
    detail = detail_called(details_in_view(play), words := tuple(args[0].split()))
    return way_described(play, words) or ([Action(LOOK_AT_DETAIL, (detail,))] if detail else actions)


def _on_foot(game: Conversation, words: Words) -> list[Action] | None:
    """What the words for leaving a seat mean to one who is in none."""
    if words[-1] == "down" and "down" in exits_here(game.play):
        return [Action(GO, ("down",))]
    return (
        [Action(game.world.verbs["stand"], ())] if words[-1] in ("up", "stand") else go_inside_or_out("out", game.play)
    )


def _tool_as_verb(game: Conversation, words: Words) -> Words:
    """`pump water`, or `hammer nail`: a verb that is the name of something here. `pump handle` may be just a name."""
    nouns = game.interpreter.nouns
    details = details_in_view(game.play)
    tools = [each for each in nouns.matching(words[:1]) if each.is_item and nouns.names(each)[0][-1] == words[0]]
    if not words[1:] or nouns.matching(words) or not (tools or detail_called(details, words[:1])):
        return ()
    return ("use", words[0], "on", *words[1:]) if nouns.matching(words[1:]) else ("use", words[0])


def _in_conversation(game: Conversation) -> list[Thing]:
    last = game.interpreter.last
    is_talking = last and any(each.name in ("talk", "ask") for each, _ in last.readings)
    return partners(game)[: bool(is_talking or (last and not last.readings))]


def _split_repeats(game: Conversation, words: Words) -> None:
    """A speedwalk: `3n2e`, `n n e`, or in a maze `ffr`. Letters alone must begin doubled, or `sew` would be one."""
    grammar = game.phrasebook.grammar
    text = " ".join(words[words[0] in ("run", "walk", "go", "speedwalk") :])
    letters = "nsewud" + ("fblr" if game.world.mechanic(Facing) else "")
    diagonals = "ne|nw|se|sw|" * game.world.derived(_has_diagonals)
    steps = re.findall(rf"(\d{{0,9}}) ?({diagonals}[{letters}]) ?", text)
    is_plain = bool(re.search(r"\d| |^(.)\1", text)) or set(text) <= set("fblr")
    if len(text) > 1 and is_plain and "".join(map("".join, steps)) == text.replace(" ", ""):
        check_repeats(sum(int(count or 1) for count, _ in steps))
        raise Compound([Sentence((step,), grammar) for count, step in steps for _ in range(int(count or 1))])
    found = re.fullmatch(r"(\d{1,9}) (\D.*)|(\D.*) (\d{1,9}) times", " ".join(words))
    if found and isinstance((sentence := Sentence(tokens(found[2] or found[3]), grammar)).command, Verb):
        check_repeats(times := int(found[1] or found[4]))
        raise Compound([sentence] * times)


def _has_diagonals(world: World) -> bool:
    diagonals = {"northeast", "northwest", "southeast", "southwest"}
    graph = world.graph
    return isinstance(world.start, str) and any(diagonals & graph.exits(room).keys() for room in graph.ids())


def _by_other_names(game: Conversation, puzzle: Puzzle) -> Rephrasings:
    """The `east door`; and the `lock` or the `lid` of the only thing that has one."""
    play = game.play
    words = puzzle.words
    unseen = puzzle.unseen
    ways = [game.world.directions[word] for word in unseen if word in game.world.directions]
    exit = special_exits(game.world, play.state.here).get(ways[0]) if ways else None
    rest = {word for word in unseen if word not in game.world.directions} - {"to", "the"}
    things = []
    if exit and exit.door and rest and rest <= {"door", *game.interpreter.nouns.words(exit.door)}:
        things = [exit.door]
    elif unseen[-1:] in (("lock",), ("keyhole",)):
        things = [each for each in in_view(play) if each in game.world.relations[KEYS]]
        if len(things) == 1 and words[0] in ("put", "insert", "turn", "use", "try") and len(words) > 3:
            joiner = max(index for index, word in enumerate(words) if word in ("in", "into", "on") or index == 2)
            yield "unlock", *name_words(things[0].label), "with", *words[1:joiner]
    elif unseen[-1:] == ("lid",):
        things = [each for each in in_view(play) if {"openable", "container"} <= each.traits]
    if len(things) == 1:
        pattern = " (?:the )?".join(map(re.escape, unseen))
        yield tuple(re.sub(rf"\b{pattern}\b", " ".join(name_words(things[0].label)), " ".join(words)).split())


def _by_idiom(game: Conversation, puzzle: Puzzle) -> Rephrasings:
    for idiom, phrases in game.world.derived(_idiom_grammar).readings(puzzle.words):
        assert isinstance(idiom, _Idiom)
        slots = dict(zip(filter(str.isupper, idiom.forms[0]), phrases, strict=True))
        if "HERE" in slots and not _is_here(game, slots["HERE"]):
            continue
        if any(is_carried(game.play, each) for each in game.interpreter.nouns.matching(slots.get("LOOSE", ("",)))):
            continue
        if "PLACE" in slots and "CREATURE" in slots and not _is_creature(game, slots["CREATURE"]):
            continue
        if ("is",) in phrases or ("are",) in phrases:
            continue
        if idiom.is_reply:
            raise Refusal(idiom.summary.format(THING=_the(game, slots["THING"]) if "THING" in slots else ""))
        for meaning in idiom.summary.split("; "):
            words = tuple(word for part in meaning.split() for word in slots.get(part, (part,)))
            if not meaning.startswith("go to") or _is_known_place(game, slots["PLACE"]):
                yield words


def _is_creature(game: Conversation, words: Words) -> bool:
    nouns = game.interpreter.nouns
    return any(each.is_creature for each in nouns.matching(words) or nouns.pronouns.get(" ".join(words), ()))


def _is_here(game: Conversation, words: Words) -> bool:
    here = name_words(known_name(game.play, game.play.state.here))
    return set(words) <= {*here, "the", "this", "room", "here", "building", "house", "place", "floor"}


def _is_known_place(game: Conversation, words: Words) -> bool:
    name = " ".join(without_articles(words))
    return bool(rooms_called(game, name) or go_into(game.play, name))


def _the(game: Conversation, words: Words) -> str:
    nouns = game.interpreter.nouns
    try:
        thing = nouns.resolve(words, ANYTHING)[0]
    except Unseen as unseen:
        raise Refusal(nouns.cannot_see(unseen.words)) from None
    except Refusal:
        return "that"
    return "yourself" if thing is game.play.player else game.play.name(thing).the


def _social(game: Conversation, words: Words) -> Rephrasings:
    emote = next(command for command in game.meta_commands if command.name == "emote")
    verb = re.sub(r"(?<=sh|ch)$", "e", re.sub(r"(?<=r)y$", "ie", words[0])) + "s"
    joiner, target = (words[1], words[2:]) if words[1:2] in (("at",), ("to",), ("with",)) else ("at", words[1:])
    yield [Action(emote, (f"{verb} {joiner} {_the(game, target)}" if target else verb,))]


def _by_prefix(game: Conversation, words: Words) -> Rephrasings:
    """The start of a word will do, if only one command that begins so fits the rest; or only one that is in `help`."""
    fitting: dict[Command, Words] = {}
    for grammar in (game.phrasebook.grammar, game.world.derived(extra_grammar)) if len(words[0]) > 1 else ():
        for verb in (verb for verb in (*grammar.forms, *grammar.directions) if verb.startswith(words[0])):
            whole = (*verb.split(), *words[1:])
            commands = [each for each, _ in grammar.readings(whole)] or [
                each.command for each in grammar.unfinished(whole)
            ]
            for command in [each for each in commands if not each.secret][:1]:
                if verb not in grammar.directions or verb in exits_here(game.play):  # others may be secret
                    fitting.setdefault(command, whole)
    usual = [each for each in fitting if not each.idle and each.name not in game.world.unused_verbs]
    wholes = set(fitting.values())
    if len(likely := wholes if len(wholes) == 1 else {fitting[each] for each in usual}) == 1:
        yield likely.pop()
    elif fitting:
        verbs = sorted({whole[0] for whole in fitting.values()})
        raise Refusal(f"'{words[0]}' could be {listed(verbs, 'or')}. Type a little more.")


def _only_mentioned(game: Conversation, puzzle: Puzzle) -> Rephrasings:
    """A place that can be seen from here; or a word that is only in the prose, and should not be denied."""
    play = game.play
    graph = game.world.graph
    wanted = set(map(stem, puzzle.unseen))
    is_mentioned = wanted <= set(map(stem, tokens(prose_in_view(play))))
    if puzzle.words[0] in _LOOKING:
        if wanted <= set(map(stem, name_words(graph.label(play.state.here)))):
            yield "look", "around"
        for way in exits_here(play):
            is_named = wanted <= set(map(stem, name_words(graph.label(graph.exits(play.state.here)[way]))))
            if is_named and (is_mentioned or way in known_exits(play, play.state.here)):
                yield "look", *way.split()
    met = [each for each in game.interpreter.nouns.lexicon.named(puzzle.unseen) if play.state.get(SEEN, each)]
    if met and met[0].is_creature and is_mentioned:
        raise Refusal(f"{play.name(met[0]).The} {play.name(met[0]).is_} not here.")
    last = puzzle.unseen[-1]
    is_everywhere = len(wanted) == 1 and not EVERYWHERE.isdisjoint([last, *singulars_of(last)])
    if is_everywhere or (is_mentioned and len(last) > 2 and last not in game.world.directions):
        raise Refusal(game.world.say(UNIMPORTANT, words=" ".join(puzzle.unseen)))
