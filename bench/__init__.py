"""Mizzle's benchmarks. `python -m bench --help` lists them.

A suite is a module in suites/ with a docstring and a `run(lab)`. A page of Mizzle's is a folder
in projects/, and a rival's is a file in peers/. Each sets `data-mizzle="running"` when it has
begun, as Mizzle does by itself. This is a whole suite:

    def run(lab: Lab) -> None:
        urls = {"mizzle": lab.project("snow", flakes=500), "other": lab.peer("snow", flakes=500)}
        race(lab, "Snow, 500 flakes", urls, lab.chromium.frame_rate, FPS, lab.chromium.name)
"""
