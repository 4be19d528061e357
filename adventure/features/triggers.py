"""Reading a rule's `when`: an event, a command the parser knows, or a verb that the author invents."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from adventure.engine.commands import ANYTHING, Action, Command, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.features.conditions import read_declared
from adventure.features.dialogue import is_about
from adventure.features.gestures import NOTHING, gesture
from adventure.features.items import IN_HAND
from adventure.format.nodes import Node
from adventure.format.strings import fold, quoted, slip_for
from adventure.parser.grammar import Grammar, choices
from adventure.parser.words import ARTICLES, Lexicon, Words, name_words, without_articles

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
    args: tuple[Any, ...] = ()

    @property
    def key(self) -> tuple[str, Any]:
        return self.verb, self.args[0] if self.args else None

    def matches(self, args: tuple[Any, ...]) -> bool:
        return len(args) >= len(self.args) and all(map(self._fits, self.args, args))

    def _fits(self, wanted: Any, given: Any) -> bool:
        if isinstance(given, Thing):
            return wanted in (None, given.family)
        return wanted in (None, given) or (self.verb == "ask" and is_about(wanted, given))


class TriggerReader:
    def __init__(self, draft: Draft, timers: dict[str, int]) -> None:
        self.draft, self.timers = draft, timers
        self.commands = draft.world.commands
        self.synonyms: dict[Words, list[str]] = {}
        for verb, others in draft.entry.get("verbs", {}).items():
            self._declare(verb, [" ".join(name_words(other.value)) for other in others])
        self.grammar = Grammar([each for each in self.commands.values() if not each.secret], draft.world.directions)
        self.families: dict[Words, str] = {(word,): draft.world.player.family for word in ("me", "myself", "player")}
        names = draft.world.derived(Lexicon).names.items()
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
        words = tuple(word for sentence in self.draft.world.derived(Lexicon).sentences(when.value) for word in sentence)
        text, rest = " ".join(words), when.holding(when.value.strip().partition(" ")[2])
        if text in _PLAIN:
            return Trigger(_PLAIN[text])
        if text in self.timers and words not in self.synonyms and text not in self.grammar.forms:
            self.draft.report.warn(
                when, "new-verb", f"this is a word for the player to type; did you mean 'timer {text}'?"
            )
        if text.startswith("timer "):
            return Trigger(TIMER, (read_declared(self.draft, rest, "timer", self.timers),))
        if text.startswith("enter ") and (room := self._room(words[1:], rest)) is not None:
            return Trigger(ENTER, (room,))
        if (
            not words
            or text in RESERVED
            or words[0] in ("find", "help", "save", "restore")
            or words[:2] == ("go", "to")
        ):
            self.draft.report.error(when, "reserved", f"{quoted(when.value)} cannot carry a rule; choose other words")
            return None
        return self._command(words, when)

    def _room(self, words: Words, name: Node) -> Any:
        names = self.draft.room_names
        return names.get(fold(name.value)) or names.get(" ".join(without_articles(words)))

    def _command(self, words: Words, when: Node) -> Trigger | None:
        strange = None
        for command, phrases in self.grammar.readings(words):
            args = [self._argument(slot, phrase) for slot, phrase in zip(command.slots, phrases, strict=False)]
            if False not in args:
                if command.name == "say" and args[0]:
                    self._bare_magic_word(args[0])
                return Trigger(command.name, tuple(args))
            strange = strange or phrases[args.index(False)]
        if words not in self.synonyms:
            unfinished = [command for command, joiner in self.grammar.unfinished(words) if not joiner]
            if unfinished and len(words) <= 2 and len(unfinished[0].slots) == 1:
                return Trigger(unfinished[0].name)
            if words[0] == "go" and words[1:] in _WILDCARDS:
                return Trigger("go")
            if len(words) == 1 and words[0] in self.grammar.forms:
                return Trigger(self.grammar.forms[words[0]][0][0].name)
        return self._invented(words, when, strange)

    def _argument(self, slot: Any, words: Words) -> Any:
        """False if the words name nothing."""
        if words in _WILDCARDS:
            return None
        if isinstance(slot, ThingSlot):
            return self.families.get(words) or self.families.get(without_articles(words), False)
        return self.grammar.directions[" ".join(words)] if slot.direction else " ".join(without_articles(words))

    def _bare_magic_word(self, words: str) -> None:
        name = f"say {words}"
        is_command = any(
            not phrases or each.name == "go" for each, phrases in self.grammar.readings(tuple(words.split()))
        )
        if name not in self.commands and not is_command:
            self.commands[name] = gesture(name, words, "", secret=True, redirect=partial(_say, words))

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
            self.draft.report.error(when, "bad-trigger", "a command is a verb made of words, and at most two things")
            return None
        if verb not in self.synonyms and verb[0] not in self.grammar.forms:
            self._warn_of_typo(when, verb[0])
        name = " ".join((*verb, *parts))
        if name not in self.commands:
            self.commands[name] = command = self._new_command(name, verb, parts)
            self.grammar.add(command)
        return Trigger(name, tuple(args))

    def _names(self, words: Words) -> bool:
        return words in self.families or words in _WILDCARDS

    def _new_command(self, name: str, verb: Words, parts: list[str]) -> Command:
        tail = [next(("|".join((part, *same)) for same in _JOINERS if part in same), part) for part in parts]
        patterns = "; ".join(" ".join((each, *tail)) for each in (" ".join(verb), *self.synonyms.get(verb, ())))
        slots = [ANYTHING] * sum(map(str.isupper, parts))
        if len(slots) == 2:
            slots["with" in parts or "using" in parts] = IN_HAND
        return gesture(name, patterns, NOTHING, *slots, secret=True)

    def _unknown(self, when: Node, words: Words, strange: str) -> None:
        names = [" ".join(name) for name in self.families]
        if words[0] == "enter":
            names += self.draft.room_names
        elif words[0] == "go":
            names += self.grammar.directions
        advice = "a phrase of your own goes under 'verbs', or after 'say'"
        self.draft.report.unknown(when, "thing", strange, names, advice)

    def _warn_of_typo(self, when: Node, verb: str) -> None:
        known = [word for word in (*self.grammar.forms, *self.grammar.directions, "start") if len(word) > 3]
        if alike := slip_for(verb, known):
            message = f"{quoted(verb)} is a new verb; did you mean '{alike}'? If not, declare it under 'verbs'"
            self.draft.report.warn(when, "new-verb", message)


def _say(words: str, play: Play) -> list[Action]:
    """Typing a magic word alone is saying it."""
    return [(play.world.commands["say"], (words,))]


def _begins_with(form: list[str], words: Words) -> bool:
    return 0 < len(words) <= len(form) and all(word in choices(part) for word, part in zip(words, form, strict=False))
