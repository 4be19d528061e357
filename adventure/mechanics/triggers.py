"""Reading a rule's `when`: an event, a command the parser knows, or a verb that the author invents."""

from __future__ import annotations

from functools import partial
from itertools import combinations
from typing import NamedTuple

from adventure.mechanics.dialogue import is_about, topic_words
from adventure.mechanics.stub_verbs import NOTHING, stub
from adventure.mechanics.things import IN_HAND
from adventure.mechanics.variables import TIMER as TIMERS
from adventure.model.builder import WorldBuilder
from adventure.model.conditions import Condition, OneOf, Static, all_of, equals
from adventure.model.graph import RoomId
from adventure.model.stage import Context
from adventure.model.terms import Arg
from adventure.model.verbs import ANYTHING, Action, Slot, ThingSlot, Verb
from adventure.parser.grammar import Grammar, choices
from adventure.parser.words import ARTICLES, Lexicon, Words, name_words, without_articles
from adventure.schema.nodes import Node
from adventure.schema.strings import fold, quoted, slip_for

START, EVERY_TURN, ANY_ACTION, ENTER, TIMER = "<start>", "<every turn>", "<any action>", "<enter>", "<timer>"
EVENTS = (START, EVERY_TURN, ENTER, TIMER)
_PLAIN = {"start": START, "every turn": EVERY_TURN, "each turn": EVERY_TURN, "any action": ANY_ACTION}
_WILDCARDS = {("anything",), ("something",), ("anyone",), ("anywhere",)}
_LITTLE_WORDS = frozenset(
    "about across against along around at away back behind down for from in inside into off on onto out over "  # noqa: SIM905
    "through to towards under up using with".split()
)
_JOINERS = [("in", "into", "on", "onto"), ("with", "using"), ("at", "to", "towards")]
#: The session answers to these before any rule could.
RESERVED = frozenset("again exit exits find g help hint live map oops q quit restart restore save score undo".split())  # noqa: SIM905


class Trigger(NamedTuple):
    """`verb` is a command's name or an event. An argument is a family's id, a direction, words, or None for any."""

    verb: str
    args: tuple[RoomId | None, ...] = ()

    @property
    def key(self) -> tuple[str, RoomId | None]:
        return self.verb, self.args[0] if self.args else None


def _raises_topic(words: str, topic: str, topics: tuple[str, ...]) -> bool:
    """Words that go beyond every topic are taken for the longest one in them, so that they never raise two."""
    if not any(topic_words(words) <= topic_words(each) for each in topics):
        words = max((each for each in topics if is_about(each, words)), key=len, default=words)
    return is_about(topic, words)


def matching(builder: WorldBuilder, trigger: Trigger, topics: tuple[str, ...]) -> Condition:
    """Whether a command's arguments are the trigger's. `topics` are all that rules on `ask` name."""
    tests, verb = list[Condition](), builder.world.verbs.get(trigger.verb)
    for index, (slot, wanted) in enumerate(zip(verb.slots if verb else (), trigger.args, strict=False)):
        arg = Arg[object](index)
        if wanted is None:
            tests.append(~equals(arg, None))
        elif isinstance(slot, ThingSlot):
            tests.append(OneOf(arg, frozenset(builder.families[fold(str(wanted))])))
        else:
            words = str(wanted).split()
            parts = [" ".join(part) for size in range(len(words), 0, -1) for part in combinations(words[:6], size)]
            tests.append(Static(_raises_topic, arg, (wanted, topics)) if trigger.verb == "ask" else equals(arg, wanted))
            vocabulary = builder.world.vocabulary.setdefault(trigger.verb, {})
            vocabulary.update(dict.fromkeys([str(wanted), *parts * (trigger.verb == "ask")]))
    return all_of(tests)


class TriggerReader:
    def __init__(self, builder: WorldBuilder) -> None:
        self.builder, self.timers = builder, builder.world.starting(TIMERS)
        self.commands = builder.world.verbs
        self.synonyms: dict[Words, list[str]] = {}
        for verb, others in builder.entry.get("verbs", {}).items():
            self._declare(verb, [" ".join(name_words(other.value)) for other in others])
        self.grammar = Grammar([each for each in self.commands.values() if not each.secret], builder.world.directions)
        self.families: dict[Words, str] = {(word,): builder.world.player.family for word in ("me", "myself", "player")}
        names = builder.world.derived(Lexicon).names.items()
        self.families |= {name: thing.family for thing, each in reversed(names) for name in each}
        self.families |= {name_words(thing.family): thing.family for thing, _ in names}

    def _declare(self, verb: Node, others: list[str]) -> None:
        words = name_words(verb.value)
        self.synonyms[words] = list(filter(None, others))
        for name, command in self.commands.items():
            # Each pattern that begins with this verb may begin with its synonyms too.
            tails = [form[len(words) :] for form in command.forms if _begins_with(form, words)]
            if tails and others:
                self.commands[name] = command.with_patterns(
                    " ".join((other, *tail)) for other in others for tail in tails
                )

    def read(self, when: Node) -> Trigger | None:
        words = tuple(
            word for sentence in self.builder.world.derived(Lexicon).sentences(when.value) for word in sentence
        )
        text, rest = " ".join(words), when.holding(when.value.strip().partition(" ")[2])
        if text in _PLAIN:
            return Trigger(_PLAIN[text])
        if text in self.timers and words not in self.synonyms and text not in self.grammar.forms:
            self.builder.report.warn(
                when, "new-verb", f"this is a word for the player to type; did you mean 'timer {text}'?"
            )
        if text.startswith("timer "):
            return Trigger(TIMER, (self.builder.declared(rest, "timer", TIMERS),))
        if text.startswith("enter ") and (room := self._room(words[1:], rest)) is not None:
            return Trigger(ENTER, (room,))
        if (
            not words
            or text in RESERVED
            or words[0] in ("find", "help", "save", "restore")
            or words[:2] == ("go", "to")
        ):
            self.builder.report.error(when, "reserved", f"{quoted(when.value)} cannot carry a rule; choose other words")
            return None
        return self._command(words, when)

    def _room(self, words: Words, name: Node) -> RoomId | None:
        names = self.builder.room_names
        return names.get(fold(name.value)) or names.get(" ".join(without_articles(words)))

    def _command(self, words: Words, when: Node) -> Trigger | None:
        strange = None
        for command, phrases in self.grammar.readings(words):
            args = [self._argument(slot, phrase) for slot, phrase in zip(command.slots, phrases, strict=False)]
            if "" not in args:
                if command.name == "say" and args[0]:
                    self._bare_magic_word(args[0])
                return Trigger(command.name, tuple(args))
            strange = strange or phrases[args.index("")]
        if words not in self.synonyms:
            unfinished = [command for command, joiner in self.grammar.unfinished(words) if not joiner]
            if unfinished and len(words) <= 2 and len(unfinished[0].slots) == 1:
                return Trigger(unfinished[0].name)
            if words[0] == "go" and words[1:] in _WILDCARDS:
                return Trigger("go")
            if len(words) == 1 and words[0] in self.grammar.forms:
                return Trigger(self.grammar.forms[words[0]][0][0].name)
        return self._invented(words, when, strange)

    def _argument(self, slot: Slot, words: Words) -> str | None:
        """Empty if the words name nothing."""
        if words in _WILDCARDS:
            return None
        if isinstance(slot, ThingSlot):
            return self.families.get(words) or self.families.get(without_articles(words), "")
        return self.grammar.directions[" ".join(words)] if slot.direction else " ".join(without_articles(words))

    def _bare_magic_word(self, words: str) -> None:
        name = f"say {words}"
        is_command = any(
            not phrases or each.name == "go" for each, phrases in self.grammar.readings(tuple(words.split()))
        )
        if name not in self.commands and not is_command:
            saying = partial(_say, Action(self.commands["say"], (words,)))
            self.builder.add_verb(stub(name, words, NOTHING, secret=True, redirect=saying))

    def _invented(self, words: Words, when: Node, strange: Words | None) -> Trigger | None:
        verb = max((verb for verb in self.synonyms if words[: len(verb)] == verb), key=len, default=words[:1])
        parts, args, index = [], [], len(verb)
        while index < len(words):
            end = next((end for end in range(len(words), index, -1) if self._names(words[index:end])), None)
            if end:
                args.append(self.families.get(words[index:end]))
                parts.append(("THING", "OTHER", "THIRD")[min(len(args), 3) - 1])
            elif words[index] in _LITTLE_WORDS or words[index] in self.grammar.directions:
                parts.append(words[index])
            elif words[index] not in ARTICLES:
                self._unknown(when, words, " ".join(strange or words[index:]))
                return None
            index = end or index + 1
        if len(args) > 2 or not all(word.replace("-", "").replace("'", "").isalnum() for word in verb):
            self.builder.report.error(when, "bad-trigger", "a command is a verb made of words, and at most two things")
            return None
        if verb not in self.synonyms and verb[0] not in self.grammar.forms:
            self._warn_of_typo(when, verb[0])
        name = " ".join((*verb, *parts))
        if name not in self.commands:
            self.builder.add_verb(command := self._new_command(name, verb, parts))
            self.grammar.add(command)
        return Trigger(name, tuple(args))

    def _names(self, words: Words) -> bool:
        return words in self.families or words in _WILDCARDS

    def _new_command(self, name: str, verb: Words, parts: list[str]) -> Verb:
        tail = [next(("|".join((part, *same)) for same in _JOINERS if part in same), part) for part in parts]
        patterns = "; ".join(" ".join((each, *tail)) for each in (" ".join(verb), *self.synonyms.get(verb, ())))
        slots = [ANYTHING] * sum(map(str.isupper, parts))
        if len(slots) == 2:
            slots["with" in parts or "using" in parts] = IN_HAND
        return stub(name, patterns, NOTHING, *slots, secret=True)

    def _unknown(self, when: Node, words: Words, strange: str) -> None:
        names = [" ".join(name) for name in self.families]
        if words[0] == "enter":
            names += self.builder.room_names
        elif words[0] == "go":
            names += self.grammar.directions
        advice = "a phrase of your own goes under 'verbs', or after 'say'"
        self.builder.report.unknown(when, "thing", strange, names, advice)

    def _warn_of_typo(self, when: Node, verb: str) -> None:
        known = [word for word in (*self.grammar.forms, *self.grammar.directions, "start") if len(word) > 3]
        if alike := slip_for(verb, known):
            message = f"{quoted(verb)} is a new verb; did you mean '{alike}'? If not, declare it under 'verbs'"
            self.builder.report.warn(when, "new-verb", message)


def _say(saying: Action, play: Context) -> list[Action]:
    """Typing a magic word alone is saying it."""
    return [saying]


def _begins_with(form: list[str], words: Words) -> bool:
    return 0 < len(words) <= len(form) and all(word in choices(part) for word, part in zip(words, form, strict=False))
