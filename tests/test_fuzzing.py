"""Whatever goes into a parser, what comes out is a result or our own error."""

import json
import os
import random
import re
from pathlib import Path

import pytest
from random_worlds import random_world
from support import BUNDLED, LABYRINTH, ROOT, SMALL_MAZE, THREE_ROOMS, VAULT, WALL_BITS, XML

import adventure
from adventure.parser.completion import completions
from adventure.session.help import available

ROUNDS = range(int(os.environ.get("FUZZ_ROUNDS", 60)))
ODDITIES = [
    *"[]{}:,#&*!|>'\"-\t\n\r\0 ~?<X^.\\%",
    "null",
    "no",
    "-1",
    "0",
    "9" * 30,
    "é",
    "²",
    "\u2028",
    "\x85",
    "\n  ",
    "\n- ",
    "[]",
    "{}",
]
ODDITIES += ["player", "here", "anything", "<<", "''", "{row: 1, column: 1}", "[[]]", "all", "it"]


def mutated(text, chance):
    pieces = re.findall(r"\w+|\s+|.", text)
    for _ in range(chance.randint(1, 3)):
        index, other = chance.randrange(len(pieces)), chance.choice(pieces)
        words = [place for place, piece in enumerate(pieces) if piece.isalnum()] or [0]
        if chance.random() < 0.6:
            pieces[chance.choice(words)] = chance.choice([pieces[chance.choice(words)]] * 40 + ODDITIES)
        else:
            pieces[index] = chance.choice(["", other, chance.choice(ODDITIES), pieces[index] + chance.choice(ODDITIES)])
    return "".join(pieces).encode()


WORLDS = {"vault.yaml": VAULT, "rooms.yaml": THREE_ROOMS, "drawing.yaml": LABYRINTH, "rooms.xml": XML}
WORLDS |= {"maze.txt": SMALL_MAZE, "bits.txt": WALL_BITS, **{f"random{n}.yaml": random_world(n) for n in (1, 5, 11)}}
WORLDS |= {name: (ROOT / "worlds" / name).read_text("utf-8") for name in ("cloak.yaml", "larder.yaml")}


@pytest.mark.parametrize("name", WORLDS)
def test_worlds(cli, write, name):
    chance = random.Random(name)
    for _ in ROUNDS:
        path = write(mutated(WORLDS[name], chance), name)
        result = cli(path, stdin="look\nn\ne\ntake all\nclean\nx me\nmap\nsave\nrestore\nundo")
        assert result.code == 0 or (result.code == 2 and ": error: " in result.err)
        if result.code == 0 and chance.random() < 0.3:
            assert cli("check", path, "--budget", 1000).code in (0, 1)
            assert cli("map", path, "--svg", "map.svg").code == cli("convert", path).code == 0


@pytest.mark.parametrize("name", BUNDLED)
def test_commands(name):
    chance, playing = random.Random(name), adventure.Game(adventure.load(name))
    verbs = sorted(
        {word for each in playing.phrasebook.grammar.commands for word in re.findall("[a-z]+", each.patterns)}
        - {"hint", "hints"}
    )
    words = [word for thing in playing.world.things[:12] for word in thing.name.split()] + ODDITIES[:20]
    words += [
        "all",
        "it",
        "them",
        "and",
        "except",
        "from",
        "with",
        "the",
        "then",
        "me",
        "of",
        "oops",
        "g",
        "n",
        "one",
        "1",
        "²",
    ] * 2
    for _ in range(len(ROUNDS) * 10):
        if playing.status != "playing":
            playing.do("restart")
        line = " ".join([chance.choice(verbs + words), *chance.choices(words * 3 + verbs, k=chance.randint(0, 4))])
        assert all(replaced <= len(line) for _, replaced, _ in completions(playing.play, available(playing), line))
        assert playing.do(line).text, line


def test_programs(cli, write):
    chance, program = random.Random(1), (ROOT / "worlds/programs/explorer.rt104").read_text()
    for _ in ROUNDS:
        assert cli("robot", "robot", write(mutated(program, chance), "p.txt"), "--max-steps", 500).code in (0, 2, 3)


def test_transcripts(cli, write):
    chance, transcript = random.Random(1), (ROOT / "tests/transcripts/cloak.txt").read_text()
    for _ in ROUNDS:
        path = write(mutated(transcript, chance).replace(b"\0", b""), "t.txt")
        assert cli("test", "cloak", path, "--update", "--force").code == cli("test", "cloak", path).code == 0


def test_rosters(cli, write):
    chance = random.Random(1)
    for _ in ROUNDS:
        roster = write(mutated('id,First name,Last name\n1,Zoë,"Ash"\n2,Bo,Li\n', chance), "class.csv")
        assert cli("generate", "maze", "--size", 5, "--roster", roster, "--out", "out").code in (0, 2)


@pytest.mark.parametrize("name", ["larder", "observatory", "maze"])
def test_saves(cli, name):
    chance, save = random.Random(name), json.loads((ROOT / f"tests/saves/v1-{name}.json").read_text())
    values = [value for pairs in save["facts"].values() for pair in pairs for value in pair] + [
        None,
        -1,
        2.5,
        [],
        {},
        True,
        [0, 0],
    ]
    folder = Path("data", name)
    folder.mkdir(parents=True)
    for number in ROUNDS:
        damaged = json.loads(json.dumps(save))
        chance.choice(chance.choice([pairs for pairs in damaged["facts"].values() if pairs]))[chance.randrange(2)] = (
            chance.choice(values)
        )
        (folder / f"save-s{number}.json").write_bytes(
            mutated(json.dumps(save), chance) if number % 2 else json.dumps(damaged).encode()
        )
    script = "".join(f"restart\nrestore s{number}\nlook\nmap\ni\nn\nundo\nundo\n" for number in ROUNDS)
    assert cli(name, stdin=script + "restart\nsaves").out.count(" restore s") == len(ROUNDS)
