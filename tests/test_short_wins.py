"""Walkthroughs come within a tenth of the shortest, in worlds too large to search whole."""

import heapq
import random
import re

import pytest
import yaml
from support import ROOT

import adventure

BACK = {"north": "south", "south": "north", "east": "west", "west": "east", "up": "down", "down": "up"}
GEMS = ["ruby", "opal", "jade", "pearl", "topaz", "amber", "onyx", "beryl"]


def length_of_win(made):
    commands = adventure.solve(made).commands
    game = adventure.Game(made)
    assert [game.do(command) for command in commands][-1].status == "won"
    return len(commands)


def hoard(exits, places, carry, **more):
    """Every gem must be brought to the case in room 0."""
    rooms = {f"r{room}": {way: f"r{to}" for way, to in ways.items()} | {"items": []} for room, ways in exits.items()}
    rooms["r0"]["items"].append({"name": "case", "is": ["fixed", "container"]})
    for gem, room in places.items():
        rooms[f"r{room}"]["items"].append(gem)
    rules = [{"when": "every turn", "if": {"at": dict.fromkeys(places, "case")}, "do": [{"win": "Rich."}]}]
    return {"start": "r0", "carry": carry, "rooms": rooms, "rules": rules} | more


def random_map(chance, size):
    exits = {room: {} for room in range(size)}

    def link(room, to):
        free = [way for way in BACK if way not in exits[room] and BACK[way] not in exits[to]]
        if is_linked := free and room != to:
            way = chance.choice(free)
            exits[room][way], exits[to][BACK[way]] = to, room
        return is_linked

    for room in range(1, size):
        while not link(chance.randrange(max(0, room - 8), room), room):
            pass
    for _ in range(4):
        link(chance.randrange(size), chance.randrange(size))
    return exits


def fewest_commands(exits, places, carry):
    """Dijkstra's algorithm over the room, the gems in hand and those still lying, with none put down on the way."""
    heap, met = [(0, 0, 0, tuple(places))], set()
    while True:
        length, *state = heapq.heappop(heap)
        room, held, lying = state
        if not held and not lying:
            return length
        if tuple(state) not in met:
            met.add(tuple(state))
            following = [(to, held, lying) for to in exits[room].values()]
            following += [(room, held - 1, lying)] if held and room == 0 else []
            for gem in (gem for gem in lying if places[gem] == room and held < carry):
                following.append((room, held + 1, tuple(each for each in lying if each != gem)))
            for each in following:
                heapq.heappush(heap, (length + 1, *each))


@pytest.mark.parametrize("seed", range(12))
def test_trips_are_planned_round_how_much_can_be_carried(world, seed):
    chance = random.Random(seed)
    exits, carry = random_map(chance, 30), chance.randint(2, 4)
    places = {gem: chance.randrange(5, 30) for gem in GEMS[:7]}
    length = length_of_win(world(yaml.safe_dump(hoard(exits, places, carry))))
    assert length <= 1.1 * fewest_commands(exits, places, carry)


@pytest.mark.parametrize("seed", [0, 1, 5, 6, 7])
def test_following_hints_takes_hardly_longer_than_the_shortest_win(world, seed):
    chance = random.Random(seed)
    exits = random_map(chance, 20)
    places = {gem: chance.randrange(5, 20) for gem in GEMS[:6]}
    game = adventure.Game(world(yaml.safe_dump(hoard(exits, places, 3))))
    for _ in range(int(1.05 * fewest_commands(exits, places, 3))):
        if game.status == "playing":
            game.do(re.search("Try: (.+)", game.do("hint. hint").text)[1])
    assert game.status == "won"


def corridor():
    """Two trips, of twenty rooms each way."""
    exits = {room: {"east": room + 1, "west": room - 1} for room in range(21)}
    del exits[0]["west"], exits[20]["east"]
    return hoard(exits, {gem: 20 - index % 3 for index, gem in enumerate(GEMS)}, 4)


def with_back_way(made, **exit):
    made["rooms"]["r0"]["north"], made["rooms"]["r20"]["south"] = {"to": "r20"} | exit, {"to": "r0"} | exit
    return made


def test_a_door_is_unlocked_only_because_it_is_a_shortcut(world):
    made = with_back_way(corridor(), door="gate") | {"items": {"gate": {"is": ["door", "locked"], "key": "key"}}}
    made["rooms"]["r2"]["items"].append({"name": "box", "is": ["container", "openable", "fixed"], "items": ["key"]})
    assert length_of_win(world(yaml.safe_dump(made))) <= 35


def test_a_shortcut_is_opened_from_its_far_end(world):
    made = with_back_way(corridor(), **{"if": {"flag": "lowered"}}) | {"flags": ["lowered"]}
    made["rooms"]["r17"]["items"].append({"name": "lever", "is": "fixed"})
    made["rules"].append({"when": "pull lever", "instead": [{"set": "lowered"}]})
    assert length_of_win(world(yaml.safe_dump(made))) <= 42


def test_a_shortcut_that_takes_longer_to_open_than_it_saves_is_left_shut(world):
    made = with_back_way(corridor(), **{"if": {"at_least": {"winds": 80}}}) | {"counters": {"winds": {"max": 80}}}
    made["rooms"]["r0"]["items"].append({"name": "winch", "is": "fixed"})
    made["rules"].append({"when": "turn winch", "instead": [{"add": {"winds": 1}}]})
    assert length_of_win(world(yaml.safe_dump(made))) == length_of_win(world(yaml.safe_dump(corridor())))


def test_a_bag_saves_a_trip(world):
    made = corridor()
    made["rooms"]["r1"]["items"].append({"name": "sack", "is": "container"})
    assert length_of_win(world(yaml.safe_dump(made))) == 40 + 1 + 2 * len(GEMS)


def test_wearing_some_of_it_saves_a_trip(world):
    made = corridor() | {"items": {gem: {"is": "wearable"} for gem in GEMS[:5]}}
    assert length_of_win(world(yaml.safe_dump(made))) == 40 + 2 * len(GEMS)


def with_scroll(made):
    made["rooms"]["r15"]["items"].append("scroll")
    effects = [{"remove": "scroll"}, {"move": {"player": "r0"}}]
    made["rules"].append({"when": "read scroll", "if": {"has": "scroll"}, "instead": effects})
    return made | {"carry": 9}


def test_a_scroll_that_can_be_read_once_saves_the_walk_home(world):
    assert length_of_win(world(yaml.safe_dump(with_scroll(corridor())))) == 20 + 2 + 2 * len(GEMS)


def test_a_hint_has_a_scroll_read_that_is_in_hand(game):
    playing = game(yaml.safe_dump(with_scroll(corridor())))
    for _ in range(20):
        playing.do("east"), playing.do("take all")
    playing.do("hint")
    assert playing.do("hint").events[0]["command"] == "read scroll"


def with_two_tools(made):
    """The shears are nearer to the start, and the saw is on the way."""
    made["rooms"] |= {f"s{index}": {"south": f"s{index + 1}", "north": f"s{index - 1}"} for index in range(1, 8)}
    made["rooms"] |= {"s0": {"south": "s1", "north": "r0"}, "s8": {"north": "s7", "items": ["shears"]}}
    made["rooms"]["r0"]["south"] = "s0"
    made["rooms"]["r12"]["items"] += [{"name": "shed", "is": ["container", "openable", "fixed"], "items": ["saw"]}]
    made["rooms"]["r16"]["items"].append({"name": "hedge", "is": "fixed"})
    made["rooms"]["r16"]["east"] = {"to": "r17", "if": {"flag": "cleared"}}
    made["rules"] += [
        {"when": "attack hedge", "if": {"has": tool}, "instead": [{"set": "cleared"}]} for tool in ("shears", "saw")
    ]
    return made | {"flags": ["cleared"], "carry": 9}


def test_of_two_tools_the_one_on_the_way_is_fetched(world):
    assert length_of_win(world(yaml.safe_dump(with_two_tools(corridor())))) == 40 + 3 + 2 * len(GEMS)


def test_a_time_limit_that_only_the_better_choice_meets_is_met(world):
    made = with_two_tools(corridor())
    made["rules"].append({"when": "every turn", "if": {"at_least": {"turns": 65}}, "do": [{"lose": "Dawn."}]})
    assert length_of_win(world(yaml.safe_dump(made))) < 65


@pytest.mark.parametrize(("fuel", "most"), [(100, 105), (20, 115)])
def test_keys_and_a_lamp_are_fitted_in_among_the_trips(world, fuel, most):
    text = (ROOT / "tests/worlds/search/fuel-and-carry.yaml").read_text()
    assert length_of_win(world(text.replace("start: 100, max: 100", f"start: {fuel}, max: {fuel}"))) <= most


def test_trips_are_timed_round_a_guard():
    assert length_of_win(adventure.load(ROOT / "scripts/benchmark/worlds/museum.yaml")) <= 72


FETE = """
start: lawn
links: two-way
kinds: {can: {counters: {level: 0, size: 4, space: 4}}}
rooms:
  lawn: {north: tent, east: walk, west: path, south: yard}
  tent: {items: [rosette, bun]}
  walk: {east: maze, creatures: [peacock]}
  maze: {north: folly}
  folly: {creatures: [vicar]}
  path: {west: beds}
  beds: {west: shed}
  shed: {items: [tin]}
  yard: {west: tap room}
  tap room: {items: [churn, scales]}
creatures: {peacock: {type: animal, moves: wander}, vicar: {type: npc, moves: wander}}
items: {tin: {is: can}, churn: {is: can, counters: {size: 9, space: 9}}, scales: {is: fixed}}
rules:
  - {when: fill any can, if: {in: tap room}, instead: [reset: {it.level: it.size}, reset: {it.space: 0}]}
  - {when: empty any can, instead: [reset: {it.level: 0}, reset: {it.space: it.size}]}
  - when: pour any can into any can
    instead:
      - if: {at_least: {other.space: it.level}}
        then:
          - add: {other.level: it.level}
          - add: {other.space: -it.level}
          - reset: {it.level: 0, it.space: it.size}
        else:
          - add: {it.level: -other.space}
          - add: {it.space: other.space}
          - reset: {other.level: other.size, other.space: 0}
  - {when: push scales, if: {has: rosette, equals: {churn.level: 6}}, instead: [win: Just so.]}
"""


def test_a_puzzle_is_solved_whoever_wanders_by(world):
    assert adventure.solve(world(FETE), budget=10_000).verdict == "winnable"


def test_the_win_of_a_puzzle_has_no_idle_walks(world):
    """The rosette takes 3 commands, the tin 7, the way to the tap 2, and the measuring and weighing 9."""
    assert length_of_win(world(FETE)) <= 1.1 * 21


@pytest.mark.parametrize("seed", range(4))
def test_trips_are_put_in_order_though_a_wanderer_must_be_caught(world, seed):
    chance = random.Random(seed)
    exits, places = random_map(chance, 30), {gem: chance.randrange(5, 30) for gem in GEMS[:6]}
    hen = {"type": "animal", "at": "r13", "moves": "wander"}
    made = hoard(exits, places, 3, flags=["patted"], creatures={"hen": hen})
    made["rules"][0]["if"]["flag"] = "patted"
    made["rules"].append({"when": "pat hen", "instead": [{"set": "patted"}]})
    assert length_of_win(world(yaml.safe_dump(made))) <= 1.1 * (fewest_commands(exits, places, 3) + 1)


def test_a_puzzle_of_things_to_move_is_solved_whoever_wanders_by(world):
    hanoi = yaml.safe_load((ROOT / "tests/worlds/search/hanoi-5.yaml").read_text())
    hanoi["rooms"]["r3"]["creatures"] = [{"name": "Bob", "type": "npc", "moves": "wander"}]
    assert length_of_win(world(yaml.safe_dump(hanoi, sort_keys=False))) == 4 + 2**5 - 1


def test_a_walkthrough_waits_for_a_guard_where_the_authors_fiddles(world, write):
    gems = [*GEMS, "ring", "crown", "cup"]
    write("\n".join([*(f"take {gem}" for gem in gems), "north", "take pebble", "east", "east"]), "way.txt")
    made = world(f"""
start: gate
links: two-way
walkthrough: way.txt
rooms:
  gate: {{north: porch, items: {gems}}}
  porch: {{east: hall, items: [pebble]}}
  hall: {{east: vault, north: lodge}}
  lodge:
  vault:
creatures: {{guard: {{type: npc, is: fixed, at: lodge, moves: {{route: [lodge, hall]}}}}}}
rules:
  - {{when: every turn, if: {{in: hall, at: {{guard: here}}}}, do: [lose: Caught.]}}
  - {{when: every turn, if: {{in: vault, at: {{pebble: hall}}}}, do: [lose: Traced.]}}
goal: {{reach: vault, collect: {gems}}}
""")
    solution = adventure.solve(made, budget=3000)
    assert not solution.shortest
    assert solution.commands[len(gems) :] == ["go north", "wait", "go east", "go east"]


def test_a_bag_takes_more_past_a_one_way_link_than_hands_can(world):
    tools = GEMS[:6]
    rooms = {f"r{room}": {"east": f"r{room + 1}", "items": [tool, f"rag {tool}"]} for room, tool in enumerate(tools)}
    rooms["r0"]["items"].append({"name": "bag", "is": "container", "holds": 3})
    rooms |= {"r6": {"down": {"to": "pit", "one_way": True}}, "pit": {"items": [{"name": "engine", "is": "fixed"}]}}
    rules = [{"when": f"fit {tool} to engine", "instead": [{"remove": tool}]} for tool in tools]
    rules.append({"when": "every turn", "if": {"at": dict.fromkeys(tools, "nowhere")}, "do": [{"win": "It runs."}]})
    made = world(yaml.safe_dump({"start": "r0", "links": "two-way", "carry": 4, "rooms": rooms, "rules": rules}))
    assert "take bag" in adventure.solve(made, budget=60_000).commands


def test_food_is_carried_to_a_dog_that_could_be_herded_to_it():
    assert length_of_win(adventure.load(ROOT / "tests/worlds/search/fen.yaml")) <= 1.1 * 41
