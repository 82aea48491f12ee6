"""Software OpenGL 1.5, for programs that render with no GPU.

Start a program with the command `tgl-run`, or call `enable` before anything imports OpenGL:

    import tgl

    tgl.enable()
    import mujoco
"""

from __future__ import annotations

import ctypes
import os
import re
import sys
from pathlib import Path

from ._system import LIBRARIES, System, prepend_to_library_path

__all__ = ["enable"]

_EGL_VENDOR_FILE = str(LIBRARIES / "egl" / "tgl.json")
# Each of these chooses its OpenGL when it is imported.
_OPENGL_MODULES = ("mujoco", "OpenGL.platform")
_OPENGL_LIBRARY = re.compile(r"/lib(?:EGL_|GLX_|OSMesa)[^/]*$")


def enable() -> None:
    """Make tgl the OpenGL of this process and of those that it starts, through EGL, GLX and OSMesa.

    It does nothing under `tgl-run`, or when it is called again.

    Raises:
        RuntimeError: The process has already chosen another OpenGL.
        OSError: One of tgl's libraries cannot be loaded.
    """
    if _is_enabled():
        return
    if earlier_user := _find_earlier_user():
        raise RuntimeError(
            f"tgl.enable() must come before any use of OpenGL, but {earlier_user} is already loaded. "
            "Call it first, after restarting the kernel if this is a notebook."
        )
    system = System.probe()
    folders = [LIBRARIES, LIBRARIES / "osmesa", *system.extra_library_folders()]

    # MuJoCo takes the first OpenGL library that it finds in the process, unless PyOpenGL has loaded one. So
    # for a window from GLFW, GLX must come before tgl's libOSMesa.
    if system.has_glx:
        ctypes.CDLL("libGLX.so.0")
    # The loader read LD_LIBRARY_PATH when the process started. But whenever it is asked for a library, it
    # first looks for one of that name among those that are loaded. Their symbols stay private until then.
    for folder in folders:
        for library in sorted(folder.glob("lib*.so*")):
            ctypes.CDLL(str(library), os.RTLD_LOCAL)

    prepend_to_library_path(folders)
    os.environ["__GLX_VENDOR_LIBRARY_NAME"] = "tgl"
    os.environ["__EGL_VENDOR_LIBRARY_FILENAMES"] = _EGL_VENDOR_FILE
    # This turns on the lines that say what a program needs and tgl lacks.
    os.environ.setdefault("TGL_RUN", "1")
    system.choose_mujoco_backend()


def _is_enabled() -> bool:
    is_on_path = str(LIBRARIES) in os.environ.get("LD_LIBRARY_PATH", "").split(":")
    return is_on_path and os.environ.get("__EGL_VENDOR_LIBRARY_FILENAMES") == _EGL_VENDOR_FILE


def _find_earlier_user() -> str | None:
    """Return the name of a module or a library that shows that the process has chosen its OpenGL."""
    for module in _OPENGL_MODULES:
        if module in sys.modules:
            return f"the module {module}"
    for mapping in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        if (found := _OPENGL_LIBRARY.search(mapping)) and str(LIBRARIES) not in mapping:
            return found[0].lstrip("/")
    return None
