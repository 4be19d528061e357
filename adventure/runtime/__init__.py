"""A game in progress: its state, its dice, what is in scope, and the turn. No I/O and no clock."""
