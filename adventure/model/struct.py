"""Small typed records. Importing `dataclasses` would take a fifth of the time that the whole program takes to start."""

from annotationlib import Format, get_annotations
from operator import attrgetter
from typing import ClassVar, dataclass_transform


@dataclass_transform(eq_default=False)
class Struct:
    """Its annotated fields are its constructor's arguments, in order."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    #: Gives an instance's class and fields.
    key: ClassVar[attrgetter[tuple[object, ...]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = get_annotations(cls, format=Format.FORWARDREF)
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
