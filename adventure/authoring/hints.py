"""`hint`: worked out from the present state, by the same search as `solve`."""

# A nudge spells no command.
__lazy_modules__ = ["adventure.parser.spelling"]

from collections.abc import Callable, Hashable

from adventure.authoring.nudges import Nudger, Step, wrong_turn
from adventure.authoring.prospects import Prospects
from adventure.authoring.tours import shortest_tour, stops
from adventure.mechanics.exits import is_passable
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.hunger import POISON, Hunger
from adventure.mechanics.movement import GO
from adventure.model.events import Refusal
from adventure.model.graph import RoomId, shortest_route
from adventure.model.struct import Struct
from adventure.model.things import Thing
from adventure.model.verbs import Action
from adventure.parser.spelling import line_for
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.guides import Guide
from adventure.planner.solver import NO_WAY_TO_WIN, UNKNOWN, UNWINNABLE, WINNABLE, Solver
from adventure.planner.space import Route
from adventure.runtime.play import Play
from adventure.schema.strings import counted
from adventure.session.game import Game

#: A hint that has had to find its plan has little time left; one that follows it has all of its own.
_ACTIONS_FOR_SHORTENING, _ACTIONS_FOR_IMPROVING = 10_000, 30_000
_SANDBOX = "sandbox"


class _BadNews(Struct):
    """It may have taken a long search, so it is kept for a player who asks again."""

    situation: object
    text: str
    verdict: str


class Adviser:
    """It keeps to its plan while the player does, so that following hints never goes round in circles."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.plan: list[Step] = []
        #: Says which position a game is in, as far as the plan cares; and the step of the plan for each.
        self.position_of: Callable[[Play], Hashable] = _tour_position
        self.steps_from: dict[Hashable, int] = {}
        #: The plan as its solver has it, unless it is a tour.
        self._win: tuple[Solver, Route] | None = None
        self.seed = game.seed
        self.nudged: Hashable = None
        self._last_bad_news: _BadNews | None = None
        self._prospects = Prospects(game.world)

    def hint(self) -> None:
        play = self.game.play
        if play.status == "won":
            raise Refusal("You have won. No hint could improve on that.")
        situation = set(play.state.facts()), [*self.game.history]
        if self._last_bad_news and self._last_bad_news.situation == situation:
            return play.tell("hint", self._last_bad_news.text, verdict=self._last_bad_news.verdict)
        if self.position_of(play) not in self.steps_from or self.seed != self.game.seed:
            self.seed, self.steps_from = self.game.seed, {}
            if (verdict := self._make_plan(play)) == UNKNOWN and (way := _way_to_food(play)):
                news = f"I can't see as far as a win, but there is food {counted(len(way), 'step')} away."
                return play.tell("hint", f"{news} Try: {way[0]}", command=way[0], reason=news)
            if verdict != WINNABLE:
                news, more = self._bad_news(verdict)
                verdict = UNWINNABLE if verdict == _SANDBOX else verdict
                self._last_bad_news = _BadNews(situation, f"{news} {more}".rstrip(), verdict)
                return play.tell("hint", news, verdict=verdict)
        self._improve_plan(self.steps_from[position := self.position_of(play)])
        nudger = Nudger(play, self.plan[self.steps_from[position] :])
        if self.nudged == position:
            command = line_for(nudger.plan[0].action, play, self.game.phrasebook)
            if self.game.world.mechanic(GridView):
                command = command.removeprefix("go ")
            play.tell("hint", f"Try: {command}\n{(reason := nudger.reason())}", command=command, reason=reason)
        else:
            self.nudged = position
            play.tell("hint", f"{nudger.nudge()} (Ask again for the next command.)")

    def _make_plan(self, play: Play) -> str:
        self._win = None
        if play.status == "lost":
            return UNWINNABLE
        if (cells := stops(play)) is not None and (legs := shortest_tour(play, cells)):
            self.position_of, self.plan, (room, held) = _tour_position, [], _tour_position(play)
            for index, direction in enumerate(legs[0]):
                self.steps_from[room, held] = index
                self.plan.append(Step(room, Action(GO, (direction,)), room := play.world.graph.exits(room)[direction]))
            return WINNABLE
        try:
            solver, attempt = self._prospects.attempt(play, Budget(self._prospects.actions))
        except Exhausted:
            return UNKNOWN
        self._adopt(solver, Guide(solver.space.node_of(play), attempt.route), _ACTIONS_FOR_SHORTENING)
        return _SANDBOX if attempt.cause is NO_WAY_TO_WIN else attempt.verdict

    def _improve_plan(self, done: int) -> None:
        """There is time to shorten only the start of a long plan, so each deed is followed by another look."""
        if done and self._win and self.plan[done - 1].action.command != GO:
            solver, route = self._win
            self._adopt(solver, Guide(route[done - 1].node, route[done:]), _ACTIONS_FOR_IMPROVING)

    def _adopt(self, solver: Solver, win: Guide, actions: int) -> None:
        route = solver.trimmed(*win, Budget(actions), next_deed_only=True)
        nodes = [win.start, *(step.node for step in route)]
        self._win = solver, route
        self.plan = [Step(node.room, step.action, step.node.room) for node, step in zip(nodes, route, strict=False)]
        self.position_of, self.steps_from = solver.space.node_of, {node: index for index, node in enumerate(nodes[:-1])}
        if route:
            solver.guides[:] = [Guide(nodes[0], route), *solver.guides[-1:]]

    def _bad_news(self, verdict: str) -> tuple[str, str]:
        """With what to add for a player who asks again."""
        if verdict == _SANDBOX:
            return "This world has no way to win. Explore as you please.", ""
        if verdict == UNKNOWN:
            news = "I can't find a way to win from here, though there may be one."
            undos = self._prospects.undos_to_an_easy_win(self.game)
            return f"{news} I know of one from {counted(undos, 'undo')} back." if undos else news, ""
        undos, is_sure = self._prospects.way_back(self.game)
        if undos is None and is_sure:
            return "This is a dead end: the game cannot be won from here, nor from any point that 'undo' can reach.", ""
        is_lost = self.game.status == "lost"
        news = "The game is lost" if is_lost else "This is a dead end: the game can no longer be won"
        if undos is None:
            return f"{news}. Undoing may lead out, but I can't tell how far back to go.", ""
        news += f". {counted(undos, 'undo')} will lead out{'' if is_sure else ', and fewer may'}."
        return news, self._wrong_turn(undos) if is_sure and not (is_lost and undos == 1) else ""

    def _wrong_turn(self, undos: int) -> str:
        past = self.game.copy()
        for _ in range(undos - 1):
            past.undo()
        after = past.play.copy()
        past.undo()
        return wrong_turn(past.play, after)


def _tour_position(play: Play) -> tuple[RoomId, tuple[Thing, ...]]:
    return play.state.here, tuple(play.state.contents(play.player))


def _way_to_food(play: Play) -> list[str]:
    """The directions of a walk that the player would live through, and that ends in a meal."""
    hunger = play.world.mechanic(Hunger)
    globs = hunger.lying(play) if hunger else {}
    twin = play.copy(observed=False)

    def safe_exits(room: RoomId) -> dict[str, RoomId]:
        exits = play.world.graph.exits(room).items()
        return {way: to for way, to in exits if globs.get(to) != POISON and is_passable(play, room, way)}

    way = shortest_route(play.state.here, {cell for cell, size in globs.items() if size != POISON}, safe_exits) or []
    return way if all(twin.perform(GO, (step,)) and twin.status != "lost" for step in way) else []
