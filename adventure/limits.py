"""The stated limits, in one place. docs/reference.md lists them for users."""

FILE_BYTES = 64 * 1024 * 1024
NESTING = 64
ALIAS_VALUES = 1_000_000
GRID_SIDE = 4001
LINE_LENGTH = 4096
UNDO_TURNS = 10_000
RULES_PER_COMMAND = 1000
