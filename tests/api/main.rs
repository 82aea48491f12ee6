//! Tests through the C entry points, one file a topic. They make one binary, to save link time.

mod page;
mod routes;
mod sprite;
mod support;
mod twins;

mod arrays;
mod attributes;
mod blits;
mod buffer_objects;
mod display_lists;
mod evaluators;
mod frames;
mod history;
mod occlusion_queries;
mod pixel_layouts;
mod pixel_rects;
mod pixel_transfer;
mod primitives;
mod property;
mod raster_position;
mod rasterizer;
mod render_modes;
mod state;
mod texels;
mod texture_changes;
mod texture_environments;
mod texture_generation;
mod texture_images;
mod texture_objects;
mod texture_sampling;
