//! Pixels on their way between the caller's memory and the buffers.

mod layouts;
mod raster_position;
mod rectangles;
mod transfer;
