"""Asking creatures about things, and giving things to them."""

from typing import Self

from adventure.mechanics.creatures import CREATURE, must_be_creature
from adventure.mechanics.prose import PROSE, peek, read_prose
from adventure.mechanics.things import IN_HAND, IS_PORTABLE, let_go
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import Related, Same
from adventure.model.effects import Require, Show, refuse, report
from adventure.model.events import Message, Notice
from adventure.model.stage import Context
from adventure.model.terms import IT, OTHER, Term
from adventure.model.things import Thing
from adventure.model.verbs import WORDS, Action, Verb
from adventure.parser.words import Lexicon, phrase
from adventure.runtime.scope import likely_listeners
from adventure.schema.shapes import REFERENCES, Field, Table
from adventure.schema.strings import fold, listed

_TAKERS = "takers"  # the relation from an item to the creatures that accept it
_ANSWERED = Message("answered", "{who.the}: {text}")
_SHRUGGED = Message("shrugged", "{who.the} has nothing to say about that.")
_TOPICS = Message("topics", "You could ask {who.the} about: {topics}.")


def topic_words(text: str) -> set[str]:
    """Plurals count as the same word."""
    return {word.removesuffix("s") for word in text.split()}


def is_about(topic: str, words: str) -> bool:
    """`key` answers `the brass key`, and `brass key` answers `key`."""
    wanted = topic_words(topic)
    typed = topic_words(words)
    return wanted <= typed or typed <= wanted


def _replies(play: Context, creature: Thing, words: str) -> list[Term[str]]:
    """The likeliest first."""
    topics = (play.world.mechanic(Dialogue) or Dialogue()).topics.get(creature, {})
    lexicon = play.world.derived(Lexicon)
    # A thing's other names lead to its topic too.
    things = lexicon.named(tuple(words.split()))
    asked = [words, *(" ".join(name) for thing in things[:1] for name in lexicon.names[thing])]
    ranked = sorted(topics, key=lambda topic: (topic != words, -len(topic)))
    return [topics[topic] for each in asked for topic in ranked if is_about(topic, each)]


def has_topic(play: Context, creature: Thing, words: str) -> bool:
    return any(peek(play, reply, (creature,)) for reply in _replies(play, creature, words))


def _ask(play: Context, creature: Thing, words: str) -> None:
    if reply := next(filter(None, (each.value(play, (creature,)) for each in _replies(play, creature, words))), ""):
        play.events.append(Notice(_ANSWERED, {"who": play.name(creature), "text": reply}))
    else:
        play.events.append(Notice(_SHRUGGED, {"who": play.name(creature)}))


def _ask_whoever_is_here(play: Context, words: str) -> list[Action] | None:
    people = likely_listeners(play)
    return [Action(ASK, (people[0], words))] if len(people) == 1 else None


def topics_of(play: Context, creature: Thing) -> list[str]:
    """Those that have an answer now."""
    headings = (play.world.mechanic(Dialogue) or Dialogue()).headings.get(creature, [])
    return [name for name, reply in headings if peek(play, reply, (creature,))]


def _talk(play: Context, creature: Thing) -> None:
    dialogue = play.world.mechanic(Dialogue) or Dialogue()
    greeting = dialogue.greetings[creature].value(play, (creature,)) if creature in dialogue.greetings else ""
    if greeting:
        play.events.append(Notice(_ANSWERED, {"who": play.name(creature), "text": greeting}))
    if topics := topics_of(play, creature):
        play.events.append(Notice(_TOPICS, {"who": play.name(creature), "topics": listed(topics, "or")}))
    elif not greeting:
        play.events.append(Notice(_SHRUGGED, {"who": play.name(creature)}))


TALK = Verb(
    "talk",
    "talk|speak|chat to|with CREATURE; talk|greet|hello|ask CREATURE; say hello|hi to CREATURE; CREATURE:hello|hi",
    "Start a conversation",
    [CREATURE],
    requires=[must_be_creature(IT)],
    effects=[Show(_talk)],
)
ASK = Verb(
    "ask",
    "ask|tell|question CREATURE about|for TOPIC; talk|speak to|with CREATURE about TOPIC",
    "Ask someone about something",
    [CREATURE, WORDS],
    requires=[must_be_creature(IT)],
    effects=[Show(_ask)],
)
ASK_ABOUT = Verb(
    "ask about",
    "ask about TOPIC",
    "",
    [WORDS],
    requires=[refuse(Message("ask_whom", "Say whom to ask: 'ask NAME about {it}'."))],
    idle=True,
    secret=True,
    redirect=_ask_whoever_is_here,
    shorthand=True,
)
_HAND_OVER = (
    Require(IS_PORTABLE, Message("give_fixed", "You can't give {it.the} away.")),
    let_go(OTHER),
    report("gave", "You give {item.the} to {who.the}.", item=IT, who=OTHER),
)
GIVE = Verb(
    "give",
    "give|offer|hand|feed ITEM to CREATURE; give|offer|hand|feed CREATURE [with] ITEM",
    "Give something to a creature",
    [IN_HAND, CREATURE],
    requires=[
        must_be_creature(OTHER),
        Require(Related(_TAKERS, IT, Same(IT, OTHER)), Message("unwanted", "{other.the} has no use for {it.the}.")),
    ],
    effects=_HAND_OVER,
    ruled=[must_be_creature(OTHER), *_HAND_OVER],
)


class Dialogue(Mechanic):
    fields = {
        "creature": {
            "greeting": Field(PROSE, "The answer to `talk to`"),
            "topics": Field(Table(PROSE), "Answers to `ask ... about`, by topic; commas separate a topic's names"),
            "accepts": Field(REFERENCES, "Items that it takes when given them"),
        }
    }
    verbs = (TALK, ASK, ASK_ABOUT, GIVE)
    universal = True

    def __init__(self) -> None:
        self.greetings: dict[Thing, Term[str]] = {}
        self.topics: dict[Thing, dict[str, Term[str]]] = {}
        self.headings: dict[Thing, list[tuple[str, Term[str]]]] = {}  # each topic's first name, as written

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        dialogue = cls()
        takers = builder.world.relations[_TAKERS]
        for creature, entry in builder.things.items():
            if "greeting" in entry:
                dialogue.greetings[creature] = read_prose(builder, entry["greeting"], entry.at("greeting"), creature)
            for thing in (thing for name in entry.get("accepts", ()) for thing in builder.family(name)):
                takers[thing] = (*takers.get(thing, ()), creature)
            for names, prose in entry.get("topics", {}).items():
                reply = read_prose(builder, prose, names, creature)
                dialogue.headings.setdefault(creature, []).append((names.value.partition(",")[0].strip(), reply))
                for topic in filter(None, map(phrase, fold(names.value).split(","))):
                    dialogue.topics.setdefault(creature, {})[topic] = reply
        in_use = dialogue.greetings or dialogue.topics or takers
        return dialogue if in_use or (builder.creatures and "rules" in builder.entry) else None
