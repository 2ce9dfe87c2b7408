"""Attributes that are checked when set, and take effect at once."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from mizzle.checks import Check

T = TypeVar("T")


class Tunable:
    """Something with settings. Whoever must follow them sets `on_change`."""

    on_change: Callable[[str], None] | None = None


class Sealed(Tunable):
    """Refuses an attribute that is no setting, which would do nothing."""

    def __setattr__(self, name: str, value: object) -> None:
        kind = type(self)
        if not name.startswith("_") and not hasattr(kind, name):
            settings = [each for each in dir(kind) if isinstance(getattr(kind, each), Setting)]
            raise AttributeError(f"{name!r} is not a setting; these are: {', '.join(settings)}")
        super().__setattr__(name, value)


class Setting(Generic[T]):
    def __init__(self, check: Check[T]) -> None:
        self._check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, owner: Tunable, value: T) -> None:
        values, name = vars(owner), self._name
        old, values[name] = values.get(name), self._check(name, value)
        if owner.on_change:
            try:
                owner.on_change(name)
            except ValueError:  # Fine by itself, but past a limit that it shares with others.
                values[name] = old
                raise

    if TYPE_CHECKING:  # Without __get__, reading a setting is as fast as reading any attribute.

        def __get__(self, owner: object, kind: type | None = None) -> T: ...
