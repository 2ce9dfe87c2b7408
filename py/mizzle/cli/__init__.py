"""The `mizzle` command. It runs on the host, and never in the browser."""

import io
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import click

from mizzle.cli.embed import MOMENTS, Embed
from mizzle.cli.errors import Refusal
from mizzle.cli.new import DEFAULT, template_names, write_project
from mizzle.cli.output import write_site
from mizzle.cli.report import listing
from mizzle.cli.runtime import gallery_folder
from mizzle.cli.site import plan_site
from mizzle.cli.standalone import write_library

folder_argument = click.argument(
    "folder",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)
out_option = click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="The folder to write: a new one, an empty one or an earlier build.",
)


def server_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--no-open", is_flag=True, help="Do not open a browser."),
        click.option("--lan", is_flag=True, help="Let phones on your network in, by QR code."),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            help="The port to use. [default: 8000, or the next that is free]",
        ),
    ):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mizzle")
def main() -> None:
    """Turn a folder of HTML and Python into a static site that starts fast."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A path may hold letters that the locale lacks.


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--template",
    type=click.Choice(template_names()),
    default=DEFAULT,
    show_default=True,
    help="The page to start from.",
)
def new(folder: Path, template: str) -> None:
    """Start a project from a template."""
    try:
        *most, last = write_project(folder, template)
    except OSError as error:
        raise Refusal(str(error)) from error
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    name = join([click.format_filename(folder)])
    click.echo(
        f"Wrote {', '.join(most)} and {last} in {name}\n\n"
        f"See it, and edit main.py while it runs:\n  mizzle serve {name}\n"
        f"Make a site to publish:\n  mizzle build {name} --out site"
    )


@main.command()
@folder_argument
@server_options
def serve(folder: Path, port: int | None, lan: bool, no_open: bool) -> None:
    """Serve a project, reloading on change."""
    from mizzle.cli.server import run  # slow to import, and `build` has no use for it

    run(folder, port=port, lan=lan, open_browser=not no_open)


@main.command()
@server_options
@click.pass_context
def demo(context: click.Context, /, **options: object) -> None:
    """Serve the gallery that ships with Mizzle."""
    context.invoke(serve, folder=gallery_folder(), **options)


@main.command()
@folder_argument
@out_option
def build(folder: Path, out: Path) -> None:
    """Write a project as a static site."""
    try:
        site = plan_site(folder)
        size = write_site(site.files, out)
    except OSError as error:
        raise Refusal(str(error)) from error
    total = f"Wrote {len(site.files)} files ({size / 1e6:.1f} MB) to {out}"
    click.echo("\n".join([*listing(site), total]))


@main.command()
@click.argument(
    "script", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
)
@out_option
@click.option("--package", "packages", multiple=True, help="A package that the script imports.")
@click.option(
    "--when", type=click.Choice(MOMENTS), default="load", show_default=True, help="When to start."
)
@click.option("--on", metavar="SELECTOR", help="What must be visible, or be clicked.")
@click.option("--watch", is_flag=True, help="Write it again whenever its Python changes.")
def embed(
    script: Path, *, out: Path, packages: tuple[str, ...], when: str, on: str | None, watch: bool
) -> None:
    """Write a script as a folder that any site can start with one tag."""
    if when == "visible" and not on:
        raise Refusal('--when visible needs a selector, such as --on "#hero".')

    def write() -> Embed:
        try:
            plan = Embed(script, packages, when, on)
            write_site(plan.files, out)
        except OSError as error:
            raise Refusal(str(error)) from error
        names = ", ".join([script.name, *plan.modules])
        click.echo(click.format_filename(f"Wrote {names} to {out}"))
        return plan

    click.echo(f"Add this to a page, with the folder's address on your site:\n\n{write().tag(out)}")
    if watch:
        import watchfiles  # slow to import

        python = watchfiles.PythonFilter()
        for _ in watchfiles.watch(
            script.parent,
            watch_filter=lambda change, path: python(change, os.path.relpath(path, script.parent)),
            raise_interrupt=False,
            ignore_permission_denied=True,
        ):
            try:
                write()
            except Refusal as refusal:
                refusal.show()


@main.command()
@click.option(
    "--out",
    default="mizzle.zip",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The archive to write.",
)
def library(out: Path) -> None:
    """Write the library alone, for a page that has its own Python."""
    try:
        size = write_library(out)
    except OSError as error:
        raise Refusal(str(error)) from error
    click.echo(
        f"Wrote {out} ({size / 1e3:.0f} kB). Put it beside your page, and add to PyScript's config:"
        f'\n\n[files]\n"{out.name}" = "./*"'
    )
