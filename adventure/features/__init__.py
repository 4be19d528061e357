"""The mechanics, one a file. Their order here is the order of their commands, their hooks and their building."""

from adventure.engine.feature import Feature
from adventure.features.cleaning import Cleaning
from adventure.features.collecting import Collecting
from adventure.features.creatures import Creatures
from adventure.features.dialogue import Dialogue
from adventure.features.facing import Facing
from adventure.features.gestures import Gestures
from adventure.features.goal import Goal
from adventure.features.hunger import Hunger
from adventure.features.items import Items
from adventure.features.light import Light
from adventure.features.memory import Memory
from adventure.features.movement import Movement
from adventure.features.openings import Openings
from adventure.features.overhead import Overhead
from adventure.features.passages import Passages
from adventure.features.prose import Prose
from adventure.features.respect import Respect
from adventure.features.roaming import Roaming
from adventure.features.rules import Rules
from adventure.features.tallies import Tallies
from adventure.features.using import Using
from adventure.features.ways import Ways

FEATURES: tuple[type[Feature], ...] = (
    Facing,
    Movement,
    Goal,
    Tallies,
    Respect,
    Cleaning,
    Creatures,
    Roaming,
    Hunger,
    Items,
    Openings,
    Collecting,
    # From here on, features read conditions, which may name the numbers and flags declared above.
    Dialogue,
    Ways,
    Prose,
    Light,
    Overhead,
    Memory,
    Passages,
    Gestures,
    Using,
    Rules,
)
