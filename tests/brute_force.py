"""Every state of a small game, found by typing every command into the parser. It shares nothing with the planner."""

from itertools import product

import adventure
from adventure.model.properties import NUMBER
from adventure.runtime.scope import in_view

PLAIN = "wait, look, xyzzy, say plugh, clean, dirty, left, right, forward, back"
WITH_ONE = "take, drop, open, close, lock, unlock, eat, wear, take off, turn on, turn off, examine, push, throw, use"
WITH_ONE += ", attack, twist"
WITH_TWO = "put {} in {}, unlock {} with {}, lock {} with {}, give {} to {}, attack {} with {}, throw {} at {}"
WITH_TWO += ", pour {} on {}, use {} on {}"
TO_CREATURES = "{}:clean, {}:dirty, ask {} about fish, tell {} to sing"
#: These are typed only in worlds that have the word.
SPECIAL = {
    "board": "get in {0}, sit on {0}, get out, get out of {0}",
    "refill": "fill {0}, fill {0} from {1}, pour {0}, empty {0}, empty {0} on {1}, drink {0}",
    "reply": "yes, no, 1, 2",
    "bet": "bet 0, bet 1, bet 2, bet 3, bet 4, bet 9",
    "adjust": "turn {0} to 0, turn {0} to 1, turn {0} to 2, turn {0} to 3, turn {0} to 9",
}
#: No random world tells higher values apart.
CEILINGS = {"turns": 5, "score": 1}


def lines(game):
    things, ways = in_view(game.play), game.world.graph.exits(game.play.state.here)
    labels = [game.play.label(thing) for thing in things]
    names = list(dict.fromkeys(labels))
    names += [f"second {name}" for name in names if labels.count(name) > 1]
    yield from PLAIN.split(", ")
    yield from (f"go {way}" for way in dict.fromkeys([*ways, *game.world.directions.values()]))
    yield from (f"{verb} {name}" for name in [*names, "me"] for verb in WITH_ONE.split(", "))
    yield from (form.format(*pair) for pair in product(names, names) for form in WITH_TWO.split(", "))
    for word, forms in SPECIAL.items():
        if word in game.phrasebook.grammar.forms and (word != "adjust" or "turn to" in game.world.ruled_verbs):
            pairs = product(names or ["me"], repeat=2)
            yield from dict.fromkeys(form.format(*pair) for pair in pairs for form in forms.split(", "))
    for creature in (thing.label for thing in things if thing.is_creature):
        yield from (form.format(creature) for form in TO_CREATURES.split(", "))
        yield from (f"{creature}:{way}" for way in ways)


def state_of(game):
    return frozenset(
        (prop, entity, min(value, CEILINGS[entity]) if prop is NUMBER and entity in CEILINGS else value)
        for prop, entity, value in game.play.state.facts()
        if not prop.memory
    )


class BruteForce:
    """`complete` if it met every state before it had looked at `most`."""

    def __init__(self, world, most):
        self.game = game = adventure.Game(world)
        self.root = state_of(game)
        self.facts, self.status, sources = {self.root: game.play.state.facts()}, {self.root: game.status}, {}
        queue = [self.root] * (game.status == "playing")
        for state in (queue[index] for index in range(most) if index < len(queue)):
            self.enter(state)
            for line in list(lines(game)):
                game.forget_conversation() if game.interpreter.question else None
                game.run(line)
                if game.history:
                    sources.setdefault(after := state_of(game), set()).add(state)
                    if after not in self.facts:
                        self.facts[after], self.status[after] = game.play.state.facts(), game.status
                        queue += [after] * (game.status == "playing")
                    game.undo()
        self.playing, self.complete = queue, len(queue) <= most
        self.steps_to_win = {state: 0 for state, status in self.status.items() if status == "won"}
        winnable = list(self.steps_to_win)
        for state in winnable:
            for source in sources.get(state, set()) - self.steps_to_win.keys():
                self.steps_to_win[source] = self.steps_to_win[state] + 1
                winnable.append(source)

    def enter(self, state):
        self.game.take_up(self.facts[state], [])
        return self.game

    def verdict(self, state):
        return "winnable" if state in self.steps_to_win else "unwinnable" if self.complete else None
