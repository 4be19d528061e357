"""What the commands about a game have in common: showing where the player is, and calling on the front end."""

from functools import partial

from adventure.mechanics.grid_view import GridView
from adventure.mechanics.questions import put_again
from adventure.model.events import Refusal
from adventure.model.verbs import WordSlot
from adventure.session.conversation import Conversation, MetaCommand


def show_whereabouts(game: Conversation) -> None:
    """It changes nothing, not even how often a text has been shown."""
    play = game.play
    writes = len(game.play.state.journal)
    if view := game.world.mechanic(GridView):
        view.show(play)
    else:
        play.describe()
    put_again(play)
    play.state.rollback(writes)


def not_available(name: str) -> str:
    return f"'{name}' is not available here."


def _call_service(name: str, game: Conversation, *args: str) -> None:
    if name not in game.services:
        raise Refusal(not_available(name))
    game.services[name](*args)


def service(name: str, patterns: str, summary: str, *slots: WordSlot, aid: bool = False) -> MetaCommand:
    command = MetaCommand(name, partial(_call_service, name), patterns, summary, *slots, aid=aid)
    command.is_service = True
    return command
