//! Framebuffer objects: their state, what is drawn on them, blits between them, and what is skipped.

mod blits;
mod drawing;
mod objects;
mod skipping;
