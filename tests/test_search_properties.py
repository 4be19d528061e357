"""Every pruning and shortcut, against a search that has none."""

import os

import pytest
from random_worlds import random_world

import adventure
from adventure.search.aims import WIN
from adventure.search.budget import Budget
from adventure.search.outlook import Outlook
from adventure.search.space import WON, Space, is_over
from adventure.search.strategies import Breadth
from adventure.tools.solve import find_win

# `any action` with things picked up on the way; a follower with a gift; pickups that move the player;
# a look that costs a turn only because of a timer that nothing reads.
RARE = [3310, 3427, 9268, 9463, 10737, 11051, 11422, 13156, 15599, 4023, 4232, 27257]
SEEDS = [*range(*map(int, os.environ.get("RANDOM_WORLDS", "0 80").split())), *RARE]


def steps_to_win(search):
    distances = {node: 0 for node in search.parents if WON in node[1]}
    queue = list(distances)
    for node in queue:
        for source, _ in search.sources.get(node, ()):
            if source not in distances:
                distances[source] = distances[node] + 1
                queue.append(source)
    return distances


@pytest.mark.parametrize("seed", SEEDS)
def test_pruned_search_agrees_with_trying_everything(seed, world):
    made = world(random_world(seed))
    space = Space(adventure.Game(made).play, prune=False)
    everything = Breadth(space, Budget(60_000))
    everything.run(until=lambda node: False, share=0.9)
    distances = steps_to_win(everything)

    solution = adventure.solve(made, budget=100_000)
    if everything.complete or space.root in distances:
        assert solution.verdict == ("winnable" if space.root in distances else "unwinnable")
    if solution.shortest and space.root in distances:
        assert len(solution.commands) == distances[space.root]

    # Hints and dead ends rest on the same holding from any state, not just the first.
    outlook = Outlook(made)
    outlook.bar_traps(adventure.Game(made).play)
    nodes = [node for node in everything.parents if not is_over(node)]
    for index, node in enumerate(nodes):
        space.enter(node)
        if node in distances:
            assert outlook.survey(space.play).in_reach(WIN)
        if index % 7 == 3 and (everything.complete or node in distances):
            verdict = find_win(Space(space.play), Budget(100_000)).verdict
            assert verdict == ("winnable" if node in distances else "unwinnable")

    findings = adventure.check(made, budget=100_000)
    for dead_end in findings.dead_ends:
        game = adventure.Game(made)
        for command in dead_end.commands:
            game.do(command)
        assert game.status == "playing"
        assert space.node_of(game.play) not in distances
