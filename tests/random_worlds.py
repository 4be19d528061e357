"""Small seeded worlds that use every part of the rule language, and are often subtly unwinnable."""

import random

import yaml

ROOMS = ["hall", "den", "loft"]


def random_world(seed):
    chance = random.Random(seed)
    pick, sometimes = chance.choice, lambda share: chance.random() < share
    kinds = {
        "key": [],
        "lamp": ["light", "switchable"],
        "hat": ["wearable"],
        "bun": ["edible"],
        "box": ["container", "openable"] + ["fixed"] * sometimes(0.6),
        "lever": ["fixed"],
    }
    names = chance.sample(sorted(kinds), 2)
    items = {name: {"is": kinds[name]} for name in names}
    has_cat, has_door, has_states = sometimes(0.25), sometimes(0.3), sometimes(0.1)
    places = [*ROOMS, "player", "here", *(["box"] if "box" in names else [])]
    states = [{"lamp": pick(["on", "off"])}] * ("lamp" in names) + [{"box": pick(["open", "closed"])}] * (
        "box" in names
    )
    states += [{"gate": pick(["open", "closed", "locked", "unlocked"])}] * has_door
    states += [{pick(ROOMS): pick(["clean", "dirty"])}] * has_states

    def condition(in_rule=False):
        options = [{"in": pick(ROOMS)}, {"has": pick(names)}, {"has": pick(names)}, {"flag": "f"}, {"flag": "f"}]
        options += [
            {"at": {pick(names + ["cat"] * has_cat): pick([*places, "nowhere"])}},
            {"at_least": {"n": pick([1, 2])}},
        ]
        options += [{"is": pick(states)}] if states else []
        options += [{"wears": "hat"}] * ("hat" in names) + [{"dark": True}] * in_rule
        options += [{"visited": pick(ROOMS)}, {"at_least": {"turns": 3}}] * sometimes(0.3)
        return {"not": pick(options)} if sometimes(0.3) else pick(options)

    def effect():
        options = [
            {"set": "f"},
            {"set": "f"},
            {"clear": "f"},
            {"add": {"n": pick([1, 1, -1])}},
            {"remove": pick(names)},
        ]
        options += [{"move": {pick(names): pick(places)}}, {"move": {"player": pick(ROOMS)}}, {"say": "Hm."}]
        return pick(options + [{"start": "t"}, {"lose": "No."}] + ([{"make": pick(states)}] if states else []))

    def trigger():
        verb = pick(
            ["take", "take", "drop", "push", "push", "open", "close", "eat", "wear", "turn on", "examine", "throw"]
        )
        options = [f"{verb} {pick(names)}"] * 6 + [f"go {pick(['east', 'west'])}", "xyzzy", "wait", "drop anything"]
        options += ["any action", f"enter {pick(ROOMS)}", "every turn", "timer t", f"put {names[0]} in {names[1]}"]
        return pick(options + [f"give {pick(names)} to cat", "push cat"] * has_cat)

    def rule(effects):
        when = trigger()
        is_event = when.startswith(("enter", "every", "timer"))
        made = {"when": when, "instead" if not is_event and sometimes(0.5) else "do": effects, "once": sometimes(0.25)}
        made |= {"except": pick(["go east", "take anything"])} if when == "any action" else {}
        return made | ({"if": [condition(True) for _ in range(pick([1, 1, 2]))]} if sometimes(0.75) else {})

    rooms = {room: {"neighbors": {}, "items": []} for room in ROOMS}
    for room, direction, to in (
        ("hall", "east", "den"),
        ("den", "east", "loft"),
        ("den", "west", "hall"),
        ("loft", "west", "den"),
    ):
        if direction == "east" or sometimes(0.8):
            rooms[room]["neighbors"][direction] = {"to": to} | ({"if": condition()} if sometimes(0.2) else {})
    world = {
        "start": "hall",
        "rooms": rooms,
        "items": items,
        "flags": ["f"],
        "counters": {"n": {"max": 2}},
        "timers": {"t": 2},
    }
    for name in names:
        if name != "box" and "box" in names and sometimes(0.5):
            items["box"]["items"] = [name]
        elif sometimes(0.9):
            rooms[pick(ROOMS)]["items"].append(name)
    if has_door:
        items["gate"] = {"is": ["door", pick(["locked", "closed"])], "key": pick(names)}
        rooms["den"]["neighbors"]["east"]["door"] = "gate"
    if has_cat:
        cat = {"name": "cat", "type": "animal", "moves": pick(["stay", "follow"]), "accepts": names[:1]}
        rooms[pick(ROOMS)]["creatures"] = [cat]
        world["capacity"] = pick([2, 10])
    if has_states:
        rooms["hall"]["state"], world["respect"] = "half-dirty", {"start": 2, "win": 4}
    if sometimes(0.3):
        rooms[pick(ROOMS)]["dark"] = pick([True, True, {"has": pick(names)}])
    world |= {"carry": 1} if sometimes(0.15) else {"pickup": "automatic"} if sometimes(0.15) else {}
    world["rules"] = [rule([effect() for _ in range(pick([1, 1, 2]))]) for _ in range(chance.randint(1, 4))]
    if sometimes(0.5):
        world["rules"].insert(pick([0, 2]), rule([{"win": "Yes."}]))
    else:
        world["goal"] = {"collect": names[: pick([0, 1, 2])], "reach": pick(ROOMS[1:])}
    return yaml.safe_dump(world)
