"""A text adventure engine and shell. docs/python.md describes these names."""

from adventure.collector import collector_paused

with collector_paused():
    from adventure.api import Game, check, generate, is_path_to_freedom, solve
    from adventure.loading.worlds import load, loads
    from adventure.model.world import World
    from adventure.schema.diagnostics import AdventureError, Diagnostic, LoadError
    from adventure.session.turn import Turn

__all__ = [
    "AdventureError",
    "Diagnostic",
    "Game",
    "LoadError",
    "Turn",
    "World",
    "check",
    "generate",
    "is_path_to_freedom",
    "load",
    "loads",
    "solve",
]
