"""Gives each argument and setting every value that a user could get wrong.

A value is either refused, by a `ValueError` or `TypeError` that names it and changes nothing, or
accepted, and then what it made must play. This file runs on CPython and, after `load(lab)`, in the
page, so it imports only the standard library.

    abuse = Abuse()  # Or, in the page, PageAbuse().
    abuse.arguments("Spring", lambda: (Spring, {}))
    abuse.settings("wind", lambda: Wind(10))
    abuse.methods("net", make_net, {"x": 1, "y": 2})
    assert abuse.faults == []
"""

import inspect
import re
import sys
from fractions import Fraction
from math import inf, nan
from pathlib import Path

MARKUP = '"><img src=x onerror=alert(1)><style>*{display:none}</style>'

VALUES = {
    "zero": 0,
    "minus one": -1,
    "a half": 0.5,
    "a fraction": Fraction(1, 3),
    "NaN": nan,
    "infinity": inf,
    "minus infinity": -inf,
    "a million": 10**6,
    "minus a million": -1e6,
    "1e308": 1e308,
    "10**400": 10**400,
    "10**5000": 10**5000,  # Too long for repr().
    "5e-324": 5e-324,
    "None": None,
    "True": True,
    "complex": 1j,
    "bytes": b"12",
    "no text": "",
    "digits": "12",
    "a megabyte": "a" * 2**20,
    "markup": MARKUP,
    "CSS": "red; display: none",
    "a broken string": "a\x00\ud83d",
    "no items": [],
    "a list": [1, 2],
    "a list of wrong things": [None, "x"],
    "a pair of NaN": (nan, nan),
    "a dict": {"x": 1},
    "an object": object(),
}
if sys.platform == "emscripten":
    from pyodide.ffi import jsnull

    import js

    VALUES |= {"null": jsnull, "a JavaScript object": js.Object.new()}

LONGEST_MESSAGE = 400


def load(lab):
    """Make `import abuse` work in a lab's page."""
    lab.py(f"open('abuse.py', 'w').write({Path(__file__).read_text('utf-8')!r})")
    lab.py("import importlib; importlib.invalidate_caches(); import abuse")


def settable(thing):
    """The public attributes whose class takes charge of setting them."""
    return [
        name
        for name, member in inspect.getmembers_static(type(thing))
        if name[0] != "_" and hasattr(member, "__set__") and getattr(member, "fset", True)
    ]


class Abuse:
    """Counts `cases` and collects `faults`. A subclass says how to look at things and play them."""

    def __init__(self, values=VALUES):
        self.values = values
        self.cases = self.accepted = 0
        self.faults = []

    def snapshot(self):
        """All that a refusal must leave as it was."""

    def play(self, result):
        """Use what an accepted call returned, or the object that was set. Raise if it is broken."""

    def tidy(self):
        """End all that has been made."""

    def arguments(self, label, prepare, more=()):
        """Spoil one argument at a time. `prepare()` gives a function, and good arguments by name.

        `more` names the keywords that it takes through `**options`.
        """
        function, _ = prepare()
        parameters = inspect.signature(function).parameters.values()
        self.tidy()
        for each in [*(p for p in parameters if p.kind != p.VAR_KEYWORD), *more]:
            name = getattr(each, "name", each)

            def start(each=each, name=name):
                function, good = prepare()
                if name != each and each.kind in (each.VAR_POSITIONAL, each.POSITIONAL_ONLY):
                    return lambda value: function(value, **good), lambda: None
                return lambda value: function(**good | {name: value}), lambda: None

            self.each_value(f"{label}({name}=)", name, start)

    def settings(self, label, make, more=()):
        """Spoil each setting of what `make()` gives, and the plain attributes named in `more`."""
        names = settable(make())
        self.tidy()
        for name in [*names, *more]:

            def start(name=name):
                thing = make()
                return (
                    lambda value: setattr(thing, name, value) or thing,
                    lambda: repr(getattr(thing, name)),
                )

            self.each_value(f"{label}.{name}", name, start)

    def methods(self, label, make, good, skip=(), more=None):
        """Spoil each argument of each public method that is not in `skip`.

        `good` gives a value for each required argument, by its name or as "method.name". A function
        under the key "name()" is called with the object to get one. `more` is by method.
        """
        kind = type(make())
        self.tidy()
        for name, member in inspect.getmembers_static(kind, inspect.isfunction):
            if name[0] == "_" or name in skip:
                continue
            _, *parameters = inspect.signature(member).parameters.values()
            named = [p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
            required = [p.name for p in named if p.default is p.empty]

            def prepare(name=name, required=required):
                thing = make()
                return getattr(thing, name), {
                    key: good[f"{key}()"](thing)
                    if f"{key}()" in good
                    else good.get(f"{name}.{key}") or good[key]
                    for key in required
                }

            if parameters:
                self.arguments(f"{label}.{name}", prepare, (more or {}).get(name, ()))

    def each_value(self, label, name, start):
        """`start()` gives `attempt(value)`, and `look()` for what a refusal must not change."""
        attempt = None
        for kind, value in self.values.items():
            if attempt is None:
                attempt, look = start()
                before = (self.snapshot(), look())
            self.cases += 1
            try:
                result = attempt(value)
            except (TypeError, ValueError) as error:
                fault = _unclear(error, name)
                if not fault and (self.snapshot(), look()) == before:
                    continue  # Nothing has changed, so the next value can use the same things.
                fault = fault or "was refused, but changed something"
            except Exception as error:
                fault = f"raised {_brief(error)}"
            else:
                fault = self._playing(result)
            if fault:
                self.faults.append(f"{label} with {kind}: {fault}")
            self.tidy()
            attempt = None
        self.tidy()

    def _playing(self, result):
        self.accepted += 1
        try:
            self.play(result)
        except Exception as error:
            return f"was accepted, and then {_brief(error)}"
        return None


class PageAbuse(Abuse):
    """In a lab's page: plays a few frames of whatever has started, and looks at the document."""

    def __init__(self, values=VALUES):
        from mizzle import Scope

        super().__init__(values)
        self.errors = []
        self._scope = Scope(on_error=self.errors.append)
        self._found = self.snapshot()

    def snapshot(self):
        probes, document = js.probes, js.document
        held = (probes.listeners.length, probes.observers.size, document.adoptedStyleSheets.length)
        return document.body.outerHTML, held

    def play(self, result):
        if hasattr(js.mizzleClock, "advance"):
            js.mizzleClock.advance(0.05)
        if self.errors:
            raise self.errors.pop()
        assert not js.document.querySelector("[onerror]"), "text became markup"
        spoilt = "[style*=NaN], [style*=nanpx], [style*=Infinity], [d*=NaN], [d*=nan]"
        assert not js.document.querySelector(spoilt), "a style holds no number"

    def tidy(self):
        self._scope.clear()
        if self.errors or self.snapshot() != self._found:
            self.faults.append(f"case {self.cases} left the page changed, or {self.errors}")
            self.errors.clear()
            self._found = self.snapshot()

    def close(self):
        self._scope.stop()


def _unclear(error, name):
    message = str(error)
    if len(message) > LONGEST_MESSAGE:
        return f"was refused in {len(message):,} characters"
    if not re.search(rf"\b{name}\b", message):
        return f"was refused without its name: {_brief(error)}"
    return None


def _brief(error):
    return ascii(f"{type(error).__name__}: {error}"[:160])
