"""Compiling a tree of terms, conditions and effects into one function, the first time that it is run.

A node gives its meaning once: as Python `source`, or as an ordinary method, which the source then calls. Values go in
by name, so no text from a world is ever part of the source, and trees of one shape share one compilation.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from adventure.model.struct import Struct

Function = Callable[..., Any]


class Compilable(Struct):
    def source(self, code: Code) -> str:
        """It may use `play`, `state`, its `values`, and the tuple that `code.args` names."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[object, ...] | str:
        """Without what has been compiled or worked out."""
        return type(self), self.fields()


class Code:
    def __init__(self) -> None:
        self.values: list[object] = []
        self.args = "args"
        self._names: dict[int, str] = {}

    def __call__(self, part: object) -> str:
        """A node's source, or a name for anything else."""
        return part.source(self) if isinstance(part, Compilable) else self.name(part)

    def name(self, value: object) -> str:
        if value is None or value is True or value is False:
            return str(value)
        if id(value) not in self._names:
            self.values.append(value)
            self._names[id(value)] = f"_{len(self.values)}"
        return self._names[id(value)]

    def call(self, node: Compilable, method: str) -> str:
        return f"{self.name(node)}.{method}(play, {self.args})"

    def tuple_of(self, parts: tuple[Compilable, ...]) -> str:
        return f"({''.join(f'{self(part)}, ' for part in parts)})"

    def block(self, effect: Compilable) -> str:
        return "\n " + self(effect).replace("\n", "\n ")

    def having(self, args: tuple[Compilable, ...], effect: Compilable) -> str:
        values = self.tuple_of(args)
        outer = self.args
        self.args += "_"
        source = f"{self.args} = {values}\n{self(effect)}"
        self.args = outer
        return source


def compiled(node: Compilable, opening: str = "") -> Function:
    code = Code()
    body = opening + code(node)
    return _factory(body, len(code.values))(*code.values)  # type: ignore[no-any-return]


@lru_cache(maxsize=2000)
def _factory(body: str, values: int) -> Function:
    names = ", ".join(f"_{number + 1}" for number in range(values))
    opening = "state = play.state\n" if "state." in body or "values[" in body else ""
    if "values[" in body:
        opening += "values = state.values\n"
    lines = f"{opening}{body}".replace("\n", "\n  ")
    made: dict[str, Function] = {}
    exec(f"def factory({names}):\n def node(play, args):\n  {lines}\n return node", made)
    return made["factory"]
