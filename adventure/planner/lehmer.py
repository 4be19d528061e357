"""Lehmer's generator, for searches that vary what they try. It is several times quicker than the game's dice."""

from collections.abc import Iterator

_MODULUS = 2**31 - 1


def fractions(seed: int) -> Iterator[float]:
    """The same on every machine. With a seed of 0, all are 0."""
    while True:
        seed = seed * 48271 % _MODULUS
        yield seed / _MODULUS
