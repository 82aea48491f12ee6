//! Pixels on their way between the caller's memory and the buffers.

mod buffer_objects;
mod depth_stencil;
mod layouts;
mod raster_position;
mod rectangles;
mod transfer;
