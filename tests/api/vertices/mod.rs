//! Vertices by every route, and the objects and modes that go with them.

mod routes;

mod arrays;
mod attributes;
mod buffer_objects;
mod display_lists;
mod evaluators;
mod nested_lists;
mod occlusion_queries;
mod primitives;
mod render_modes;
