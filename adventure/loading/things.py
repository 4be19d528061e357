"""Building items, creatures and the player, and putting them in their places."""

from collections import Counter

from adventure.loading.kinds import SORTS, Kinds
from adventure.loading.layout import CREATURE, ITEM, TRAITS
from adventure.model.builder import WorldBuilder
from adventure.model.graph import RoomId
from adventure.model.properties import PLACE
from adventure.model.things import Thing
from adventure.parser.words import name_words
from adventure.schema.nodes import Entry, Node
from adventure.schema.strings import fold, quoted

#: A room, or the folded id of a thing in a tuple of one.
Spot = RoomId | tuple[str]
PLAYER = "player"


class ThingBuilder:
    """Things are declared and placed in any order, so they are gathered first and made afterwards."""

    def __init__(self, builder: WorldBuilder, kinds: Kinds) -> None:
        self.builder = builder
        self.report = builder.report
        self.kinds = kinds
        self.entries: dict[str, Entry] = {}
        self.types: dict[str, str] = {}
        self.regions: dict[str, tuple[RoomId, ...]] = {}
        self.declared: set[str] = set()
        self.spots: dict[str, list[tuple[Spot, Node]]] = {}

    def gather(self, holder: Entry, spot: Spot | None) -> None:
        for entry in holder.get("creatures", ()):
            self.add(entry, spot, "creature")
        for entry in holder.get("items", ()):
            self.add(entry, spot, "item")

    def add(self, entry: Entry, spot: Spot | None, kind: str) -> None:
        key = fold(entry["id"])
        if spot is not None:
            self.spots.setdefault(key, []).append((spot, entry.node))
        is_repeated = key in self.declared and self.entries[key].node is entry.node  # as in each thing of a kind
        if spot is not None and (len(entry) == 1 or is_repeated):  # a bare name may be declared elsewhere
            self.entries.setdefault(key, entry)
            self.types.setdefault(key, kind)
        elif key in self.declared:
            first = self.entries[key].node.line
            message = f"{quoted(entry['id'])} is declared already, on line {first}; give one of them another 'id'"
            self.report.error(entry.node, "duplicate-id", message)
            del self.spots.get(key, [])[1:]
        else:
            self.declared.add(key)
            self.entries[key] = entry = self.kinds.applied(entry, ITEM if kind == "item" else CREATURE)
            self.types[key] = entry.get("type", kind)
            if "at" in entry:
                self._place_at(key, entry)
            self.gather(entry, (key,))

    def _place_at(self, key: str, entry: Entry) -> None:
        rooms = self.builder.region(entry["at"]).members
        at = entry["at"]
        if not (isinstance(at, Node) and fold(at.value) in self.builder.world.regions):
            self.spots.setdefault(key, []).extend((room, entry.at("at")) for room in rooms)
        elif "scenery" in entry.get("is", ()) and {"container", "supporter", "light", "enterable"}.isdisjoint(
            entry["is"]
        ):
            self.regions[key] = rooms
        else:
            message = "only scenery can be at a whole region, and it cannot hold things, give light or be entered"
            self.report.error(at, "bad-place", message)

    def add_name(self, name: str, at: Node, spot: Spot) -> None:
        entry = Entry(id=name)
        entry.node, entry.nodes = at, {}
        self.add(entry, spot, "item")

    def make(self) -> None:
        builder, world = self.builder, self.builder.world
        builder.families[PLAYER] = [world.player]
        pcs = [key for key, kind in self.types.items() if kind == "pc"]
        for key in pcs[1:]:
            first = quoted(self.entries[pcs[0]]["id"])
            self.report.error(self.entries[key].node, "two-pcs", f"only one creature can be the pc, and {first} is")
        # Creatures come first, as declared; then items, as placed.
        creatures = [key for key in self.entries if self.types[key] != "item"]
        creatures.sort(key=lambda key: (world.files.index(self.entries[key].node.file), self.entries[key].node.line))
        for key in dict.fromkeys((*creatures, *self.spots, *self.entries)):
            if key == PLAYER and key not in pcs:
                self.report.error(self.entries[key].node, "reserved", "'player' means the player; choose another id")
            builder.families[key] = self._copies(key, self.entries[key], key in pcs[:1])
        self._label()
        self._place()
        self._sort_into_kinds()
        self._notice_misspellings()

    def _copies(self, key: str, entry: Entry, is_player: bool) -> list[Thing]:
        builder = self.builder
        world = self.builder.world
        kind = self.types[key]
        spots = self.spots.get(key, [])
        # A type that is written but wrong has been reported already.
        written = entry.nodes.get("type")
        if kind == "creature" and (written is None or written.value == ""):
            self.report.error(entry.node, "no-type", f"{quoted(entry['id'])} needs a 'type': animal, npc or pc")
        kind = kind if kind in ("item", "animal") or is_player else "npc"
        traits = self._traits(entry, kind)
        article = entry.get("article", "some" if "liquid" in traits else None)
        name = entry.get("name", entry["id"])
        if not name.isalnum() and not name_words(name):
            self.report.error(entry.node, "bad-name", f"{quoted(name)} cannot be typed; give it a word for a name")
        description = entry["description"] if type(entry.get("description")) is str else ""
        if len(spots) > 1 and (kind != "item" or entry.get("items")):
            self.report.error(spots[1][1], "two-places", f"{quoted(entry['id'])} is placed twice")
            del spots[1:]
        copies = [Thing(entry["id"], name, kind, traits, "" if article == "none" else article) for _ in spots or "1"]
        if is_player:
            player = world.player
            made = copies[0]
            player.name, player.label, player.traits, player.article = made.name, made.name, made.traits, made.article
            copies = [player]
        else:
            world.things += copies
        for thing in copies:
            thing.description, thing.aliases = description, () if is_player else tuple(entry.get("aliases", ()))
            builder.things[thing], world.sources[thing] = entry, (entry.node.file, entry.node.line)
        return copies

    def _traits(self, entry: Entry, kind: str) -> set[str]:
        traits = set(entry.get("is", ()))
        if "enterable" in traits and "supporter" not in traits:
            traits.add("container")
        if "key" in entry:
            traits.add("openable")
        for one, other in (
            ("open", "locked"),
            ("open", "closed"),
            ("container", "supporter"),
            ("supporter", "openable"),
            ("liquid", "container"),
        ):
            if one in traits and other in traits:
                self.report.error(entry.at("is"), "contradiction", f"a thing cannot be both {one} and {other}")
        if kind == "item" and entry.get("items") and not traits & {"container", "supporter"}:
            self.report.error(
                entry.at("items"), "missing-trait", "to hold items it needs 'is: container' or 'supporter'"
            )
        return traits

    def _label(self) -> None:
        things = [copies[0] for copies in self.builder.families.values() if copies[0] is not self.builder.world.player]
        namesakes = Counter(fold(thing.name) for thing in things)
        for first in things:
            if namesakes[fold(first.name)] > 1:
                for thing in self.builder.families[fold(first.family)]:
                    thing.label = thing.family

    def _place(self) -> None:
        builder, world = self.builder, self.builder.world
        places = world.initial[PLACE]
        places.update(dict.fromkeys(world.things))
        for key, spots in self.spots.items():
            copies = builder.families[key]
            counts = Counter[str]()
            for thing, (spot, _) in zip(copies, spots, strict=False):
                places[thing] = builder.families[spot[0]][0] if isinstance(spot, tuple) else spot
                counts[origin := str(spot[0] if isinstance(spot, tuple) else world.graph.address(spot))] += 1
                thing.origin = f"{origin} #{counts[origin]}"
                if len(copies) > 1:
                    thing.id = f"{thing.family} @{thing.origin}"
        contents: dict[RoomId | Thing, list[Thing]] = {}
        self._break_cycles()
        for order, thing in enumerate(world.things):
            thing.order = order
            if places[thing] is not None:
                contents.setdefault(places[thing], []).append(thing)
        world.contents.update((place, tuple(things)) for place, things in contents.items())

    def _sort_into_kinds(self) -> None:
        builder, world = self.builder, self.builder.world
        builder.kinds = {kind: [] for kind in (*SORTS, *TRAITS, *self.kinds.entries)}
        for thing in world.things:
            for kind in ("thing", thing.kind, *(["creature"] if thing.is_creature else []), *thing.traits):
                builder.kinds[kind].append(thing)
        for kind in world.player.traits:
            builder.kinds[kind].append(world.player)
        for key, rooms in self.regions.items():
            world.add_backdrop(builder.families[key][0], rooms)

    def _break_cycles(self) -> None:
        places = self.builder.world.initial[PLACE]
        grounded = set[Thing]()
        for thing in self.builder.world.things:
            chain = {thing}
            place = places[thing]
            while isinstance(place, Thing) and place not in grounded:
                if place in chain:
                    self.report.error(
                        self.builder.things[place].node, "circular", f"{quoted(place.id)} is inside itself"
                    )
                    places[place] = None
                chain.add(place)
                place = places.get(place)
            grounded |= chain

    def _notice_misspellings(self) -> None:
        """A misspelt name in a room would quietly make a second, plain item."""
        unplaced = [key for key in self.entries if key not in self.spots and self.types[key] == "item"]
        unplaced = [
            key for key in unplaced if "door" not in self.entries[key].get("is", ()) and key not in self.regions
        ]
        for key, spots in self.spots.items() if unplaced else ():
            if key not in self.declared and (match := self.report.suggest(key, unplaced, 0.75)):
                message = f"{quoted(key)} is a plain item, and {quoted(match)} is placed nowhere; did you mean that?"
                self.report.warn(spots[0][1], "near-miss", message)
