"""What a player has chosen or achieved at a terminal, kept between runs. A pipe never reads or writes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from adventure.schema.diagnostics import AdventureError
from adventure.schema.files import read_text
from adventure.schema.output import set_aside, write_file
from adventure.schema.strings import printable
from adventure.session.save_folders import data_folder


class Preferences:
    def __init__(self) -> None:
        self.path = data_folder() / "preferences.json"
        self.is_damaged = not self._read()

    def _read(self) -> bool:
        """False if there is a file, and it makes no sense."""
        self.aliases: dict[str, str] = {}
        self.panel = False
        #: For each world's folder, the most hours survived and then the most life left.
        self.records: dict[str, list[int]] = {}
        with suppress(AdventureError, ValueError, RecursionError):
            match json.loads(read_text(str(self.path))):
                case {"aliases": dict(aliases), "panel": bool(panel), "records": dict(records)} if all(
                    type(each) is str for each in aliases.values()
                ) and all(type(each) is list and [*map(type, each)] == [int, int] for each in records.values()):
                    self.aliases = {printable(name): printable(commands) for name, commands in aliases.items()}
                    self.panel, self.records = panel, records
                    return True
        return not self.path.exists()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """It starts from the file as it is now, which another game may have changed. Raises OSError."""
        is_sound = self._read()
        yield
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not is_sound:
            set_aside(str(self.path))
        kept = {"aliases": self.aliases, "panel": self.panel, "records": self.records}
        write_file(str(self.path), json.dumps(kept, indent=2, ensure_ascii=False) + "\n", force=True)
