"""The `tutor` command: a file for each subcommand."""

import gc
import os
import signal


def main() -> None:
    # A command lives for a tenth of a second. Collecting garbage while the libraries load, and
    # starting BLAS threads for small matrices, would each take a good part of that.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(signal, "SIGPIPE"):
        # End quietly when `head` or a pager stops reading, as other commands do.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        from .app import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        gc.freeze()
