"""The page's address, which holds the scene and its controls."""

from pyodide.ffi import JsException

from js import URL, history, location


class Address:
    def __init__(self) -> None:
        self._url = URL.new(location.href)
        self._unsaved = False
        self._search = location.search
        parameters = self._url.searchParams
        self.query: dict[str, str] = {name: parameters.get(name) for name in parameters}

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
        if self._unsaved:
            self._url.hash = location.hash
            try:
                history.replaceState(None, "", self._url.href)
            except JsException:
                return
            self._search = location.search
            self._unsaved = location.href != self._url.href
