"""File types. The table is fixed, since the system's own can be wrong (Windows' often is)."""

from posixpath import splitext

PAGE = "text/html"
SCRIPT = "text/javascript"

# What a browser shows as it is. These are published without being named anywhere.
SHOWN = {
    ".html": PAGE,
    ".htm": PAGE,
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
    ".ico": "image/x-icon",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".webmanifest": "application/manifest+json",
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "apng")},
    **{f".{kind}": f"font/{kind}" for kind in ("woff", "woff2", "ttf", "otf")},
    **{f".{kind}": f"audio/{kind}" for kind in ("ogg", "wav", "flac")},
    **{f".{kind}": f"video/{kind}" for kind in ("mp4", "webm")},
}
OTHER = {
    ".js": SCRIPT,
    ".mjs": SCRIPT,
    ".csv": "text/csv",
    ".vtt": "text/vtt",
    **{f".{kind}": f"application/{kind}" for kind in ("json", "wasm", "zip", "pdf", "xml")},
    **dict.fromkeys((".py", ".toml", ".txt", ".md"), "text/plain; charset=utf-8"),
}
FOR_HOSTS = {"robots.txt", "sitemap.xml", "CNAME", "_headers", "_redirects"}
DATABASES = {".db", ".sqlite", ".sqlite3", ".duckdb"}


def suffix(name: str) -> str:
    return splitext(name)[1].lower()


def content_type(name: str) -> str:
    return SHOWN.get(suffix(name)) or OTHER.get(suffix(name), "application/octet-stream")


def is_page(name: str) -> bool:
    return content_type(name) == PAGE


def is_script(name: str) -> bool:
    return content_type(name) == SCRIPT


def is_shown(name: str) -> bool:
    """Whether it is published for its kind alone."""
    return suffix(name) in SHOWN or name in FOR_HOSTS


def is_loadable(name: str) -> bool:
    """Whether it is a style, a script or media, without which a page is broken."""
    return is_script(name) or (suffix(name) in SHOWN and not is_page(name))
