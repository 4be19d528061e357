"""Putting the next part of a plan into words, naming nothing that the player has not seen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adventure.mechanics.cleaning import CLEANLINESS, Cleaning
from adventure.mechanics.creatures import SEND
from adventure.mechanics.exits import shown_exits, special_exits
from adventure.mechanics.goal import Goal
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.memory import SEEN
from adventure.mechanics.movement import GO, WAIT
from adventure.mechanics.prose import peek
from adventure.mechanics.things import DROP, HAS_ROOM, TAKE
from adventure.model.effects import Origin
from adventure.model.events import capitalised
from adventure.model.graph import RoomId
from adventure.model.properties import PLACE, UNSEEN, VISITED, Journal
from adventure.model.stage import SEEN_FROM
from adventure.model.struct import Struct, Value
from adventure.model.things import Thing
from adventure.model.verbs import Action, WordSlot
from adventure.runtime.play import Play
from adventure.runtime.scope import can_see, in_view, is_carried, is_dark, known_name
from adventure.schema.strings import counted, listed

_MOST_LINKS = 5


class Step(NamedTuple):
    room: RoomId
    action: Action
    to: RoomId


class _Outcome(Struct):
    """Of one step of the plan."""

    in_hand_before: set[Thing]
    is_accepted: bool
    journal: Journal
    rules: list[Origin]


class _Obstacle(Value):
    name: str
    is_plural: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def wants(self) -> str:
        return f"{self.name} {'want' if self.is_plural else 'wants'}"


class Nudger:
    """About the first step of a plan that is more than walking."""

    def __init__(self, play: Play, plan: Sequence[Step]) -> None:
        self.play, self.plan = play, plan
        self.index = next((index for index, step in enumerate(plan) if not self._is_walk(step)), len(plan) - 1)
        self.deed = plan[self.index]
        self._whole = play.copy(observed=False)
        self._whole.tracing = True
        self._played: list[_Outcome] = []
        self.purposes = list(self._purposes())
        #: What each of those gets past, if the player has met it; and the first that is met.
        self.obstacles = [self._obstacle(plan[index]) for index in self.purposes]
        self.obstacle = next(filter(None, self.obstacles), None)

    def _is_walk(self, step: Step) -> bool:
        """A magic word that leads back to a known room is only a way there."""
        return step.action.command == GO or (step.to != step.room and self.play.state.get(VISITED, step.to))

    def nudge(self) -> str:
        if self.play.world.mechanic(GridView) and self.plan[0].action.command == GO:
            return f"Keep moving: you have {counted(self.index + (self.deed.action.command == GO), 'step')} to go."
        walk = self.plan[: self.index + (self.deed.action.command == GO)]
        frontier = next((step for step in walk if not self.play.state.get(VISITED, step.to)), None)
        advice = self._authors_hint()
        if frontier and advice:
            return f"{advice} {self._unexplored(frontier)}"
        if frontier and self._has_what_it_takes():
            return f"{self._about_deed()} {self._unexplored(frontier)}"
        if frontier and self.obstacle and self._is_unfound():
            wanting = f"{capitalised(self.obstacle.wants)} something that you have not found."
            return f"{wanting} {self._unexplored(frontier)}"
        if frontier:
            return self._unexplored(frontier)
        return advice or self._about_deed()

    def _is_unfound(self) -> bool:
        """Whether the deed is done to a thing that the player has yet to see; or, if it names none, in such a room."""
        names_a_thing = _things(self.deed, self.play)
        is_known = self._are_all_seen() if names_a_thing else self.play.state.get(VISITED, self.deed.room)
        return not self._is_walk(self.deed) and not is_known

    def _has_what_it_takes(self) -> bool:
        """Whether the deed is done to an obstacle, and all that is new is the way there."""
        return bool(self.obstacles[0]) and self._are_all_seen() and not self._is_walk(self.deed)

    def _are_all_seen(self) -> bool:
        return self._seen_things(self.deed) == _things(self.deed, self.play)

    def reason(self) -> str:
        """For the very next step."""
        step = self.plan[0]
        things = self._seen_things(self.deed)
        if len(self.plan) == 1:
            return "That wins the game."
        if not self._is_walk(step):
            return self._reason_for_deed()
        if not self.play.state.get(VISITED, self.deed.room) or self._is_walk(self.deed):
            need = f"for {self.obstacle}" if self.obstacle and self._is_unfound() else "next"
            return f"What you need {need} lies that way."
        lying = [thing for thing in things if not is_carried(self.play, thing)]
        aim = self.play.name(lying[-1]).the if lying else _called(self.play, self.deed.room)
        return f"That leads towards {aim}."

    def _reason_for_deed(self) -> str:
        """It is true of this plan. Another might do without the deed, so nothing is called necessary but the goal."""
        own = self.obstacles[0]
        later = next((each for each in self.obstacles[1:] if each and each != own), None)
        if self._is_collecting():
            return "You need it to win."
        if self.deed.action.command == WAIT:
            return "That lets a turn pass."
        if self._frees_a_hand():
            return "That frees a hand."
        if self._gives_light():
            return "That gives you light."
        if self._saves_light():
            return "That saves its light for when you need it."
        if own and len(self._seen_things(self.deed)) > 1:
            is_repeated = any(step.action == self.deed.action for step in self.plan[self.index + 1 :])
            return f"That {'is a step towards dealing' if is_repeated else 'deals'} with {own}."
        if self._is_revealing():
            return "That will turn up something of use."
        if later:
            return f"That is a step towards dealing with {later}."
        if self.deed.to != self.deed.room:
            return "That takes you somewhere new."
        if self.deed.action.command == TAKE:
            return "That will be of use later."
        return "That brings a win nearer." if len(self.purposes) == 1 else "That prepares for a later step."

    def _is_revealing(self) -> bool:
        """Whether the step that hangs on the deed is to pick up something that has not been seen."""
        if len(self.purposes) == 1 or self.deed.action.command == TAKE or self.deed.to != self.deed.room:
            return False
        following = self.plan[self.purposes[1]]
        unseen = {*_things(following, self.play)}.difference(self._seen_things(following))
        is_at_hand = following.action.command == TAKE or following.room == self.deed.room
        return is_at_hand and any(thing.portable for thing in unseen)

    def _frees_a_hand(self) -> bool:
        is_for_nothing_else = self.deed.action.command == DROP and len(self.purposes) == 1
        is_followed_by_taking = any(step.action.command == TAKE for step in self.plan[self.index :])
        if not (is_for_nothing_else and is_followed_by_taking) or HAS_ROOM.holds(self.play, ()):
            return False
        return all(rule.verb != DROP.name for rule in self._as_planned(self.index).rules)

    def _gives_light(self) -> bool:
        is_here_and_now = not self.index and self.deed.to == self.deed.room
        if not (is_here_and_now and is_dark(self.play)):
            return False
        twin = self.play.copy(observed=False)
        return twin.perform(*self.deed.action) and not is_dark(twin)

    def _saves_light(self) -> bool:
        """Whether a light is put out now, and lit again later."""
        verb, args = self.deed.action
        is_light = any("light" in thing.traits for thing in _things(self.deed, self.play)[:1])
        is_put_out = is_light and verb.name == "turn off" and not self.index
        return is_put_out and any((verb.name, things) == ("turn on", args) for _, (verb, things), _ in self.plan)

    def _is_collecting(self) -> bool:
        verb, args = self.deed.action
        goal = self.play.world.mechanic(Goal)
        return bool(verb == TAKE and goal and any(args[0] in each for each in goal.needed))

    def _authors_hint(self) -> str:
        """That of a rule on the way to the deed; or of one that the deed leads to, in a room that the player knows."""
        known = [index for index in self.purposes[1:] if self.play.state.get(VISITED, self.plan[index].room)]
        hints = (rule.hint for index in (*range(self.index + 1), *known) for rule in self._as_planned(index).rules)
        return next((peek(self.play, hint, ()) for hint in hints if hint), "")

    def _purposes(self) -> Iterator[int]:
        """The deed; the first step that would fail without it; and so on."""
        yield (index := self.index)
        for _ in range(_MOST_LINKS - 1):
            if (later := self._first_to_fail_without(index)) is None:
                return
            yield (index := later)

    def _first_to_fail_without(self, skipped: int) -> int | None:
        """It is never a `drop`, since nothing is fetched for the sake of putting it down."""
        twin = self._before(skipped)
        for index, (_, action, _) in enumerate(self.plan[skipped:], skipped):
            planned = self._as_planned(index)
            is_accepted = False
            if index > skipped:
                _make_room(twin, planned.in_hand_before)
                twin.state.journal = []
                is_tried = all(can_see(twin, thing) for thing in _things(self.plan[index], twin))
                is_accepted = is_tried and twin.perform(*action)
                outcome = is_tried, is_accepted, _is_lasting(twin.state.journal)
                if action.command != DROP and outcome != (True, planned.is_accepted, _is_lasting(planned.journal)):
                    return index
            if planned.is_accepted and not is_accepted and action.command != WAIT:
                twin.perform(WAIT, ())  # or all that moves would be out of step
        return None

    def _before(self, index: int) -> Play:
        """A game of its own, just before that step."""
        self._as_planned(index)
        twin = self._whole.copy(observed=False)
        twin.state.journal = [entry for outcome in self._played[index:] for entry in outcome.journal]
        twin.state.rollback()
        return twin

    def _as_planned(self, index: int) -> _Outcome:
        whole = self._whole
        for step in self.plan[len(self._played) : index + 1]:
            in_hand = {*whole.state.contents(whole.player)}
            whole.events, whole.state.journal = [], []
            is_accepted = whole.perform(*step.action)
            rules = [
                whole.world.origins[int(str(each.data()["rule"]))] for each in whole.events if each.kind == "trace"
            ]
            self._played.append(_Outcome(in_hand, is_accepted, whole.state.journal, rules))
        return self._played[index]

    def _obstacle(self, step: Step) -> _Obstacle | None:
        """What the player has met that this step gets past, if anything."""
        play = self.play
        verb, args = step.action
        where = self._where(step.room)
        if verb == GO:
            exit = special_exits(play.world, step.room).get(args[0])
            if not (exit and play.state.get(VISITED, step.room) and args[0] in shown_exits(play, step.room)):
                return None
            return self._in_the_way(exit.door, where) if exit.door else _Obstacle(f"the way {args[0]}{where}")
        fixed = [thing for thing in self._seen_things(step) if not thing.portable]
        is_met = play.state.get(VISITED, step.room)
        return self._in_the_way(fixed[-1], where) if fixed and is_met else None

    def _in_the_way(self, thing: Thing, where: str) -> _Obstacle:
        return _Obstacle(self.play.name(thing).the + where, "plural" in thing.traits)

    def _about_deed(self) -> str:
        play = self.play
        verb = self.deed.action.command
        things = self._seen_things(self.deed)
        where = self._where(self.deed.room)
        if self._is_walk(self.deed):
            return f"Make your way back to {_called(play, self.deed.to)}."
        if verb in Cleaning.verbs or (verb == SEND and play.state.get(CLEANLINESS, self.deed.room)):
            room = _called(play, self.deed.room) if where else "this room"
            return f"Think about the state of {room}, and what anyone there would make of a change."
        if verb == WAIT:
            return f"It is a matter of timing{f', in {_called(play, self.deed.room)}' if where else ''}."
        if self._frees_a_hand():
            need = f"You will need a free hand in {_called(play, self.deed.room)}" if where else "Your hands are full"
            return f"{need}. Think about what you can do without."
        if self._gives_light():
            return "You need light."
        if self._saves_light():
            return f"Think about whether you need {play.name(things[0]).the} lit just now."
        if self.obstacles[0] and verb.slots and isinstance(last := verb.slots[-1], WordSlot) and last.number:
            return f"{capitalised(self.obstacles[0].wants)} the right number."
        loose = [self._placed(thing, where) for thing in things if thing.portable]
        if self.obstacle and loose:
            is_fetched_for_it = verb == TAKE and self.obstacles[1:2] == [self.obstacle]
            if is_fetched_for_it or (len(things) > 1 and self.obstacles[0]):
                return f"{capitalised(self.obstacle.wants)} {loose[0]}."
            return f"To deal with {self.obstacle}, think about {loose[0]}."
        if things and where and is_carried(play, things[-1]):
            return f"Take {play.name(things[-1]).the} to {_called(play, self.deed.room)}."
        if things:
            name = self._placed(things[-1], where)
            return f"You need {name} to win." if self._is_collecting() else f"Think about {name}."
        place = f"in {_called(play, self.deed.room)}" if where else "here"
        means = "The right words would help" if verb.name == "say" else "There is something to look for, or to do,"
        return f"{means} {place}, for the sake of {self.obstacle}." if self.obstacle else f"{means} {place}."

    def _placed(self, thing: Thing, where: str) -> str:
        name = self.play.name(thing).the
        return name if is_carried(self.play, thing) else name + where

    def _unexplored(self, step: Step) -> str:
        place = "here" if step.room == self.play.state.here else _called(self.play, step.room)
        if step.action.args[0] in shown_exits(self.play, step.room):
            return f"You have not yet tried the way {step.action.args[0]} from {place}."
        return f"There is a way on from {place} that is not in plain sight."

    def _where(self, room: RoomId) -> str:
        return "" if room == self.play.state.here else f" ({_called(self.play, room)})"

    def _seen_things(self, step: Step) -> list[Thing]:
        return [thing for thing in _things(step, self.play) if _is_seen(self.play, thing)]


def wrong_turn(before: Play, after: Play) -> str:
    """Where the step into a dead end was taken, and what the player parted with by it."""
    place = _called(before, before.state.here)
    pushed = [
        after.name(thing).the
        for thing in after.world.things
        if thing.is_pushable and _is_seen(after, thing)
        if len({before.state.get(PLACE, thing), after.state.get(PLACE, thing)} - {None}) == 2
    ]
    if pushed:
        return f"Things went wrong in {place}, when you moved {listed(pushed)}."
    if after.state.here != before.state.here:
        return f"Things went wrong as you left {place}."
    lost = [
        before.name(thing).the
        for thing in in_view(before)
        if after.state.get(PLACE, thing) is None or (is_carried(before, thing) and not is_carried(after, thing))
    ]
    return f"Things went wrong in {place}{f', when you lost {listed(lost)}' if lost else ''}."


def _is_seen(play: Play, thing: Thing) -> bool:
    rooms = (room for room in play.world.relations[SEEN_FROM].get(thing, ()) if isinstance(room, RoomId))
    from_afar = any(play.state.get(VISITED, room) and not play.state.get(UNSEEN, room) for room in rooms)
    return from_afar or can_see(play, thing) or play.state.get(SEEN, thing) is not None


def _called(play: Play, room: RoomId) -> str:
    return "a dark place" if play.state.get(UNSEEN, room) else known_name(play, room)


def _things(step: Step, play: Play) -> list[Thing]:
    return [arg for arg in step.action.args if isinstance(arg, Thing) and arg is not play.player]


def _make_room(twin: Play, in_hand: set[Thing]) -> None:
    """So that a step is not taken to be for the next thing picked up, just because it empties a hand."""
    if not HAS_ROOM.holds(twin, ()):
        for thing in {*twin.state.contents(twin.player)} - in_hand:
            twin.state.put(PLACE, thing, None)


def _is_lasting(journal: Journal) -> bool:
    """Whether a command did more than let a turn pass."""
    return any(not prop.memory and entity != "turns" for prop, entity, _ in journal)
