"""Small seeded worlds that use every key of the format, and are often subtly unwinnable."""

import random
from pathlib import Path

import yaml

ROOMS = ["hall", "den", "loft"]
AXES = [("east", "west")] * 8 + [("north", "south"), ("up", "down"), ("in", "out"), ("onward", "back")]
AXES += [("northeast", "southwest"), ("southeast", "northwest")]
KINDS = {
    "key": [[], ["plural"]],
    "lamp": [["light", "switchable"], ["light", "on"], ["light"]],
    "hat": [["wearable"]],
    "bun": [["edible"]],
    "box": [
        ["container", "openable"],
        ["container", "closed", "fixed"],
        ["container", "open"],
        ["container", "locked"],
    ],
    "tray": [["supporter"], ["supporter", "fixed"]],
    "lever": [["fixed"], ["scenery"]],
    "cart": [["vehicle"], ["vehicle"], ["enterable", "supporter"], ["enterable", "fixed", "closed"]],
}
GRIDS = [{"maze": "#####\n#>a #\n##b##\n#####\n"}, {"labyrinth": "a-S-b\n", "start": {"row": 0, "column": 1}}]
GRIDS += [{"cage": {"columns": 2, "rows": 1}, "start": {"row": 1, "column": 1}}]


def random_world(seed, may_include=False):
    """Writes any file that it includes to the working folder."""
    files = {name: yaml.safe_dump(part, sort_keys=False) for name, part in Maker(seed).files(may_include).items()}
    text = files.pop("world.yaml")
    for name, part in files.items():
        Path(name).write_text(part)
    return text


class Maker:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.names = self.chance.sample(sorted(KINDS), 2)
        self.items = {name: {"is": self.pick(KINDS[name])} for name in self.names}
        self.grid = self.pick(GRIDS) if self.sometimes(0.05) else None
        self.rooms = [] if self.grid else ROOMS
        self.ways = ("east", "west") if self.grid else self.pick(AXES)
        self.has_states = not self.grid and self.sometimes(0.08)
        self.has_cat = self.has_states or self.sometimes(0.2)
        self.has_door = not self.grid and self.sometimes(0.3)
        self.has_hunger = self.grid is GRIDS[2]
        self.copied = self.pick(self.names) if self.rooms and self.sometimes(0.1) else None
        self.singles = [name for name in self.names if name != self.copied]
        self.holders = [name for name in self.singles if name in ("box", "tray")]
        self.places = [*self.rooms, "player", "here", *self.holders, *["cat"] * self.has_cat]
        self.has_kinds = bool(self.rooms) and self.sometimes(0.3)
        self.has_water = bool(self.rooms) and "box" in self.singles and self.sometimes(0.4)
        self.has_route = self.has_cat and bool(self.rooms) and self.sometimes(0.25)
        self.regions = self.rooms + ["wing"] * self.has_kinds
        #: Whether the rule being made has an `it`, and a `number`; and how deep in it we are.
        self.has_it = self.has_number = False
        self.depth = 0

    def sometimes(self, share):
        return self.chance.random() < share

    def some(self, share, **keys):
        return {key.strip("_"): value for key, value in keys.items() if self.sometimes(share)}

    def states(self):
        pick, traits = self.pick, {trait for item in self.items.values() for trait in item["is"]}
        found = [{"lamp": pick(["on", "off"])}] * bool(traits & {"on", "switchable"})
        found += [{"box": pick(["open", "closed", "unlocked"])}] * ("box" in self.names)
        found += [{"gate": pick(["open", "closed", "locked", "unlocked"])}] * self.has_door
        found += [{pick(ROOMS): pick(["clean", "half-dirty", "dirty"])}] * self.has_states
        return (
            found
            + [{"cat": pick(["stay", "follow"] * 3 + ["wander"] + ["patrol"] * 2 * self.has_route)}] * self.has_cat
        )

    def counter(self):
        own = [f"{self.singles[0]}.c", *["it.c"] * 2 * self.has_it] * self.has_kinds
        return self.pick(["n"] * 4 + ["respect"] * 2 * self.has_states + ["life"] * 2 * self.has_hunger + own)

    def amount(self, plain, in_rule):
        if self.sometimes(0.6 if self.has_number else 0.12):
            return self.pick(["number"] * 8 * self.has_number + [self.counter(), "carried"] * 2 + ["1d2"] * in_rule)
        return self.pick(plain)

    def thing(self, names, *quantifiers):
        kinds = [f"{quantifier} stuff" for quantifier in quantifiers] * self.has_kinds
        return self.pick([self.pick(names)] * 2 + kinds + ["it"] * 2 * self.has_it)

    def condition(self, in_rule=False):
        pick, name = self.pick, self.thing(self.names, "any", "every")
        options = [{"has": name}, {"has": name}, {"flag": "f"}, {"flag": "f"}]
        options += [{"in": pick(self.regions)}, {pick(["in", "visited"]): pick(self.regions)}] if self.rooms else []
        subject = self.thing(self.names + ["cat"] * self.has_cat, "any", "every")
        options += [{"at": {subject: pick([*self.places, "nowhere", *["wing"] * self.has_kinds])}}] * 2
        number = pick([self.counter()] * 6 + ["carried"] + ["number"] * 12 * self.has_number)
        options += [{pick(["at_least", "at_least", "below", "equals"]): {number: self.amount([1, 2], in_rule)}}] * 2
        options += [{"is": pick(states)}] * 2 if (states := self.states()) else []
        options += [{"wears": "hat"}] * ("hat" in self.names) + [{"dark": self.sometimes(0.7)}] * in_rule
        options += [{pick(["at_least", "below"]): {"turns": 3}}, {"at_least": {"score": 1}}] * self.sometimes(0.15)
        options += [{"chance": 50}] * (in_rule and self.sometimes(0.15))
        options += [{"in": "cart"}] * 3 * ("cart" in self.names) + [{"is": {"it": "wearable"}}] * self.has_it
        options += [{"has": "water"}, {"at": {"water": pick(["box", "nowhere"])}}] * self.has_water
        if self.sometimes(0.15):
            return {pick(["all", "any", "any"]): [self.condition(in_rule), self.condition(in_rule)]}
        return {"not": pick(options)} if self.sometimes(0.3) else pick(options)

    def effect(self):
        if self.depth < 2 and self.sometimes(0.15):
            return self.compound_effect()
        pick, name = self.pick, self.thing(self.singles, "every")
        amount = self.amount([1, 1, -1], True)
        amount = f"-{amount}" if isinstance(amount, str) and self.sometimes(0.3) else amount
        options = [{"set": "f"}, {"set": "f"}, {"clear": "f"}, {"add": {self.counter(): amount}}]
        options += [{"remove": name}, {"move": {name: pick([each for each in self.places if each != name])}}]
        options += [{"move": {pick(["player", "player", *["cat"] * self.has_cat]): pick(ROOMS)}}] * bool(self.rooms)
        options += [
            {"start": "t"},
            {"lose": "No."},
            pick([{"say": self.prose()}] * 3 + [{"rename": {name: "odd lump"}}]),
        ]
        options += [pick([{"stop": "t"}, {"score": 1}, {"reset": {self.counter(): self.amount([0, 2], True)}}])]
        options += [pick([{"remove": "water"}, {"move": {"water": "box"}}])] * self.has_water
        options += [{"move": {"player": "cart"}}] * ("cart" in self.singles)
        return pick(options + ([{"make": pick(states)}] * 2 if (states := self.states()) else []))

    def compound_effect(self):
        had_it, self.depth = self.has_it, self.depth + 1
        sort = self.pick(["if", "if", "ask", *["each"] * 2 * self.has_kinds])
        self.has_it |= sort == "each"
        one, other = [self.effect()], [self.effect()]
        if sort == "if":
            effect = {"if": self.condition(True), "then": one, **self.some(0.5, else_=other)}
        elif sort == "each":
            effect = {"each": "stuff", "do": one, **self.some(0.6, if_=self.condition(True))}
        else:
            answers = self.pick([("yes", "no"), ("red", "blue")])
            effect = {"ask": "Well?", "answers": dict(zip(answers, (one, other), strict=True))}
        self.has_it, self.depth = had_it, self.depth - 1
        return effect

    def prose(self):
        passages = [{"if": {"flag": "f"}, "then": "So.", "else": "No."}, {"first": "Oh.", "later": "Ah."}]
        passages += [{"cycle": ["Tick.", "Tock."]}, {"one_of": ["Up.", "Down."]}]
        return ["Hm: {n}.", self.pick(passages)] if self.sometimes(0.3) else "Hm."

    def trigger(self):
        pick, (name, other) = self.pick, self.chance.sample(self.names, 2)
        name = pick(["any stuff", "any stuff", "anything", name]) if self.has_kinds else name
        verbs = "take, take, drop, push, push, open, close, eat, wear, take off, turn on, turn off, examine, throw"
        options = [f"{pick(verbs.split(', '))} {name}"] * 6 + [f"go {pick(self.ways)}", "xyzzy", "wait"]
        options += [pick(["drop anything", "go anywhere", "say plugh", f"use {name}", f"attack {name}", "look"])]
        options += [pick([f"put {name} in {other}", f"attack {name} with {other}", f"pour {name} on {other}"])]
        options += ["any action", "every turn", "timer t", pick(["start", f"twist {name}"])]
        options += [pick([f"turn {name} to NUMBER", "bet NUMBER"])]
        options += [f"enter {pick(self.regions)}"] if self.rooms else []
        options += ["clean"] * self.has_states + [f"{pick(['unlock', 'open', 'lock'])} gate"] * self.has_door
        options += [pick(["enter cart", "get out of cart", "sit on anything"])] * 2 * ("cart" in self.names)
        options += [pick([f"pour water on {other}", "fill box", "drink water", "empty box"])] * 4 * self.has_water
        return pick(
            options + [f"give {name} to cat", pick(["push cat", "ask cat about fish", "cat, sing"])] * self.has_cat
        )

    def rule(self, ending=None):
        when = self.trigger()
        is_event = when.startswith(("every", "timer", "start")) or when.removeprefix("enter ") in self.regions
        is_instead = not is_event and self.sometimes(0.5)
        self.has_it = not {*self.names, "stuff", "anything"}.isdisjoint(when.split()[1:3]) and self.sometimes(0.6)
        self.has_it &= "water" not in when and "cat" not in when.split()[:2] and "anywhere" not in when
        self.has_number = "NUMBER" in when
        effects = [ending] if ending else [self.effect() for _ in range(self.pick([1, 1, 2]))]
        effects += [{"refuse": "Not so."}] * (is_instead and self.sometimes(0.15))
        once = self.sometimes(0.25) and (
            "each" if (self.has_it or when == "enter wing") and self.sometimes(0.6) else True
        )
        rule = {"when": when, "instead" if is_instead else "do": effects, "once": once}
        rule |= {"except": self.pick([f"go {self.ways[0]}", "take anything"])} if when == "any action" else {}
        rule |= self.some(0.75, if_=[self.condition(True) for _ in range(self.pick([1, 1, 2]))])
        self.has_it = self.has_number = False
        return rule | self.some(0.05, name=f"rule {self.chance.random()}", hint="Try it.")

    def branches(self, link):
        other = self.pick([{"to": self.pick(ROOMS), "one_way": True}, {"refuse": "No."}, {"say": "Nearly."}])
        return [other | self.pick([{"if": self.condition()}] * 5 + [{"chance": 50}]), link]

    def linked_rooms(self):
        rooms = {room: {"neighbors": {}, "items": [], **self.some(0.1, description=self.prose())} for room in ROOMS}
        onward, back = self.ways
        for room, way, to in (
            ("hall", onward, "den"),
            ("den", onward, "loft"),
            ("den", back, "hall"),
            ("loft", back, "den"),
        ):
            if way == onward or self.sometimes(0.8):
                link = {"to": to, **self.some(0.2, if_=self.condition())}
                link |= self.some(0.05, hidden=True, one_way=True, aliases=["arch"], say="Off we go.")
                link |= self.some(0.3, refuse="Shut.") if "if" in link else {}
                link |= {"door": "gate"} if self.has_door and (room, way) == ("den", onward) else {}
                link = self.branches(link) if self.sometimes(0.06) else link
                (rooms[room] if onward != "onward" and self.sometimes(0.3) else rooms[room]["neighbors"])[way] = link
        if self.has_door:
            self.items["gate"] = {"is": ["door", self.pick(["locked", "closed"])], "key": self.pick(self.names)}
        if self.has_states:
            rooms["hall"] |= {"state": "half-dirty"}
            rooms["loft"] |= {"state": "none"} if self.ways[0] == "up" else {}
        if self.sometimes(0.3):
            rooms[self.pick(ROOMS)]["dark"] = self.pick([True, True, {"has": self.pick(self.names)}, {"flag": "f"}])
        rooms["loft"] |= self.some(0.1, id="loft", name="Loft", **{"capacity": 2} if self.has_cat else {})
        rooms["den"] |= self.some(0.1, brief="The den.", details={"cobweb": self.prose()})
        links = self.some(0.1 * (onward != "onward"), links=self.pick(["one-way", "two-way"]))
        return {"start": "hall", "rooms": rooms, **links}

    def place_things(self, world):
        cell = {"row": 1, "column": 2} if self.has_hunger else None
        for name in self.names:
            item, holders = self.items[name], [each for each in self.holders if name not in ("box", "tray")]
            item |= self.some(
                0.05,
                id=name,
                name=name,
                description=self.prose(),
                aliases=[f"old {name}"],
                article="some",
                initial="Look!",
            )
            item |= self.some(0.2, holds=1) if name in ("box", "tray") else {}
            if holders and self.rooms and self.sometimes(0.5):
                self.items[holders[0]]["items"] = [name]
            elif self.rooms and not {"fixed", "scenery"}.intersection(item["is"]) and self.sometimes(0.15):
                world["inventory"].append(name)
                item["is"] = ["worn"] if name == "hat" and name != self.copied and self.sometimes(0.5) else item["is"]
            elif cell or (self.rooms and name != self.copied and self.sometimes(0.1)):
                item["at"] = cell or self.pick(ROOMS)
            elif self.rooms and self.sometimes(0.9):
                world["rooms"][self.pick(ROOMS)]["items"].append(name)
        if self.grid and not cell:
            world["legend"] = dict(zip("ab", self.names, strict=True))
        elif self.copied and self.rooms:
            world["rooms"][self.pick(ROOMS)]["items"].append(self.copied)
        if "locked" in self.items.get("box", {}).get("is", ()):
            self.items["box"] |= self.some(0.7, key=next(name for name in self.names if name != "box"))

    def place_cat(self, world):
        cat = {"name": "cat", "type": self.pick(["animal", "npc"]), "accepts": self.names[:1]}
        cat |= {"moves": self.pick(["stay", "follow"] * 4 + ["wander"])}
        cat |= self.some(0.15, id="cat", description="grey", aliases=["puss"], article="the", is_="fixed")
        cat |= self.some(0.1, counters={"c": 1}) if self.has_kinds else {}
        cat |= self.some(0.15, greeting="Mew.", topics={"fish": "Mew!"}, items=[])
        if self.has_route:
            world["creatures"] = [cat | {"moves": {"route": self.chance.sample(ROOMS, 2)}}]
            world["creatures"][0]["at"] = world["creatures"][0]["moves"]["route"][0]
        elif self.grid or self.sometimes(0.3):
            world["creatures"] = [cat | {"at": self.cell_or_room()}]
        else:
            world["rooms"][self.pick(ROOMS)]["creatures"] = [cat]
        if self.rooms:
            world |= self.some(0.4, capacity=2)
            if self.sometimes(0.1):
                world["rooms"][world.pop("start")].setdefault("creatures", []).append({"name": "Sam", "type": "pc"})

    def add_kinds(self, world):
        world["kinds"] = {"stuff": {"counters": {"c": {"start": 1, "max": 2}}}, "wing": {}}
        for name in self.names:
            self.items[name]["is"] = [*self.items[name]["is"], "stuff"]
        self.items[self.names[0]] |= self.some(0.5, counters={"c": 0})
        world["rooms"]["den"]["is"] = world["rooms"]["loft"]["is"] = "wing"

    def add_water(self, world):
        self.items["water"] = {"is": "liquid"}
        if self.sometimes(0.7):
            self.items["tap"] = {"is": "scenery", "source": "water", "at": self.pick(self.regions)}
        elif "items" not in self.items["box"]:
            self.items["box"]["items"] = ["water"]
        if self.sometimes(0.3):
            self.items["urn"] = {"is": ["container", "fixed"], "at": self.pick(ROOMS)}

    def cell_or_room(self):
        return {"row": int("labyrinth" not in self.grid), "column": 1} if self.grid else self.pick(ROOMS)

    def files(self, may_include):
        pick = self.pick
        world = {**(self.grid or self.linked_rooms()), "items": self.items, "inventory": [], "flags": ["f"]}
        world |= {"counters": {"n": {"max": 2, **self.some(0.1, start=1, min=0)}}, "timers": {"t": pick([1, 2])}}
        world |= self.some(
            0.1, title="Test", intro="Win.", dead_ends=pick(["warn", "intended"]), verbs={"twist": ["wring"]}
        )
        world |= self.some(0.15, carry=1, pickup=pick(["automatic"] * 4 + ["manual"]))
        world |= self.some(0.03, author="Nobody", about="A test.", messages={"took": "Got {it}."}, walkthrough="wait\n")
        world |= {"cover": "cover.png"} if "about" in world else {}
        world |= self.some(0.03, score={"max": 1, "ranks": {0: "Low"}}) | self.some(0.02, carry="n")
        self.place_things(world)
        if self.has_kinds:
            self.add_kinds(world)
        if self.has_water:
            self.add_water(world)
        if self.has_cat:
            self.place_cat(world)
        if self.has_states:
            world["respect"] = {
                "start": 2,
                "win": 4,
                **self.some(0.2, lose=0, endings=True, win_text="Yes.", lose_text="No.", reaction=2, order=1),
            }
        if self.has_hunger:
            world["hunger"] = {"life": 3, "max_life": 4, "globs": pick([0, 0, 1])}
            world["hunger"] |= self.some(0.4, poison=50, sizes=1, food=2, reach=1, survive=5, tick=500, death="Oh.")
        rules = [self.rule() for _ in range(self.chance.randint(1, 4))]
        if self.grid or self.sometimes(0.5):
            rules.insert(pick([0, 2]), self.rule({"win": "Yes."}))
        else:
            world["goal"] = {
                "collect": self.names[: pick([0, 1, 2])],
                "reach": pick(ROOMS[1:]),
                **self.some(0.1, text="Yes."),
            }
        if "score" in str([world, rules]):
            rules.append({"when": "xyzzy", "if": self.condition(True), "do": [{"score": 1}], "once": True})
        if self.sometimes(0.05) and may_include:
            return {"world.yaml": world | {"include": "rules.yaml"}, "rules.yaml": {"rules": rules}}
        return {"world.yaml": world | {"rules": rules}}
