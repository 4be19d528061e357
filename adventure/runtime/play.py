"""One game in progress, and the turn loop."""

from collections.abc import Iterable, Mapping

from adventure.model.events import Ending, Event, Opening, Refusal, RoomView, Setback, Text
from adventure.model.graph import RoomId
from adventure.model.properties import DRAWS, GAME, NAME, NUMBER, SEED, STATUS, UNSEEN, VISITED, Fact
from adventure.model.routines import BEGIN, PASS_TURN
from adventure.model.stage import Args, Predicate, Procedure
from adventure.model.things import Noun, Thing
from adventure.model.verbs import Command
from adventure.model.world import World
from adventure.runtime.dice import draw
from adventure.runtime.memo import Memo
from adventure.runtime.state import State


def _room_views(world: World) -> Memo[RoomView]:
    return Memo(patience=12)


class Play:
    def __init__(self, world: World, observed: bool = True) -> None:
        self.world, self.player = world, world.player
        self.routines: Mapping[str, Procedure] = world.routines
        self.definitions: Mapping[str, Predicate] = world.definitions
        self.state = State(world)
        self.events: list[Event] = []
        self.observed = observed
        #: Whether rooms that have been seen before are described briefly; and whether rules say when they fire.
        self.brief = self.tracing = False
        #: The command in hand, and its arguments.
        self.doing: tuple[Command | None, Args] = None, ()
        self._ending: Ending | None = None
        self._views = world.derived(_room_views)
        #: How many rules the action in hand has set off, and how long the journal was when it began.
        self.firings = self.first_write = 0

    def begin(self, seed: int) -> None:
        self.state.become([Fact(SEED, GAME, seed)])
        self.doing, self.firings, self.first_write = (None, ()), 0, len(self.state.journal)
        if self.world.title or self.world.intro:
            self.events.append(opening := Opening(self.world.title, self.world.intro))
            if self.world.author:
                opening.author = self.world.author
        try:
            self.routines[BEGIN].run(self, ())
        except Refusal as refusal:
            self.tell("refused", str(refusal))
        self.conclude()

    def copy(self, observed: bool = True) -> Play:
        twin = Play(self.world, observed)
        twin.brief = self.brief
        for fact in self.state.facts():
            twin.state.put(*fact)
        return twin

    @property
    def status(self) -> str:
        status: str = self.state.values[STATUS][GAME]
        return status

    def number(self, name: str) -> int:
        return self.state.get(NUMBER, name)

    def name(self, thing: Thing) -> Noun:
        renamed = self.state.changed[NAME]
        return thing.called(renamed[thing]) if renamed and thing in renamed else thing.name

    def names(self, things: Iterable[Thing]) -> list[Noun]:
        return [*map(self.name, things)] if self.state.changed[NAME] else [thing.name for thing in things]

    def label(self, thing: Thing) -> str:
        renamed = self.state.changed[NAME]
        return self.name(thing) if renamed and thing in renamed else thing.label

    def perform(self, verb: Command, args: Args) -> bool:
        """Do an action and let its turn pass. False if it was refused."""
        state, routines = self.state, self.routines
        self.doing = (verb, args)
        self.firings = 0
        self.first_write = writes = len(state.journal)
        events = len(self.events)
        accepted = True
        try:
            try:
                routines[verb.name].run(self, args if len(args) == len(verb.slots) else (*args, None, None))
            except Setback as setback:
                self.tell("refused", str(setback))
                accepted = False
            if (accepted and not verb.free) or (len(state.journal) > writes and self._has_changed(writes)):
                routines[PASS_TURN].run(self, ())
        except Refusal as refusal:
            self.take_back(writes)
            self.events[events:] = [Text("refused", str(refusal))]
            return False
        if self._ending or state.fleeting or self.world.epilogues:
            self.conclude()
        return accepted

    def _has_changed(self, writes: int) -> bool:
        return not all(prop.memory for prop, _, _ in self.state.journal[writes:])

    def would_accept(self, verb: Command, args: Args) -> bool:
        writes = len(self.state.journal)
        events = self.events
        observed = self.observed
        self.events = []
        self.observed = False
        self.firings = 0
        try:
            self.routines[verb.name].run(self, args if len(args) == len(verb.slots) else (*args, None, None))
        except Refusal:
            return False
        finally:
            self.take_back(writes)
            self.events, self.observed = events, observed
        return True

    def take_back(self, writes: int = 0) -> None:
        state = self.state
        if len(state.journal) > writes:
            state.rollback(writes)
        if state.fleeting:
            state.end_turn()
        self._ending = None

    def conclude(self) -> None:
        for epilogue in self.world.epilogues if self.observed else ():
            epilogue(self)
        if ending := self._ending:
            if "score" in self.world.stats:
                ending.score, ending.turns = self.number("score"), self.number("turns")
                if self.world.max_score is not None or self.world.ranks:
                    ending.max_score, ending.rank = self.world.max_score, self.world.rank(ending.score)
            self.events.append(ending)
            self._ending = None
        if self.state.fleeting:
            self.state.end_turn()

    def describe(self, fully: bool = False) -> None:
        here = self.state.here
        briefly = self.brief and not fully and self._has_seen(here)
        for prelude in self.world.preludes:
            prelude(self)
        self.events.append(self._views.get((here, fully, briefly), self, self._view, fully, briefly))

    def _view(self, fully: bool, briefly: bool) -> RoomView:
        room = self.world.graph.room(self.state.here)
        view = RoomView(room.name, room.description, [*room.exits], fully)
        if briefly:
            view.brief, view.description = True, ""
        for describer in self.world.describers:
            describer(self, view)
        return view

    def _has_seen(self, room: RoomId) -> bool:
        return (VISITED, room, False) not in self.state.journal and not self.state.get(UNSEEN, room)

    def tell(self, kind: str, text: str, **details: object) -> None:
        self.events.append(Text(kind, text, **details))

    def end(self, ending: Ending) -> None:
        """Win or lose, unless that has happened already. The event comes last in the turn."""
        if self.status == "playing":
            self.state.set(STATUS, GAME, ending.kind)
            self._ending = ending

    def roll(self, stream: str, sides: int, below: int = 0) -> int:
        """0 to sides - 1. Each stream counts its own draws, so one die does not disturb another.

        If all that matters is whether the roll is `below` some number, the caller says so.
        """
        if sides == 1:
            return 0
        count = self.state.get(DRAWS, stream)
        self.state.set(DRAWS, stream, count + 1)
        return draw(self.state.get(SEED, GAME), stream, count) % sides
