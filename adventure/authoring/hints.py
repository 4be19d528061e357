"""`hint`: worked out from the present state, with nothing written by the author."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from adventure.authoring.tours import shortest_tour, stops
from adventure.collector import collector_paused
from adventure.mechanics.cleaning import Cleaning
from adventure.mechanics.creatures import SEND
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.memory import SEEN
from adventure.mechanics.movement import GO
from adventure.model.events import Refusal
from adventure.model.graph import RoomId
from adventure.model.properties import VISITED
from adventure.model.things import Thing
from adventure.model.verbs import Action
from adventure.parser.spelling import line_for
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.solver import NO_WAY_TO_WIN, UNKNOWN, UNWINNABLE, WINNABLE, Solver
from adventure.runtime.play import Play
from adventure.runtime.scope import can_see, known_name
from adventure.schema.strings import counted
from adventure.session.game import Game

_ACTIONS = 200_000
_SANDBOX = "sandbox"
#: Each action, with the room that it leads to.
Plan = list[tuple[Action, RoomId]]


class Adviser:
    """It keeps to its plan while the player does, so that following hints never goes round in circles."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.plan: Plan = []
        #: Says which position a game is in, as far as the plan cares; and the step of the plan for each.
        self.position_of: Callable[[Play], Hashable] = _tour_position
        self.steps_from: dict[Hashable, int] = {}
        self.seed = game.seed
        self.nudged: Hashable = None

    @collector_paused()
    def hint(self) -> None:
        play = self.game.play
        if play.status == "won":
            raise Refusal("You have won. No hint could improve on that.")
        if self.position_of(play) not in self.steps_from or self.seed != self.game.seed:
            self.seed, self.steps_from = self.game.seed, {}
            if (verdict := self._make_plan(play)) != WINNABLE:
                play.tell("hint", self._bad_news(verdict), verdict=UNWINNABLE if verdict == _SANDBOX else verdict)
                return
        position = self.position_of(play)
        ahead = self.plan[self.steps_from[position] :]
        if self.nudged == position:
            command = line_for(ahead[0][0], play, self.game.phrasebook)
            if self.game.world.mechanic(GridView):
                command = command.removeprefix("go ")
            play.tell("hint", f"Try: {command}", command=command)
        else:
            self.nudged = position
            play.tell("hint", f"{self._nudge(ahead)} (Ask again for the next command.)")

    def _make_plan(self, play: Play) -> str:
        if (cells := stops(play)) is not None and (legs := shortest_tour(play, cells)):
            self.position_of, self.plan, (room, held) = _tour_position, [], _tour_position(play)
            for step, direction in enumerate(legs[0]):
                self.steps_from[room, held] = step
                room = play.world.graph.exits(room)[direction]
                self.plan.append((Action(GO, (direction,)), room))
            return WINNABLE
        try:
            solver, budget = Solver(play), Budget(_ACTIONS)
        except Exhausted:
            return UNKNOWN
        attempt = solver.attempt(budget)
        route, _ = solver.shorten(attempt.route, budget)
        self.position_of, self.plan = solver.space.node_of, [(step.action, step.node.room) for step in route]
        self.steps_from = {
            node: step for step, node in enumerate([solver.space.root, *(each.node for each in route)][:-1])
        }
        return _SANDBOX if attempt.cause is NO_WAY_TO_WIN else attempt.verdict

    def _nudge(self, ahead: Plan) -> str:
        """Point towards the next deed, naming nothing that the player has not seen."""
        play = self.game.play
        if self.game.world.mechanic(GridView) and ahead[0][0].command == GO:
            walk = next((step for step, (action, _) in enumerate(ahead) if action.command != GO), len(ahead))
            return f"Keep moving: you have {counted(walk, 'step')} to go."
        room = play.state.here
        for action, to in ahead:
            if action.command != GO:
                if room == play.state.here:
                    return self._nudge_here(action)
                seen = [arg for arg in action.args if isinstance(arg, Thing) and play.state.get(SEEN, arg) == room]
                about = f", to do with {play.name(seen[0]).the}" if seen else ""
                return f"You have unfinished business{about} ({known_name(play, room)})."
            if not play.state.get(VISITED, to):
                place = "here" if room == play.state.here else known_name(play, room)
                return f"There is somewhere new to be reached from {place}."
            room = to
        return f"Make your way back to: {known_name(play, room)}."

    def _nudge_here(self, action: Action) -> str:
        command, args = action
        things = [arg for arg in args if isinstance(arg, Thing) and can_see(self.game.play, arg)]
        if command in (*Cleaning.verbs, SEND):
            return "Think about the state of this room, and what anyone here would make of a change."
        if things:
            return f"Think about {self.game.play.name(things[0]).the}."
        return (
            "The right words would help here."
            if command.name == "say"
            else "This is the place. Bide your time, or try something."
        )

    def _bad_news(self, verdict: str) -> str:
        if verdict == _SANDBOX:
            return "This world has no way to win. Explore as you please."
        if verdict == UNKNOWN:
            return "I can't find a way to win from here, though there may be one."
        undos, is_sure = self._undos_out()
        if undos is None and is_sure:
            return "This is a dead end: the game cannot be won from here, nor from any point that 'undo' can reach."
        news = "The game is lost" if self.game.status == "lost" else "This is a dead end: the game can no longer be won"
        if undos is None:
            return f"{news}. Undoing may lead out, but I can't tell how far back to go."
        return f"{news}. {counted(undos, 'undo')} will lead out{'' if is_sure else ', and fewer may'}."

    def _undos_out(self) -> tuple[int | None, bool]:
        """The fewest that are known to lead out, and whether all that are fewer are known not to."""
        past, budget, is_sure, next_try = self.game.copy(), Budget(3 * _ACTIONS), True, 1
        for undos in range(1, len(past.history) + 1):
            past.undo()
            if undos < next_try and past.history:
                continue
            verdict = Solver(past.play).attempt(budget if is_sure else Budget(_ACTIONS)).verdict
            if verdict == WINNABLE:
                return undos, is_sure
            # Once a search has been cut short, go back in ever longer strides.
            is_sure &= verdict == UNWINNABLE
            budget.spent += _ACTIONS // 500
            next_try = undos + 1 if is_sure else 2 * undos
        return None, is_sure


def _tour_position(play: Play) -> tuple[RoomId, tuple[Thing, ...]]:
    return play.state.here, tuple(play.state.contents(play.player))
