"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import click

from sheetgen import __version__
from sheetgen.cli import authoring, editing, inspecting, printing, setting_up
from sheetgen.cli.terminal import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sheetgen", message="%(prog)s %(version)s")
def main() -> None:
    """Print character sheets, ability cards and stat blocks from short TOML files.

    \b
    Example:
      sheetgen new -o hero.toml
      sheetgen build hero.toml
    """


for command in (
    editing.edit,
    *(authoring.new, printing.build, inspecting.check, inspecting.show, authoring.rank_up),
    *(printing.blank, inspecting.list_, printing.calibrate),
    *(setting_up.schema, setting_up.copy_templates, setting_up.doctor, setting_up.completion),
):
    main.add_command(command)
