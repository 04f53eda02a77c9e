"""The `tutor` command: a file for each subcommand."""

import gc
import os
import signal

# More than a short command ever makes, and few enough to keep a long one small.
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


def main() -> None:
    # Most commands live for a tenth of a second. Collecting garbage while the libraries load, and
    # starting BLAS threads for small matrices, would each take a good part of that.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 1, 1)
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
