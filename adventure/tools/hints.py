"""`hint`: worked out from the present state, with nothing written by the author."""

from __future__ import annotations

from adventure.engine.actions import spell
from adventure.engine.commands import Action, Refusal
from adventure.engine.play import Play
from adventure.engine.scope import can_see, known_name
from adventure.engine.things import Thing
from adventure.features.overhead import Overhead
from adventure.format.strings import counted
from adventure.search.budget import Budget
from adventure.search.relevance import HOUSEKEEPING
from adventure.search.space import Node, Space
from adventure.search.strategies import Route
from adventure.search.walks import shortest_tour, stops
from adventure.session.game import Game
from adventure.tools.solve import NO_WAY_TO_WIN, UNKNOWN, UNWINNABLE, WINNABLE, find_win, shorten

_ACTIONS = 200_000


class Adviser:
    """It keeps to its plan while the player does, so that following hints never goes round in circles."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.space = Space(game.play)
        self.route: Route = []
        self.steps_from: dict[Node, int] = {}
        self.seed = game.seed
        self.nudged: Node | None = None

    def hint(self) -> None:
        play = self.game.play
        if play.status == "won":
            raise Refusal("You have won. No hint could improve on that.")
        node = self.space.node_of(play)
        if node not in self.steps_from or self.seed != self.game.seed:
            verdict, self.route, reason = self._plan(play)
            self.seed = self.game.seed
            self.steps_from = {each: step for step, each in enumerate([node, *(to for _, to in self.route)][:-1])}
            if verdict != WINNABLE:
                play.emit("hint", text=self._bad_news(verdict, reason), verdict=verdict)
                return
        ahead = self.route[self.steps_from[node] :]
        if self.nudged == node:
            command = spell(ahead[0][0])
            if self.game.world.feature(Overhead):
                command = command.removeprefix("go ")
            play.emit("hint", text=f"Try: {command}", command=command)
        else:
            self.nudged = node
            play.emit("hint", text=f"{self._nudge(ahead)} (Ask again for the next command.)")

    def _plan(self, play: Play, polish: bool = True) -> tuple[str, Route, str]:
        world = play.world
        if (cells := stops(play)) is not None:
            legs, route = shortest_tour(play, cells), Route()
            room, facts = self.space.node_of(play)
            for direction in legs[0] if legs else ():
                room = world.graph.exits(room)[direction]
                route.append(((world.commands["go"], (direction,)), (room, facts)))
            return WINNABLE if legs else UNWINNABLE, route, ""
        space, budget = Space(play), Budget(_ACTIONS)
        attempt = find_win(space, budget)
        return attempt.verdict, shorten(space, attempt.route, budget)[0] if polish else attempt.route, attempt.reason

    def _nudge(self, ahead: Route) -> str:
        """Point towards the next deed, naming nothing that the player has not seen."""
        play = self.game.play
        if self.game.world.feature(Overhead) and ahead[0][0][0].name == "go":
            walk = next((step for step, (action, _) in enumerate(ahead) if action[0].name != "go"), len(ahead))
            return f"Keep moving: you have {counted(walk, 'step')} to go."
        room = play.state.here
        for action, (to, _) in ahead:
            if action[0].name != "go":
                if room == play.state.here:
                    return self._nudge_here(action)
                seen = [arg for arg in action[1] if isinstance(arg, Thing) and play.state.get(arg, "seen") == room]
                about = f", to do with {seen[0].name.the}" if seen else ""
                return f"You have unfinished business{about} ({known_name(play, room)})."
            if not play.state.get(to, "visited"):
                place = "here" if room == play.state.here else known_name(play, room)
                return f"There is somewhere new to be reached from {place}."
            room = to
        return f"Make your way back to: {known_name(play, room)}."

    def _nudge_here(self, action: Action) -> str:
        command, args = action
        things = [arg for arg in args if isinstance(arg, Thing) and can_see(self.game.play, arg)]
        if command.name in HOUSEKEEPING:
            return "Think about the state of this room, and what anyone here would make of a change."
        if things:
            return f"Think about {things[0].name.the}."
        return (
            "The right words would help here."
            if command.name == "say"
            else "This is the place. Bide your time, or try something."
        )

    def _bad_news(self, verdict: str, reason: str) -> str:
        if reason == NO_WAY_TO_WIN:
            return "This world has no way to win. Explore as you please."
        if verdict == UNKNOWN:
            return "I can't find a way to win from here, though there may be one."
        undos = self._undos_out()
        if undos is None:
            return "This is a dead end: the game cannot be won from here, nor from any point that 'undo' can reach."
        state = (
            "The game is lost" if self.game.status == "lost" else "This is a dead end: the game can no longer be won"
        )
        return f"{state}. {counted(undos, 'undo')} will lead out."

    def _undos_out(self) -> int | None:
        """Double the distance until the game can be won again, then halve the gap."""
        most, dead, alive = len(self.game.history), 0, 1
        while not self._is_winnable_after(alive):
            if alive >= most:
                return None
            dead, alive = alive, min(2 * alive, most)
        while alive - dead > 1:
            middle = (dead + alive) // 2
            dead, alive = (dead, middle) if self._is_winnable_after(middle) else (middle, alive)
        return alive

    def _is_winnable_after(self, undos: int) -> bool:
        past = self.game.copy()
        return all(past.undo() for _ in range(undos)) and self._plan(past.play, polish=False)[0] == WINNABLE
