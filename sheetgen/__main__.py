"""The `sheetgen` program."""

import gc
import sys

from sheetgen.output.press import Press


def run() -> None:
    """A worker is started before even the command line is parsed: its start is the long pole."""
    try:
        with Press(1) as press:
            press.expect(sys.argv[1:2] in (["build"], ["blank"]))
            from sheetgen.cli import main

            main(prog_name="sheetgen", obj=press)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # or Python spends longer tidying up than `check` spent working


if __name__ == "__main__":
    run()
