"""The `sheetgen` program."""

import gc
import signal
import sys

from sheetgen.output.worker_pool import WorkerPool
lazy from sheetgen.cli import main


def _stop_tidily_on_signals() -> None:
    """Being told to end, or losing the terminal, is like Ctrl-C: workers and their files go too."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)  # each system lacks one
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def run() -> None:
    """A worker is started before even the command line is parsed: its start is the long pole."""
    _stop_tidily_on_signals()
    gc.set_threshold(200_000)  # nearly all that a large file makes is kept to the end
    try:
        with WorkerPool(1) as pool:
            if sys.argv[1:2] in (["build"], ["blank"], ["edit"]):
                pool.start_first()
            main(prog_name="sheetgen", obj=pool)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # or Python spends longer tidying up than `check` spent working


if __name__ == "__main__":
    run()
