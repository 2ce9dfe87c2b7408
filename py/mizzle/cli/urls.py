"""Between a site's file names and the relative URLs that its pages use."""

import posixpath
import re
from urllib.parse import quote, unquote

REMOTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def resolve(url: str, base: str) -> str | None:
    """The file that a URL in the file `base` means, or None if it is not on this site."""
    url = url.strip()
    if REMOTE.match(url):
        return None
    path = unquote(re.split(r"[?#]", url)[0]).replace("\\", "/")
    joined = posixpath.join(posixpath.dirname(base), path) if path else base
    return posixpath.normpath(joined.lstrip("/"))


def relative(name: str, base: str) -> str:
    """A URL for the file `name` that works from the file `base`, under any sub-path."""
    return ("../" * base.count("/") or "./") + quote(name)
