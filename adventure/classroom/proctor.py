"""A session for grading. A submission can play, and nothing else: no files, no hints, and no choice of luck."""

from functools import partial

from adventure.model.properties import DRAWS, SEED, Fact, Journal
from adventure.session.fitting import Fitted
from adventure.session.game import Game
from adventure.session.session import Session, unavailable
from adventure.session.snapshots import Save, SaveError


class Proctor(Session):
    """A recording may restore a save, but only to a position that it has itself played to."""

    def __init__(self, game: Game) -> None:
        self.notes: dict[str, None] = {}
        self._earned: dict[frozenset[Fact], Fitted] = {}
        self._latest: Journal | None = None
        super().__init__(game)
        game.listener = self
        for name in ("save", "restore", "saves"):
            self.provide(name, partial(unavailable, name))

    def branching(self) -> None:
        history, facts = self.game.history, self.game.play.state.facts
        if not self._earned or (history and history[-1] is not self._latest):
            self._latest = history[-1] if history else None
            self._earned[self._position(facts())] = Fitted(facts(), list(history), [])

    def _serve(self, name: str, *args: str) -> None:
        self.branching()
        super()._serve(name, *args)

    def _position(self, facts: list[Fact]) -> frozenset[Fact]:
        initial = self.game.world.initial
        changed = (fact for fact in facts if fact.value != initial[fact.prop].get(fact.entity, fact.prop.default))
        return frozenset(fact for fact in changed if fact.prop not in (SEED, DRAWS))

    def fit(self, save: Save) -> Fitted:
        self.branching()
        if earned := self._earned.get(self._position(super().fit(save).facts)):
            return earned
        self.notes["it restores a save that was not made in this recording"] = None
        raise SaveError("it was not made in this recording")

    def reseed(self, seed: int) -> None:
        if seed != self.game.seed:
            self.notes[f"recorded with seed {seed}, but graded with seed {self.game.seed}"] = None
        super().reseed(self.game.seed)

    def move_start(self, row: int, column: int) -> None:
        world = self.game.world
        if world.graph.locate([row, column]) != world.start:
            start = world.graph.label(world.start)
            self.notes[f"recorded from row {row}, column {column}, but graded from {start}"] = None
