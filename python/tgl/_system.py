"""Which parts of OpenGL the machine has, and what the wheel must supply in place of the others."""

from __future__ import annotations

import _ctypes
import ctypes
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
LIBRARIES = PACKAGE / "lib"


@dataclass(frozen=True)
class System:
    # Whether there is a display, and GLVND's libGLX to open windows on it with.
    has_glx: bool
    # Whether GLVND's libEGL is installed, with a library of OpenGL's functions.
    has_egl: bool

    @staticmethod
    def probe() -> System:
        has_opengl = _is_glvnd_library("libOpenGL.so.0") or _is_glvnd_library("libGL.so.1")
        return System(
            has_glx=bool(os.environ.get("DISPLAY")) and _is_glvnd_library("libGLX.so.0"),
            has_egl=has_opengl and _is_glvnd_library("libEGL.so.1"),
        )

    def extra_library_folders(self) -> list[Path]:
        """Return the folder of tgl's own libEGL and libOpenGL, if they are needed.

        They cannot serve a GLX context, so they never hide a GLVND that can open windows.
        """
        return [] if self.has_egl or self.has_glx else [LIBRARIES / "standalone"]

    def choose_mujoco_backend(self) -> None:
        """Make MuJoCo draw off screen where its default, which is to open a window, would fail."""
        if not self.has_glx and not os.environ.get("MUJOCO_GL"):
            wants_osmesa = os.environ.get("PYOPENGL_PLATFORM") == "osmesa"
            os.environ["MUJOCO_GL"] = "osmesa" if wants_osmesa else "egl"


def prepend_to_library_path(folders: Iterable[Path]) -> None:
    entries = [*map(str, folders), os.environ.get("LD_LIBRARY_PATH", "")]
    # An empty entry would mean the current folder.
    os.environ["LD_LIBRARY_PATH"] = ":".join(filter(None, entries))


def _is_glvnd_library(name: str) -> bool:
    """Return whether the library can be loaded, and is GLVND's. It is unloaded again."""
    try:
        library = ctypes.CDLL(name)
    except OSError:
        return False
    # Each of GLVND's libraries depends on libGLdispatch, which has this function.
    is_glvnd = hasattr(library, "__glDispatchInit")
    _ctypes.dlclose(library._handle)
    return is_glvnd
