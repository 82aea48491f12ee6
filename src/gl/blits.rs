//! The blit calls.
