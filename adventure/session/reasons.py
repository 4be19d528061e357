"""`@why`: what a command would do now, and what keeps each of its rules from firing."""

from collections.abc import Iterator

from adventure.mechanics.exits import special_exits
from adventure.mechanics.movement import GO
from adventure.mechanics.rule import Rule
from adventure.mechanics.rules import Rules
from adventure.mechanics.triggers import ANY_ACTION
from adventure.model.conditions import AtLeast, Condition, Not, rolls_dice
from adventure.model.events import Refusal, capitalised
from adventure.model.stage import Args
from adventure.model.terms import Const
from adventure.model.verbs import Action, Verb
from adventure.model.world import World
from adventure.parser.sentences import Compound
from adventure.runtime.play import Play
from adventure.schema.nodes import Entry, Node
from adventure.schema.strings import fold
from adventure.session.conversation import Conversation


def explain(game: Conversation, text: str = "") -> None:
    """It works on a copy, so that asking changes nothing."""
    twin = game.copy()
    mechanic = game.world.mechanic(Rules)
    rules = mechanic.rules if mechanic else []
    wanted = fold(text)
    named = [rule for rule in rules if wanted in _names_of(rule)]
    if not named and wanted.rpartition(":")[2].removeprefix("line ").isdecimal() and not game.play.world.interceptors:
        raise Refusal("No rule starts on that line.")
    if named:
        lines = [_about_rule_alone(twin.play, rule) for rule in named]
    else:
        lines = list(
            _about_command(twin, text or " ".join(game.interpreter.last.words if game.interpreter.last else ()), rules)
        )
    game.play.tell("said", "\n".join(lines))


def _names_of(rule: Rule) -> set[str]:
    origin = rule.firing.origin
    return {rule.id.removesuffix(" #1"), str(origin.line), fold(origin.place)}


def _about_command(game: Conversation, line: str, rules: list[Rule]) -> Iterator[str]:
    play = game.play
    sentences = game.phrasebook.read(line)
    if not sentences:
        raise Refusal("Give a command, or the name or line of a rule: '@why open door', '@why 42'.")
    try:
        verb, args = game.interpreter.understand(sentences[0])[0]
    except (Refusal, Compound) as refusal:
        yield f"No rule is reached, as the parser stops it: {str(refusal) or 'it is more than one command.'}"
        return
    if not isinstance(verb, Verb):
        yield "No rule applies to that."
        return
    verb, args = ((verb.redirect and verb.redirect(play, *args)) or [Action(verb, args)])[0]
    assert isinstance(verb, Verb)
    yield f"That is the command '{Action(verb, args).spell(play)}'."
    yield from _about_rules(play, verb, (*args, None, None), rules)
    exit = special_exits(play.world, play.state.here).get(args[0]) if verb == GO else None
    if exit and exit.guard and not exit.has_branches and (obstacle := _obstacle(play, exit.guard, ())):
        yield f"The exit needs {obstacle}."
    play.events = []
    outcome = "It would be accepted" if play.perform(verb, args) else "It would be refused"
    yield f"{outcome}: {game.narrator.text(play.events).partition(chr(10))[0]}"


def _about_rules(play: Play, verb: Verb, args: Args, rules: list[Rule]) -> Iterator[str]:
    related = [rule for rule in rules if rule.names(verb.name) or rule.names(ANY_ACTION)]
    matching = [rule for rule in related if rule.match(verb.name).holds(play, args)]
    if not matching:
        others = ", ".join(rule.firing.origin.place for rule in related[:10])
        yield f"No rule names it. This verb has rules for other things: {others}." if others else "No rule names it."
    replaced = ""
    for rule in sorted(matching, key=lambda rule: not rule.instead):
        frame = tuple(term.value(play, args) for term in rule.arguments(verb))
        hindrance = _hindrance(play, rule, frame)
        cited = rule.firing.origin.cited
        if not hindrance and replaced:
            hindrance = f"{replaced} replaces the command first"
        if rule.instead and not hindrance:
            replaced = cited
        fate = "would fire" if rule.instead else "would fire, if the command is not refused"
        yield f"{capitalised(cited)} {f'would not fire: {hindrance}' if hindrance else fate}."


def _about_rule_alone(play: Play, rule: Rule) -> str:
    cited = capitalised(rule.firing.origin.cited)
    if rule.has_arguments and rule.condition.leaves and not all(len(things) == 1 for things in rule.scope.things):
        return f"{cited} depends on the things in the command; ask about a whole command."
    hindrance = _hindrance(play, rule, (*(*[things[0] for things in rule.scope.things if things], None, None)[:2], 0))
    return f"{cited} {f'would not fire: {hindrance}' if hindrance else 'is ready, and waits only for its trigger'}."


def _hindrance(play: Play, rule: Rule, args: Args) -> str:
    if not rule.ready.holds(play, args if rule.has_arguments else (play.state.here,)):
        return "it has had its one firing"
    obstacle = _obstacle(play, rule.condition, args)
    return obstacle and f"it needs {obstacle}"


def _sources(world: World) -> dict[int, tuple[Entry, str]]:
    return {id(part): (entry, key) for test, entry, key in world.clauses for part in test.conjuncts()}


def _obstacle(play: Play, condition: Condition, args: Args) -> str:
    """The first test that fails, as it was written."""
    failed = next((part for part in condition.conjuncts() if not part.holds(play, args)), None)
    if failed is None:
        return ""
    if id(failed) not in (sources := play.world.derived(_sources)):
        return "something that can never be"
    (entry, key) = sources[id(failed)]
    test = failed.part if isinstance(failed, Not) else failed
    remark = ", and the dice are against it this time" * rolls_dice(failed)
    if isinstance(test, AtLeast) and not remark and not isinstance(test.term, Const):
        remark = f", and it is {test.term.value(play, args)}"
    return f"{{{key}: {_as_written(entry[key])}}} ({play.world.cite(entry.at(key))}){remark}"


def _as_written(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_as_written(key)}: {_as_written(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return _as_written(value[0]) if len(value) == 1 else f"[{', '.join(map(_as_written, value))}]"
    return str(value.value if isinstance(value, Node) else ("no", "yes")[value] if isinstance(value, bool) else value)
