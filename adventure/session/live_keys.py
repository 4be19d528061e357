"""The keys that play a grid, on a terminal's live screen and on a page."""

from collections.abc import Sequence

from adventure.mechanics.facing import Facing
from adventure.model.world import World

_WAYS = ("north", "west", "south", "east")


def live_keys(world: World, *clusters: Sequence[str]) -> dict[str, str]:
    """The command that each sends. Each of `clusters` is four more keys that do as W, A, S and D do."""
    moves = {key: way for keys in ("wasd", *clusters) for key, way in zip(keys, _WAYS, strict=True)}
    turns = {key: key for key in "lrfb"} if world.mechanic(Facing) else {}
    return turns | moves | {"z": "wait"}
