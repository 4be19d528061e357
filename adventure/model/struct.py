"""Small typed records. Importing `dataclasses` would take a fifth of the time that the whole program takes to start."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import ClassVar, Generic, TypeVar, dataclass_transform

S = TypeVar("S")
T = TypeVar("T")


class lazy(Generic[S, T]):
    """`functools.cached_property` without the lock that it takes before Python 3.12: a quarter of a search's set-up."""

    def __init__(self, compute: Callable[[S], T]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, instance: S, owner: object) -> T:
        setattr(instance, self.name, value := self.compute(instance))
        return value


@dataclass_transform(eq_default=False)
class Struct:
    """Its annotated fields are its constructor's arguments, in order."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    #: Gives an instance's class and fields.
    key: ClassVar[attrgetter[tuple[object, ...]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = [name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind)]
        cls.__match_args__ = tuple(dict.fromkeys([*cls.__match_args__, *own]))  # type: ignore[misc]
        cls.key = attrgetter("__class__", "__class__", *cls.__match_args__)  # twice, so that it is always a tuple

    def __init__(self, *values: object, **named: object) -> None:
        for name, value in zip(self.__match_args__, values):  # noqa: B905 - the rest have defaults
            setattr(self, name, value)
        for name in named:
            setattr(self, name, named[name])

    def fields(self) -> tuple[object, ...]:
        return self.key(self)[2:]

    def __repr__(self) -> str:
        return f"{type(self).__qualname__}({', '.join(map(repr, self.fields()))})"
