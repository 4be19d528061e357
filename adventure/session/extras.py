"""Lesser commands about the game. They are tried after the world's own, so an author may use any of their words."""

from adventure import limits
from adventure.mechanics.movement import DIRECTION, WAIT
from adventure.model.events import Refusal
from adventure.model.verbs import A_NUMBER, WORDS, Action, WordSlot
from adventure.model.world import World
from adventure.parser.grammar import Grammar
from adventure.render.narration import UNEVENTFUL
from adventure.session import company, surroundings
from adventure.session.conversation import Conversation, MetaCommand
from adventure.session.services import service, show_whereabouts
from adventure.version import VERSION

_ON_OR_OFF = WordSlot(lambda play: ("on", "off"))


def check_repeats(times: int) -> None:
    if not 0 < times <= limits.REPEATS:
        raise Refusal(f"A command can be repeated from 1 to {limits.REPEATS:,} times.")


def wait_turns(game: Conversation, turns: int) -> None:
    """Of the turns before the last, only what happens in them is told."""
    check_repeats(turns)
    play = game.play
    first = len(game.play.events)
    for _ in range(turns):
        play.events[first:] = [event for event in play.events[first:] if event.kind not in UNEVENTFUL]
        first = len(play.events)
        game.insist_on([Action(WAIT, ())])
        if play.status != "playing":
            return


def clear_screen(game: Conversation) -> None:
    game.play.tell("cleared", "")
    show_whereabouts(game)


def show_version(game: Conversation) -> None:
    game.play.tell("said", f"adventure {VERSION}. 'about' says who wrote this world.")


EXTRAS = (
    MetaCommand(
        "wait turns",
        wait_turns,
        "wait|z NUMBER [turn|turns|times|hours]",
        "Let several turns pass",
        A_NUMBER,
        shortcut=True,
    ),
    MetaCommand(
        "look towards",
        surroundings.look_towards,
        "look|l|peer|x|examine [to] [the] DIRECTION",
        "See what lies that way",
        DIRECTION,
    ),
    MetaCommand("scan", surroundings.scan, "scan", "See what lies each way"),
    MetaCommand("where", surroundings.show_position, "where [am] [i]", "Say where you are"),
    MetaCommand("who", surroundings.list_creatures, "who [is] [here]; people|characters", "List those you have met"),
    MetaCommand("objects", surroundings.list_objects, "objects|items", "List the things you have seen"),
    MetaCommand("places", surroundings.list_places, "places|rooms", "List the rooms you have been in"),
    MetaCommand("equipment", surroundings.list_equipment, "eq|equipment|equip|worn", "List what you wear"),
    MetaCommand(
        "full score", surroundings.show_full_score, "full score; fullscore|full; score full", "Show what you scored for"
    ),
    MetaCommand("pronouns", surroundings.list_pronouns, "pronouns", "Say what 'it' and 'them' stand for"),
    MetaCommand("follow", company.follow, "follow|chase CREATURE", "Keep up with someone", WORDS, shortcut=True),
    MetaCommand("unfollow", company.stop_following, "unfollow; stop following", "Stop following"),
    MetaCommand("clear", clear_screen, "clear|cls [screen]", "Clear the screen"),
    MetaCommand("version", show_version, "version", "Show the program's version"),
    service(
        "script",
        "script|transcript|log ON/OFF; script|transcript|log",
        "Copy this game to a text file, or stop",
        _ON_OR_OFF,
    ),
    service("export", "export [save|game]", "Save the game as a file, to carry elsewhere", aid=True),
    service("minimap", "map|minimap ON/OFF; minimap", "Show or hide the map under the prompt (F2)", _ON_OR_OFF),
)


def extra_grammar(world: World) -> Grammar:
    return Grammar(EXTRAS, world.directions)
