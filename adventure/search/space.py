"""The game's states as a graph, whose edges are found by running the real engine."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from operator import itemgetter
from typing import Any

from adventure.engine.actions import candidates, fillings, offered, one_of_each
from adventure.engine.commands import Action, Command, ThingSlot
from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.scope import can_see, in_view
from adventure.engine.state import GAME, Fact
from adventure.engine.things import Thing
from adventure.features.openings import keys_of
from adventure.features.rules import Rules, index_triggers
from adventure.search.budget import Budget
from adventure.search.relevance import GAINING, HOUSEKEEPING, UNDOING, Relevance, is_understood

#: The player's room, and the other facts that matter. Walking about shares one set, so most nodes are small.
Node = tuple[RoomId, frozenset[Fact]]
Key = tuple[Any, str]
WON, LOST = (GAME, "status", "won"), (GAME, "status", "lost")
_TURNS = ("turns", "number")
_BYTES_A_SET, _BYTES_A_FACT = 400, 70


def is_over(node: Node) -> bool:
    return WON in node[1] or LOST in node[1]


class Space:
    """Works on its own copy of a game. With `prune` off it tries every action and keeps every fact but memories."""

    def __init__(self, play: Play, prune: bool = True) -> None:
        self.world, self.play = play.world, play.copy(observed=False)
        self.relevance = self.world.derived(Relevance)
        self.prune = prune and self.relevance.prunable
        self._understood = is_understood(self.world)
        self._kept: dict[Key, bool] = {(self.world.player, "place"): False}
        self._sets: dict[frozenset[Fact], frozenset[Fact]] = {}
        self._triggers = index_triggers(
            self.world, filter(self.relevance.is_worth_firing, self.relevance.consequential)
        )
        self.bytes_held = self.tried = 0
        self._accepted = True
        #: What the latest step changed.
        self.changes: list[Key] = []
        self.root = self.node_of(play)
        self._current = self.root[1]
        self._commands = self._useful_commands()

    def keeps(self, entity: Any, prop: str) -> bool:
        key = entity, prop
        if key not in self._kept:
            bookkeeping = prop in ("seen", "walked", "unseen", "visited") or (key == _TURNS and self._understood)
            self._kept[key] = not (self.prune or bookkeeping) or self.relevance.keeps(entity, prop)
        return self._kept[key]

    def _fact(self, entity: Any, prop: str, value: Any) -> Fact:
        if (entity, prop) == _TURNS and self._understood:
            value = min(value, self.relevance.turns_cap)  # later turns are all alike
        return entity, prop, value

    def node_of(self, play: Play) -> Node:
        facts = frozenset(self._fact(*fact) for fact in play.state.facts() if self.keeps(*fact[:2]))
        return play.state.here, self._shared(facts)

    def _shared(self, facts: frozenset[Fact]) -> frozenset[Fact]:
        if facts not in self._sets:
            self._sets[facts] = facts
            self.bytes_held += _BYTES_A_SET + _BYTES_A_FACT * len(facts)
        return self._sets[facts]

    @property
    def situations(self) -> int:
        """How many states have been met, not counting the player's room."""
        return len(self._sets)

    def pay(self, budget: Budget, more_bytes: int = 0) -> None:
        tried, self.tried = self.tried, 0
        budget.spend(tried, self.bytes_held + more_bytes)

    def forget(self) -> None:
        self._sets.clear()
        self.bytes_held = 0

    def enter(self, node: Node) -> None:
        self.play.state.rollback()
        self._shift(self._current, node)
        self._current = node[1]

    def _shift(self, facts: frozenset[Fact], node: Node) -> None:
        state = self.play.state
        if facts is not node[1]:
            for entity, prop, _ in facts - node[1]:
                state.put(entity, prop, self.world.initial[prop].get(entity, 0))
            for fact in node[1] - facts:
                state.put(*fact)
        state.put(self.world.player, "place", node[0])

    @contextmanager
    def visiting(self, node: Node) -> Iterator[None]:
        """Stand in a state for a moment, even in the middle of listing successors."""
        home = self.play.state.here, self._after(self._current)
        self._shift(home[1], node)
        yield
        self._shift(node[1], home)

    def successors(
        self, node: Node, allowed: Callable[[Action], bool] | None = None, undoing: bool | None = None
    ) -> Iterator[tuple[Action, Node]]:
        """While each is being looked at, `play` stands in it.

        `undoing` splits them in two: True gives those that drop, shut or the like, and False gives the others.
        """
        self.enter(node)
        actions = self._pruned_actions(undoing) if self.prune else [] if undoing else self._every_action()
        setbacks = []
        for action in filter(allowed, actions):
            if child := self._try(node, action):
                if self._accepted:
                    yield action, child
                else:
                    setbacks.append(action)
            self.play.state.rollback()
        # Last, so that a walkthrough has a refused command only where no other would do.
        for action in setbacks:
            if child := self._try(node, action):
                yield action, child
            self.play.state.rollback()

    def step(self, node: Node, action: Action) -> Node | None:
        """Where one action leads. None if the player could not do it there, or it is refused or changes nothing."""
        self.enter(node)
        play = self.play
        if not all(can_see(play, arg) for arg in action[1] if isinstance(arg, Thing) and arg is not play.player):
            return None
        child = self._try(node, action)
        return child if self._accepted else None

    def _try(self, node: Node, action: Action) -> Node | None:
        play, (command, args) = self.play, action
        if command.redirect and command.redirect(play, *args):
            return None  # it stands for another action, which is tried in its own right
        self.tried += 1
        self._accepted = play.perform(command, args)
        play.events.clear()
        child = (play.state.here, self._after(node[1])) if play.state.journal else node
        return None if child == node else child

    def _after(self, facts: frozenset[Fact]) -> frozenset[Fact]:
        state, kept, before = self.play.state, self._kept, dict[Key, Any]()
        for entity, prop, old in state.journal:
            if kept[entity, prop] if (entity, prop) in kept else self.keeps(entity, prop):
                before.setdefault((entity, prop), old)
        self.changes = [key for key, old in before.items() if state.get(*key) != old]
        if not self.changes:
            return facts
        gone = [self._fact(*key, before[key]) for key in self.changes]
        new = [self._fact(*key, state.get(*key)) for key in self.changes if key[0] in state.changed[key[1]]]
        return self._shared(facts.difference(gone).union(new))

    def _useful_commands(self) -> list[tuple[Command, set[Thing] | None]]:
        """Each with the things that it is worth doing to, or None for any."""
        relevance, world = self.relevance, self.world
        useful: list[tuple[Command, set[Thing] | None]] = []
        for name, command in world.commands.items():
            things = relevance.wanted if name in GAINING else relevance.delicate if name in UNDOING else None
            if name not in world.unused_commands and (things or (name in HOUSEKEEPING and relevance.creatures_matter)):
                useful.append((command, things))
        if relevance.spare and (relevance.time_matters or relevance.catch_alls):
            useful.append((relevance.spare, None))
        return useful

    def _pruned_actions(self, undoing: bool | None) -> list[Action]:
        play, go = self.play, self.world.commands["go"]
        things = in_view(play) if self._commands or self._triggers else []
        self.tried += len(things) // 6  # looking them over takes time too
        actions: list[Action] = []
        if not undoing:
            actions += [(go, (direction,)) for direction in self.world.graph.exits(play.state.here)]
            if self._triggers and (rules := self.world.feature(Rules)):
                # A rule's first trigger is its author's own way to say it, so that goes into the walkthrough.
                actions += [
                    action for _, action in sorted(rules.instances(play, self._triggers, things), key=itemgetter(0))
                ]
        for command, worth in self._commands:
            if undoing not in (None, command.name in UNDOING):
                continue
            if command.name in ("unlock", "lock"):
                locks = [thing for thing in candidates(play, command.slots[0], things) if worth and thing in worth]
                keys = ((lock, [key for key in keys_of(play, lock) if key in things]) for lock in locks)
                actions += [(command, (lock, key)) for lock, found in keys for key in one_of_each(found)]
            else:
                actions += [each for each in fillings(play, command, things) if worth is None or each[1][0] in worth]
        if self.relevance.catch_alls and not undoing:
            # Picking a thing up on the way to another command meets an `any action` rule with it already in hand.
            loose = candidates(play, self.world.commands["take"].slots[0], things)
            actions += [(self.world.commands["throw"], (thing,)) for thing in loose if thing in self.relevance.wanted]
        return list(dict.fromkeys(actions)) if self._triggers else actions

    def _every_action(self) -> list[Action]:
        play, actions = self.play, list[Action]()
        things = in_view(play)
        for command in self.world.commands.values():
            options: list[Any] = []
            for slot in command.slots:
                if isinstance(slot, ThingSlot):
                    # As in the parser, a copy that fits the slot goes before one that does not.
                    fitting = list(candidates(play, slot, things))
                    labels = {thing.label for thing in fitting}
                    options.append(fitting + [each for each in one_of_each(things) if each.label not in labels])
                else:
                    exits = self.world.graph.exits(play.state.here)
                    options.append(list(exits) if slot.direction else candidates(play, slot, things) or ["nothing"])
            actions += [(command, args) for length in command.arities for args in product(*options[:length])]
        return list(dict.fromkeys(actions + offered(play)))
