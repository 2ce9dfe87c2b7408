"""Attributes that are checked when set, and take effect at once."""

import functools
from typing import TYPE_CHECKING, Generic

from mizzle import checks
from mizzle.checks import T
from mizzle.signals import Signal


class Tunable:
    """Something with settings. It refuses an attribute that it lacks, which would do nothing."""

    @functools.cached_property
    def changed(self) -> Signal:
        """Emits the name of each setting that is set."""
        return Signal()

    def _announce(self, name: str) -> None:
        if "changed" in vars(self):
            self.changed.emit(name)

    if not TYPE_CHECKING:  # Or a misspelt name would pass a type check.

        def __setattr__(self, name: str, value: object) -> None:
            if name[0] != "_" and (known := _attributes(type(self))) and name not in known:
                raise _unknown(self, name, known)
            object.__setattr__(self, name, value)

        def __getattr__(self, name: str) -> object:
            if name[0] == "_" or hasattr(type(self), name):
                return object.__getattribute__(self, name)
            raise _unknown(self, name, {each for each in dir(self) if each[0] != "_"})


@functools.cache
def _attributes(kind: type) -> set[str]:
    """What may be set: all but methods. It is empty for a user's subclass, which may add any."""
    if not kind.__module__.startswith("mizzle."):
        return set()
    names = {name for each in kind.__mro__ for name in getattr(each, "__annotations__", ())}
    names |= {name for name in dir(kind) if not callable(getattr(kind, name))}
    return {name for name in names if name[0] != "_"}


def _unknown(owner: Tunable, name: str, known: set[str]) -> AttributeError:
    kind = type(owner)
    if hasattr(kind, name):
        return AttributeError(f"{name} is a method of {kind.__name__}: call it, do not set it")
    hint = checks.suggestion(name, known)
    if not hint:
        hint = f" It has: {', '.join(sorted(known - {'changed'}))}."
    hint += " Keep your own values in `data`." * ("data" in known)
    return AttributeError(f"{kind.__name__} has no attribute {name!r}.{hint}")


class Setting(Generic[T]):
    """An attribute of a `Tunable` whose values pass through `check(name, value)`."""

    def __init__(self, check: checks.Check[T]) -> None:
        self.check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, owner: Tunable, value: T) -> None:
        values, name = vars(owner), self._name
        old, values[name] = values.get(name), self.check(name, value)
        try:
            owner._announce(name)
        except ValueError:  # Fine by itself, but past a limit that it shares with others.
            values[name] = old
            raise

    if TYPE_CHECKING:  # Without __get__, reading a setting is as fast as reading any attribute.

        def __get__(self, owner: object, kind: type | None = None) -> T: ...
