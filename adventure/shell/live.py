"""The live screen of a maze or a cage. Keys and the timer send ordinary commands, so a recording replays exactly."""

from __future__ import annotations

import secrets
from functools import partial

from prompt_toolkit.formatted_text import StyleAndTextTuples

from adventure.mechanics.facing import Facing
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.hunger import Hunger
from adventure.session.session import Session
from adventure.shell.screen import Screen
from adventure.shell.styles import picture, status_line, wrapped

_ARROWS = {"up": "north", "down": "south", "left": "west", "right": "east"}
_BAR_WIDTH = 30


class LiveScreen(Screen):
    def __init__(self, session: Session) -> None:
        self.session = session
        world = session.game.world
        self.hunger, self.facing = world.mechanic(Hunger), world.mechanic(Facing)
        self.seconds = self.hunger.tick_ms / 1000 if self.hunger and self.hunger.tick_ms else None
        self.paused = self.seconds is not None
        self.message = f"{world.intro} Press an arrow key to start." if self.paused else ""
        commands = _ARROWS | {"z": "wait", ".": "wait"} | ({key: key for key in "lrfb"} if self.facing else {})
        keys = {key: partial(self.step, command) for key, command in commands.items()}
        others = {"u": self.undo, "p": self.pause, " ": self.pause, "n": self.new_game, "q": self.quit}
        super().__init__({**keys, **others, "escape": self.close, "enter": self.close})

    def step(self, command: str) -> None:
        if self.session.game.status == "playing":
            self.paused = False
            self._send(command)

    def _send(self, command: str) -> None:
        game = self.session.game
        self.session.submit(command)
        told = [event for event in game.play.events if event.kind not in ("view", "life", "waited")]
        if told or command != "wait":
            self.message = " ".join(game.narrator.text(told).split())
        self._restart_timer()

    def _restart_timer(self) -> None:
        self.stop_timer()
        if self.seconds and not self.paused and self.session.game.status == "playing":
            self.after(self.seconds, partial(self._send, "wait"))

    def pause(self) -> None:
        self.paused = bool(self.seconds) and not self.paused
        self._restart_timer()

    def undo(self) -> None:
        self.paused = bool(self.seconds)
        self._send("undo")

    def new_game(self) -> None:
        if self.session.game.status != "playing":
            self.session.reseed(seed := secrets.randbelow(10**6))
            self.paused, self.message = bool(self.seconds), self.session.seed_override(seed)

    def quit(self) -> None:
        game = self.session.game
        ending = [event for event in game.play.events if event.kind in ("won", "lost")]
        self.session.submit("quit")
        game.play.events[:0] = ending  # the final score stays on the screen
        self.close()

    def draw(self, columns: int, lines: int) -> StyleAndTextTuples:
        game = self.session.game
        grid = game.world.mechanic(GridView)
        assert grid
        message = [*wrapped(self.message.strip(), columns - 1), "", ""][:3]
        # Characters are tall, so a cage is drawn twice as wide: a step then looks the same length either way.
        stretch = 1 if self.facing else 2
        game.narrator.window = columns // stretch, lines - len(message) - 2 - bool(self.hunger)
        view = game.narrator.words(grid.picture(game.play))
        if stretch == 2:
            view = "".join(tile if tile == "\n" else tile + ("#" if tile == "#" else " ") for tile in view)
        status = f"{status_line(game.play)}{' | paused' * self.paused}"
        return [
            ("class:bar", f"{status:{columns}}\n"),
            *self._life_bar(),
            *picture(f"{view}\n"),
            (f"class:{game.status}", "\n".join(message) + "\n"),
            ("class:note", self._keys()),
        ]

    def _life_bar(self) -> StyleAndTextTuples:
        if not self.hunger:
            return []
        life = self.session.game.play.number("life")
        filled = -(-life * _BAR_WIDTH // max(self.hunger.max_life or self.hunger.life, life))
        style = "class:food" if filled > _BAR_WIDTH // 4 else "class:poison"
        return [("", "Life ["), (style, "=" * filled), ("", f"{' ' * (_BAR_WIDTH - filled)}] {life}\n")]

    def _keys(self) -> str:
        if self.session.game.status != "playing":
            return "N new game   U undo   Esc prompt   Q quit"
        moves = "Arrows or L R F B" if self.facing else "Arrows move"
        return f"{moves}   {'P pause   ' * bool(self.seconds)}U undo   Esc prompt   Q quit"
