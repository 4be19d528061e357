"""Randomness that no Python version or machine can change."""

from collections.abc import Callable, Sequence
from hashlib import shake_128

_LEVELLING_WORK = 20_000
_MOST_CANDIDATES = 15


class Chance:
    def __init__(self, key: str) -> None:
        self.key = key.encode(errors="replace")
        self._blocks = 0
        self._spare = b""

    def bytes(self, count: int) -> bytes:
        self._blocks += 1
        return shake_128(b"%d %b" % (self._blocks, self.key)).digest(count)

    def below(self, bound: int) -> int:
        self._spare = self._spare or self.bytes(240)
        number = int.from_bytes(self._spare[:6])
        self._spare = self._spare[6:]
        return number % bound

    def choice[T](self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled[T](self, options: Sequence[T]) -> list[T]:
        result = list(options)
        for index in range(len(result) - 1, 0, -1):
            other = self.below(index + 1)
            result[index], result[other] = result[other], result[index]
        return result


def levelled[T](key: str, rooms: int, make: Callable[[Chance], tuple[int, T]]) -> T:
    """`make` gives a difficulty and a puzzle. Of several, take the one nearest to what is usual for this size."""
    candidates = max(1, min(_MOST_CANDIDATES, _LEVELLING_WORK // rooms))
    if candidates == 1:
        return make(Chance(f"{key} 0"))[1]
    usual = sorted(make(Chance(f"usual {index}"))[0] for index in range(candidates))[candidates // 2]
    made = (make(Chance(f"{key} {index}")) for index in range(candidates))
    _, puzzle = min(made, key=lambda each: abs(each[0] - usual))
    return puzzle
