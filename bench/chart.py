"""The bar chart of speed over the peers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

# The background is transparent, and each colour stands out on both white and near-black.
TEXT = "#768390"
FULL = "#3d8bd9"
DIRTY = "#d9822b"
BAR_HEIGHT = 0.38
TICKS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
STYLE = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color", "grid.color"], TEXT),
    "font.size": 10,
    # The same figures give the same file.
    "svg.hashsalt": "tgl",
}


class Speed(NamedTuple):
    """The peer's time over tgl's, on one thread, with dirty rectangles off and on."""

    scene: str
    peer: str
    full: float
    dirty: float


def write_chart(speeds: Sequence[Speed], path: Path) -> None:
    """The scale is logarithmic and the bars start at 1, so a scene that tgl loses points left."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    full, dirty = [speed.full for speed in speeds], [speed.dirty for speed in speeds]
    series = [("Dirty rectangles off", FULL, full, -0.5), ("Dirty rectangles on", DIRTY, dirty, 0.5)]
    with rc_context(STYLE):
        figure = Figure(figsize=(8, 1.1 + 0.42 * len(speeds)), layout="constrained")
        axes = figure.subplots()
        for label, colour, ratios, shift in series:
            rows = [row + shift * BAR_HEIGHT for row in range(len(speeds))]
            lengths = [ratio - 1 for ratio in ratios]
            bars = axes.barh(rows, lengths, BAR_HEIGHT, left=1, color=colour, label=label, zorder=2)
            axes.bar_label(bars, [f"{ratio:.1f}x" for ratio in ratios], padding=3, fontsize=9)

        lowest, highest = min(full + dirty), max(full + dirty)
        axes.set_xscale("log")
        axes.set_xticks(TICKS, [f"{tick}x" for tick in TICKS])
        axes.set_xlim(1 if lowest >= 1 else lowest / 1.4, max(1, highest) * 1.4)
        axes.set_xlabel("tgl's speed over the fastest peer's, on one thread (logarithmic)")
        axes.set_yticks(range(len(speeds)), [f"{speed.scene} ({speed.peer})" for speed in speeds])
        axes.set_ylim(len(speeds) - 0.4, -0.6)
        axes.tick_params(which="both", length=0, pad=6)
        axes.minorticks_off()
        axes.grid(axis="x", alpha=0.25)
        axes.set_frame_on(False)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncol=2, frameon=False, borderaxespad=0)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, transparent=True, metadata={"Date": None})
