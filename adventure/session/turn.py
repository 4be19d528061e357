"""The answer to one line."""

from typing import Any

from adventure.model.graph import Address
from adventure.model.properties import NUMBER
from adventure.render.narration import Narrator
from adventure.runtime.play import Play

_FIELDS = ("command", "ok", "text", "room", "status", "stats", "inventory", "events")


class Turn:
    """The fields of `play --json`, as attributes."""

    __slots__ = ("command", "ok", "room", "status", "stats", "inventory", "_events", "_narrator")

    def __init__(self, command: str | None, ok: bool, play: Play, narrator: Narrator) -> None:
        state = play.state
        numbers = state.values[NUMBER]
        self.command = command
        self.ok = ok
        self.room: Address = play.world.graph.address(state.here)
        self.status = play.status
        self.stats: dict[str, int] = {name: numbers[name] for name in play.world.stats}
        self.inventory: list[str] = [*play.names(state.contents(play.player))]
        self._events = play.events
        self._narrator = narrator

    @property
    def text(self) -> str:
        return self._narrator.text(self._events)

    @property
    def events(self) -> list[dict[str, Any]]:
        return [event.data() for event in self._events]

    def as_dict(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in _FIELDS}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Turn) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"Turn(command={self.command!r}, ok={self.ok}, status={self.status!r}, text={self.text!r})"
