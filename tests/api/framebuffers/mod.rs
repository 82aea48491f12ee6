//! Framebuffer objects: their state, what is drawn on them, blits between them, and what is skipped.

mod blits;
mod drawing;
mod float_depths;
mod objects;
mod skipping;
