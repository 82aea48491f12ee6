//! The fixed-function state.

mod probes;

mod errors;
mod fragments;
mod framebuffer;
mod initial_values;
mod lighting;
mod rasterization;
mod settings;
mod transforms;
