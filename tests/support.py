import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "adventure"]
BUNDLED = sorted(path.stem for path in (ROOT / "worlds").glob("*.yaml"))
VAULT = (ROOT / "tests/worlds/vault.yaml").read_text()
THREE_ROOMS = (ROOT / "tests/worlds/rooms.yaml").read_text()
CHUTE = (ROOT / "tests/worlds/one-way.yaml").read_text()
LABYRINTH = (ROOT / "tests/worlds/labyrinth.yaml").read_text()
SMALL_MAZE = "#####\n#> ##\n## ##\n##  X\n#####\n"
WALL_BITS = "3 2\n3 1 3\n2 1 4\n"
XML = """<?xml version="1.0"?>
<house>
  <room name="Den" description="snug" state="half-dirty" east="Yard">
    <animal name="Rex" description="a dog"/>
    <NPC name="Ann" description="a cook"/>
    <PC name="Sam" description="you"/>
  </room>
  <room name="Yard" description="muddy" state="dirty" west="Den"/>
</house>
"""


def facts(game):
    """The whole state, with the order in which every place lists its contents."""
    state = game.play.state
    places = {state.get(thing, "place") for thing in game.world.things}
    return set(state.facts()), {place: list(state.contents(place)) for place in places}
