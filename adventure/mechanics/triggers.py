"""Reading a rule's `when`: an event, a command the parser knows, or a verb that the author invents."""

from collections.abc import Hashable, Iterable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from adventure.mechanics.dialogue import is_about, topic_words
from adventure.mechanics.stub_verbs import NOTHING, stub
from adventure.mechanics.things import IN_HAND
from adventure.mechanics.variables import TIMER as TIMERS
from adventure.model.builder import WorldBuilder
from adventure.model.conditions import ALWAYS, Condition, OneOf, Same, Static, all_of, equals
from adventure.model.graph import RoomId
from adventure.model.places import is_a
from adventure.model.stage import Context
from adventure.model.terms import PLAYER, Arg, Term
from adventure.model.things import Thing
from adventure.model.verbs import A_NUMBER, ANYTHING, Action, Command, Slot, ThingSlot, Verb, WordSlot
from adventure.parser.grammar import Grammar, choices
from adventure.parser.orders import Orders
from adventure.parser.words import ANY_NUMBER, ARTICLES, Lexicon, Words, name_words, number_in, without_articles
from adventure.runtime.play import Play
from adventure.runtime.state import declaration_order
from adventure.schema.nodes import Node
from adventure.schema.strings import fold, quoted, slip_for

START = "<start>"
EVERY_TURN = "<every turn>"
ANY_ACTION = "<any action>"
ENTER = "<enter>"
TIMER = "<timer>"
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


Families = frozenset[str]
#: The families of things or the rooms that will do, a direction, words, a number, or None for any.
Argument = Families | frozenset[RoomId] | str | int | None


class Trigger(NamedTuple):
    """`verb` is a command's name or an event."""

    verb: str
    args: tuple[Argument, ...] = ()

    @property
    def subjects(self) -> Iterable[Hashable]:
        first = self.args[0] if self.args else None
        return first if isinstance(first, frozenset) else [first]


def _raises_topic(words: str, topic: str, topics: tuple[str, ...]) -> bool:
    """Words that go beyond every topic are taken for the longest one in them, so that they never raise two."""
    if not any(topic_words(words) <= topic_words(each) for each in topics):
        words = max((each for each in topics if is_about(each, words)), key=len, default=words)
    return is_about(topic, words)


def _is_order(words: str, order: str, orders: Orders) -> bool:
    return orders.meant_by(words) == order


class TriggerReader:
    def __init__(self, builder: WorldBuilder) -> None:
        self.builder = builder
        self.timers = builder.world.starting(TIMERS)
        self.commands = builder.world.verbs
        self.synonyms: dict[Words, list[str]] = {}
        for verb, others in builder.entry.get("verbs", {}).items():
            self._declare(verb, [" ".join(name_words(other.value)) for other in others])
        self.grammar = Grammar([each for each in self.commands.values() if not each.secret], builder.world.directions)
        self.families: dict[Words, str] = {(word,): builder.world.player.family for word in ("me", "myself", "player")}
        names = builder.world.derived(Lexicon).names.items()
        self.families |= {name: thing.family for thing, each in reversed(names) for name in each}
        self.families |= {name_words(thing.family): thing.family for thing, _ in names}
        self.kinds = {
            name_words(kind): frozenset(each.family for each in things) for kind, things in builder.kinds.items()
        }
        #: All that triggers have named so far.
        self.topics: list[str] = []
        self.orders = Orders(self.grammar, builder.world.derived(Lexicon), self.synonyms)

    def things(self, families: Argument) -> tuple[Thing, ...]:
        world = self.builder.world
        if not isinstance(families, frozenset):
            return world.player, *world.things
        things = (thing for family in families for thing in self.builder.families[fold(str(family))])
        return tuple(sorted(things, key=declaration_order))

    def matching(self, trigger: Trigger) -> Condition:
        """Whether a command's arguments are the trigger's. Call it once all triggers have been read."""
        tests = list[Condition]()
        verb = self.commands.get(trigger.verb)
        for index, (slot, wanted) in enumerate(zip(verb.slots if verb else (), trigger.args, strict=False)):
            arg = Arg[object](index)
            if wanted is None:
                tests.append(~equals(arg, None) & _suits_a_wildcard(slot, Arg(index)))
            elif isinstance(slot, ThingSlot):
                tests.append(OneOf(arg, frozenset(self.things(wanted))))
            elif isinstance(wanted, int):
                tests.append(equals(arg, wanted))
                self.builder.world.numbers.setdefault(trigger.verb, []).append(range(wanted, wanted + 2))
            else:
                tests.append(self._matching_words(trigger.verb, arg, str(wanted)))
        if verb and verb.arities[0] and not trigger.args:  # `take` is `take anything`
            tests.append(_suits_a_wildcard(verb.slots[0], Arg(0)))
        if verb and None in trigger.args and [*map(type, verb.slots[: len(trigger.args)])] == [ThingSlot, ThingSlot]:
            tests.append(~Same(Arg(0), Arg(1)))
        return all_of(tests)

    def _matching_words(self, verb: str, arg: Term[object], wanted: str) -> Condition:
        vocabulary = self.builder.world.vocabulary.setdefault(verb, {})
        vocabulary[wanted] = None
        if verb == "ask":
            words = wanted.split()
            parts = (" ".join(part) for size in range(len(words), 0, -1) for part in combinations(words[:6], size))
            vocabulary.update(dict.fromkeys(parts))
            return Static(_raises_topic, arg, (wanted, tuple(self.topics)))
        return (
            Static(_is_order, arg, (self.orders.meant_by(wanted), self.orders))
            if verb == "order"
            else equals(arg, wanted)
        )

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

    def read(self, when: Node) -> list[Trigger]:
        """None after reporting a mistake; and several where the words are one command or another, by their things."""
        sentences = self.builder.world.derived(Lexicon).sentences(when.value)
        words = tuple(word for sentence in sentences for word in sentence)
        text = " ".join(words)
        rest = when.holding(when.value.strip().partition(" ")[2])
        if text in _PLAIN:
            return [Trigger(_PLAIN[text])]
        if text in self.timers and words not in self.synonyms and text not in self.grammar.forms:
            self.builder.report.warn(
                when, "new-verb", f"this is a word for the player to type; did you mean 'timer {text}'?"
            )
        if text.startswith("timer "):
            return [Trigger(TIMER, (self.builder.declared(rest, "timer", TIMERS),))]
        if text.startswith("enter ") and (rooms := self._rooms(words[1:], rest)):
            return [Trigger(ENTER, (frozenset(rooms),))]
        if (
            not words
            or text in RESERVED
            or words[0] in ("find", "help", "save", "restore")
            or words[:2] == ("go", "to")
        ):
            self.builder.report.error(when, "reserved", f"{quoted(when.value)} cannot carry a rule; choose other words")
            return []
        if "NUMBER" in when.value.split():
            words = (words[0], *(word.upper() if word == "number" else word for word in words[1:]))
        return self._commands(words, when)

    def _rooms(self, words: Words, name: Node) -> list[RoomId]:
        names = self.builder.room_names
        plain = " ".join(without_articles(words))
        room = names.get(fold(name.value)) or names.get(plain)
        return [room] if room else self.builder.world.regions.get(fold(name.value).removeprefix("any "), [])

    def _commands(self, words: Words, when: Node) -> list[Trigger]:
        strange = None
        triggers = list[Trigger]()
        unclaimed = None
        for command, phrases in self.grammar.readings(words):
            args = [self._argument(slot, phrase) for slot, phrase in zip(command.slots, phrases, strict=False)]
            if "" in args:
                strange = strange or phrases[args.index("")]
                continue
            slot = command.slots[0] if args else None
            if unclaimed is not None and isinstance(slot, ThingSlot):
                args[0] = unclaimed
            if not (isinstance(slot, ThingSlot) and slot.particular):
                return [*triggers, self._noted(Trigger(command.name, tuple(args)))]
            things = self.things(args[0])
            claimed = frozenset(each.family for each in things if slot.fits.holds(Play(self.builder.world), (each,)))
            if claimed:
                triggers.append(Trigger(command.name, (claimed, *args[1:])))
            if not (unclaimed := frozenset(each.family for each in things) - claimed):
                return triggers
        if words not in self.synonyms and not triggers and (trigger := self._bare_verb(words)):
            return trigger
        return triggers + self._invented(words, when, strange, unclaimed)

    def _bare_verb(self, words: Words) -> list[Trigger]:
        """`take` is `take anything`."""
        unfinished = [each.command for each in self.grammar.unfinished(words) if not each.joiner]
        if unfinished and len(words) <= 2 and len(unfinished[0].slots) == 1:
            return [Trigger(command.name) for command in _up_to_the_general(unfinished)]
        if words[0] == "go" and words[1:] in _WILDCARDS:
            return [Trigger("go")]
        commands = [command for command, _ in self.grammar.forms.get(words[0], ())] if len(words) == 1 else []
        return [Trigger(command.name) for command in _up_to_the_general(commands)]

    def _noted(self, trigger: Trigger) -> Trigger:
        match trigger:
            case Trigger("say", (str(words), *_)):
                self._bare_magic_word(words)
            case Trigger("ask", (_, str(words))):
                self.topics.append(words)
            case Trigger("order", (_, str(words))):
                self.orders.known.append(words)
        return trigger

    def _argument(self, slot: Slot, words: Words) -> Argument:
        """An empty text if the words name nothing."""
        if words in _WILDCARDS or (words == ANY_NUMBER and isinstance(slot, WordSlot) and slot.number):
            return None
        if isinstance(slot, ThingSlot):
            named = self._named(words) if self._names(words) else self._named(without_articles(words))
            return "" if named is None else named
        if slot.direction or slot.number:
            return number_in(words) if slot.number else self.grammar.directions[" ".join(words)]
        return "" if ANY_NUMBER[0] in words else " ".join(without_articles(words))

    def _named(self, words: Words) -> Families | None:
        if words in self.families:
            return frozenset([self.families[words]])
        return self.kinds.get(words[1:]) if words[0] in ("any", "every") else None

    def _bare_magic_word(self, words: str) -> None:
        name = f"say {words}"
        is_command = any(
            not phrases or each.name == "go" for each, phrases in self.grammar.readings(tuple(words.split()))
        )
        if name not in self.commands and not is_command:
            saying = partial(_say, Action(self.commands["say"], (words,)))
            self.builder.add_verb(stub(name, words, NOTHING, secret=True, redirect=saying))

    def _invented(self, words: Words, when: Node, strange: Words | None, subjects: Families | None) -> list[Trigger]:
        verb = max((verb for verb in self.synonyms if words[: len(verb)] == verb), key=len, default=words[:1])
        parts = list[str]()
        args = list[Argument]()
        index = len(verb)
        while index < len(words):
            end = next((end for end in range(len(words), index, -1) if self._names(words[index:end])), None)
            word = words[index]
            if end:
                parts.append("OTHER" if "THING" in parts else "THING")
                args.append(self._named(words[index:end]))
            elif word.upper() == "NUMBER" or (word.isdecimal() and number_in((word,)) is not None):
                parts.append("NUMBER")
                args.append(number_in((word,)))
            elif word in _LITTLE_WORDS or word in self.grammar.directions:
                parts.append(word)
            elif word not in ARTICLES:
                self._unknown(when, words, " ".join(strange or words[index:]))
                return []
            index = end or index + 1
        is_plain = all(word.replace("-", "").replace("'", "").isalnum() for word in verb)
        if parts.count("OTHER") > 1 or parts.count("NUMBER") > 1 or not is_plain:
            self.builder.report.error(
                when, "bad-trigger", "a command is a verb made of words, at most two things, and one number"
            )
            return []
        if verb not in self.synonyms and verb[0] not in self.grammar.forms:
            self._warn_of_typo(when, verb[0])
        name = " ".join((*verb, *parts))
        if name not in self.commands:
            self.builder.add_verb(command := self._new_command(name, verb, parts))
            self.grammar.add(command)
        return [Trigger(name, (subjects, *args[1:]) if subjects and args else tuple(args))]

    def _names(self, words: Words) -> bool:
        return words in _WILDCARDS or self._named(words) is not None

    def _new_command(self, name: str, verb: Words, parts: list[str]) -> Verb:
        tail = [next(("|".join((part, *same)) for same in _JOINERS if part in same), part) for part in parts]
        patterns = "; ".join(" ".join((each, *tail)) for each in (" ".join(verb), *self.synonyms.get(verb, ())))
        slots: dict[str, Slot] = {part: A_NUMBER if part == "NUMBER" else ANYTHING for part in parts if part.isupper()}
        if "OTHER" in slots:
            slots["OTHER" if "with" in parts or "using" in parts else "THING"] = IN_HAND
        return stub(name, patterns, NOTHING, *slots.values(), secret=True)

    def _unknown(self, when: Node, words: Words, strange: str) -> None:
        names = [" ".join(name) for name in self.families]
        names += [f"any {' '.join(kind)}" for kind in self.kinds]
        if tuple(strange.split()) in self.kinds:
            return self.builder.report.error(when, "bare-kind", f"{quoted(strange)} is a kind; write 'any {strange}'")
        if words[0] == "enter":
            names += [*self.builder.room_names, *self.builder.world.regions]
        elif words[0] == "go":
            names += self.grammar.directions
        advice = "a phrase of your own goes under 'verbs', or after 'say'"
        self.builder.report.unknown(when, "thing", strange, names, advice)

    def _warn_of_typo(self, when: Node, verb: str) -> None:
        known = [word for word in (*self.grammar.forms, *self.grammar.directions, "start") if len(word) > 3]
        if not (alike := slip_for(verb, known)):
            return
        from adventure.parser.ordinary import ORDINARY

        if verb not in ORDINARY:
            message = f"{quoted(verb)} is a new verb; did you mean '{alike}'? If not, declare it under 'verbs'"
            self.builder.report.warn(when, "new-verb", message)


def _suits_a_wildcard(slot: Slot, arg: Term[Thing]) -> Condition:
    """An author who writes `put anything in chute` means neither the player nor the wall."""
    if not isinstance(slot, ThingSlot):
        return ALWAYS
    return is_a(arg, "portable") if slot.held else ~Same(arg, PLAYER)


def _up_to_the_general(commands: list[Command]) -> list[Command]:
    """Those that are only for particular things, and the first that is for any."""
    particular = [each for each in commands if each.is_particular]
    return list(dict.fromkeys(particular + [each for each in commands if not each.is_particular][:1]))


def _say(saying: Action, play: Context) -> list[Action]:
    """Typing a magic word alone is saying it."""
    return [saying]


def _begins_with(form: list[str], words: Words) -> bool:
    if not (0 < len(words) <= len(form) and words[0] in choices(form[0])):
        return False
    return all(word in choices(part) for word, part in zip(words, form, strict=False))
