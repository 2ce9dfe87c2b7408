"""Which of a project's files are its site. `serve` and `build` both show this one plan."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from mizzle.cli import kinds, references
from mizzle.cli.errors import Refusal
from mizzle.cli.markup import Markup, decode, encode
from mizzle.cli.page import Page, is_python, localise
from mizzle.cli.project import Project
from mizzle.cli.runtime import RESERVED, Runtime
from mizzle.cli.urls import resolve


class Site:
    """`files` maps each published name to its content; `left_out` says why others are not."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.runtime = Runtime()
        self.files: dict[str, Path | bytes] = {}
        self._queue: list[tuple[str, str]] = []  # a file, and the page that it is used from
        self._seen: set[tuple[str, str]] = set()

        self._configs: set[str] = set()
        self._missing: set[str] = set()
        for name in project.files:
            is_shown = kinds.suffix(name) in kinds.SHOWN or name in kinds.FOR_HOSTS
            if project.is_wanted(name) or (is_shown and not project.ignored_by(name)):
                self._add(name, "index.html")
        while self._queue:
            self._follow(*self._queue.pop())
        self._refuse_unlisted_modules()
        self.pages = sorted(name for name in self.files if kinds.content_type(name) == kinds.PAGE)
        self.left_out = self._left_out()
        self.files |= self.runtime.files

    def _add(self, name: str, page: str) -> None:
        if name.startswith(f"{RESERVED}/"):
            raise Refusal(f"The project has a folder named {RESERVED}, which Mizzle needs itself.")
        use = (name, name if kinds.content_type(name) == kinds.PAGE else page)
        if use not in self._seen:
            self._seen.add(use)
            self._queue.append(use)
            self.files.setdefault(name, self.project.files[name])

    def _link(self, urls: Iterable[str], base: str, page: str) -> None:
        for url in urls:
            target = resolve(url, base)
            for name in (target, f"{target}/index.html"):
                if name in self.project.files:
                    self._add(name, page)

    def _quote(self, strings: Iterable[str], base: str, page: str) -> None:
        """A string in code may be a URL or only look like one, so it counts for less."""
        for text in filter(None, strings):
            for name in {resolve(text, base), resolve(text, page)}:
                if (
                    name in self.project.files
                    and kinds.suffix(name) not in kinds.DATABASES
                    and not self.project.ignored_by(name)
                ):
                    self._add(name, page)

    def _follow(self, name: str, page: str) -> None:
        kind, path = kinds.content_type(name), self.project.files[name]
        if kind == kinds.PAGE:
            self._follow_page(name, decode(path.read_bytes()))
        elif kind == "text/css":
            self._link(references.css_links(decode(path.read_bytes())), name, page)
        elif kind == kinds.SCRIPT:
            script = decode(path.read_bytes())
            self._follow_script(script, name, page)
            self.files[name] = encode(localise(script, name, self.runtime))
        elif kinds.suffix(name) == ".py":
            self._quote(references.python_strings(decode(path.read_bytes())), page, page)

    def _follow_script(self, script: str, base: str, page: str) -> None:
        self._link(references.script_links(script), base, page)
        self._quote(references.script_strings(script), base, page)

    def _follow_page(self, name: str, source: str) -> None:
        if "\0" in source:
            raise Refusal(f"{name} is not UTF-8 text (it may be UTF-16). Save it as UTF-8.")
        markup = Markup(source)
        page = Page(name, markup, self.project, self.runtime)
        self.files |= {name: page.html, **page.archives}
        self._configs |= page.configs
        self._missing |= page.missing
        for needed in page.needs:
            self._add(needed, name)
        for tag in markup.tags:
            if tag in page.replaced:
                continue
            self._link(references.tag_links(tag), name, name)
            self._quote((tag.get(key) for key in tag.attributes if key[:5] == "data-"), name, name)
            if is_python(tag):
                self._quote(references.python_strings(tag.text), name, name)
            elif tag.name == "script":
                self._follow_script(tag.text, name, name)

    def _refuse_unlisted_modules(self) -> None:
        """A module that is published may be fetched by the page itself. One left out cannot be."""
        for name in sorted(self.project.files.keys() - self.files.keys()):
            *folders, file = name.split("/")
            steps = [*folders, file.removesuffix(".py")]
            if file.endswith(".py") and (wanted := self._missing.intersection(steps)):
                destination = name.split("/")[steps.index(min(wanted)) :]
                raise Refusal(
                    f"A script imports {min(wanted)}, but {name} is not under [files] in its "
                    f'config. Add "{name}" = "{"/".join(destination)}" there.'
                )

    def why_not(self, name: str) -> str:
        source = self.project.ignored_by(name)
        return f"in {source}" if source else "not used by any page"

    def _left_out(self) -> dict[str, str]:
        """A folder that has nothing published is listed once, not file by file."""
        published = {folder for name in self.files for folder in PurePosixPath(name).parents}
        absent = self.project.files.keys() - self.files - self._configs
        reasons = {name: self.why_not(name) for name in absent}
        listed: dict[str, str] = {}
        for name, reason in [*sorted(reasons.items()), *self.project.private.items()]:
            unused = [folder for folder in PurePosixPath(name).parents if folder not in published]
            listed.setdefault(f"{unused[-1]}/" if unused else name, reason)
        return listed


def plan_site(folder: Path) -> Site:
    site = Site(Project(folder))
    if not site.pages:
        raise Refusal(f"{folder} has no page to publish. A project needs an index.html.")
    return site
