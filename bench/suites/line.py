"""A cold start on a 10 Mbit/s line, from a host that compresses: bytes, first paint, first drop."""

import functools
import gzip
from pathlib import Path
from statistics import median

import click

from bench.lab import Lab
from bench.race import machine, table
from bench.suites.start import STAMP
from tests.support.server import QuietHandler, static_server

BYTES_A_SECOND, LATENCY = 10e6 / 8, 40
LINE: dict[str, dict[str, object]] = {
    "Network.enable": {},
    "Network.emulateNetworkConditions": {
        "offline": False,
        "latency": LATENCY,
        "downloadThroughput": BYTES_A_SECOND,
        "uploadThroughput": BYTES_A_SECOND,
    },
}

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
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(compressed(path))))
        self.end_headers()
        self.wfile.write(compressed(path))


def run(lab: Lab) -> None:
    def host(folder: Path) -> str:
        return str(lab.undo.enter_context(static_server(folder, Compressing)))

    def measure(url: str) -> list[float]:
        with lab.chromium.open(url, before=STAMP, commands=LINE) as page:
            return list(page.evaluate(FIGURES))

    urls = {
        "mizzle": host(lab.built()) + "index.html",
        "stock": host(lab.peers) + "peers/stock.html",
    }
    # The first round only lets the host compress its files.
    rounds = [[measure(url) for url in urls.values()] for _ in range(1 + lab.rounds)][1:]
    columns = {"Row": list(urls)}
    for k, (heading, decimals) in enumerate(HEADINGS.items()):
        middles = [median(each[row][k] for each in rounds) for row in range(len(urls))]
        columns[heading] = [f"{middle:,.{decimals}f}".replace("nan", "") for middle in middles]
    click.echo(
        f"\n## Cold start, at 10 Mbit/s and {LATENCY} ms\n\n{table(columns)}\n\n"
        f"{machine()}; {lab.chromium.name}.\n"
    )
