//! Sequences of frames, in which skipping must change nothing.

mod twins;

mod bounds;
mod calls;
mod earlier_pixels;
mod state;
