"""Turn a PyScript page into one that hosts its own runtime and starts fast."""

import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from mizzle.cli.archives import Archives
from mizzle.cli.config import Config, read_config
from mizzle.cli.errors import Refusal
from mizzle.cli.markup import Markup, Tag, encode, start_tag
from mizzle.cli.packages import wheels
from mizzle.cli.project import Project
from mizzle.cli.runtime import Runtime
from mizzle.cli.urls import relative, resolve

PYSCRIPT_URL = re.compile(
    r"(?:https?:)?//(?:pyscript\.net/[\w./-]*?"
    r"|(?:cdn\.jsdelivr\.net/npm|unpkg\.com|esm\.run|esm\.sh)/@pyscript/core(?:@[\w.^~-]+)?"
    r"(?:/dist)?)(?:/(?:core|pyscript)(?:\.min)?\.(js|css)|(?<!/)(?:/\+esm)?(?=[\"'`]|$))"
    r"(?:\?[\w=&.-]*)?"
)
LOCAL_PYSCRIPT = re.compile(r"(?:.*/)?@?pyscript/(?:[\w./@-]*/)?core\.(js|css)")
UNSUPPORTED = {
    "mpy": "MicroPython",
    "mpy-editor": "MicroPython",
    "py-editor": "PyScript's editor",
    "py-game": "pygame",
}
# Each is a download that PyScript waits for before it starts on Pyodide.
IDLE_PLUGINS = ["codemirror", "deprecations-manager", "donkey", "py-editor", "py-game"]
WHOLE_STDLIB = "/lib/python_stdlib_whole.zip"  # where tools/browser/sitecustomize.py looks for it


def localise(script: str, base: str, runtime: Runtime) -> str:
    """JavaScript that imports our copy of PyScript wherever it imported a CDN's."""

    def ours(match: re.Match[str]) -> str:
        if not match[1] and "@pyscript" not in match[0]:
            return match[0]  # a link to PyScript's website
        return relative(runtime.pyscript(f"core.{match[1] or 'js'}"), base)

    return PYSCRIPT_URL.sub(ours, script)


class Page:
    """`html` is the new page, `archives` are new files, and `needs` are the project's own."""

    def __init__(self, name: str, markup: Markup, project: Project, runtime: Runtime) -> None:
        self.name, self.markup, self.project, self.runtime = name, markup, project, runtime
        self.archives: dict[str, Path | bytes] = {}
        self.needs: set[str] = set()
        self.configs: set[str] = set()  # files that the new page holds inline
        self.missing: set[str] = set()  # modules that it imports, and its config does not supply
        self.replaced: list[Tag] = []  # tags whose URLs and text the new page no longer has
        self._downloads: dict[str, Path | bytes] = {}

        self._refuse_other_interpreters()
        loader = self._host_pyscript()
        scripts = [tag for tag in markup.tags if is_python(tag)]
        if scripts:
            self._configure(scripts)
            self._preload(loader, on_main=any("worker" not in tag.attributes for tag in scripts))
        self.html = encode(markup.edited())

    def _url(self, name: str) -> str:
        return relative(name, self.name)

    def _refuse_other_interpreters(self) -> None:
        for tag in self.markup.tags:
            kind = tag.get("type") if tag.name == "script" else tag.name.removesuffix("-script")
            if kind in UNSUPPORTED:
                raise Refusal(
                    f"{self.name} uses {UNSUPPORTED[kind]} ({kind}), which Mizzle cannot "
                    'self-host. Use <script type="py">.'
                )

    def _host_pyscript(self) -> Tag | None:
        """Point the page at our PyScript, and return the tag that loads it."""
        loader = None
        for tag in self.markup.tags:
            url = tag.get({"script": "src", "link": "href"}.get(tag.name, ""))
            if match := PYSCRIPT_URL.fullmatch(url) or LOCAL_PYSCRIPT.fullmatch(url):
                if tag.name == "link" and not match[1]:
                    continue
                self.replaced.append(tag)
                stale = {"integrity", "crossorigin", "offline"}
                kept = {key: value for key, value in tag.attributes.items() if key not in stale}
                ours = self._url(self.runtime.pyscript(f"core.{match[1] or 'js'}"))
                if tag.name == "script":
                    loader = tag
                    self.markup.retag(tag, kept | {"type": "module", "src": ours})
                else:
                    self.markup.retag(tag, kept | {"href": ours})
            elif tag.name == "script" and tag.get("type") in {"module", "importmap"}:
                text = localise(tag.text, self.name, self.runtime)
                self.markup.replace(tag.end, tag.end + len(tag.text), text)
        return loader

    def _configure(self, scripts: list[Tag]) -> None:
        """Give each script its config as inline JSON, which saves a download and a parser."""
        shared = {tag.get("config") for tag in scripts if "worker" not in tag.attributes}
        for tag in self.markup.tags:
            if tag.name == "base" and tag.get("href"):
                raise Refusal(f"{self.name} has a <base href>. Remove it and use relative URLs.")
            if tag.name == "py-config":
                shared.add(tag.get("src") or tag.text)
                self.replaced.append(tag)
                self.markup.replace(tag.start, tag.close, "")
        shared.discard("")
        if len(shared) > 1:
            raise Refusal(f"{self.name} has {len(shared)} different configs. PyScript allows one.")
        page_config = shared.pop() if shared else ""

        code = [self._code(tag) for tag in scripts]
        for tag in scripts:
            on_main = "worker" not in tag.attributes
            config = read_config(tag.get("config") or page_config, self.name, self.project)
            self.configs.add(config.base)
            inline = json.dumps(self._settings(config, code, on_main), default=str)
            self.markup.retag(tag, tag.attributes | {"config": inline})

    def _code(self, script: Tag) -> bytes | None:
        """A script's Python, or None if it is on another host."""
        if not script.get("src"):
            return encode(script.text)
        if not (source := resolve(script.get("src"), self.name)):
            return None
        data = self.project.read(source, self.name)
        if "worker" not in script.attributes and not re.search("[?#]", script.get("src")):
            self._downloads[source] = data
        return data

    def _settings(
        self, config: Config, code: list[bytes | None], on_main: bool
    ) -> dict[str, object]:
        packed: dict[str, bytes] = {}
        loose: dict[str, str] = {}
        for url, destination in config.files:
            name, path = resolve(url, config.base), posixpath.normpath(destination)
            if name is None or path.startswith(("/", "..")) or path.endswith("*"):
                loose[self._moved(url, config)] = destination
            else:
                self.needs.add(name)
                packed[path] = self.project.read(name, config.where(url))
        packages = wheels(config, self.project)
        terminal = "terminal" in self.markup.source
        archives = Archives(
            packed,
            list(filter(None, code)),
            config.may_wait(packed),
            runs_more=terminal or None in code or bool(packages or loose) or config.moves_packages,
        )
        self.missing |= archives.missing
        self.archives |= {**archives.files, **packages}
        first: dict[str, Path | bytes] = {archives.first: archives.files[archives.first]}
        files = {self._url(archives.first): "./*"} | loose
        if archives.whole_stdlib:
            first[self.runtime.whole_stdlib] = self.runtime.files[self.runtime.whole_stdlib]
            files[self._url(self.runtime.whole_stdlib)] = WHOLE_STDLIB
        if on_main:
            self._downloads |= first | packages

        idle = IDLE_PLUGINS + ([] if terminal else ["py-terminal"])
        plugins = [*config.settings.get("plugins", []), *(f"!{name}" for name in idle)]
        settings = config.settings | {
            "interpreter": self._url(self.runtime.interpreter),
            "files": files,
            "plugins": list(dict.fromkeys(map(str, plugins))),
        }
        if packages:
            # "passthrough" hands the wheels straight to Pyodide, with no micropip.
            settings |= {"packages": [*map(self._url, packages)], "packages_cache": "passthrough"}
        if "js_modules" in settings:
            settings["js_modules"] = {
                thread: {self._moved(url, config): name for url, name in modules.items()}
                for thread, modules in config.settings["js_modules"].items()
            }
        return settings

    def _moved(self, url: str, config: Config) -> str:
        """A URL of the config, now that the config is in the page."""
        name = resolve(url, config.base)
        if name is None:
            return url
        self.project.read(name, config.where(url))
        self.needs.add(name)
        return self._url(name)

    def _preload(self, loader: Tag | None, on_main: bool) -> None:
        """PyScript finds these one after another. Named up front, they download together."""
        runtime, tags = self.runtime, self.markup.tags
        first = next(tag for tag in tags if tag.name in {"link", "script", "py-script"})
        # Before style sheets, which a script would wait for, but not so early as to push the
        # charset out of the first kilobyte, where browsers look for it.
        early = max([first.start, *(tag.end for tag in tags if declares_charset(tag))])
        late = max([early, *(tag.close for tag in tags if tag.get("type") == "importmap")])
        if on_main:
            downloads = {name: runtime.files[name] for name in runtime.downloads} | self._downloads
            for name, content in downloads.items():
                size = len(content) if isinstance(content, bytes) else content.stat().st_size
                link = {"rel": "mizzle-preload", "as": "fetch", "href": self._url(name)}
                self._insert(early, "link", link | {"data-bytes": str(size)})
            if runtime.whole_stdlib not in downloads:
                link = {"rel": "mizzle-prefetch", "href": self._url(runtime.whole_stdlib)}
                self._insert(early, "link", link)
            self._insert(early, "script", {"src": self._url(runtime.preloader)})
            for name in runtime.modules:
                self._insert(late, "link", {"rel": "modulepreload", "href": self._url(name)})
        # A page that imports PyScript from its own module decides when it starts.
        if loader is None and not any(tag.get("type") == "module" for tag in tags):
            core = {"type": "module", "src": self._url(runtime.pyscript("core.js"))}
            self._insert(late, "script", core)

    def _insert(self, place: int, name: str, attributes: Mapping[str, str | None]) -> None:
        end = "</script>\n" if name == "script" else "\n"
        self.markup.replace(place, place, start_tag(name, dict(attributes)) + end)


def is_python(tag: Tag) -> bool:
    return tag.name == "py-script" or (tag.name == "script" and tag.get("type") == "py")


def declares_charset(tag: Tag) -> bool:
    return tag.name == "meta" and ("charset" in tag.attributes or "charset" in tag.get("content"))
