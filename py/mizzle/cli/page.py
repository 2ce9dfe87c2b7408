"""Turn a PyScript page into one that hosts its own runtime. Only PyScript's tags change."""

import json
import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from mizzle.cli import references
from mizzle.cli.archives import archives_for
from mizzle.cli.boot import PYSCRIPT_URL, boot, pyscript_url, start_of_loading
from mizzle.cli.config import Config, read_config
from mizzle.cli.errors import Refusal
from mizzle.cli.markup import Markup, Tag
from mizzle.cli.packages import FETCH_SETTINGS, host_packages
from mizzle.cli.project import Project
from mizzle.cli.runtime import Runtime
from mizzle.cli.urls import relative, resolve

UNSUPPORTED = {
    "mpy": "MicroPython",
    "mpy-editor": "MicroPython",
    "py-editor": "PyScript's editor",
    "py-game": "pygame",
}
# Each is a download that PyScript waits for before it starts on Pyodide.
IDLE_PLUGINS = ["codemirror", "deprecations-manager", "donkey", "py-editor", "py-game"]
WHOLE_STDLIB = "/lib/python_stdlib_whole.zip"  # where tools/browser/sitecustomize.py looks for it
NOT_FOUND = "404.html"  # A host shows this page at any depth.


class Page:
    """`html` is the new page, `archives` are new files, and `needs` are the project's own.

    `imported` are the addresses by which its JavaScript imports PyScript.
    """

    def __init__(
        self, name: str, project: Project, runtime: Runtime, imported: Collection[str] = ()
    ) -> None:
        self.name, self.project, self.runtime = name, project, runtime
        data = project.read(name, "The site")
        if b"\0" in data:
            raise Refusal(f"{name} is not UTF-8 text (it may be UTF-16). Save it as UTF-8.")
        self.markup = markup = Markup(data)
        self.archives: dict[str, Path | bytes] = {}
        self.needs: set[str] = set()
        self.configs: set[str] = set()  # files that the new page holds inline
        self.missing: set[str] = set()  # modules that it imports, and its config does not supply
        self.imported, self.has_own_wheels = imported, False
        self.pins = {*filter(None, map(pyscript_url, markup.tags)), *imported}
        self.mentions = references.in_page(tag for tag in markup.tags if not pyscript_url(tag))
        self._downloads: dict[str, Path | bytes] = {}
        self._later: dict[str, list[str]] = {}
        self._root = self._site_root() if posixpath.basename(name) == NOT_FOUND else None

        self._refuse_other_interpreters()
        if scripts := [tag for tag in markup.tags if tag.is_python]:
            self._configure(scripts)
        if imported:
            self._map_imports(imported)
        boot(markup, runtime, self._url, self._downloads, self._later)
        self.html = markup.edited()

    def _url(self, name: str) -> str:
        return relative(name, self.name) if self._root is None else self._root + quote(name)

    def _site_root(self) -> str:
        """Where the site is on its host, going by a URL such as /my-repo/main.py."""
        for url in sorted(self.mentions.loaded):
            if url.startswith("/") and (name := self.project.find(url, self.name)):
                return quote(f"/{resolve(url, self.name)}".removesuffix(name))
        return "/"

    def _refuse_other_interpreters(self) -> None:
        for tag in self.markup.tags:
            kind = tag.get("type") if tag.name == "script" else tag.name.removesuffix("-script")
            if kind in UNSUPPORTED:
                raise Refusal(
                    f"{self.name} uses {UNSUPPORTED[kind]} ({kind}), which Mizzle cannot "
                    'self-host. Use <script type="py">.'
                )

    def _map_imports(self, imported: Collection[str]) -> None:
        """An import map leads the page's modules to our PyScript, with no change to them."""
        core = self._url(self.runtime.pyscript("core.js"))
        ours = dict.fromkeys(sorted(imported), core)
        tags = self.markup.tags
        # Older browsers take only one map.
        if own := next((tag for tag in tags if tag.get("type") == "importmap"), None):
            table = references.import_map(PYSCRIPT_URL.sub(core, own.text))
            table["imports"] = ours | table.get("imports", {})
            text = json.dumps(table).replace("<", r"\u003c")
            self.markup.replace(own.end, own.close, f"{text}</script>")
        else:
            text = json.dumps({"imports": ours})
            self.markup.insert(start_of_loading(tags), "script", {"type": "importmap"}, text)

    def _configure(self, scripts: list[Tag]) -> None:
        """Give each script its config as inline JSON, which saves a download and a parser."""
        shared = {tag.get("config") for tag in scripts if "worker" not in tag.attributes}
        for tag in self.markup.tags:
            if tag.name == "base" and tag.get("href"):
                raise Refusal(f"{self.name} has a <base href>. Remove it and use relative URLs.")
            if tag.name == "py-config":
                shared.add(tag.get("src") or tag.text)
                self.markup.replace(tag.start, tag.close, "")
        shared.discard("")
        if len(shared) > 1:
            raise Refusal(f"{self.name} has {len(shared)} different configs. PyScript allows one.")
        page_config = shared.pop() if shared else ""

        code = tuple(map(self._code, scripts))
        terminal = any("terminal" in tag.attributes for tag in scripts)
        for tag in scripts:
            on_main = "worker" not in tag.attributes
            config = read_config(tag.get("config") or page_config, self.name, self.project)
            self.configs.add(config.base)
            settings = self._settings(config, code, on_main=on_main, terminal=terminal)
            changes = {"config": json.dumps(settings, default=str)}
            if (source := self._source(tag)) and (self._root or tag.get("src").startswith("/")):
                changes["src"] = self._url(source)
            self.markup.retag(tag, changes)

    def _source(self, script: Tag) -> str | None:
        return self.project.locate(script.get("src"), self.name) if script.get("src") else None

    def _code(self, script: Tag) -> bytes | None:
        """A script's Python, or None if it is on another host."""
        if not script.get("src"):
            return script.text.encode()
        if not (source := self._source(script)):
            return None
        data = self.project.read(source, self.name)
        self.needs.add(source)
        if not re.search("[?#]", script.get("src")):
            self._downloads[source] = data
        return data

    def _settings(
        self, config: Config, code: tuple[bytes | None, ...], *, on_main: bool, terminal: bool
    ) -> dict[str, object]:
        packed: dict[str, bytes] = {}
        loose: dict[str, str] = {}
        first: dict[str, Path | bytes] = {}
        for url, destination in config.files:
            name, path = self._need(url, config), posixpath.normpath(destination)
            if name is None:
                loose[url] = destination
            elif path.startswith(("/", "..")) or path.endswith("*"):
                loose[self._url(name)] = destination
                first[name] = self.project.files[name]
            else:
                packed[path] = self.project.read(name, self.name)
        packages = host_packages(config, self.project, self.runtime, self.name)
        archives = archives_for(
            frozenset(packed.items()),
            tuple(filter(None, code)),
            frozenset(config.may_wait(packed)),
            self.project.library,
            runs_more=terminal or None in code or bool(packages.files or loose),
        )
        self.missing |= archives.missing
        self.has_own_wheels |= any(entry.endswith(".whl") for entry in config.packages)
        self.archives |= {**archives.files, **packages.files}
        first[archives.first] = archives.files[archives.first]
        files = {self._url(archives.first): "./*"} | loose
        if archives.whole_stdlib:
            first[self.runtime.whole_stdlib] = self.runtime.files[self.runtime.whole_stdlib]
            files[self._url(self.runtime.whole_stdlib)] = WHOLE_STDLIB
        if on_main:
            self._downloads |= first | packages.files
            self._later |= archives.later

        idle = IDLE_PLUGINS + ([] if terminal else ["py-terminal"])
        plugins = [*config.settings.get("plugins", []), *(f"!{name}" for name in idle)]
        settings = {k: v for k, v in config.settings.items() if k not in FETCH_SETTINGS} | {
            "interpreter": self._url(self.runtime.interpreter),
            "files": files,
            "plugins": list(dict.fromkeys(map(str, plugins))),
        }
        if packages.entries:
            # "passthrough" hands the wheels straight to Pyodide, with no micropip.
            settings |= {"packages": packages.entries, "packages_cache": "passthrough"}
        if "js_modules" in settings:
            settings["js_modules"] = {
                thread: {self._moved(url, config): name for url, name in modules.items()}
                for thread, modules in config.settings["js_modules"].items()
            }
        return settings

    def _moved(self, url: str, config: Config) -> str:
        """A URL of the config, now that the config is in the page."""
        name = self._need(url, config)
        return url if name is None else self._url(name)

    def _need(self, url: str, config: Config) -> str | None:
        """The project's file for a URL of the config, or None if it is on another host."""
        name = self.project.locate(url, config.base)
        if name is not None:
            if name not in self.project.files:
                raise self.project.absence(name, config.where(url))
            self.needs.add(name)
        return name
