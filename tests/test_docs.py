"""The docs' examples are run, and their lists are kept whole."""

import doctest
import re

import pytest
from support import ROOT, VAULT

import adventure
from adventure.cli.main import SUBCOMMANDS
from adventure.loading.layout import CREATURE, EXIT, ITEM, TRAITS, WORLD
from adventure.mechanics.hunger import HUNGER
from adventure.mechanics.respect import RESPECT
from adventure.model.builder import EFFECT, TEST

PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", PAGES[page], re.M | re.S)


def test_the_readmes_game_is_real(cli):
    ((_, example),) = blocks("README.md")
    assert cli(stdin="\n".join(re.findall(r"^> (.*)", example, re.M))).out.endswith(example)


def test_the_readmes_finding_and_map_are_real(cli, write, tmp_path):
    write(VAULT.replace(", items: [brass key]", "").replace("[gold]", "[gold, brass key]"), "vault.yaml")
    assert cli("check", "vault.yaml").out.splitlines()[0] in PAGES["README.md"]
    cli("map", "house", "--svg", "house.svg")
    assert (tmp_path / "house.svg").read_text() == (ROOT / "docs/house.svg").read_text()


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```yaml" in text])
def test_each_example_world_plays_as_shown(cli, write, page):
    text = ""
    for language, block in blocks(page):
        if language == "yaml":
            text = text + block if page == "tutorial.md" else block
        else:
            assert cli("test", write(text), write(block, "t.txt"))[:2] == (0, "1 transcript passed, 0 failed\n")
    assert blocks(page)[-1][0] == "transcript"


def test_the_tutorial_ends_as_it_says(world):
    text = "".join(block for language, block in blocks("tutorial.md") if language == "yaml")
    assert adventure.check(world(text))[:3] == ("winnable", [], [])
    broken = text.replace("[tin, oil can]", "[oil can]").replace("items: [great lamp]", "items: [great lamp, tin]")
    assert (
        "the iron key is in the tin in Lamp Room, behind the door"
        in adventure.check(world(broken)).diagnostics[0].message
    )


def test_the_python_example():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert result.failed == 0
    assert result.attempted > 5


def test_the_example_mechanic_is_the_real_one():
    ((_, example),) = blocks("architecture.md")
    assert (ROOT / "adventure/mechanics/eating.py").read_text().endswith(example)


def test_every_key_is_documented():
    text = "".join(PAGES[page] for page in ("format.md", "rules.md", "rooms.md", "rat.md"))
    records = (WORLD, EXIT, ITEM, CREATURE, RESPECT, HUNGER, TEST, EFFECT)
    keys = {key for record in records for key in record.fields} | set(TRAITS)
    assert {key for key in keys if not re.search(f"`{key}[`:]", text)} == set()


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([\w/.]*)#?([\w-]*)\)", text):
            path = (ROOT if page == "README.md" else ROOT / "docs") / (target or page)
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8", "replace"), re.M)
            assert anchor in ("", *(heading.lower().replace(" ", "-").strip("?") for heading in headings)), (
                page,
                anchor,
            )


@pytest.mark.parametrize("command", SUBCOMMANDS)
def test_every_command_has_help_and_a_place_in_the_reference(cli, command):
    assert cli(command, "--help").out.startswith(f"usage: adventure {command}")
    assert command in cli("--help").out
    assert f"`{command}" in PAGES["reference.md"]
