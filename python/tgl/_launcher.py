"""The wheel's `tgl-run` command. It makes up for what the machine lacks, and becomes the real tgl-run."""

import os
import signal
import sys

from ._system import PACKAGE, System, prepend_to_library_path


def main() -> None:
    system = System.probe()
    prepend_to_library_path(system.extra_library_folders())
    system.choose_mujoco_backend()
    # Python ignores these signals, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(PACKAGE / "bin" / "tgl-run", ["tgl-run", *sys.argv[1:]])
