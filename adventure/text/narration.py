"""Events to words."""

from __future__ import annotations

from collections.abc import Callable

from adventure.engine.feature import Event
from adventure.engine.world import World
from adventure.features.looking import holdings_text
from adventure.format.strings import counted, listed

PIPED_WINDOW = (200, 100)
#: Events that stand apart from their neighbours, with a blank line between.
BLOCKS = frozenset({"opening", "room", "view", "won", "lost"})
_TYPES = {"animal": "animal", "npc": "NPC", "pc": "PC, you"}


def room_text(room: Event) -> str:
    pictured = "pictured" in room and room["pictured"]
    lines = [] if pictured else [f"{room['name']} ({room['state']})" if "state" in room else room["name"]]
    if room["description"]:
        lines.append(room["description"])
    if len(room) > 5:
        _add_contents(room, lines)
    if not pictured:
        exits = room["exits"]
        if "doors" in room:
            exits = [_with_door(direction, room["doors"].get(direction)) for direction in exits]
        lines.append(f"Exits: {', '.join(exits) or 'none'}.")
    return "\n".join(lines)


def _add_contents(room: Event, lines: list[str]) -> None:
    for creature in room.get("creatures", ()):
        about = f": {creature['description']}" if creature["description"] else ""
        lines.append(f"  {creature['name']} ({_TYPES[creature['type']]}){about}")
    if room.get("items"):
        lines.append(f"You see {listed([name.a for name in room['items']])}.")
    if "holdings" in room:
        lines += holdings_text(room["holdings"])
    lines += room.get("notes", ())


def _with_door(direction: str, door: Event | None) -> str:
    return f"{direction} ({door['name']}, {'closed' if door['closed'] else 'open'})" if door else direction


def _opening(event: Event) -> str:
    return "\n\n".join(filter(None, (event["title"], event["intro"])))


def _ending(event: Event) -> str:
    tally = f"\nFinal score: {event['score']}, in {counted(event['turns'], 'turn')}." if "score" in event else ""
    return f"{event['text']}{tally}"


def _as_written(event: Event) -> str:
    text: str = event["text"]
    return text


class Narrator:
    def __init__(self, world: World) -> None:
        self.world = world
        #: The columns and lines that a picture may take up.
        self.window = PIPED_WINDOW
        self._wording: dict[str, Callable[[Event], str]] = {
            kind: words.format_map if isinstance(words, str) else words for kind, words in world.wording.items()
        }
        self._wording.update(room=room_text, opening=_opening, view=self._view, passed="{name}...".format_map)
        self._wording.update(won=_ending, lost=_ending)

    def _view(self, event: Event) -> str:
        from adventure.text.grids import draw_grid

        marks = {(row, column): symbol for row, column, symbol in event["marks"]}
        return "\n".join(draw_grid(self.world.graph, marks, event["centre"], self.window))

    def words(self, event: Event) -> str:
        text = self._wording.get(event["kind"], _as_written)(event)
        # Wording often starts with a name, and an article is written small.
        return text[0].upper() + text[1:] if text.startswith(("the ", "your ")) and event["kind"] != "room" else text

    def passages(self, events: list[Event]) -> list[tuple[str, str]]:
        """Each event's kind and words, with ("gap", "") where a blank line belongs."""
        passages: list[tuple[str, str]] = []
        for event in events:
            if text := self.words(event):
                kind = "said" if event.get("pictured") else event["kind"]
                if passages and (kind in BLOCKS or passages[-1][0] in BLOCKS):
                    passages.append(("gap", ""))
                passages.append((kind, text))
        return passages

    def text(self, events: list[Event]) -> str:
        if len(events) == 1:
            return self.words(events[0])
        return "\n".join([text for _, text in self.passages(events)])
