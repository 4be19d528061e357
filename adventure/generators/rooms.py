"""Worlds of named rooms: the twisty labyrinth, the house and the quest. Each gives the lines of its YAML."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import pairwise

from adventure.generators.chance import Chance, levelled
from adventure.generators.grids import far_apart
from adventure.model.graph import COMPASS, OPPOSITE
from adventure.render.chart import STEPS

Links = list[dict[str, int]]
_MOODS = ("Quiet", "Crooked", "Narrow", "Echoing", "Painted", "Sunken", "Draughty", "Little", "Long", "Round", "Old")
_CAVES = ("Grotto", "Crawl", "Cavern", "Gallery", "Hollow", "Vault", "Passage", "Chamber", "Cleft", "Alcove")
_ROOMS = ("Parlour", "Pantry", "Study", "Nursery", "Bedroom", "Workshop", "Library", "Scullery", "Lobby", "Larder")
_ANIMALS = ("Pip", "Moss", "Fig", "Juno", "Otto", "Bramble", "Nutmeg", "Waffle", "Sooty", "Tansy")
_BREEDS = ("a fastidious cat", "a well-brushed collie", "a tidy-minded hen", "a rabbit in good order")
_PEOPLE = ("Ada", "Bram", "Cleo", "Dov", "Esme", "Farid", "Gwen", "Hugo", "Ines", "Jonah")
_TRADES = ("a painter between coats", "a baker dusted with flour", "a tinkerer in pieces", "a reader who piles")
_FINISHES = ("bright", "dull", "heavy", "thin", "worn", "twisted", "tiny", "ornate")
_METALS = ("brass", "iron", "silver", "copper", "bone", "glass", "jade", "tin", "pewter", "amber")


def _names(chance: Chance, count: int, firsts: Sequence[str], lasts: Sequence[str] = ("",)) -> list[str]:
    """All different: once the pairs run out, they are numbered."""
    pairs = chance.shuffled([f"{first} {last}".strip() for first in firsts for last in lasts])
    if count <= len(pairs):
        return pairs[:count]
    return [f"{pairs[index % len(pairs)]} {index // len(pairs) + 1}" for index in range(count)]


def _flat_tree(chance: Chance, count: int, gates: Container[int] = ()) -> tuple[Links, list[int]]:
    """Rooms that fit a map, each joined to an earlier one; and that earlier one.

    Every room after a gate lies beyond it. A gate starts at the southern edge, where there is always space.
    """
    links: Links = [{}]
    parents = [0]
    points = [(0, 0)]
    rooms = {(0, 0): 0}
    growing = [0]
    gate = southernmost = 0
    while len(links) < count:
        index = len(growing) - 1 - chance.below(min(len(growing), 6))
        room = southernmost if len(links) in gates else growing[index]
        around = {way: (points[room][0] + STEPS[way][0], points[room][1] + STEPS[way][1]) for way in COMPASS}
        free = [way for way in COMPASS if around[way] not in rooms]
        if len(links) in gates:
            free = [way for way in free if way != "north"]
            gate = len(links)
            growing = []
        elif not free:
            del growing[index]
            continue
        way = chance.choice(free)
        rooms[around[way]] = links[room][way] = len(links)
        growing.append(len(links))
        if around[way][1] >= points[southernmost][1]:
            southernmost = len(links)
        links.append({OPPOSITE[way]: room})
        parents.append(room)
        points.append(around[way])
        way = chance.choice(COMPASS)
        if min(room, rooms.get(around[way], -1)) >= gate and not chance.below(2):
            links[room][way] = rooms[around[way]]
            links[rooms[around[way]]][OPPOSITE[way]] = room
    return links, parents


def _neighbors(exits: dict[str, str]) -> str:
    return f"    neighbors: {{{', '.join(f'{way}: {exits[way]}' for way in COMPASS if way in exits)}}}"


def _distances(links: Links, start: int) -> list[int]:
    found = [-1] * len(links)
    queue = [start]
    found[start] = 0
    for room in queue:
        for beyond in links[room].values():
            if found[beyond] < 0:
                found[beyond] = found[room] + 1
                queue.append(beyond)
    return found


def twisty(key: str, count: int) -> Iterator[str]:
    def make(chance: Chance) -> tuple[int, tuple[Links, list[int]]]:
        links: Links = [{} for _ in range(count)]

        def join(one: int, other: int) -> bool:
            if one == other or 4 in (len(links[one]), len(links[other])) or other in links[one].values():
                return False
            for room, beyond in ((one, other), (other, one)):
                links[room][chance.choice([way for way in COMPASS if way not in links[room]])] = beyond
            return True

        for room in range(1, count):
            while not join(room, chance.below(room)):
                pass
        for _ in range(count // 3):
            join(chance.below(count), chance.below(count))
        tour, places = far_apart(0, partial(_distances, links))
        return tour, (links, places)

    links, (start, *places) = levelled(key, count, make)
    chance = Chance(key)
    names = _names(chance, count, _MOODS, _CAVES)
    items = dict(zip(places, chance.shuffled(("Spellbook", "Potion", "Wand")), strict=True))
    yield "intro: Find the Spellbook, the Potion and the Wand. The way back is seldom the way you would think."
    yield from (f"start: {names[start]}", "pickup: automatic", "goal: {collect: [Spellbook, Potion, Wand]}", "rooms:")
    for room, exits in enumerate(links):
        yield from (f"  {names[room]}:", _neighbors({way: names[to] for way, to in exits.items()}))
        if room in items:
            yield f"    items: [{items[room]}]"


def house(key: str, count: int) -> Iterator[str]:
    chance = Chance(key)
    links, _ = _flat_tree(chance, count)
    names = _names(chance, count, _MOODS, _ROOMS)
    animals = _names(chance, count, _ANIMALS)
    people = _names(chance, count, _PEOPLE)
    # One animal on its own is all it takes to win, so there always is one.
    loner = chance.below(min(count, 12))
    yield "intro: Animals like a room clean, and people like it dirty. Raise your respect above 80 to win."
    yield from (f"start: {names[0]}", "rooms:")
    for room, exits in enumerate(links):
        has_animal, has_person = (True, False) if room == loner else (not chance.below(3), not chance.below(3))
        state = chance.choice(
            ["half-dirty", *(["clean"] if not has_person else []), *(["dirty"] if not has_animal else [])]
        )
        yield from (
            f"  {names[room]}:",
            f"    state: {state}",
            _neighbors({way: names[to] for way, to in exits.items()}),
        )
        if has_animal or has_person:
            yield "    creatures:"
        if has_animal:
            yield f"      - {{name: {animals[room]}, type: animal, description: {chance.choice(_BREEDS)}}}"
        if has_person:
            yield f"      - {{name: {people[room]}, type: npc, description: {chance.choice(_TRADES)}}}"


def quest(key: str, count: int, keys: int) -> Iterator[str]:
    """A chain: each key lies somewhere behind the door before its own, and the crown behind the last."""

    def make(chance: Chance) -> tuple[int, tuple[Links, list[int], dict[int, int]]]:
        doors = [number * count // (keys + 1) for number in range(keys + 1)]
        links, parents = _flat_tree(chance, count, gates=set(doors))
        # The room just behind each door, and the room with its key.
        hiding = {locked: previous + chance.below(locked - previous) for previous, locked in pairwise(doors)}
        stops = [0, *hiding.values(), count - 1]
        return sum(_steps(parents, *pair) for pair in pairwise(stops)), (links, parents, hiding)

    links, parents, hiding = levelled(key, count, make)
    chance = Chance(key)
    names = _names(chance, count, _MOODS, _CAVES)
    kinds = dict(zip(hiding, _names(chance, keys, _FINISHES, _METALS), strict=True))
    items: dict[int, list[str]] = {count - 1: ["crown"]}
    for locked, room in hiding.items():
        items.setdefault(room, []).append(f"{kinds[locked]} key")
    yield "intro: The crown lies somewhere beyond the locked doors. Find it and take it."
    yield from (f"start: {names[0]}", "goal: {collect: [crown], text: The crown is yours. You have won!}", "rooms:")
    for room, exits in enumerate(links):
        doors = {way: kinds.get(max(room, to)) for way, to in exits.items() if min(room, to) == parents[max(room, to)]}
        written = {
            way: f"{{to: {names[to]}, door: {doors[way]} door}}" if doors.get(way) else names[to]
            for way, to in exits.items()
        }
        yield from (f"  {names[room]}:", _neighbors(written))
        if room in items:
            yield f"    items: [{', '.join(items[room])}]"
    if kinds:
        yield "items:"
    yield from (f"  {kind} door: {{is: [door, locked], key: {kind} key}}" for kind in kinds.values())


def _steps(parents: list[int], one: int, other: int) -> int:
    steps = 0
    while one != other:
        one, other, steps = min(one, other), parents[max(one, other)], steps + 1
    return steps
