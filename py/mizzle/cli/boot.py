"""The tags that load PyScript and start Python."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from mizzle.cli.markup import Markup, Tag
from mizzle.cli.runtime import Runtime, size_of

PYSCRIPT_URL = re.compile(
    r"(?:https?:)?//(?:pyscript\.net/[\w./-]*?/(?:core|pyscript)(?:\.min)?\.(?:js|css)"
    r"|(?:cdn\.jsdelivr\.net/npm|unpkg\.com|esm\.run|esm\.sh)/@pyscript/core(?:@[\w.^~-]+)?"
    r"(?:/dist)?(?:/core(?:\.min)?\.(?:js|css))?(?:/\+esm)?)(?:\?[\w=&.-]*)?"
)
LOCAL_PYSCRIPT = re.compile(r"(?:.*/)?@?pyscript/(?:[\w./@-]*/)?core\.(?:js|css)")


def pyscript_url(tag: Tag) -> str:
    """The address of PyScript's script or style sheet, if this tag loads one."""
    url = tag.get({"script": "src", "link": "href"}.get(tag.name, ""))
    return url if PYSCRIPT_URL.fullmatch(url) or LOCAL_PYSCRIPT.fullmatch(url) else ""


def boot(
    markup: Markup,
    runtime: Runtime,
    url: Callable[[str], str],
    downloads: Mapping[str, Path | bytes],
    later: Mapping[str, Sequence[str]],
) -> None:
    """Point a page at our PyScript. `url` gives a file's address.

    `downloads` are the page's own, and `later` has the archives of each module that may wait.
    """
    loader = None
    for tag in filter(pyscript_url, markup.tags):
        ours = url(runtime.pyscript("core.css" if ".css" in pyscript_url(tag) else "core.js"))
        stale = ("integrity", "crossorigin", "offline")
        if tag.name == "script":
            loader = tag
            markup.retag(tag, {"type": "module", "src": ours}, stale)
        else:
            markup.retag(tag, {"href": ours}, stale)

    tags = markup.tags
    if not (scripts := [tag for tag in tags if tag.is_python]):
        return
    early = start_of_loading(tags)
    late = max([early, *(tag.close for tag in tags if tag.get("type") == "importmap")])
    # PyScript finds these one after another. Named up front, they download together.
    if on_main := any("worker" not in tag.attributes for tag in scripts):
        downloads = {**{name: runtime.files[name] for name in runtime.downloads}, **downloads}
    for name, content in downloads.items():
        link = {"rel": "mizzle-preload", "as": "fetch", "href": url(name)}
        markup.insert(early, "link", link | {"data-bytes": str(size_of(content))})
    addresses = {module: list(map(url, archives)) for module, archives in later.items()}
    preloader = {"src": url(runtime.preloader)}
    markup.insert(
        early, "script", preloader | ({"data-later": json.dumps(addresses)} if later else {})
    )
    for name in runtime.modules if on_main else ():
        markup.insert(late, "link", {"rel": "modulepreload", "href": url(name)})
    # A page that imports PyScript from its own module decides when it starts.
    if loader is None and not any(tag.get("type") == "module" for tag in tags):
        markup.insert(late, "script", {"type": "module", "src": url(runtime.pyscript("core.js"))})


def start_of_loading(tags: list[Tag]) -> int:
    """Before style sheets, which a script would wait for, but after the charset, which browsers
    look for in the first kilobyte."""
    first = next(tag for tag in tags if tag.name in {"link", "script", "py-script"})
    return max([first.start, *(tag.end for tag in tags if declares_charset(tag))])


def declares_charset(tag: Tag) -> bool:
    return tag.name == "meta" and ("charset" in tag.attributes or "charset" in tag.get("content"))
