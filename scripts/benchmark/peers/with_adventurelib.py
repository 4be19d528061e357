"""The benchmark's rooms in adventurelib, showing what adventure shows. ROOMS [--print]"""

import sys
from pathlib import Path

from adventurelib import Room, say, start, when

sys.path.append(str(Path(__file__).parent.parent))
from inputs import description, exits

count = int(sys.argv[1])
show = print if "--print" in sys.argv else say  # `say` is the usual way; it also wraps
rooms = [Room(description(number)) for number in range(count)]
for number, room in enumerate(rooms):
    room.name, room.state = f"Room {number}", "half-dirty"
    room.creatures = [f"Rex{number} (animal): a terrier"] * (number % 10 == 5)
    for way, to in exits(number, count).items():
        setattr(room, way, rooms[to])
here = rooms[0]


@when("north", direction="north")
@when("east", direction="east")
@when("south", direction="south")
@when("west", direction="west")
def go(direction):
    global here
    here = here.exit(direction)
    look()


@when("look")
def look():
    show(f"{here.name} ({here.state})")
    show(here)
    for creature in here.creatures:
        show(creature)
    show(f"Exits: {', '.join(here.exits())}.")


start()
