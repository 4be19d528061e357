"""Being among creatures: speech that they can answer, and following them about."""

import re
from functools import partial

from adventure.mechanics.creatures import ORDER
from adventure.mechanics.dialogue import ASK, TALK, has_topic
from adventure.mechanics.exit_phrases import go_into
from adventure.mechanics.exits import exits_here, is_passable
from adventure.mechanics.memory import SEEN
from adventure.mechanics.movement import GO
from adventure.mechanics.roaming import HABIT
from adventure.mechanics.rules import Rules
from adventure.model.events import Refusal
from adventure.model.graph import RoomId
from adventure.model.properties import PLACE
from adventure.model.things import Thing
from adventure.model.verbs import Action
from adventure.parser.words import name_words
from adventure.runtime.play import Play
from adventure.runtime.scope import can_see, in_view, likely_listeners
from adventure.session.conversation import Conversation
from adventure.session.surroundings import way_described

_GREETING = r"(hello|hi|hey|greetings|good (morning|afternoon|evening|day))( there| everyone| all)?"
_ASKING = (
    r"(?:tell me about|what about|(?:do you )?know about|(?:who|what|where) (?:is|are)|give me|(?:can|may) i have) (.+)"
)
_DISMISSAL = r"leave( the room)?|go( away)?|get (out|lost)|shoo|move|step (outside|out)"
_THE_ROOM = r"( up)?( (in )?here| (this|room|floor|place|it)( room| place)?)?( up)?"
_HOUSEWORK = {
    "order clean": rf"(clean|tidy|sweep|mop|scrub|dust){_THE_ROOM}",
    "order dirty": rf"(dirty|soil|mess|make (some )?mess( of)?){_THE_ROOM}",
}


def is_ruled(play: Play, action: Action) -> bool:
    rules = play.world.mechanic(Rules)
    return bool(rules and any(rule.names(action.command.name) for rule in rules.about(play, action)))


def partners(game: Conversation) -> list[Thing]:
    """The creatures in view, the last one that was dealt with first."""
    last = game.interpreter.nouns.pronouns.get("him", ())
    return sorted((each for each in in_view(game.play) if each.is_creature), key=lambda each: each not in last)


def raising(play: Play, listeners: list[Thing], topic: str) -> list[Action]:
    """Asking the first of them who has something to say of it."""
    askings = (Action(ASK, (each, topic)) for each in listeners)
    return [each for each in askings if has_topic(play, *each.args) or is_ruled(play, each)][:1]


def overheard(game: Conversation, actions: list[Action]) -> list[Action]:
    """Words that no rule is waiting for may still greet someone, ask them something, or send them away."""
    play = game.play
    (verb, args) = actions[0]
    words, addressed = (args[1], args[:1]) if verb == ORDER else (args[0], args[1:])
    listeners = [each for each in addressed if each.is_creature] if addressed else partners(game)
    if is_ruled(play, actions[0]) or not (listeners or (re.fullmatch(_GREETING, words) and not addressed)):
        return actions
    if not listeners:
        raise Refusal("There is nobody here to talk to.")
    if re.fullmatch(_GREETING, words):
        return [Action(TALK, (listeners[0] if addressed else (likely_listeners(play) or listeners)[0],))]
    if question := re.fullmatch(_ASKING, words):
        return raising(play, listeners, question[1]) or [Action(ASK, (listeners[0], question[1]))]
    for name, pattern in _HOUSEWORK.items():
        if verb == ORDER and name in game.world.verbs and re.fullmatch(pattern, words):
            return [Action(game.world.verbs[name], args[:1])]
    if verb == ORDER and "send" in game.world.verbs and (way := _way_ordered(play, words)):
        return [Action(game.world.verbs["send"], (args[0], way))]
    is_called = verb == ORDER and re.fullmatch(r"follow( me)?|come( with me| here| on| along)?", words)
    if is_called and play.state.get(HABIT, listeners[0]) == "follow":
        raise Refusal(f"{play.name(listeners[0]).The} will, unasked.")
    if is_called and "fixed" in listeners[0].traits:
        raise Refusal(f"{play.name(listeners[0]).The} would rather not.")
    if is_called or (verb == ORDER and re.fullmatch(_DISMISSAL, words)):
        ways = [way for way in exits_here(play) if is_passable(play, play.state.here, way)]
        raise Refusal(f"Say which way, as in '{play.name(listeners[0])}, {(ways or ['north'])[0]}'.")
    if verb == ORDER and game.phrasebook.grammar.starts_command(words.split()[0]):
        return actions
    return raising(play, listeners, words) or actions


def _way_ordered(play: Play, words: str) -> str:
    """In `go to the bathroom` or `down the chute`; or in `go away`, if there is only one."""
    if found := re.fullmatch(r"(?:(?:go|get|walk|climb) )?(?:back )?(?:to|into|in|through|down|up|enter) (.+)", words):
        going = go_into(play, found[1]) or way_described(play, name_words(found[1]))
        return str(going[0].args[0]) if going else ""
    exits = exits_here(play)
    return exits[0] if len(exits) == 1 and re.fullmatch(_DISMISSAL, words) else ""


def _way_after(play: Play, leader: Thing) -> str | None:
    """The exit that leads to one who was last seen here."""
    if play.state.get(SEEN, leader) != play.state.here:
        return None
    beyond = play.world.graph.exits(play.state.here)
    return next((way for way in exits_here(play) if beyond[way] == play.state.get(PLACE, leader)), None)


def follow(game: Conversation, words: str) -> None:
    play, nouns = game.play, game.interpreter.nouns
    if words in ("me", "myself", "self"):
        return stop_following(game)
    named = nouns.pronouns.get(words) or nouns.lexicon.named(name_words(words))
    leaders = [each for each in named if each.is_creature and (can_see(play, each) or _way_after(play, each))]
    if not leaders and (going := go_into(play, words) or way_described(play, name_words(words))):
        return game.insist_on(going)
    if not leaders:
        raise Refusal("You can follow someone who is here, or who has just left. Otherwise, say which way to go.")
    play.tell("said", f"You will follow {play.name(leaders[0]).the}, until you go your own way or type 'unfollow'.")
    game.sequel = partial(_keep_up, leaders[0], play.state.here)


def _keep_up(leader: Thing, room: RoomId, game: Conversation) -> None:
    """One step for each command, so that a leader who never stops does not take the game away."""
    play = game.play
    if play.state.here != room or play.status != "playing":
        game.sequel = None
    elif play.state.get(PLACE, leader) != room:
        if way := _way_after(play, leader):
            play.tell("said", f"You follow {play.name(leader).the}.")
        if way and game.carry_out([Action(GO, (way,))]):
            play.state.set(SEEN, leader, play.state.here)
            game.sequel = partial(_keep_up, leader, play.state.here)
        else:
            play.tell("said", f"You have lost {play.name(leader).the}.")
            game.sequel = None


def stop_following(game: Conversation) -> None:
    if not game.sequel:
        raise Refusal("You are not following anyone.")
    game.sequel = None
    game.play.tell("said", "You go your own way.")
