"""The section on ordinary frames in which little changes."""

from .harness import Harness, frame_ms
from .table import Table, figure

# The names in scenes/ordinary_frames.c.
KINDS = [
    "a_caret_blinks",
    "the_atlas_gains_a_glyph",
    "a_glyph_is_inserted",
    "a_screen_texture_is_patched",
    "a_screen_texture_is_sent_whole",
    "a_blit_image_is_sent_whole",
    "one_sprite_of_a_batch_moves",
    "rain_falls",
    "a_rubber_band_grows",
    "a_map_scrolls_under_a_panel",
    "a_pixel_is_read_in_mid_frame",
    "a_still_mirror_is_copied",
    "the_page_moves_in_bursts",
]


def measure_ordinary(harness: Harness) -> None:
    """Frames in which little changes, with dirty rectangles off and on, on one thread."""
    width = max(map(len, KINDS))
    table = Table("Frame".ljust(width), "Off, ms", "On, ms", "On/off")
    for kind in KINDS:
        rounds = [
            [harness.run("ordinary", kind, mode, settings={"TGL_THREADS": "1"}) for mode in ("off", "on")]
            for _ in range(harness.rounds)
        ]
        off, on = (frame_ms(of_mode) for of_mode in zip(*rounds))
        table.row(kind.replace("_", " ").capitalize(), figure(off), figure(on), figure(on / off))
