"""The map under the prompt, with what the player carries."""

from prompt_toolkit.formatted_text import StyleAndTextTuples

from adventure.model.things import mentions
from adventure.render.maps import map_about_player
from adventure.render.sheet import shortened
from adventure.runtime.play import Play
from adventure.schema.strings import listed
from adventure.shell.styles import with_player_marked, wrapped


def panel_height(rows: int) -> int:
    """None at all where it would leave no room for the game."""
    return 0 if rows < 18 else 9 if rows < 32 else 13


def panel(play: Play, columns: int, rows: int) -> StyleAndTextTuples:
    if not (height := panel_height(rows)):
        return []
    floor, drawing, ways = map_about_player(play, (columns - 1, height - 4))
    carried = listed(mentions(play.names(play.state.contents(play.player)))) or "nothing"
    carrying = wrapped(f"Carrying {carried}.", columns - 1)
    notes = [*wrapped(ways, columns - 1)[: bool(ways)], *carrying]
    notes[2:] = [shortened(" ".join(notes[2:]), columns - 1)] if notes[2:] else []
    return [
        ("class:wall", f"{f'-- {floor} ' if floor else '':-<{columns - 1}}\n"),
        *with_player_marked("".join(f"{line}\n" for line in drawing)),
        ("class:note", "\n".join([*notes, "", ""][:3]) + "\n"),
    ]
