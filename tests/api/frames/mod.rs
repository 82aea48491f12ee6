//! Contexts, and the ways in which their frames reach the host.

mod scenes;

mod contexts;
mod damage;
mod locks;
mod mid_frame;
mod overlay;
#[cfg(target_os = "linux")]
mod process;
mod queue;
mod statistics;
mod still_pictures;
mod targets;
mod threads;
