"""The `tutor` command: a file for each subcommand."""

import gc
import os


def main() -> None:
    # A command lives for a tenth of a second. Collecting garbage while the libraries load, and
    # starting BLAS threads for small matrices, would each take a good part of that.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .app import run

    try:
        run()
    finally:
        gc.freeze()
