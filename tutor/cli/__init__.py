"""The `tutor` command: a file for each subcommand."""

import atexit
import gc
import os
import signal
import sys

# More than a short command ever makes, and few enough to keep a long one small.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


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
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            _exit_at_once(leaving.code)
        raise


def _exit_at_once(status: int) -> None:
    """Python would free every module and object first, which is a twentieth of a short command."""
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
