"""Winnable worlds, made from a name or a seed. The same name gives the same world for ever, so tests pin these."""
