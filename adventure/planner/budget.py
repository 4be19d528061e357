"""How much a search may spend."""

from collections.abc import Callable, Generator

DEFAULT_ACTIONS = 2_000_000
DEFAULT_MEMORY_MIB = 1024
_REPORT_EVERY = 3000
#: Work that yields whenever it can be paused.
type Working[T] = Generator[None, None, T]


class Exhausted(Exception):
    """The message says which budget ran out, and how to raise it."""


class Budget:
    """Counted in actions tried and bytes estimated, never in seconds, so a verdict is the same on every machine."""

    def __init__(
        self, actions: int | None = None, memory_mib: int | None = None, progress: Callable[[int], None] | None = None
    ) -> None:
        self.actions = actions or DEFAULT_ACTIONS
        self.memory_mib = memory_mib or DEFAULT_MEMORY_MIB
        self.progress = progress
        self.spent = 0
        self._next_report = _REPORT_EVERY

    def spend(self, actions: int, bytes_held: int) -> None:
        self.spent += actions
        if self.spent > self.actions:
            raise Exhausted(f"the search stopped after trying {self.actions:,} actions; raise that with --budget")
        if bytes_held >> 20 >= self.memory_mib:
            raise Exhausted(f"the search stopped at {self.memory_mib:,} MiB of memory; raise that with --memory")
        if self.progress and self.spent >= self._next_report:
            self._next_report = self.spent + _REPORT_EVERY
            self.progress(self.spent)

    def afresh(self) -> Budget:
        return Budget(self.actions, self.memory_mib, self.progress)
