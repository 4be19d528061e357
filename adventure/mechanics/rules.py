"""Fitting the author's rules round the verbs and into the turn."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from operator import attrgetter
from typing import Self

from adventure.mechanics.rule import RULE, Rule
from adventure.mechanics.rule_index import RuleIndex, filing_test
from adventure.mechanics.triggers import ANY_ACTION, ENTER, EVERY_TURN, START, Argument, Trigger, TriggerReader
from adventure.mechanics.triggers import TIMER as TIMER_ENDS
from adventure.mechanics.variables import JUST_SET, TIMER
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.code import Code, compiled
from adventure.model.conditions import ALWAYS, NEVER, AtLeast, Condition, OneOf, is_set, rolls_dice
from adventure.model.effects import NOTHING, Add, Case, Each, Effect, FirstOf, If, Together, With, steps
from adventure.model.graph import RoomId
from adventure.model.properties import Property
from adventure.model.routines import EACH_TURN, ENTERED, STARTING
from adventure.model.stage import Args, Context
from adventure.model.terms import HERE, Arg, Const, Get, Knowledge
from adventure.model.things import Thing, by_family
from adventure.model.verbs import Action, Slot, ThingSlot, Verb
from adventure.model.world import World
from adventure.runtime.actions import candidates, one_of_each
from adventure.runtime.play import Play
from adventure.runtime.scope import in_view
from adventure.schema.shapes import REFERENCES, Field, Many, Table

#: How many times the player has come into a room whose rules are yet to fire.
_ARRIVALS = Property[RoomId, int]("arrivals", 0, transient=True)
_SUBJECT = Arg[RoomId](0)
_FEW_RULES = 40
_MOST_PROGRAMS = 10_000
_MOST_OFFERED = 101
_Families = dict[Hashable, list[Thing]]


class _Ruled(Effect):
    """A verb or an event, with the rules that it may set off."""

    rules: Rules
    trigger: str
    verb: Verb | None = None
    body: Effect = NOTHING
    implicit: bool = False

    def source(self, code: Code) -> str:
        if not self._by_subject:
            return code.call(self._for_any, "run")
        return f"{code(self._by_subject)}.get({code.args}[0], {code.name(self._for_any)}).run(play, {code.args})"

    @cached_property
    def _for_any(self) -> Effect:
        return _ForSubject(self, None)

    @cached_property
    def _by_subject(self) -> dict[Hashable, Effect]:
        subjects = [each for each in self.rules.by_trigger.get(self.trigger, ()) if each is not None]
        is_thing = bool(self.verb and self.verb.slots) and type(self.verb and self.verb.slots[0]) is ThingSlot
        effects: dict[Hashable, Effect] = {each: _ForSubject(self, each) for each in subjects}
        return (
            {thing: effects[each] for each in subjects for thing in self.rules.families.get(each, ())}
            if is_thing
            else effects
        )

    def filed_under(self, subjects: Iterable[Hashable]) -> list[Rule]:
        by_trigger = self.rules.by_trigger
        rules = [rule for each in subjects for rule in by_trigger.get(self.trigger, {}).get(each, ())]
        if self.verb:
            rules += by_trigger.get(ANY_ACTION, {}).get(None, [])
        return _in_order(rules)

    def unfold(self, known: Knowledge) -> Effect:
        subject = known.args[0] if known.args else Const(None)
        by_subject = self.rules.by_trigger.get(self.trigger, {})
        subjects = (None, _family(subject.fixed)) if isinstance(subject, Const) else by_subject
        return self.program(
            [rule for rule in self.filed_under(subjects) if self._match(rule).given(known) is not NEVER]
        )

    def _match(self, rule: Rule) -> Condition:
        return rule.match(self.trigger) if self.verb else ALWAYS

    def program(self, rules: Sequence[Rule], unfiled: bool = False) -> Effect:
        """The first `instead` rule that applies replaces the action. Failing that, each `do` rule follows it.

        Rules that come `unfiled` must still roll no dice where the index would have passed them over.
        """
        cases = {rule: rule.case(self.verb) for rule in rules}
        for rule in (rule for rule in rules if unfiled and rolls_dice(rule.condition)):
            cases[rule] = Case(filing_test(rule.condition, self.rules.unplayed) & cases[rule][0], cases[rule][1])
        # `any action` counts a command once, and not each of its steps.
        after = [rule for rule in rules if not rule.instead and (rule.names(self.trigger) or not self.implicit)]
        program = self.body
        if after and self.verb and self.verb.ruled is not None:
            meaning = frozenset(index for index, rule in enumerate(after) if rule.names(self.trigger))
            program = Together([cases[rule] for rule in after], program, meaning, steps(*self.verb.ruled))
        elif after:
            program = Together([cases[rule] for rule in after], program)
        instead = [cases[rule] for rule in rules if rule.instead]
        return FirstOf(instead, program) if instead else program


class _ForSubject(Effect):
    """A few rules are quickest tested all together. Among many, an index picks those that are worth testing."""

    ruled: _Ruled
    subject: Hashable

    def run(self, play: Context, args: Args) -> None:
        rules = self.ruled.filed_under({None, self.subject})
        if len(rules) > _FEW_RULES:
            self.run = self._run_indexed  # type: ignore[method-assign]
        else:
            program = self.ruled.program(rules, unfiled=True)
            self.run = program.run if type(program) in (FirstOf, Together) else compiled(program)  # type: ignore[method-assign]
        self.run(play, args)

    def _run_indexed(self, play: Context, args: Args) -> None:
        ruled, programs = self.ruled, self.ruled.rules.programs
        rules = ruled.rules.worth_testing(play, ruled.trigger, self.subject)
        if (program := programs.get(key := (ruled, *rules))) is None:
            if len(programs) > _MOST_PROGRAMS:
                programs.clear()
            program = programs[key] = ruled.program(_in_order(rules))
        program.run(play, args)


def _family(subject: Hashable) -> Hashable:
    return subject.family if type(subject) is Thing else subject


def _in_order(rules: list[Rule]) -> list[Rule]:
    return sorted(set(rules), key=attrgetter("order")) if len(rules) > 1 else rules


def _rooms_entered(play: Context) -> Collection[RoomId]:
    return play.state.changed[_ARRIVALS]


def ruled_actions(play: Context) -> list[Action]:
    """Those that a rule names, on the things in view."""
    rules = play.world.mechanic(Rules)
    return list(rules.offer(play)) if rules else []


class Rules(Mechanic):
    fields = {
        "world": {
            "rules": Field(Many(RULE), "What happens when"),
            "verbs": Field(Table(REFERENCES), "Verbs and phrases, each with a list of synonyms"),
        }
    }

    def __init__(self, rules: list[Rule], world: World) -> None:
        self.rules = rules
        self._verbs = world.verbs
        self._numbers = world.numbers
        verbs = world.verbs
        unplayed = Play(world)
        self.unplayed = unplayed
        self.families: _Families = dict(by_family([world.player, *world.things]).items())
        self.programs: dict[tuple[object, ...], Effect] = {}
        self.by_trigger: dict[str, dict[Hashable, list[Rule]]] = {}
        self._indexes: dict[tuple[str, Hashable], RuleIndex[Rule]] = {}
        #: The triggers that are commands, by the first thing that they name.
        self._by_thing: dict[Hashable, dict[Trigger, None]] = {}
        for rule, trigger in ((each, trigger) for each in rules for trigger in each.triggers):
            for subject in trigger.subjects:
                self.by_trigger.setdefault(trigger.verb, {}).setdefault(subject, []).append(rule)
                self._indexes.setdefault((trigger.verb, subject), RuleIndex()).add(rule, rule.condition, unplayed)
            if verb := verbs.get(trigger.verb):
                named = [arg for slot, arg in zip(verb.slots, trigger.args, strict=False) if type(slot) is ThingSlot]
                for family in next((each for each in named if isinstance(each, frozenset)), [None]):
                    self._by_thing.setdefault(family, {})[trigger] = None
        self._any_action = self._indexes.get((ANY_ACTION, None))

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if "rules" not in builder.entry and "verbs" not in builder.entry:
            return None
        world = builder.world
        reader = TriggerReader(builder)
        rules = [Rule(order, entry, builder, reader) for order, entry in enumerate(builder.entry.get("rules", ()))]
        for rule in rules:
            rule.learn_matches(reader)
            world.origins.append(rule.firing.origin)
            world.ruled_verbs.update(world.verbs if rule.exceptions else rule.matches)
        mechanic = cls(rules, world)
        mechanic._add_events(builder)
        world.routines.apply_rules = mechanic._around
        world.offers.append(mechanic.offer)
        return mechanic

    def _around(self, verb: Verb, body: Effect, implicit: bool) -> Effect:
        is_ruled = verb.name in self.by_trigger or ANY_ACTION in self.by_trigger
        return _Ruled(self, verb.name, verb, body, implicit) if is_ruled else body

    def _add_events(self, builder: WorldBuilder) -> None:
        settle = []
        if rooms := list(self.by_trigger.get(ENTER, ())):
            # They wait for the action to finish, and may then move the player on again.
            builder.on(ENTERED, If(OneOf(HERE, frozenset(rooms)), Add(Get(_ARRIVALS, HERE), Const(1))))
            arrivals = Get(_ARRIVALS, _SUBJECT)
            entering = steps(Add(arrivals, Const(-1)), _Ruled(self, ENTER))
            settle = [Each(rooms, AtLeast(arrivals, Const(1)), entering, _rooms_entered, again=True)]
        builder.on(STARTING, _Ruled(self, START), *settle)
        turn: list[Effect] = [*settle]
        for name in sorted(builder.world.starting(TIMER)):
            left = Get(TIMER, Const(name))
            ringing = If(~AtLeast(left, Const(1)), steps(With((Const(name),), _Ruled(self, TIMER_ENDS)), *settle))
            is_running = AtLeast(left, Const(1)) & ~is_set(JUST_SET, Const(name))
            turn.append(If(is_running, steps(Add(left, Const(-1)), ringing)))
        if EVERY_TURN in self.by_trigger:
            turn += [_Ruled(self, EVERY_TURN), *settle]
        builder.on(EACH_TURN, *([steps(*turn)] if turn else []))

    def worth_testing(self, play: Context, trigger: str, subject: Hashable) -> list[Rule]:
        """In no order, and perhaps more than once each."""
        indexes = self._indexes
        found = index.worth_testing(play) if (index := indexes.get((trigger, None))) else []
        if subject is not None and (index := indexes.get((trigger, _family(subject)))):
            found += index.worth_testing(play)
        if self._any_action and trigger in self._verbs:
            found += self._any_action.worth_testing(play)
        return found

    def about(self, play: Context, action: Action) -> list[Rule]:
        """The rules that an action may set off, in order."""
        name = action.command.name
        args = (*action.args, None, None)
        return _in_order(
            [each for each in self.worth_testing(play, name, args[0]) if each.match(name).holds(play, args)]
        )

    def offer(self, play: Context) -> Iterator[Action]:
        things = in_view(play)
        families: _Families = dict(by_family([play.player, *things]).items())
        families[None] = things
        for subject in families:
            for trigger in self._by_thing.get(subject, ()):
                verb = self._verbs[trigger.verb]
                # With no subject to be near, as with a magic word, the conditions say whether it is worth trying here.
                is_near = subject or len(verb.slots) > 1
                if is_near or any(self._indexes[verb.name, each].worth_testing(play) for each in trigger.subjects):
                    for args in self._arguments(play, verb, trigger, families):
                        yield Action(verb, args)

    def _arguments(self, play: Context, verb: Verb, trigger: Trigger, families: _Families) -> Iterable[Args]:
        options = []
        for index in range(min(len(verb.slots), max(verb.arities[0], len(trigger.args)))):
            arg = trigger.args[index] if index < len(trigger.args) else None
            if not (found := self._options(play, verb, verb.slots[index], arg, families)):
                return ()
            options.append(found)
        return product(*options)

    def _options(self, play: Context, verb: Verb, slot: Slot, arg: Argument, families: _Families) -> Collection[object]:
        if isinstance(slot, ThingSlot):
            if not isinstance(arg, frozenset):
                return one_of_each(play, families[None]) if arg is None else ()
            things = list[Thing | str]()
            for family, copies in families.items():
                if family in arg:  # as in the parser, a copy that fits the slot goes before one that does not
                    fitting = candidates(play, slot, copies) if len(copies) > 1 else copies
                    things += fitting or one_of_each(play, copies)
            return things
        if arg is not None:
            return [arg]
        if slot.number:
            return sorted(
                {number for each in self._numbers.get(verb.name, ()) for number in each[:_MOST_OFFERED]} or {0}
            )
        return dict.fromkeys(play.world.directions.values()) if slot.direction else ["nothing"]
