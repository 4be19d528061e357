"""Worlds, state and the turn loop. No I/O and no clock."""
