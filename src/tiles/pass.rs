//! The run of commands that the renderer takes through all of its stages at once.

use super::config::RenderOptions;
use crate::base::Rect;
use crate::frame::{Command, Draw, Frame};

/// Consecutive commands of a recorded frame whose triangles are all in memory at the same time. Most frames
/// are one pass, and a frame with very much geometry is cut into several.
#[derive(Clone, Copy)]
pub struct RenderPass<'a> {
    /// The frame that holds the states, vertices and images to which the commands refer.
    pub frame: &'a Frame,
    /// The part of the frame's commands that this pass runs. A "command index" is a position in this slice.
    pub commands: &'a [Command],
    /// The bounds of the whole surface, which start at (0, 0).
    pub surface: Rect,
    pub options: RenderOptions,
}

/// Estimates the time and the memory that a command's geometry takes, in units of one transformed vertex.
#[inline]
pub fn geometry_cost(frame: &Frame, command: &Command) -> usize {
    match command {
        Command::Draw(draw) => frame.geometry_cost(draw),
        Command::Pixels(_) => Draw::SETUP_COST,
        _ => 1,
    }
}
