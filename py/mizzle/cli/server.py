"""Run the development server, and watch the project for changes."""

import io
import logging
import sys
import threading
import webbrowser
from functools import partial
from pathlib import Path

import click
import segno
import watchfiles
from werkzeug import Request
from werkzeug.serving import make_server

from mizzle.cli.app import App
from mizzle.cli.network import is_our_host, lan_addresses, listen
from mizzle.cli.report import replaced_versions


def qr_code(url: str) -> str:
    """White blocks on black whatever the terminal's theme, since cameras expect that contrast."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    lines = drawing.getvalue().splitlines()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)


def announce_lan(port: int) -> None:
    urls = [f"http://{address}:{port}/" for address in lan_addresses()]
    if not urls:
        click.echo("This machine is on no network, so a phone cannot reach it.")
        return
    click.echo(f"On a phone on the same network: {' or '.join(urls)}")
    try:
        "▀▄█".encode(sys.stdout.encoding)
        click.echo(qr_code(urls[0]))
    except UnicodeEncodeError:
        click.echo("This terminal cannot draw the QR code.")


def run(folder: Path, *, port: int | None, lan: bool, open_browser: bool) -> None:
    app = App(folder, partial(is_our_host, lan=lan))
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    logging.getLogger("watchfiles").setLevel(logging.ERROR)
    with listen(port, lan) as listener:
        host, bound = listener.getsockname()
        wsgi = Request.application(app.respond)
        server = make_server(host, bound, wsgi, threaded=True, fd=listener.fileno())
        threading.Thread(target=server.serve_forever, daemon=True).start()

        url = f"http://127.0.0.1:{bound}/"
        click.echo(f"Serving {click.format_filename(folder)} at {url} (Ctrl+C stops it)")
        for line in replaced_versions(app.site):
            click.echo(line)
        if lan:
            announce_lan(bound)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

        # The default filter would also hide a project that lives under a folder such as .venv.
        changes = watchfiles.watch(
            folder, watch_filter=None, raise_interrupt=False, ignore_permission_denied=True
        )
        for batch in changes:
            if any(app.may_matter(Path(path)) for _, path in batch):
                app.refresh()
        server.shutdown()
