"""The live screen of a maze or a cage. Keys and the timer send ordinary commands, so a recording replays exactly."""

from functools import partial

from prompt_toolkit.formatted_text import StyleAndTextTuples

from adventure.mechanics.facing import Facing
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.hunger import Hunger
from adventure.render.narration import UNEVENTFUL
from adventure.session.keepsakes import Keepsakes, in_brief
from adventure.session.live_keys import live_keys
from adventure.session.session import fresh_seed
from adventure.shell.screen import Screen, centred
from adventure.shell.styles import picture, status_line, wrapped

_BAR_WIDTH = 30
_MESSAGE_LINES = 3


class LiveScreen(Screen):
    def __init__(self, keepsakes: Keepsakes) -> None:
        self.keepsakes, self.session = keepsakes, keepsakes.session
        world = self.session.game.world
        self.hunger = world.mechanic(Hunger)
        self.facing = world.mechanic(Facing)
        self.seconds = self.hunger.tick_ms / 1000 if self.hunger and self.hunger.tick_ms else None
        self.paused = self.seconds is not None
        self.message = f"{world.intro} Press an arrow key to start." if self.paused else ""
        #: A command that is being typed.
        self.typed: str | None = None
        #: In a maze, L is a left turn; but after H, J or K it is east, until R, F or B.
        self._l_turns = bool(self.facing)
        commands = live_keys(world, ("up", "left", "down", "right"), "khjl") | {".": "wait"}
        keys = {key: partial(self.step, command) for key, command in commands.items()}
        others = {"u": self.undo, "p": self.pause, " ": self.pause, "n": self.new_game, "q": self.quit}
        typing = dict.fromkeys(("enter", ":", "/"), self.begin_typing)
        super().__init__({**keys, **others, **typing, "escape": self.close})

    def press(self, key: str) -> None:
        if self.typed is not None:
            return self._type(self.typed, key)
        if self.facing and key.lower() in ("h", "j", "k", "r", "f", "b"):
            self._l_turns = key.lower() in "rfb"
        if key.lower() == "l" and self._l_turns:
            return self.step("l")
        super().press(key)

    def begin_typing(self) -> None:
        if self.session.game.status != "playing":
            return self.close()
        self.typed, self.paused = "", bool(self.seconds)
        self.stop_timer()

    def _type(self, typed: str, key: str) -> None:
        if key in ("enter", "escape", "c-c", "c-d"):
            self.typed = None
            if key == "enter" and typed.strip():
                self._send(typed)
        elif key == "c-h":
            self.typed = typed[:-1]
        elif len(key) == 1:
            self.typed = typed + key

    def step(self, command: str) -> None:
        if self.session.game.status == "playing":
            self.paused = False
            self._send(command)

    def _send(self, command: str) -> None:
        game = self.session.game
        self.session.submit(command)
        self.keepsakes.note(command)
        if game.status == "quit":
            return self.close()
        told = [event for event in game.play.events if event.kind not in UNEVENTFUL]
        if told or command != "wait":
            self.message = "\n".join(filter(None, game.narrator.text(told).split("\n")))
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
            self.session.reseed(seed := fresh_seed())
            self.paused, self.message = bool(self.seconds), self.session.seed_override(seed)

    def quit(self) -> None:
        game = self.session.game
        ending = [event for event in game.play.events if event.kind in ("won", "lost", "scored")]
        self.session.submit("quit")
        game.play.events[:0] = ending  # the final score stays on the screen
        self.close()

    def draw(self, columns: int, lines: int) -> StyleAndTextTuples:
        game = self.session.game
        grid = game.world.mechanic(GridView)
        assert grid
        message = [part for line in self.message.strip().split("\n") for part in wrapped(line, columns - 1)]
        message = [*message, *[""] * _MESSAGE_LINES][: max(_MESSAGE_LINES, min(len(message), lines // 2))]
        # Characters are tall, so a cage is drawn twice as wide: a step then looks the same length either way.
        stretch = 1 if self.facing else 2
        height = lines - len(message) - 2 - bool(self.hunger)
        game.narrator.window = columns // stretch, height
        view = game.narrator.words(grid.picture(game.play))
        if stretch == 2:
            view = "".join(tile if tile == "\n" else tile + ("#" if tile == "#" else " ") for tile in view)
        rows = centred(view.split("\n"), columns)
        above = (spare := max(0, height - len(rows))) // 2
        below = spare - spare // 2
        best = f" | best {in_brief(record)}" if (record := self.keepsakes.record) else ""
        status = f"{status_line(game.play)}{best}{' | paused' * self.paused}"
        foot = centred([self._keys()], columns)[0] if self.typed is None else f"> {self.typed}_"[1 - columns :]
        return [
            ("class:bar", f"{status:{columns}}\n"),
            ("", "\n" * above),
            *self._life_bar(columns),
            *picture("".join(f"{row}\n" for row in rows)),
            (f"class:{game.status}", "".join(f"{line}\n" for line in centred(message, columns)) + "\n" * below),
            ("class:note" if self.typed is None else "class:prompt", foot),
        ]

    def _life_bar(self, columns: int) -> StyleAndTextTuples:
        if not self.hunger:
            return []
        life = self.session.game.play.number("life")
        filled = -(-life * _BAR_WIDTH // max(self.hunger.max_life or self.hunger.life, life))
        style = "class:food" if filled > _BAR_WIDTH // 4 else "class:poison"
        return [
            ("", " " * ((columns - _BAR_WIDTH - 10) // 2) + "Life ["),
            (style, "=" * filled),
            ("", f"{' ' * (_BAR_WIDTH - filled)}] {life}\n"),
        ]

    def _keys(self) -> str:
        if self.session.game.status != "playing":
            return "N new game   U undo   Esc prompt   Q quit"
        moves = "Arrows, WASD or " + ("LRFB" if self._l_turns else "HJKL")
        return f"{moves}   Enter type   {'P pause   ' if self.seconds else ''}U undo   Esc prompt   Q quit"
