"""A Gymnasium environment. Importing this registers it as `Adventure-v0`. It needs the `gym` extra."""

import os
import string

import gymnasium
from gymnasium.spaces import Text

from adventure import limits
from adventure.api import Game
from adventure.loading.worlds import load
from adventure.model.world import World
from adventure.session.turn import Turn

_LONGEST_OBSERVATION = 100_000
_SEEDS = 10**6
_ENDINGS = {"won": 1, "lost": -1}
Info = dict[str, object]


class AnyText(Text):
    """A world may use any character. Samples keep to `charset`."""

    def contains(self, x: object) -> bool:
        return isinstance(x, str) and self.min_length <= len(x) <= self.max_length


class AdventureEnv(gymnasium.Env[str, str]):
    """A fair game: an action is a line, and an observation is its answer.

    The reward is the change in score, with `win_reward` more for a win and as much less for a loss.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        world: World | str | os.PathLike[str] = "observatory",
        max_steps: int = 1000,
        win_reward: float = 100.0,
        render_mode: str | None = None,
    ) -> None:
        self.world = world if isinstance(world, World) else load(world)
        self.max_steps = max_steps
        self.win_reward = win_reward
        self.render_mode = render_mode
        self.observation_space = AnyText(_LONGEST_OBSERVATION, min_length=0, charset=string.printable)
        self.action_space = AnyText(limits.LINE_LENGTH, min_length=0, charset=string.ascii_lowercase + " ")
        self._begin(0)

    def _begin(self, seed: int) -> None:
        self.game = Game(self.world, seed, fair=True)
        self._steps = 0
        self._turn: Turn = self.game.opening
        self._text = self._turn.text[:_LONGEST_OBSERVATION]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        """With a seed, the luck is that of `Game(world, seed)`."""
        super().reset(seed=seed)
        self._begin(int(self.np_random.integers(_SEEDS)) if seed is None else seed)
        return self._text, self._info()

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        before = self._turn
        if before.status != "playing":
            return self._text, 0.0, True, False, self._info()
        self._turn = turn = self.game.do(action)
        self._text, self._steps = turn.text[:_LONGEST_OBSERVATION], self._steps + 1
        gain = turn.stats.get("score", 0) - before.stats.get("score", 0)
        is_over = turn.status != "playing"
        reward = float(gain + self.win_reward * _ENDINGS.get(turn.status, 0))
        return self._text, reward, is_over, not is_over and self._steps >= self.max_steps, self._info()

    def _info(self) -> Info:
        turn = self._turn
        fields = {"ok": turn.ok, "room": turn.room, "status": turn.status, "stats": dict(turn.stats)}
        return fields | {"inventory": [*map(str, turn.inventory)], "actions": self.game.actions()}

    def render(self) -> str | None:
        return self._text if self.render_mode == "ansi" else None


gymnasium.register("Adventure-v0", entry_point="adventure.gym:AdventureEnv")
