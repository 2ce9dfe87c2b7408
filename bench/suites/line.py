"""First and repeat visits on slow lines and on loopback: bytes, first paint, first drop."""

import functools
import gzip
from pathlib import Path
from statistics import median

import click

from bench.lab import Lab
from bench.race import machine, table
from bench.suites.start import STAMP
from tests.support.server import QuietHandler, static_server

LATENCY = 40
MEGABITS = {"10 Mbit/s": 10, "1.6 Mbit/s": 1.6, "loopback": None}


def throttled(megabits: float | None) -> dict[str, dict[str, object]]:
    if megabits is None:
        return {}
    speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), megabits * 1e6 / 8)
    conditions: dict[str, object] = {"offline": False, "latency": LATENCY, **speeds}
    return {"Network.enable": {}, "Network.emulateNetworkConditions": conditions}


FIGURES = """() => {
  const files = ['navigation', 'resource'].flatMap(type => performance.getEntriesByType(type))
    .filter(file => file.startTime < firstFrame.at);
  const sum = size => files.reduce((total, file) => total + file[size], 0) / 1e6;
  const paint = performance.getEntriesByName('first-contentful-paint')[0];
  return [sum('transferSize'), sum('decodedBodySize'), paint?.startTime ?? NaN, firstFrame.at];
}"""
HEADINGS = {"Sent, MB": 2, "Unpacked, MB": 2, "First paint, ms": 0, "First drop or line, ms": 0}


@functools.cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class Compressing(QuietHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:  # noqa: N802
        path = Path(self.translate_path(self.path))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Cache-Control", "max-age=600")  # as on GitHub Pages
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(compressed(path))))
        self.end_headers()
        self.wfile.write(compressed(path))


def run(lab: Lab) -> None:
    def host(folder: Path) -> str:
        return str(lab.undo.enter_context(static_server(folder, Compressing)))

    def measure(url: str, megabits: float | None) -> dict[str, list[float]]:
        with lab.chromium.open(url, before=STAMP, commands=throttled(megabits)) as page:
            first = page.evaluate(FIGURES)
            page.goto("about:blank")
            page.goto(url)
            page.wait_for_function("window.firstFrame", timeout=120_000)
            return {"Cold start": first, "Repeat visit": page.evaluate(FIGURES)}

    urls = {
        "mizzle": host(lab.built()) + "index.html",
        "stock": host(lab.peers) + "peers/stock.html",
    }
    for url in urls.values():  # This lets the host compress its files.
        measure(url, None)
    for line, megabits in MEGABITS.items():
        rounds = [[measure(url, megabits) for url in urls.values()] for _ in range(lab.rounds)]
        for visit in rounds[0][0]:
            columns = {"Row": list(urls)}
            for k, (heading, decimals) in enumerate(HEADINGS.items()):
                middles = [median(each[row][visit][k] for each in rounds) for row in (0, 1)]
                columns[heading] = [f"{each:,.{decimals}f}".replace("nan", "") for each in middles]
            columns["mizzle ÷ this"] = [f"{middles[0] / each:.2f}" for each in middles]
            where = f"at {line} and {LATENCY} ms" if megabits else f"on {line}"
            click.echo(
                f"\n## {visit}, {where}, from a host that compresses\n\n{table(columns)}\n\n"
                f"{machine()}; {lab.chromium.name}.\n"
            )
