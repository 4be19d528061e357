"""How much a search may spend."""

from collections.abc import Generator, Iterable, Iterator

DEFAULT_ACTIONS = 2_000_000
DEFAULT_MEMORY_MIB = 1024
#: Work that yields whenever it can be paused.
type Working[T] = Generator[None, None, T]


class Exhausted(Exception):
    """The message says which budget ran out, and how to raise it."""


class Meter:
    """What is being done, for whoever watches; and how much of its budget that has spent, if it has one."""

    def __init__(self) -> None:
        self.begin("Searching")

    def begin(self, stage: str) -> None:
        self.stage, self.share = stage, 0.0


class Budget:
    """Counted in actions tried and bytes estimated, never in seconds, so a verdict is the same on every machine."""

    def __init__(self, actions: int | None = None, memory_mib: int | None = None, meter: Meter | None = None) -> None:
        self.actions = actions or DEFAULT_ACTIONS
        self.memory_mib = memory_mib or DEFAULT_MEMORY_MIB
        self.meter = meter or Meter()
        self.spent = 0

    def spend(self, actions: int, bytes_held: int) -> None:
        self.spent += actions
        if self.spent > self.actions:
            raise Exhausted(f"the search stopped after trying {self.actions:,} actions; raise that with --budget")
        if bytes_held >> 20 >= self.memory_mib:
            raise Exhausted(f"the search stopped at {self.memory_mib:,} MiB of memory; raise that with --memory")
        self.meter.share = self.spent / self.actions

    def afresh(self, actions: int | None = None) -> Budget:
        return Budget(actions or self.actions, self.memory_mib, self.meter)


class Allowance:
    """A share of a budget, for work that can be left undone."""

    def __init__(self, budget: Budget, share: float) -> None:
        self.budget, self.share = budget, share
        self._stop_at = 0.0

    def over[T](self, items: Iterable[T]) -> Iterator[T]:
        """As many as there is time for, with the whole share afresh."""
        self._stop_at = self.budget.spent + self.budget.actions * self.share
        for item in items:
            if self.is_spent:
                return
            yield item

    @property
    def is_spent(self) -> bool:
        return self.budget.spent > self._stop_at
