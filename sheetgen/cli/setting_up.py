"""The commands that set up an editor, a template folder, a machine or a shell."""

import sys
from pathlib import Path
lazy import json

import click
lazy from click.shell_completion import shell_complete

from sheetgen import __version__
from sheetgen.cli.terminal import PATH, as_argument, choice, game_options, say, templates_option
lazy from sheetgen.authoring import copying_templates
lazy from sheetgen.authoring.json_schema import json_schema
lazy from sheetgen.cli.listing import catalog_for
lazy from sheetgen.names import counted
lazy from sheetgen.output.writing import write
lazy from sheetgen.pipeline.doctor import findings


@click.command()
@game_options
@templates_option
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write it to a new file.")
def schema(
    system: str | None, packs: tuple[str, ...], templates: Path | None, output: Path | None
) -> None:
    """Print a JSON Schema, with which an editor checks files.

    \b
    Example:
      sheetgen schema > sheetgen.schema.json
    """
    text = json.dumps(json_schema(catalog_for(system, packs, templates), templates), indent=1)
    if output:
        write(output, f"{text}\n".encode(), is_new=True)
        say(f"Wrote {output}")
    else:
        click.echo(text)


@click.command("templates")
@click.argument("folder", type=PATH)
def copy_templates(folder: Path) -> None:
    """Copy the templates, styles and labels, to change them.

    Keep the files that you change and delete the others: whatever is missing is inherited.

    \b
    Example:
      sheetgen templates my-look
      sheetgen build hero.toml --templates my-look
    """
    copied, kept = copying_templates.copy_templates(folder)
    others = f", and kept the {kept} already there" if kept else ""
    say(f"Copied {counted(copied, 'file')} to {folder}{others}")
    say(f"Use them with: sheetgen build FILE --templates {as_argument(folder)}")


@click.command()
def doctor() -> None:
    """Check this machine, and give the fix for each fault.

    \b
    Example:
      sheetgen doctor
    """
    say(f"sheetgen {__version__} on Python {sys.version.split()[0]}, {sys.platform}")
    is_faulty = False
    for verdict, text, fix in findings():
        is_faulty |= verdict == "fault"
        say(f"{verdict:6}  {text}")
        for line in fix.splitlines():
            say(f"        {line}")
    sys.exit(int(is_faulty))


@click.command()
@click.argument("shell", type=choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands in a shell.

    \b
    Example, for ~/.bashrc:
      eval "$(sheetgen completion bash)"
    """
    shell_complete(ctx.find_root().command, {}, "sheetgen", "_SHEETGEN_COMPLETE", f"{shell}_source")
