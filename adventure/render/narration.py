"""Events to words."""

from operator import itemgetter

from adventure.mechanics.cleaning import CLEANLINESS
from adventure.mechanics.grid_view import Picture
from adventure.model.events import Event, RoomView
from adventure.model.world import World
from adventure.runtime.play import Play
from adventure.runtime.scope import is_dark

PIPED_WINDOW = (200, 100)
#: Events that stand apart from their neighbours, with a blank line between.
BLOCKS = frozenset({"opening", "room", "view", "won", "lost"})
#: Events that tell only of time passing, which a live picture or a long wait has no need of.
UNEVENTFUL = frozenset({"view", "life", "waited"})
_WORDS = itemgetter(1)


class Narrator:
    def __init__(self, world: World) -> None:
        self.world = world
        #: The columns and lines that a picture may take up.
        self.window = PIPED_WINDOW

    def words(self, event: Event) -> str:
        if type(event) is Picture:
            from adventure.render.grids import draw_grid

            return "\n".join(draw_grid(self.world.graph, event.marks, event.centre, self.window))
        text = event.words(self.world.say)
        # Wording often starts with a name, and an article is written small.
        return text[0].upper() + text[1:] if text.startswith(("the ", "your ")) and event.kind != "room" else text

    def passages(self, events: list[Event]) -> list[tuple[str, str]]:
        """Each event's kind and words, with ("gap", "") where a blank line belongs."""
        passages: list[tuple[str, str]] = []
        for event in events:
            if text := self.words(event):
                kind = "said" if type(event) is RoomView and event.pictured else event.kind
                if passages and (kind in BLOCKS or passages[-1][0] in BLOCKS):
                    passages.append(("gap", ""))
                passages.append((kind, text))
        return passages

    def text(self, events: list[Event]) -> str:
        if len(events) == 1:
            event = events[0]
            return event.words(self.world.say) if type(event) is RoomView else self.words(event)
        return "\n".join(map(_WORDS, self.passages(events)))


def status_parts(play: Play) -> list[str]:
    """Where the player is, and then how they stand."""
    state, graph = play.state, play.world.graph
    parts = ["Darkness"] if is_dark(play) else [graph.label(state.here), state.get(CLEANLINESS, state.here) or ""]
    parts += [f"{name} {play.number(name)}" for name in reversed(play.world.stats)]
    return [*filter(None, [*parts, "" if play.status == "playing" else play.status])]
