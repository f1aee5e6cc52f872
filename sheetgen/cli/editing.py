"""The command that opens the editor."""

from pathlib import Path
lazy import threading
lazy import webbrowser

import click
from click.core import ParameterSource

from sheetgen.cli.printing import build, started_pool
from sheetgen.cli.terminal import PATH, as_usage_error, font_option, templates_option
lazy from sheetgen.editor.server import serve
lazy from sheetgen.editor.workspace import EditRequest
lazy from sheetgen.output.writing import explained
lazy from sheetgen.problems import Spot
lazy from sheetgen.read.fonts import check_font
lazy from sheetgen.read.source import check_file
lazy from sheetgen.schema.options import Options, read_options


def _open_browser(link: str) -> None:
    """In a thread, since some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _options() -> Options:
    """Those that the SHEETGEN_ variables set, as they would for `build`."""
    with build.make_context("build", ["."]) as context, as_usage_error():
        given = {
            name: value
            for name, value in context.params.items()
            if context.get_parameter_source(name) is ParameterSource.ENVIRONMENT
            if name in Options.KEYS
        }
        return read_options(given)


@click.command()
@click.argument("path", metavar="[PATH]", type=PATH, default=".")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any]"
)
@templates_option
@font_option
def edit(
    path: Path, no_browser: bool, port: int, templates: Path | None, fonts: tuple[Path, ...]
) -> None:
    """Edit a folder's files in the browser, beside their pages.

    Changes are saved as they are made. PATH is a folder, or a file in one. A folder that is not
    there is made.

    \b
    Example:
      sheetgen edit our-game
    """
    with started_pool(None) as pool:
        is_a_file = not path.is_dir() and (path.suffix.lower() == ".toml" or path.exists())
        if is_a_file:
            check_file(path, Spot(str(path)))
            path = path.resolve()
        else:
            with explained(path):
                path.mkdir(exist_ok=True)
        for font in fonts:
            check_font(font)
        first = path.name if is_a_file and path.suffix.lower() == ".toml" else ""
        request = EditRequest(
            path.parent if is_a_file else path, first, _options(), templates, fonts
        )

        def tell(link: str) -> None:
            click.echo(link)
            click.echo("The editor is at that link. Keep this window open; Ctrl-C stops it.")
            if not no_browser:
                _open_browser(link)

        serve(request, port, pool, tell)
