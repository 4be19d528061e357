import csv
import io
import sys
from pathlib import Path

from adventure.model.properties import PLACE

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
CANVAS = """Student,ID,SIS User ID,Section,Maze (7),Essay (8),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,5.00,(read only)
"Lovelace, Ada",41,S1041,A,,4.00,80
"Li, Bo",42,S1042,A,,,
"Student, Test",99,,A,,,
"""
CLASSROOM = """Last Name,First Name,Email Address,Maze
Date,,,1-Jan
Points,,,10
Lovelace,Ada,ada@x.example,
Li,Bo,bo@x.example,
"""
GRADESCOPE = """First Name,Last Name,SID,Email,Role,Maze,Maze - Max Points,Maze - Submission Time
Ada,Lovelace,1041,ada@x.example,Student,,10.0,
Bo,Li,1042,bo@x.example,Student,,10.0,
Tam,Marker,,tam@x.example,TA,,10.0,
"""
MOODLE = """First name,Last name,ID number,Institution,Email address,Assignment: Maze (Real),Course total (Real)
Ada,Lovelace,,,ada@x.example,-,-
Bo,Li,,,bo@x.example,-,-
"""
WORKSHEET = """\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum Grade,Feedback comments
Participant 41,Ada Lovelace,ada@x.example,Submitted for grading,,10.00,
Participant 42,Bo Li,bo@x.example,Submitted for grading,,10.00,
"""


def rows(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def facts(game):
    """The whole state, with the order in which every place lists its contents."""
    state = game.play.state
    places = {state.get(PLACE, thing) for thing in game.world.things}
    return set(map(repr, state.facts())), {repr(place): repr(list(state.contents(place))) for place in places}


#: The block belongs in the east. It sticks in the north and the south.
SOKOBAN = """
start: west
links: two-way
verbs: {shove north: [], shove south: [], shove east: []}
rooms:
  west: {south: southwest, east: middle, north: northwest}
  southwest: {east: south}
  northwest: {east: north}
  middle: {east: east, north: north, south: south, items: [{name: block, is: fixed}]}
  north:
  south:
  east:
rules:
  - {when: shove north, if: {in: south, at: {block: middle}}, instead: [move: {block: north, player: middle}]}
  - {when: shove south, if: {in: north, at: {block: middle}}, instead: [move: {block: south, player: middle}]}
  - {when: shove east, if: {in: west, at: {block: middle}}, instead: [move: {block: east, player: middle}]}
  - {when: every turn, if: {in: east, at: {block: east}}, do: [win: Click.]}
"""
