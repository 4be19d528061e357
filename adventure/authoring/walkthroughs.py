"""An author's walkthrough: the proof that a world can be won, and a guide for the searches."""

from adventure.model.stage import Args
from adventure.model.struct import Struct
from adventure.model.verbs import Action, Command, Verb
from adventure.model.world import World
from adventure.planner.grounding import Sketch
from adventure.planner.solver import Solver
from adventure.runtime.play import Play
from adventure.schema.diagnostics import Diagnostic
from adventure.schema.files import split_lines
from adventure.schema.nodes import Block
from adventure.schema.strings import quoted
from adventure.session.game import Game
from adventure.session.scripts import recorded_seed


class Replay(Struct):
    """It has won unless there is a `fault`."""

    seed: int
    commands: list[str]
    actions: list[Action]
    fault: Diagnostic | None


class _Noting(Play):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.actions: list[Action] = []

    def perform(self, verb: Command, args: Args) -> bool:
        if isinstance(verb, Verb):
            self.actions.append(Action(verb, args))
        return super().perform(verb, args)


class _NotedGame(Game):
    def _attach(self, play: Play) -> None:
        self.noting = _Noting(play.world)
        super()._attach(self.noting)


def replay(world: World, seed: int | None, observed: bool = True) -> Replay | None:
    """With no seed, its own if it names one. It may be a script, a recording or a transcript.

    Unobserved it is quicker, and fails if it counts on what the player has seen, as `go to lamp` does.
    """
    if not (script := world.walkthrough):
        return None
    lines = list(enumerate(map(str.strip, split_lines(script.value)), script.line + isinstance(script, Block)))
    if seed is None:
        seed = next((found for _, line in lines if (found := recorded_seed(line)) is not None), 0)
    commands = [(number, line[1:].strip()) for number, line in lines if line.startswith(">")]
    commands = commands or [(number, line) for number, line in lines if line[:1] not in ("", "#")]
    game = _NotedGame(world, seed)
    game.play.observed = observed
    played = list[str]()
    refusals = list[tuple[int, str]]()
    for number, command in commands:
        if game.status in ("won", "quit"):
            break
        played.append(command)
        if not game.run(command):
            answer = game.answer(command, False).text
            refusals.append((number, f"; its first refusal is here, where {quoted(command)} gets {quoted(answer)}"))
    if game.status == "won":
        return Replay(seed, played, game.noting.actions, None)
    number, refusal = refusals[0] if refusals else (commands[-1][0] if commands else script.line, "")
    message = f"the walkthrough {'loses' if game.status == 'lost' else 'does not win'}{refusal}"
    return Replay(seed, played, [], Diagnostic("warning", "bad-walkthrough", script.file, number, message))


def guided_solver(play: Play, walkthrough: Replay | None, sketchy: bool = False) -> Solver:
    actions = walkthrough.actions if walkthrough else []
    solver = Solver(play, sketch=Sketch(tuple(actions)) if sketchy else None)
    if walkthrough and actions:
        solver.take_as_guide(Game(play.world, walkthrough.seed).play, actions)
    return solver
