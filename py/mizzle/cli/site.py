"""Which of a project's files are its site. `serve` and `build` both show this one plan."""

import re
from pathlib import Path, PurePosixPath

from mizzle.cli import kinds
from mizzle.cli.errors import Refusal
from mizzle.cli.ignores import OURS
from mizzle.cli.page import Page
from mizzle.cli.project import Project
from mizzle.cli.runtime import RESERVED, Runtime
from mizzle.cli.uses import Follower, Use, pyscript_imports


def line_for(name: str) -> str:
    """The line of an ignore file that matches this file alone."""
    return "/" + re.sub(r"[\\*?\[]| $", r"\\\g<0>", name)


class Site:
    """`files` maps each published name to its content.

    `published` says why a file is there if not for its kind, and `kept_out` why one that the site
    mentions is not. Pages of an `earlier` plan are kept while their files are unchanged.
    """

    def __init__(self, project: Project, earlier: "Site | None" = None) -> None:
        self.project = project
        self.runtime = Runtime()
        self.files: dict[str, Path | bytes] = {}
        self.pages: dict[str, Page] = {}
        self.published: dict[str, str] = {}
        self.kept_out: dict[str, str] = {}
        self._follower = Follower(project)

        for name in project.files:
            rule = project.rule_for(name)
            if project.is_secret(name) or (rule and rule.ignores):
                continue
            if rule and not kinds.is_shown(name):
                self.published[name] = f"asked for by {rule.place}"
            if rule or kinds.is_shown(name):
                self._add(name)
        if not (names := sorted(filter(kinds.is_page, self.files))):
            raise Refusal(
                f"{project.root} has no page to publish. "
                "A project needs an index.html that no ignore file leaves out."
            )
        for name in names:
            self._publish_page(name, earlier._unchanged(name, self) if earlier else None)
        self._refuse_unlisted_modules()
        self.kept_out = {name: why for name, why in self.kept_out.items() if name not in self.files}
        self.files |= self.runtime.files

    def _unchanged(self, name: str, new: "Site") -> Page | None:
        page = self.pages.get(name)
        if page is None or page.imported or page.has_own_wheels:
            return None
        was, now = self.project, new.project
        read = (name, *page.needs, *page.configs)
        same = was.library == now.library and self.runtime.files == new.runtime.files
        return page if same and all(was.stamps[n] == now.stamps.get(n) for n in read) else None

    def _add(self, name: str) -> None:
        if name.startswith(f"{RESERVED}/"):
            raise Refusal(f"The project has a folder named {RESERVED}, which Mizzle needs itself.")
        self.files.setdefault(name, self.project.files[name])

    def _publish_page(self, name: str, page: Page | None) -> None:
        page = page or Page(name, self.project, self.runtime)
        if imported := self._follow(page):
            page = Page(name, self.project, self.runtime, imported)
        self.pages[name] = page
        self.files |= {name: page.html, **page.archives}

    def _follow(self, page: Page) -> set[str]:
        """Publish what a page uses, and give the addresses by which it imports PyScript."""
        uses = [Use(name, "needed", page.name) for name in page.needs]
        uses += self._follower.uses(page.name, page.mentions, page.name, page.mentions)
        runs, imported = {".css", *page.mentions.runs}, pyscript_imports(page.mentions)
        read, named = {page.name}, set()
        while uses:
            running = set()
            for use in filter(self._admit, sorted(uses)):
                if use.how == "named":
                    named.add(use.name)
                elif use.how != "linked":
                    running.add(use.name)
            uses = []
            while fresh := (running | {n for n in named if kinds.suffix(n) in runs}) - read:
                read |= fresh
                for name in fresh:
                    found = self._follower.mentions(name)
                    runs |= found.runs
                    imported |= pyscript_imports(found)
                    uses += self._follower.uses(name, found, page.name, page.mentions)
            named -= read
        return imported

    def _admit(self, use: Use) -> bool:
        """Publish a file that is used, unless that would let out something private."""
        name, project = use.name, self.project
        reason = f"{use.how} {'in' if use.how == 'named' else 'by'} {use.by}"
        if name not in project.files:
            if (why := project.why_private(name)) and (project.root / name).is_file():
                self.kept_out.setdefault(name, f"{reason}, but never published: {why}")
            return False
        rule = project.rule_for(name)
        ignored = rule and rule.ignores
        essential = use.how == "needed" or (use.how == "loaded" and kinds.is_loadable(name))
        if project.is_secret(name):
            obstacle = 'its name says "secret"'
        elif rule and ignored and not essential:
            obstacle = f"{rule.place} ignores it"
        elif use.how == "named" and kinds.suffix(name) in kinds.DATABASES and not rule:
            obstacle = "it is a database"
        else:
            if rule and ignored:
                self.published.setdefault(name, f"{reason}, though {rule.place} ignores it")
            elif not kinds.is_shown(name):
                advice = "" if essential else f". To keep it out, add to {OURS}: {line_for(name)}"
                self.published.setdefault(name, reason + advice)
            self._add(name)
            return True
        advice = f"add to {OURS}: !{line_for(name)}"
        if rule and ignored and rule in project.ignores.ours:  # No `!` reopens a folder.
            advice = f"change that line: {rule.pattern}" if "ignores" in obstacle else advice
        if use.how == "needed":
            raise Refusal(f"{use.by} needs {name}, but {obstacle}. To publish it, {advice}")
        self.kept_out.setdefault(name, f"{reason}, but {obstacle}. To publish it, {advice}")
        return False

    def _refuse_unlisted_modules(self) -> None:
        """A module that is published may be fetched by the page itself. One left out cannot be."""
        missing = {module for page in self.pages.values() for module in page.missing}
        for name in sorted(self.project.files.keys() - self.files.keys()):
            *folders, file = name.split("/")
            steps = [*folders, file.removesuffix(".py")]
            if file.endswith(".py") and (wanted := missing.intersection(steps)):
                destination = name.split("/")[steps.index(min(wanted)) :]
                raise Refusal(
                    f"A script imports {min(wanted)}, but {name} is not under [files] in its "
                    f'config. Add "{name}" = "{"/".join(destination)}" there.'
                )

    def why_not(self, name: str) -> str:
        if name in self.kept_out:
            return self.kept_out[name]
        if (rule := self.project.rule_for(name)) and rule.ignores:
            return f"ignored by {rule.place}"
        return 'its name says "secret"' if self.project.is_secret(name) else "not used by any page"

    def left_out(self) -> dict[str, str]:
        """What nothing mentions. A folder with nothing published is listed once."""
        published = {folder for name in self.files for folder in PurePosixPath(name).parents}
        configs = {name for page in self.pages.values() for name in page.configs}
        absent = self.project.files.keys() - self.files - configs - self.kept_out.keys()
        reasons = {name: self.why_not(name) for name in absent}
        listed: dict[str, str] = {}
        for name, reason in [*sorted(reasons.items()), *self.project.private.items()]:
            unused = [folder for folder in PurePosixPath(name).parents if folder not in published]
            if name not in self.kept_out:
                listed.setdefault(f"{unused[-1]}/" if unused else name, reason)
        return listed


def plan_site(folder: Path) -> Site:
    return Site(Project(folder))
