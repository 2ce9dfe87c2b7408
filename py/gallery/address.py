"""The page's address, which holds the scene and its controls."""

from typing import Any

from pyodide.ffi import JsException

from js import URL, history, location

# Stored links keep opening. By scene: a former parameter, its present name, and respelled values.
FORMERLY = {
    "cube": ("style", "look", {}),
    "cubefield": ("look", "look", {"wire": "wireframe"}),
    "model": (
        "wireframe",
        "look",
        dict.fromkeys(("on", "true", "yes", "1"), "wireframe")
        | dict.fromkeys(("off", "false", "no", "0"), "shaded"),
    ),
}


class Address:
    def __init__(self) -> None:
        self._url = URL.new(location.href)
        self._unsaved = False
        self._search = location.search
        parameters = self._url.searchParams
        _bring_up_to_date(parameters)
        self.query: dict[str, list[str]] = {n: list(parameters.getAll(n)) for n in parameters}

    @property
    def left(self) -> bool:
        """Whether the address bar has gone on to another scene, or to other values."""
        return bool(location.search != self._search)

    def note(self, name: str, spelling: str | None) -> None:
        """Set a parameter, or with None remove it. The address bar follows at `save()`."""
        if spelling is None:
            self._url.searchParams.delete(name)
        else:
            self._url.searchParams.set(name, spelling)
        self._unsaved = True

    def save(self) -> None:
        # Browsers ration replaceState: Safari throws, Chromium ignores. A later call catches up.
        if self._unsaved and not self.left:  # A scene plays on while the next is fetched.
            self._url.hash = location.hash
            try:
                history.replaceState(None, "", self._url.href)
            except JsException:
                return
            self._search = location.search
            self._unsaved = location.href != self._url.href


def _bring_up_to_date(parameters: Any) -> None:
    if former := FORMERLY.get((parameters.get("scene") or "").strip().lower()):
        old, new, respelled = former
        spellings = list(parameters.getAll(old))
        parameters.delete(old)
        for spelling in spellings:
            parameters.append(new, respelled.get(spelling.strip().lower(), spelling))
