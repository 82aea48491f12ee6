//! Tests through the C entry points, one file a topic. They make one binary, to save link time.

mod support;

mod contexts;
mod state;
