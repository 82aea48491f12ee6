//! Blit images.
