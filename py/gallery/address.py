"""The page's address, which holds the scene and its controls."""

from collections.abc import Iterable
from time import time
from typing import Any

from pyodide.ffi import JsException

from js import URL, URLSearchParams, history, location

# Stored links keep opening. By scene: a parameter's old name, its new name, and new values.
RENAMED = {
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
        # Entries of the history that differ only by a fragment share this, and so one scene.
        self._visit = history.state if isinstance(history.state, str) else f"{time()}"
        parameters = self._url.searchParams
        _migrate(parameters)
        self.query: dict[str, list[str]] = {n: list(parameters.getAll(n)) for n in parameters}

    @property
    def changed(self) -> bool:
        """Whether the address bar has gone on to another scene, or to other values."""
        return bool(location.search != self._search)

    def search_for(self, scene: str, names: Iterable[str]) -> str:
        """A query for this scene, with the present values of these parameters."""
        kept = URLSearchParams.new(f"scene={scene}")
        for name in names:
            if self._url.searchParams.has(name):
                kept.set(name, self._url.searchParams.get(name))
        return f"?{kept.toString()}"

    def reclaim(self) -> bool:
        """After Back or Forward: if this is the same visit, give its entry the present values."""
        if self.changed and history.state == self._visit:
            self._search, self._unsaved = location.search, True
        self.save()
        return not self.changed

    def set(self, name: str, raw: str | None) -> None:
        """Set a parameter, or with None remove it. The address bar follows at `save()`."""
        if raw is None:
            self._url.searchParams.delete(name)
        else:
            self._url.searchParams.set(name, raw)
        self._unsaved = True

    def save(self) -> None:
        # Browsers rate-limit replaceState: Safari throws, Chromium ignores. A later call retries.
        if self.changed:  # A scene plays on while the next is fetched.
            return
        if self._unsaved or history.state != self._visit:
            self._url.hash = location.hash
            wanted = self._url.href if self._unsaved else location.href
            try:
                history.replaceState(self._visit, "", wanted)
            except JsException:
                return
            self._search = location.search
            self._unsaved = location.href != wanted


def _migrate(parameters: Any) -> None:
    if former := RENAMED.get((parameters.get("scene") or "").strip().lower()):
        old, new, new_values = former
        raw_values = list(parameters.getAll(old))
        parameters.delete(old)
        for raw in raw_values:
            parameters.append(new, new_values.get(raw.strip().lower(), raw))
