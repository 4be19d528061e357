"""Small typed records. Importing `dataclasses` would take a fifth of the time that the whole program takes to start."""

from annotationlib import Format, get_annotations
from collections import namedtuple
from typing import TYPE_CHECKING, ClassVar, Self, cast, dataclass_transform

if TYPE_CHECKING:  # so that a value is never taken for a sequence
    _Tuple = object
else:
    _Tuple = tuple

#: Its descriptors read any tuple by position, in half the time of a property.
_POSITIONS = namedtuple("_POSITIONS", "kind first second third fourth fifth")
_new_tuple = tuple.__new__


@dataclass_transform(eq_default=False)
class Struct:
    """Its annotated fields are its constructor's arguments, in order."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = get_annotations(cls, format=Format.FORWARDREF)
        cls.__match_args__ = tuple(dict.fromkeys([*cls.__match_args__, *own]))  # type: ignore[misc]

    def __init__(self, *values: object, **named: object) -> None:
        for name, value in zip(self.__match_args__, values):  # noqa: B905 - the rest have defaults
            setattr(self, name, value)
        for name in named:
            setattr(self, name, named[name])

    def fields(self) -> tuple[object, ...]:
        return tuple([getattr(self, name) for name in self.__match_args__])

    def __repr__(self) -> str:
        return f"{type(self).__qualname__}({', '.join(map(repr, self.fields()))})"


class Value(Struct, _Tuple):
    """It equals any other with the same class and fields. It is a tuple of those, so comparing runs no Python."""

    _defaults = dict[str, object]()
    _size = 0

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        names: tuple[str, ...] = cls.__match_args__
        cls._defaults = cls._defaults | {name: vars(cls)[name] for name in names if name in vars(cls)}
        cls._size = len(names)
        for position, name in enumerate(names, 1):
            setattr(cls, name, getattr(_POSITIONS, _POSITIONS._fields[position]))

    if not TYPE_CHECKING:  # which takes the constructor from the fields
        __init__ = object.__init__

        def __new__(*parts: object, **named: object) -> Self:  # the class is the first
            cls = parts[0]
            if len(parts) <= cls._size:
                named = cls._defaults | named
                parts += tuple([named[name] for name in cls.__match_args__[len(parts) - 1 :]])
            return _new_tuple(cls, parts)

    def fields(self) -> tuple[object, ...]:
        return cast("tuple[object, ...]", self)[1:]
