"""Which aims are still in reach from a state, and roughly how far off they are."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.scope import is_carried
from adventure.engine.things import Thing
from adventure.engine.world import World
from adventure.features.hunger import Hunger
from adventure.search.aims import FALSE, TRUE, WIN, Aim, Means
from adventure.search.needs import Needs

_ALREADY = -1  # in place of the means by which an aim was reached
_MOST_TRAPS = 100


class Outlook:
    """The aims that matter to `targets`, as a graph. An aim is in reach once all that one of its means needs is."""

    def __init__(self, world: World, targets: Iterable[Aim] = ()) -> None:
        self.world, self.needs = world, world.derived(Needs)
        self.aims: list[Aim] = []
        self.numbers: dict[Aim, int] = {}
        #: Every means, as its aim, its needs and itself; and for each aim, the means to it and those that need it.
        self.means: list[tuple[int, list[int], Means]] = []
        self.means_to: list[list[int]] = []
        self.needed_by: list[list[int]] = []
        #: The facts that the answers depend on, besides the player's zone.
        self.reads: set[tuple[Any, str]] = set()
        self._tested: list[tuple[int, Aim]] = []
        self._lying: list[tuple[int, str, Thing]] = []
        self._grown = 0
        #: Zones that are never worth entering: see `bar_traps`.
        self.traps: set[int] = set()
        for aim in (WIN, TRUE, FALSE, *targets):
            self.number(aim)

    def number(self, aim: Aim) -> int:
        if aim not in self.numbers:
            self.numbers[aim] = len(self.aims)
            self.aims.append(aim)
            self.means_to.append([])
            self.needed_by.append([])
        return self.numbers[aim]

    def _grow(self) -> None:
        while self._grown < len(self.aims):
            number, aim = self._grown, self.aims[self._grown]
            self._grown += 1
            for means in self.needs.means(aim):
                needs = [self.number(need) for need in dict.fromkeys(means.needs) if need != TRUE]
                for need in needs:
                    self.needed_by[need].append(len(self.means))
                self.means_to[number].append(len(self.means))
                self.means.append((number, needs, means))
            self._watch(number, aim)
        self._count()

    def _count(self) -> None:
        self._unmet = [len(needs) + (number in self.traps) for number, needs, _ in self.means]
        self._free = [index for index, unmet in enumerate(self._unmet) if not unmet]

    def _watch(self, number: int, aim: Aim) -> None:
        match aim:
            case "reach", sense, thing:
                self._lying.append((number, sense, thing))
                self.reads.add((thing, "place"))
                return
            case "is", entity, prop, _:
                self.reads.add((entity, prop))
            case (("place" | "away" | "rid" | "within" | "loose"), thing, *_):
                self.reads.add((thing, "place"))
            case (("at least" | "below"), name, _):
                self.reads.update(((name, "number"), ("life", "number")))
            case "ready", rule:
                self.reads.add((rule.id, "fired"))
            case _:
                return
        self._tested.append((number, aim))

    def survey(self, play: Play, granted: Iterable[int] | None = None) -> Survey:
        """`granted` are the numbers of aims to take as reached, in place of the player's zone."""
        state, needs = play.state, self.needs
        start = [self.number(needs.at(state.here))] if granted is None else granted
        # Where a thing lies now is one more means of reaching it, and may bring new aims into the graph.
        sites: list[int] = []
        while self._grown < len(self.aims) or len(sites) < len(self._lying):
            if self._grown < len(self.aims):
                self._grow()
            sites += [
                self.number(needs.site_of(sense, thing, state.get(thing, "place")))
                for _, sense, thing in self._lying[len(sites) :]
            ]
        lying_at: dict[int, list[int]] = {}
        for (number, _, _), site in zip(self._lying, sites, strict=True):
            lying_at.setdefault(site, []).append(number)

        reached: dict[int, int | list[int]] = {
            number: _ALREADY for number, aim in self._tested if _is_so(needs, play, aim)
        }
        reached.update(dict.fromkeys(start, _ALREADY))
        for index in self._free:
            reached.setdefault(self.means[index][0], index)
        queue, unmet, means, needed_by = list(reached), self._unmet.copy(), self.means, self.needed_by
        for number in queue:
            for each in lying_at.get(number, ()):
                if each not in reached:
                    reached[each] = [number]
                    queue.append(each)
            for index in needed_by[number]:
                unmet[index] -= 1
                if not unmet[index] and means[index][0] not in reached:
                    reached[means[index][0]] = index
                    queue.append(means[index][0])
        return Survey(self, play, reached)

    @property
    def effort(self) -> int:
        """About how many actions could be tried in the time that a survey takes."""
        return len(self.aims) // 20

    def is_changed_by(self, room: RoomId, to: RoomId, changes: list[tuple[Any, str]]) -> bool:
        """Whether a step calls for a fresh survey."""
        zones = self.needs.zones
        crosses = zones.zone[room] != zones.zone[to] and (room, to) not in zones.through_doors
        return crosses or not self.reads.isdisjoint(changes)

    def bar_traps(self, play: Play) -> None:
        """Rule out each zone that the game cannot be won from, however much has been done before going in.

        This holds for `play` and every state that follows from it. What can only be done inside is then out of reach.
        """
        reached, needs = self.survey(play).reached, self.needs
        lasting = [number for number in reached if needs.outlasts_a_walk(self.aims[number])]
        zones = [number for number, how in reached.items() if self.aims[number][0] == "zone" and how != _ALREADY]
        for zone in [zone for zone in zones if needs.zones.has_one_way_entrance(self.aims[zone][1])][:_MOST_TRAPS]:
            if not self.survey(play, [zone, *lasting]).in_reach(WIN):
                self.traps.add(zone)
        self._count()


class Survey:
    """The outlook from one state. It reads `play`, so it holds only until that changes."""

    def __init__(self, outlook: Outlook, play: Play, reached: dict[int, int | list[int]]) -> None:
        self.outlook, self.play, self.reached = outlook, play, reached

    def in_reach(self, aim: Aim) -> bool:
        return self.outlook.numbers[aim] in self.reached

    def means_used(self, aim: Aim) -> Means | None:
        how = self.reached.get(self.outlook.numbers[aim], _ALREADY)
        return self.outlook.means[how][2] if isinstance(how, int) and how != _ALREADY else None

    def distance(self, target: Aim) -> float | None:
        """How many commands, walking aside, one way of reaching the target would take. None if there is none."""
        if not self.in_reach(target):
            return None
        outlook, total = self.outlook, 0.0
        queue = [outlook.numbers[target]]
        counted = set(queue)
        for number in queue:
            how = self.reached[number]
            if how == _ALREADY:
                continue
            if isinstance(how, int):
                _, how, means = outlook.means[how]
                total += means.cost + self._gap(outlook.aims[number])
            queue += [need for need in how if need not in counted]
            counted.update(how)
        return total

    def _gap(self, aim: Aim) -> float:
        if aim[0] not in ("at least", "below"):
            return 0
        gap: int = abs(aim[2] - self.play.number(aim[1])) + (aim[0] == "below")
        if aim[1] == "turns" and self.play.world.feature(Hunger):
            # Time passes by itself: what must be found is the life to last it out.
            unfed = gap - self.play.number("life") + 1
            return 1 + unfed if unfed > 0 else gap / (gap + 1)
        return gap


def _is_so(needs: Needs, play: Play, aim: Aim) -> object:
    kind, subject, state = aim[0], aim[1], play.state
    if kind == "is":
        return state.get(subject, aim[2]) if aim[2] == "timer" else state.get(subject, aim[2]) == aim[3]
    if kind in ("place", "away"):
        return (state.get(subject, "place") == aim[2]) == (kind == "place")
    if kind == "ready":
        return not state.get(subject.id, "fired")
    if kind == "within":
        return needs.may_lie_in(play, subject, aim[2])
    if kind == "loose":
        place = state.get(subject, "place")
        return not (isinstance(place, Thing) and place.is_creature)
    if kind == "rid":
        return not is_carried(play, subject)
    return (play.number(subject) >= aim[2]) == (kind == "at least")
