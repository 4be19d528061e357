"""The mechanics, one a file. Their order here is the order of their commands, their hooks and their building."""

from importlib import import_module

from adventure.engine.feature import Feature

#: Each is the class of that name, in the module of that name.
_NAMES = (
    "Facing",
    "Movement",
    "Goal",
    "Tallies",
    "Respect",
    "Cleaning",
    "Creatures",
    "Roaming",
    "Hunger",
    "Items",
    "Looking",
    "Openings",
    "Collecting",
    # From here on, features read conditions, which may name the numbers and flags declared above.
    "Dialogue",
    "Ways",
    "Prose",
    "Light",
    "Overhead",
    "Memory",
    "Passages",
    "Gestures",
    "Using",
    "Rules",
)
FEATURES: list[type[Feature]] = [getattr(import_module(f"{__name__}.{name.lower()}"), name) for name in _NAMES]
