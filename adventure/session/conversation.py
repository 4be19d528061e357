"""A game that is played in lines of text, and can take them back."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, Self

from adventure import limits
from adventure.model.events import Refusal
from adventure.model.properties import GAME, SEED, STATUS, Fact, Journal
from adventure.model.verbs import Action, Command, Slot, Verb
from adventure.model.world import World
from adventure.parser.complaints import Puzzle
from adventure.parser.grammar import Grammar
from adventure.parser.interpreter import Interpreter
from adventure.parser.sentences import Compound, Phrasebook, Sentence
from adventure.parser.words import Lexicon, Words
from adventure.render.narration import Narrator
from adventure.runtime.actions import accepted_actions
from adventure.runtime.memo import Memo
from adventure.runtime.play import Play
from adventure.schema.strings import printable
from adventure.session.turn import Turn

_ONE_ACTION = "A fair game takes one action a line."


class MetaCommand(Command):
    """About the game, and not in it. It is given the conversation, and is out of reach of rules.

    It takes no turn, unless it is a `shortcut` for commands that do. A fair game has none of those, and no `aid`.
    """

    #: Whether it is done by the front end, which may not offer it.
    is_service = False

    def __init__(
        self,
        name: str,
        run: Callable[..., None],
        patterns: str,
        summary: str,
        *slots: Slot,
        idle: bool = False,
        shortcut: bool = False,
        aid: bool = False,
    ) -> None:
        super().__init__(name, patterns, summary, slots, idle)
        self.run = run
        self.shortcut = shortcut
        self.aid = aid


def _is_not_text(letter: str) -> bool:
    return letter in "\0\N{REPLACEMENT CHARACTER}" or "\ud800" <= letter <= "\udfff"


def _lists_of_actions(world: World) -> Memo[list[str]]:
    return Memo()


def _accepted_lines(play: Play) -> list[str]:
    return [action.spell(play) for action in accepted_actions(play)]


class Listener(Protocol):
    def stepped(self, journal: Journal, undone: bool) -> None:
        """A command has changed the game, or has been undone."""

    def branching(self) -> None:
        """The game is about to jump to its start, or to a save."""


class Conversation:
    meta_commands: Sequence[MetaCommand] = ()

    def __init__(self, world: World, seed: int = 0, fair: bool = False) -> None:
        #: Whether a line is one action at most, with nothing to help or to take it back.
        self.fair = fair
        self._attach(Play(world))
        self.start(seed)

    @classmethod
    def _phrasebook(cls, world: World) -> Phrasebook:
        return Phrasebook(
            Grammar([*world.verbs.values(), *cls.meta_commands], world.directions), world.derived(Lexicon)
        )

    def _attach(self, play: Play) -> None:
        self.world, self.play = play.world, play
        self.narrator = Narrator(play.world)
        self.phrasebook = play.world.derived(self._phrasebook)
        self.interpreter = Interpreter(play, self.phrasebook.grammar, self)
        self.aliases: dict[str, str] = {}
        #: The last line, as it was played: with what its aliases, or `!`, stood for.
        self.line = ""
        #: What is done after each command, such as keeping up with someone.
        self.sequel: Callable[[Conversation], None] | None = None
        #: The journals of the commands that can be undone.
        self.history: deque[Journal] = deque(maxlen=limits.UNDO_TURNS)
        #: What the front end can do that a game cannot by itself, such as "save", by command name.
        self.services: dict[str, Callable[..., None]] = {}
        self.listener: Listener | None = None
        #: For the listener: the commands that have been carried out since it last emptied this.
        self.obeyed: list[Sentence] = []

    def start(self, seed: int) -> None:
        """Begin afresh, with nothing to undo."""
        self.history.clear()
        self.play.events, self.play.state.journal = [], []
        self.play.begin(seed)
        self.forget_conversation()
        self.opening = self.answer(None, True)

    def take_up(self, facts: list[Fact], history: list[Journal]) -> None:
        """Go on with another game, past and all."""
        self.play.state.journal = []
        self.play.state.become(facts)
        self.play.state.journal = []
        self.history.clear()
        self.history.extend(history)

    def branch(self) -> None:
        if self.listener:
            self.listener.branching()

    def forget_conversation(self) -> None:
        self.interpreter = Interpreter(self.play, self.phrasebook.grammar, self)
        self.sequel = None

    def allows(self, command: Command) -> bool:
        return not (self.fair and isinstance(command, MetaCommand) and (command.shortcut or command.aid))

    def rephrased(self, puzzle: Puzzle) -> Iterator[Words | list[Action]]:
        return iter(())

    def as_meant(self, actions: list[Action], words: Words) -> list[Action]:
        return actions

    @property
    def status(self) -> str:
        return self.play.status

    @property
    def seed(self) -> int:
        return self.play.state.get(SEED, GAME)

    def do(self, line: str) -> Turn:
        """Play a line, as typed in the shell."""
        return self.answer(line, self.run(line))

    def answer(self, line: str | None, ok: bool) -> Turn:
        return Turn(line and printable(line[: limits.LINE_LENGTH]), ok, self.play, self.narrator)

    def run(self, line: str) -> bool:
        """Play a line, leaving what happened in `play.events`. False if it was not understood, or was refused."""
        self.play.events = []
        if not self.aliases and (sentences := self.phrasebook.lines.get(line)):
            self.line = line
        elif not (sentences := self._read(line)):
            return False
        return self._obey(sentences[0]) if len(sentences) == 1 else self._obey_all(sentences)

    def _read(self, line: str) -> list[Sentence]:
        previous, self.line = self.line, ""
        try:
            if len(line) > limits.LINE_LENGTH:
                raise Refusal(f"That line is too long: the limit is {limits.LINE_LENGTH:,} characters.")
            if not (line.isascii() and line.isprintable()) and any(map(_is_not_text, line)):
                raise Refusal("That line is not UTF-8 text. If it comes from a file, save the file as UTF-8.")
            if line.strip() in ("!", "!!"):
                if not (line := previous):
                    raise Refusal("There is nothing to repeat yet.")
            elif self.aliases:
                from adventure.parser.aliases import expanded

                line = expanded(line, self.aliases)
            if not (sentences := self.phrasebook.lines.get(line) or self.phrasebook.read(printable(line))):
                raise Refusal("Type a command, or 'help' to see what you can do.")
        except Refusal as refusal:
            self.play.tell("refused", str(refusal))
            return []
        self.line = line
        return sentences

    def _obey_all(self, sentences: list[Sentence]) -> bool:
        if self.fair:
            self.play.tell("refused", _ONE_ACTION)
            return False
        was_playing = self.status == "playing"
        for sentence in sentences:
            if not self._obey(sentence):
                return False
            if self.status == "quit" or (was_playing and self.status != "playing"):
                break
        return True

    def _obey(self, sentence: Sentence) -> bool:
        journal = self.play.state.journal = []
        try:
            actions = self.interpreter.understand(sentence)
            if self.fair:
                self._check_fairness(actions)
            ok = self.carry_out(actions)
            if self.sequel:
                self.sequel(self)
        except Compound as compound:
            return self._obey_all(compound.sentences)
        except Refusal as refusal:
            self.play.tell("refused", str(refusal))
            ok = False
        except KeyboardInterrupt:
            self.play.take_back()
            raise
        if journal:
            self.remember(journal)
        if self.listener:
            self.obeyed.append(sentence)
        return ok

    def _check_fairness(self, actions: list[Action]) -> None:
        if len(actions) > 1:
            raise Refusal(_ONE_ACTION)
        if not self.allows(command := actions[0].command):
            raise Refusal(f"A fair game has no '{command.name.replace('turns', 'N')}'.")

    def remember(self, journal: Journal) -> None:
        self.history.append(journal)
        if self.listener:
            self.listener.stepped(journal, undone=False)

    def carry_out(self, actions: Iterable[Action]) -> bool:
        """Several actions, as from `take all`, go on past a refusal but not past the end of the game."""
        play, ok = self.play, True
        for command, args in actions:
            if type(command) is MetaCommand:
                command.run(self, *args)
            elif play.state.changed[STATUS]:
                if play.events:
                    break
                raise Refusal("The game is over. You can undo, restart, restore or quit.")
            elif isinstance(command, Verb) and command.redirect and (others := command.redirect(play, *args)):
                ok &= self.carry_out(others)
            else:
                ok &= play.perform(command, args)
        return ok

    def insist_on(self, actions: Iterable[Action]) -> None:
        """For a command that stands for these, and fails if they do. They have said why."""
        if not self.carry_out(actions):
            raise Refusal("")

    def actions(self) -> list[str]:
        """The commands that the game would accept now, in a stable order."""
        play = self.play
        if self.status != "playing":
            return []
        play.state.journal = []  # the last one belongs to the history now
        return [*self.world.derived(_lists_of_actions).get(play.state.here, play, _accepted_lines, play)]

    def undo(self) -> bool:
        """Take back the last command that changed anything. False if there is none, or the game is fair."""
        if not self.history or (self.fair and self.status != "quit"):
            return False
        journal = self.history.pop()
        for fact in reversed(journal):
            self.play.state.put(*fact)
        if self.listener:
            self.listener.stepped(journal, undone=True)
        return True

    def copy(self) -> Self:
        """An independent game at the same point, with the same past."""
        twin = object.__new__(type(self))
        twin.fair = self.fair
        twin._attach(self.play.copy())
        twin.opening = self.opening
        twin.history.extend(self.history)
        twin.interpreter.take_over(self.interpreter)
        twin.aliases = dict(self.aliases)
        twin.line = self.line
        twin.sequel = self.sequel
        return twin
