"""The web application behind `serve`: the planned site, kept current, and nothing else."""

import hashlib
import html
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

import click
from werkzeug import Request, Response
from werkzeug.utils import redirect, send_file

from mizzle.cli import kinds
from mizzle.cli.errors import Refusal
from mizzle.cli.project import Project
from mizzle.cli.runtime import HERE, RESERVED
from mizzle.cli.site import Site, plan_site

RELOAD, CHANGES = f"{RESERVED}/reload.js", f"{RESERVED}/changes"
TRACEBACKS = f"{RESERVED}/tracebacks.js"
HEARTBEAT_SECONDS = 15  # writing to a page is the only way to learn that it has closed


def fingerprint(site: Site) -> str:
    """It changes when the site does. What is in the reserved folder is named by its content."""
    stamps = site.project.stamps | {name: crc32(page.html) for name, page in site.pages.items()}
    state = ascii([(name, stamps.get(name)) for name in sorted(site.files)])
    return hashlib.sha256(state.encode()).hexdigest()[:16]


class App:
    def __init__(self, folder: Path, allows: Callable[[str], bool]) -> None:
        self.folder, self.allows = folder, allows
        self.site = plan_site(folder)
        self.version = fingerprint(self.site)
        self.problem = ""
        self._changed = threading.Condition()

    def refresh(self) -> None:
        """Plan the site again. Open pages reload only if it came out different."""
        with self._changed:
            try:
                if not (project := Project(self.folder)).same_as(self.site.project):
                    self.site = Site(project, self.site)
                self.problem, self.version = "", fingerprint(self.site)
            except (Refusal, OSError) as error:
                if self.problem != str(error):
                    click.echo(f"Error: {error}", err=True)
                self.problem = str(error)
                self.version = hashlib.sha256(ascii(self.problem).encode()).hexdigest()[:16]
            self._changed.notify_all()

    def may_matter(self, changed: Path) -> bool:
        """False for the churn inside .git, environments and the like."""
        private = self.site.project.private
        return not any(self.folder / name in changed.parents for name in private)

    def respond(self, request: Request) -> Response:
        if not self.allows(request.headers.get("Host", "")):
            return Response("Use the address that `mizzle serve` printed.", 403)
        if request.method not in {"GET", "HEAD"}:
            return Response("This server only serves files.", 405, {"Allow": "GET, HEAD"})
        name = request.path[1:] + ("index.html" if request.path.endswith("/") else "")
        if name == CHANGES:
            response = Response(self._versions(), content_type="text/event-stream")
        elif name in {RELOAD, TRACEBACKS}:
            response = Response((HERE / Path(name).name).read_bytes(), content_type=kinds.SCRIPT)
        else:
            response = self._file(name, request)
        lasting = name.startswith(f"{self.site.runtime.folder}/") and response.status_code < 400
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-cache"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    def _file(self, name: str, request: Request) -> Response:
        kind = kinds.content_type(name)
        with self._changed:
            # The watcher may lag behind a save, and a page must never be stale.
            if kind == kinds.PAGE:
                self.refresh()
                if self.problem:
                    return self._notice(500, self.problem)
            files, content = self.site.files, self.site.files.get(name)
            if isinstance(content, bytes):
                data = content + self._reloader() if kind == kinds.PAGE else content
                return Response(data, content_type=kind)
        if content is not None and content.is_file() and not content.is_symlink():
            response = send_file(content, request.environ, kind)
            response.content_type = kind  # with no charset added: a static host would add none
            return response
        if f"{name}/index.html" in files:
            query = request.query_string.decode("latin-1")
            return redirect(f"/{quote(name)}/{query and '?'}{query}")
        if name == "index.html":
            return redirect(f"/{quote(min(self.site.pages))}")
        if name in self.site.project.files:
            click.echo(f"Not served: {name} ({self.site.why_not(name)})", err=True)
        return self._notice(404, f"/{name} is not part of this site.")

    def _reloader(self) -> bytes:
        urls = [f"/{TRACEBACKS}", f"/{RELOAD}?version={self.version}"]
        return "".join(f'\n<script type="module" src="{url}"></script>' for url in urls).encode()

    def _notice(self, status: int, message: str) -> Response:
        page = (
            '<!doctype html><meta charset="utf-8"><title>Mizzle</title>'
            '<meta name="viewport" content="width=device-width">'
            '<meta name="color-scheme" content="light dark">'
            '<body style="font: 1.1rem/1.5 system-ui; max-width: 40rem; margin: 20vh auto; '
            f'padding: 0 1.5rem"><p style="white-space: pre-wrap">{html.escape(message)}</p>'
            '<p style="opacity: .7">This page reloads when the site changes.</p>'
        )
        data = page.encode(errors="replace") + self._reloader()
        return Response(data, status, content_type=kinds.PAGE)

    def _versions(self) -> Iterator[str]:
        while True:
            sent = self.version
            yield f"data: {sent}\n\n"
            with self._changed:
                if self.version == sent:
                    self._changed.wait(HEARTBEAT_SECONDS)
