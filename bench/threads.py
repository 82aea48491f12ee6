"""The sections on what threads gain, and what they cost when there is nothing to do."""

from statistics import median

from .harness import Harness, Timing, cores, tgl_settings
from .table import Table, figure, times

THREAD_COUNTS = (1, 2, 4, 8, 16)
# Heavy enough to start every worker.
IDLE_SCENE = "corridor"


def measure_scaling(harness: Harness) -> None:
    """tgl's speed on several threads over its speed on one, with dirty rectangles off."""
    counts = [count for count in THREAD_COUNTS if count <= cores()]
    table = Table("Scene", "1 thread, ms", *(f"{count} threads" for count in counts[1:]))
    for scene in harness.scenes:
        alone, *threaded = (Timing("tgl", tgl_settings(count, dirty_rects=False)) for count in counts)
        harness.time(scene, [alone, *threaded])
        threads_agree = all(timing.picture == alone.picture for timing in threaded)
        harness.check(threads_agree, scene, "threads change the picture")
        table.row(scene.name, figure(alone.ms), *(times(alone.ms / timing.ms) for timing in threaded))


def measure_queue(harness: Harness) -> None:
    """A busy host's milliseconds a frame: tglPresentBufferTo on one thread, and tglQueueFrame on two."""
    table = Table("Scene", "Recording", "Rendering", "Presented", "Queued", "Speed-up")
    for scene in harness.scenes:
        settings = tgl_settings(1, dirty_rects=False)
        *costs, presented, queued, same = harness.run("queue", scene.name, harness.rounds, settings=settings)
        harness.check(bool(same), scene, "the queue changes the picture")
        table.row(scene.name, *map(figure, [*costs, presented, queued]), times(presented / queued))


def measure_idle(harness: Harness) -> None:
    """The processor time that a process uses while it sleeps after threaded frames."""
    settings = tgl_settings(max(2, cores()), dirty_rects=True)
    rounds = [harness.run("idle", IDLE_SCENE, settings=settings) for _ in range(harness.rounds)]
    threads, slept, used = map(median, zip(*rounds))
    table = Table("Threads", "Asleep, ms", "CPU, ms", "Share of a core", labels=0)
    table.row(f"{threads:.0f}", f"{slept:.0f}", figure(used), f"{used / slept:.3%}")
