#!/usr/bin/env python3
"""Run a command on an X server of its own. Unlike xvfb-run, several can start at once."""

from __future__ import annotations

import argparse
import os
import select
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

# The longest wait for an X server, or for its first client, to start.
STARTUP_SECONDS = 30


@contextmanager
def xvfb(depth: int = 24, without: Sequence[str] = ()) -> Iterator[str]:
    """Start an X server on a free display, without the extensions named, and yield the display's name."""
    # With -displayfd the server picks a free display, and prints its number when it is ready.
    # Without -noreset the server restarts whenever its last client leaves.
    command = f"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x1024x{depth}".split()
    for extension in without:
        command += ["-extension", extension]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout is not None
            ready, _, _ = select.select([server.stdout], [], [], STARTUP_SECONDS)
            display_number = server.stdout.readline().strip() if ready else ""
            if not display_number:
                raise OSError("Xvfb did not start")
            yield f":{display_number}"
        finally:
            server.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--depth", type=int, default=24, help="the screen's depth in bits (default: %(default)s)"
    )
    parser.add_argument(
        "--without",
        action="append",
        default=[],
        metavar="EXTENSION",
        help="an extension to leave out (repeatable)",
    )
    parser.add_argument("program")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    # Unwind on SIGTERM as on Ctrl-C, so that the X server is stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with xvfb(args.depth, args.without) as display:
            return subprocess.call([args.program, *args.arguments], env={**os.environ, "DISPLAY": display})
    except OSError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
