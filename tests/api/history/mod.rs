//! Sequences of frames, in which skipping what did not change must give the bytes of a full redraw.

mod twins;

mod bounds;
mod calls;
mod earlier_pixels;
mod locality;
mod one_input;
mod samples;
mod texel_changes;
