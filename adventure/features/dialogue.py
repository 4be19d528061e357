"""Asking creatures about things, and giving things to them."""

from __future__ import annotations

from typing import Self

from adventure.engine.commands import WORDS, Action, Command, Refusal
from adventure.engine.draft import Draft
from adventure.engine.feature import Feature
from adventure.engine.play import Play
from adventure.engine.scope import likely_listeners
from adventure.engine.things import Thing
from adventure.features.creatures import CREATURE, require_creature
from adventure.features.items import IN_HAND, let_go
from adventure.features.prose import PROSE, Passages, read_prose, render
from adventure.format.shapes import REFERENCES, Field, Table
from adventure.format.strings import fold, listed
from adventure.parser.words import Lexicon, phrase


def is_about(topic: str, words: str) -> bool:
    """`key` answers `the brass key`, and `brass key` answers `key`. Plurals count as the same word."""
    wanted, typed = ({word.removesuffix("s") for word in text.split()} for text in (topic, words))
    return wanted <= typed or typed <= wanted


def ask(play: Play, creature: Thing, words: str) -> None:
    require_creature(play, creature)
    dialogue = play.world.feature(Dialogue)
    topics = dialogue.topics.get(creature, {}) if dialogue else {}
    lexicon = play.world.derived(Lexicon)
    # A thing's other names lead to its topic too.
    things = [
        thing for thing in lexicon.things.get(words.split()[-1], ()) if set(words.split()) <= lexicon.words[thing]
    ]
    asked = [words, *(" ".join(name) for thing in things[:1] for name in lexicon.names[thing])]
    ranked = sorted(topics, key=lambda topic: (topic != words, -len(topic)))
    replies = (render(play, topics[topic]) for each in asked for topic in ranked if is_about(topic, each))
    if reply := next(filter(None, replies), ""):
        play.emit("answered", who=creature.name, text=reply)
    else:
        play.emit("shrugged", who=creature.name)


def ask_whoever_is_here(play: Play, words: str) -> list[Action] | None:
    people = likely_listeners(play)
    return [(play.world.commands["ask"], (people[0], words))] if len(people) == 1 else None


def ask_whom(play: Play, words: str) -> None:
    raise Refusal(f"Say whom to ask: 'ask NAME about {words}'.")


def talk(play: Play, creature: Thing) -> None:
    require_creature(play, creature)
    dialogue = play.world.feature(Dialogue)
    greeting = render(play, dialogue.greetings.get(creature, [])) if dialogue else ""
    if greeting:
        play.emit("answered", who=creature.name, text=greeting)
    headings = dialogue.headings.get(creature, []) if dialogue else []
    if topics := [name for name, reply in headings if render(play, reply)]:
        play.emit("topics", who=creature.name, topics=listed(topics, "or"))
    elif not greeting:
        play.emit("shrugged", who=creature.name)


def give(play: Play, thing: Thing, creature: Thing) -> None:
    dialogue = play.world.feature(Dialogue)
    require_creature(play, creature)
    if not dialogue or thing not in dialogue.accepted.get(creature, ()):
        raise Refusal(f"{creature.name.the} has no use for {thing.name.the}.")
    hand_over(play, thing, creature)


def hand_over(play: Play, thing: Thing, creature: Thing) -> None:
    require_creature(play, creature)
    if not thing.portable:
        raise Refusal(f"You can't give {thing.name.the} away.")
    let_go(play, thing, creature)
    play.emit("gave", item=thing.name, who=creature.name)


class Dialogue(Feature):
    fields = {
        "creature": {
            "greeting": Field(PROSE, "The answer to `talk to`"),
            "topics": Field(Table(PROSE), "Answers to `ask ... about`, by topic; commas separate a topic's names"),
            "accepts": Field(REFERENCES, "Items that it takes when given them"),
        }
    }
    universal = True
    commands = (
        Command(
            "talk",
            talk,
            "talk|speak|chat to|with CREATURE; talk|greet|hello|ask CREATURE; "
            "say hello|hi to CREATURE; CREATURE:hello|hi",
            "Start a conversation",
            CREATURE,
        ),
        Command(
            "ask",
            ask,
            "ask|tell|question CREATURE about|for TOPIC; talk|speak to|with CREATURE about TOPIC",
            "Ask someone about something",
            CREATURE,
            WORDS,
        ),
        Command(
            "ask about", ask_whom, "ask about TOPIC", "", WORDS, idle=True, secret=True, redirect=ask_whoever_is_here
        ),
        Command(
            "give",
            give,
            "give|offer|hand|feed ITEM to CREATURE; give|offer|hand|feed CREATURE [with] ITEM",
            "Give something to a creature",
            IN_HAND,
            CREATURE,
            ruled=hand_over,
        ),
    )
    wording = {
        "answered": "{who.the}: {text}",
        "shrugged": "{who.the} has nothing to say about that.",
        "topics": "You could ask {who.the} about: {topics}.",
        "gave": "You give {item.the} to {who.the}.",
    }

    def __init__(self) -> None:
        self.greetings: dict[Thing, Passages] = {}
        self.topics: dict[Thing, dict[str, Passages]] = {}
        self.headings: dict[Thing, list[tuple[str, Passages]]] = {}  # each topic's first name, as written
        self.accepted: dict[Thing, set[Thing]] = {}

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        dialogue = cls()
        for creature, entry in draft.things.items():
            if "greeting" in entry:
                dialogue.greetings[creature] = read_prose(draft, entry["greeting"])
            if "accepts" in entry:
                dialogue.accepted[creature] = {thing for name in entry["accepts"] for thing in draft.family(name)}
            for names, prose in entry.get("topics", {}).items():
                reply = read_prose(draft, prose)
                dialogue.headings.setdefault(creature, []).append((names.value.partition(",")[0].strip(), reply))
                for topic in filter(None, map(phrase, fold(names.value).split(","))):
                    dialogue.topics.setdefault(creature, {})[topic] = reply
        in_use = dialogue.greetings or dialogue.topics or dialogue.accepted
        has_creatures = any(thing.kind != "item" for thing in draft.world.things)
        return dialogue if in_use or (has_creatures and "rules" in draft.entry) else None
