"""Renders one of dm_control's robots with MuJoCo, on the OSMesa that the environment has chosen.

Usage: robot.py MODEL WIDTH HEIGHT PICTURE. It prints the rise in its resident memory in MiB, and then the
milliseconds of each frame. The last frame's bytes go to the file PICTURE.
"""

import os
import sys
import sysconfig
import time
from pathlib import Path

import numpy as np

WARM_UP_FRAMES = 2
TIMED_FRAMES = 6


def memory_mib(label: str) -> float:
    """One of the sizes in the process's status."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(label)) / 1024


def main() -> None:
    name, width, height, picture = sys.argv[1:]
    # Importing MuJoCo loads the renderer's library, so the memory that the import takes counts too.
    before_import = memory_mib("VmRSS:")
    import mujoco

    loaded = memory_mib("VmRSS:") - before_import
    model = mujoco.MjModel.from_xml_path(f"{sysconfig.get_path('purelib')}/dm_control/suite/{name}.xml")
    data = mujoco.MjData(model)
    controls = np.random.default_rng(int(os.environ["BENCH_SEED"]))
    before_rendering = memory_mib("VmRSS:")
    milliseconds = []
    with mujoco.Renderer(model, int(height), int(width)) as renderer:
        for _ in range(WARM_UP_FRAMES + TIMED_FRAMES):
            data.ctrl[:] = controls.uniform(-1, 1, model.nu)
            mujoco.mj_step(model, data, nstep=5)
            renderer.update_scene(data, camera=0 if model.ncam else -1)
            start = time.process_time()
            colors = renderer.render()
            milliseconds.append(1e3 * (time.process_time() - start))
        print(loaded + memory_mib("VmRSS:") - before_rendering, *milliseconds[WARM_UP_FRAMES:])
    Path(picture).write_bytes(colors.tobytes())


if __name__ == "__main__":
    main()
