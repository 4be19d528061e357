"""Dead ends off the walkthrough, in worlds too large to search whole."""

import pytest
import yaml

import adventure

GEMS = ["ruby", "opal", "jade", "pearl", "topaz", "amber", "onyx", "beryl", "coral", "agate", "garnet", "jet"]


def gallery(*rules, **more):
    """The win runs east through twelve rooms, for a gem in each. A passage leads north from the last."""
    rooms = {f"r{index}": {"east": f"r{index + 1}", "items": [gem]} for index, gem in enumerate(GEMS)}
    rooms["r11"]["north"] = "passage"
    rooms |= {"r12": {}, "passage": {"north": "stair"}, "stair": {"north": "crypt"}, "crypt": {}}
    rooms |= more.pop("rooms", {})
    rules = [*rules, {"when": "every turn", "if": {"in": "r12", "has": GEMS}, "do": [{"win": "Rich."}]}]
    return yaml.safe_dump({"start": "r0", "links": "two-way", "rooms": rooms, "rules": rules} | more)


def dead_ends(made):
    """The last command of each, with the room where it is given; and its cause."""
    found = []
    for dead_end in adventure.check(made, budget=200_000).dead_ends:
        game = adventure.Game(made)
        rooms = [game.do(command).room for command in ["look", *dead_end.commands[:-1]]]
        found.append((dead_end.commands[-1], rooms[-1], dead_end.cause))
    return found


def test_a_rule_that_fires_on_entering_a_side_room_is_tried(world):
    made = gallery({"when": "enter crypt", "do": [{"move": {"player": "cell"}}]}, rooms={"cell": {}})
    assert [each[:2] for each in dead_ends(world(made))] == [("go north", "stair")]


def test_a_room_that_costs_a_life_is_entered_until_none_is_left(world):
    drowning = {
        "if": {"at_least": {"lives": 1}},
        "then": [{"add": {"lives": -1}}, {"move": {"player": "r10"}}],
        "else": [{"move": {"player": "limbo"}}],
    }
    made = gallery({"when": "enter crypt", "do": [drowning]}, rooms={"limbo": {}}, counters={"lives": 2})
    ((command, room, cause),) = dead_ends(world(made))
    assert (command, room) == ("go north", "stair")
    assert cause.endswith("no way leads there from the limbo")


def test_a_rule_that_helps_in_one_room_is_tried_in_its_others(world):
    planting = [{"remove": "seed"}, {"if": {"in": "r11"}, "then": [{"move": {"jet": "here"}}]}]
    rule = {"when": "plant seed", "if": {"has": "seed", "in": ["r11", "crypt"]}, "instead": planting}
    made = gallery(rule, rooms={"r11": {"east": "r12", "north": "passage", "items": ["seed"]}}, items={"jet": {}})
    assert [each[:2] for each in dead_ends(world(made))] == [("plant seed", "crypt")]


def test_a_rule_that_destroys_anything_is_tried_on_each_thing_that_the_win_uses(world):
    rule = {"when": "put anything in furnace", "instead": [{"remove": "it"}]}
    made = gallery(rule, rooms={"crypt": {"items": [{"name": "furnace", "is": ["fixed", "container"]}]}})
    assert {each[0] for each in dead_ends(world(made))} == {f"put {gem} in furnace" for gem in GEMS}


def test_a_rule_that_never_led_to_a_room_is_not_said_to_be_needed_to_get_there(world):
    found = adventure.check(
        world("""
start: hall
links: two-way
rooms:
  hall: {north: chapel, down: {to: pit, one_way: yes}, items: [cup]}
  chapel:
  pit: {east: gate}
  gate:
rules: [{when: pray, if: {in: chapel}, instead: [move: {player: hall}]}]
goal: {collect: cup, reach: gate}
""")
    )
    assert found.dead_ends[0].cause.endswith("the cup is in the hall; no way leads there from the pit")


def test_one_step_is_one_dead_end_whoever_follows(world):
    found = adventure.check(
        world("""
start: hall
links: two-way
rooms:
  hall: {down: pit, east: yard, items: [bone], creatures: [dog]}
  pit: {up: {to: hall, if: {has: rope}}}
  yard: {items: [rope]}
creatures: {dog: {type: animal}}
rules:
  - {when: give bone to dog, instead: [remove: bone, make: {dog: follow}]}
  - {when: every turn, if: {in: yard, at: {dog: here, bone: nowhere}}, do: [win: Home.]}
""")
    )
    assert [each.commands[-1] for each in found.dead_ends].count("go down") == 1


def last_commands(made):
    return {each[0] for each in dead_ends(made)}


def fixture(name):
    return {"name": name, "is": "fixed"}


def buying(thing, room, price):
    paying = [{"add": {"coins": -price}}, {"move": {thing: "player"}}]
    tests = {"in": room, "at": {thing: "nowhere"}, "at_least": {"coins": price}}
    return {"when": f"say {thing}", "if": tests, "instead": paying}


def test_money_that_is_wasted_in_two_shops_is_a_dead_end_in_either_order(world):
    rules = buying("jet", "r11", 6), buying("toy", "crypt", 3), buying("bun", "r4", 3)
    rooms = {"r11": {"east": "r12", "north": "passage"}}
    made = gallery(*rules, rooms=rooms, items=dict.fromkeys(["jet", "toy", "bun"]), counters={"coins": 10})
    assert last_commands(world(made)) == {"say toy", "say bun"}


def test_wasting_money_and_a_means_of_earning_it_is_a_dead_end(world):
    selling = {"when": "sell apple", "if": {"has": "apple"}, "instead": [{"remove": "apple"}, {"add": {"coins": 3}}]}
    rules = buying("jet", "r11", 6), buying("toy", "crypt", 3), selling
    rooms = {"r11": {"east": "r12", "north": "passage", "items": [{"name": "apple", "is": "edible"}]}}
    made = gallery(*rules, rooms=rooms, items=dict.fromkeys(["jet", "toy"]), counters={"coins": 7})
    assert last_commands(world(made)) == {"say toy", "eat apple"}


@pytest.mark.parametrize("spares", [["pin"], ["pin", "wire"]])
def test_losing_a_key_and_every_spare_is_a_dead_end(world, spares):
    way = {"to": "r12", "if": {"any": [{"has": each} for each in ("key", *spares)]}}
    rooms = {"r11": {"east": way, "north": "passage", "items": ["jet", "key"]}}
    rooms |= {"crypt": {"items": [*spares, fixture("acid")]}}
    made = gallery({"when": "dip anything in acid", "instead": [{"remove": "it"}]}, rooms=rooms)
    dipped = {command.split()[1] for command in last_commands(world(made))}
    assert dipped == {"key", *spares, *GEMS}


def test_a_drop_is_a_dead_end_once_the_way_out_has_been_spoilt_from_above(world):
    rooms = {"stair": {"down": {"to": "crypt", "one_way": True}, "items": [fixture("winch")]}}
    rooms |= {"crypt": {"east": {"to": "r3", "one_way": True, "if": {"not": {"flag": "shut"}}}}}
    made = gallery({"when": "kick winch", "instead": [{"set": "shut"}]}, rooms=rooms, flags=["shut"])
    assert [each[:2] for each in dead_ends(world(made))] == [("go down", "stair")]


def test_leaving_the_key_inside_a_door_that_locks_itself_is_a_dead_end(world):
    rooms = {"crypt": {"east": {"to": "vestry", "if": {"has": "key"}}}, "vestry": {}}
    rooms["r11"] = {"east": {"to": "r12", "if": {"has": "key"}}, "north": "passage", "items": ["jet", "key"]}
    assert {each[:2] for each in dead_ends(world(gallery(rooms=rooms)))} == {("go west", "vestry"), ("go west", "r12")}


def test_a_thing_that_cannot_be_left_anywhere_is_shown_in_only_two_places(world):
    rooms = {"r11": {"east": {"to": "r12", "if": {"has": "key"}}, "north": "passage", "items": ["jet", "key"]}}
    rooms["crypt"] = {way: {"to": way + " cell", "if": {"has": "key"}} for way in ("east", "west", "up", "down")}
    rooms |= {way + " cell": {} for way in ("east", "west", "up", "down")}
    assert len(dead_ends(world(gallery(rooms=rooms)))) == 2


def test_a_trap_whose_way_out_wants_two_things_that_exclude_each_other_is_found(world):
    way_out = {"to": "r0", "one_way": True, "if": [{"flag": "left"}, {"flag": "right"}]}
    rooms = {"crypt": {"down": {"to": "cell", "one_way": True}}, "cell": {"east": way_out}}
    turning = [
        {"when": f"say {one}", "if": {"in": "cell"}, "instead": [{"set": one}, {"clear": other}]}
        for one, other in [("left", "right"), ("right", "left")]
    ]
    made = gallery(*turning, rooms=rooms, flags=["left", "right"])
    assert [each[:2] for each in dead_ends(world(made))] == [("go down", "crypt")]


def test_a_door_that_a_rule_locks_behind_the_player_can_shut_its_key_in(world):
    locking = {"when": "enter r5", "if": {"is": {"hatch": "open"}}, "do": [{"make": {"hatch": "locked"}}]}
    locking["do"].insert(0, {"make": {"hatch": "closed"}})
    rooms = {
        "r5": {"east": "r6", "up": {"to": "loft", "door": "hatch"}, "items": ["key"]},
        "loft": {"items": ["amber"]},
    }
    made = gallery(locking, rooms=rooms, items={"hatch": {"is": ["door", "locked"], "key": "key"}})
    ((command, room, cause),) = dead_ends(world(made))
    assert (command, room) == ("go down", "loft")
    assert "the key is in the loft" in cause


def test_a_thing_is_fetched_to_be_shut_in_a_trunk_that_locks_itself(world):
    rooms = {"crypt": {"items": [{"name": "trunk", "is": ["container", "open", "fixed"]}]}}
    made = gallery({"when": "close trunk", "do": [{"make": {"trunk": "locked"}}]}, rooms=rooms)
    assert last_commands(world(made)) == {"close trunk"}


def test_a_tool_is_fetched_before_a_one_way_link_to_do_harm_beyond_it(world):
    rooms = {"r11": {"north": "passage", "down": {"to": "pool", "one_way": True}, "items": ["jet"]}}
    rooms |= {"crypt": {"items": ["knife"]}, "pool": {"east": {"to": "r12", "if": {"has": "raft"}}, "items": ["raft"]}}
    made = gallery({"when": "cut raft", "if": {"has": "knife"}, "instead": [{"remove": "raft"}]}, rooms=rooms)
    assert "cut raft" in last_commands(world(made))


def test_the_cause_of_the_second_of_two_mistakes_is_what_that_one_spoilt(world):
    made = world("""
start: bank
flags: [cut, flooded]
rooms:
  bank: {north: {to: home, if: {not: {flag: cut}}}, east: {to: home, if: {not: {flag: flooded}}}}
  home:
rules: [{when: say cut, instead: [set: cut]}, {when: say flood, instead: [set: flooded]}]
goal: {reach: home}
""")
    causes = {command: cause for command, _, cause in dead_ends(made)}
    assert causes["say cut"].endswith("the flag 'cut' clear")
    assert causes["say flood"].endswith("the flag 'flooded' clear")


def test_a_wanderer_that_a_rule_names_does_not_make_every_careless_step_purposeful(world):
    rules = [
        {"when": "put anything in furnace", "instead": [{"remove": "it"}]},
        {"when": "show ruby to magpie", "instead": [{"move": {"jet": "player"}}]},
    ]
    rooms = {"crypt": {"items": [{"name": "furnace", "is": ["fixed", "container"]}]}}
    made = gallery(*rules, rooms=rooms, creatures={"magpie": {"type": "animal", "moves": "wander", "at": "r3"}})
    found = adventure.check(world(made), seed=0, budget=200_000).dead_ends
    assert {each.careless for each in found} == {True}


def test_a_thing_that_was_made_and_then_destroyed_is_said_to_be_gone(world):
    made = world("""
start: hall
links: two-way
counters: {wool: 1}
rooms: {hall: {east: ledge}, ledge: }
items: {rug: {is: fixed}}
rules:
  - {when: say weave, if: {at_least: {wool: 1}}, instead: [add: {wool: -1}, move: {rug: hall}]}
  - {when: say fly, if: {at: {rug: here}}, instead: [move: {player: ledge, rug: ledge}]}
  - {when: burn rug, instead: [remove: rug]}
  - {when: every turn, if: {at: {rug: ledge}}, do: [win: Flown.]}
""")
    assert [cause.rpartition("; ")[2] for _, _, cause in dead_ends(made)] == ["the rug is gone"]
