//! Tests through the C entry points, one file a topic. They make one binary, to save link time.

mod routes;
mod support;

mod arrays;
mod attributes;
mod buffer_objects;
mod contexts;
mod display_lists;
mod evaluators;
mod occlusion_queries;
mod primitives;
mod render_modes;
mod state;
