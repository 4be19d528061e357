"""Chance that is the same on every machine and Python version."""

from binascii import crc32

_MASK = (1 << 64) - 1


def draw(seed: int, stream: str, count: int) -> int:
    """64 well-mixed bits for the `count`th draw of a stream (the SplitMix64 finaliser)."""
    bits = (crc32(f"{seed}:{stream}".encode()) << 32) + seed + (count + 1) * 0x9E3779B97F4A7C15 & _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31
