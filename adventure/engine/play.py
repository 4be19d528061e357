"""One game in progress, and the turn loop."""

from __future__ import annotations

from typing import Any

from adventure.engine.commands import Command, Refusal, Setback
from adventure.engine.dice import draw
from adventure.engine.feature import Event
from adventure.engine.graph import RoomId
from adventure.engine.state import GAME, State
from adventure.engine.things import Thing
from adventure.engine.world import World


class Play:
    __slots__ = ("world", "hooks", "player", "state", "events", "observed", "notes", "_ending")

    def __init__(self, world: World, observed: bool = True) -> None:
        self.world, self.hooks, self.player = world, world.hooks, world.player
        self.state = State(world)
        self.events: list[Event] = []
        #: False while a tool tries actions out: nothing is described, and nothing is remembered as seen.
        self.observed = observed
        #: Scratch space for features, emptied after each action.
        self.notes: dict[str, Any] = {}
        self._ending: Event | None = None

    def begin(self, seed: int) -> None:
        self.state.become([(GAME, "seed", seed)])
        if self.world.title or self.world.intro:
            self.emit("opening", title=self.world.title, intro=self.world.intro)
        try:
            for hook in self.hooks.begin:
                hook(self)
            self._arrive(self.player, None)
            self._judge()
        except Refusal as refusal:
            self.emit("refused", text=str(refusal))
        self._conclude()

    def copy(self, observed: bool = True) -> Play:
        twin = Play(self.world, observed)
        for fact in self.state.facts():
            twin.state.put(*fact)
        return twin

    @property
    def status(self) -> str:
        status: str = self.state.get(GAME, "status")
        return status

    def perform(self, command: Command, args: tuple[Any, ...]) -> bool:
        """Do an action and let its turn pass. False if it was refused."""
        state, hooks = self.state, self.hooks
        writes, events, accepted = len(state.journal), len(self.events), True
        try:
            try:
                self.attempt(command, args)
            except Setback as setback:
                self.emit("refused", text=str(setback))
                accepted = False
            if len(state.journal) > writes or (accepted and not command.free):
                state.set("turns", "number", state.get("turns", "number") + 1)
                for hook in hooks.tick:
                    if self._ending is None:
                        hook(self)
                self._judge()
        except Refusal as refusal:
            state.rollback(writes)
            self.events[events:] = [{"kind": "refused", "text": str(refusal)}]
            self._ending = None
            self.notes.clear()
            return False
        if self._ending or self.notes or hooks.conclude:
            self._conclude()
        return accepted

    def attempt(self, command: Command, args: tuple[Any, ...]) -> None:
        """Do an action within the present turn, rules and all."""
        for hook in self.hooks.intercept:
            if hook(self, command, args):
                return
        command.run(self, *args)

    def first(self, name: str, *args: Any) -> None:
        """Do what another action needs done first, such as opening a door."""
        was_implicit, self.notes["implicit"] = self.notes.get("implicit"), True
        try:
            self.attempt(self.world.commands[name], args)
        finally:
            self.notes["implicit"] = was_implicit

    def _judge(self) -> None:
        for hook in self.hooks.judge:
            hook(self)

    def _conclude(self) -> None:
        if self.observed:
            for hook in self.hooks.conclude:
                hook(self)
        if self._ending:
            if "score" in self.world.stats:
                self._ending.update(score=self.number("score"), turns=self.number("turns"))
            self.events.append(self._ending)
            self._ending = None
        self.notes.clear()

    def move(self, who: Thing, to: RoomId) -> None:
        """Take the player or a creature to a room."""
        for hook in self.hooks.before_move:
            hook(self, who, to)
        state = self.state
        origin = state.here if who is self.player else state.get(who, "place")
        state.set(who, "place", to)
        self._arrive(who, origin)

    def _arrive(self, who: Thing, origin: RoomId | None) -> None:
        if who is self.player:
            self.state.set(self.state.here, "visited", True)
            if self.observed:
                self.describe()
        for hook in self.hooks.after_move:
            hook(self, who, origin)

    def describe(self, fully: bool = False) -> None:
        room = self.world.graph.room(self.state.here)
        event = {
            "kind": "room",
            "name": room.name,
            "description": room.description,
            "exits": [*room.exits],
            "full": fully,
        }
        for hook in self.hooks.describe:
            hook(self, event)
        self.events.append(event)

    def emit(self, kind: str, **fields: Any) -> None:
        self.events.append({"kind": kind, **fields})

    def say(self, text: str) -> None:
        self.events.append({"kind": "said", "text": text})

    def end(self, status: str, text: str, **fields: Any) -> None:
        """Win or lose, unless that has happened already. The event comes last in the turn."""
        if self.status == "playing":
            self.state.set(GAME, "status", status)
            self._ending = {"kind": status, "text": text, **fields}

    def number(self, name: str) -> int:
        value: int = self.state.get(name, "number")
        return value

    def set_number(self, name: str, value: int) -> None:
        bounds = self.world.numbers[name]
        self.state.set(name, "number", max(bounds.start, min(value, bounds.stop - 1)))

    def add(self, name: str, amount: int) -> None:
        self.set_number(name, self.number(name) + amount)

    def roll(self, stream: str, sides: int) -> int:
        """0 to sides - 1. Each stream counts its own draws, so one die does not disturb another."""
        if sides == 1:
            return 0
        count = self.state.get(stream, "draws")
        self.state.set(stream, "draws", count + 1)
        return draw(self.state.get(GAME, "seed"), stream, count) % sides
