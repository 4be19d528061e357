"""`--plain`: bare lines, with no colour, cursor movement or wrapping to get in a screen reader's way."""

import shutil

from adventure.session.session import Session


class PlainConsole:
    def __init__(self, session: Session) -> None:
        self.session = session

    def show(self) -> None:
        game = self.session.game
        size = shutil.get_terminal_size()
        game.narrator.window = size.columns, size.lines - 4
        print(game.narrator.text(game.play.events))

    def tell(self, note: str) -> None:
        print(note)

    def ask(self, question: str) -> str:
        return input(question)

    def read(self) -> str:
        try:
            return input(f"\n{self.session.game.world.prompt}")
        except KeyboardInterrupt:
            return ""
        except EOFError:
            print()
            raise

    def take_over(self) -> None:
        pass
