//! What the renderer works out about each command before it draws: where the command reaches, and which
//! planes (colour, depth, stencil and so on) it reads and writes.

use crate::base::Rect;
use crate::frame::{
    AccumOp, ColorOutput, Command, Effect, FragmentState, Frame, PixelKind, Planes, StencilTest,
};
use crate::geometry::pixel_rect_bounds;
use crate::pixels::blit::OcclusionMask;

/// The kind of a command, as far as the debug overlay tells kinds apart by the colour of their outlines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutlineKind {
    Blit,
    Draw,
}

/// The renderer's notes on one command of the open frame.
#[derive(Clone, Copy)]
pub struct CommandInfo {
    /// A draw's bounds are empty until its triangles have been made, or it has been recognised from the last
    /// frame.
    pub effect: Effect,
    /// If the command's samples must be counted for an occlusion query, the index of its count. It then has
    /// to run wherever it reaches.
    pub count_index: Option<u32>,
    /// Whether the command is drawn as triangles, which the geometry stage has to make first.
    pub needs_geometry: bool,
    /// Where the command's triangles are, once they have been made.
    pub triangles: Option<GroupLocation>,
    /// Whether the command is a blit that hides much of what is under it.
    pub is_occluder: bool,
    /// How the debug overlay marks the command, if it does.
    pub outline: Option<OutlineKind>,
}

/// The place of one command's triangles among the geometry jobs of a pass.
#[derive(Clone, Copy)]
pub struct GroupLocation {
    pub job_index: u32,
    /// The command's position among the job's commands.
    pub group_index: u32,
}

impl CommandInfo {
    #[inline(always)]
    pub fn new(frame: &Frame, command: &Command, surface: Rect) -> Self {
        let without_triangles = |effect: Effect| Self {
            effect,
            count_index: None,
            needs_geometry: false,
            triangles: None,
            is_occluder: false,
            outline: None,
        };
        let with_triangles = |state: u32, bounds: Rect| Self {
            needs_geometry: true,
            outline: Some(OutlineKind::Draw),
            ..without_triangles(fragment_effect(&frame.fragment_states[state as usize], bounds))
        };
        match command {
            Command::Blit(blit) => {
                let blit = frame.blits.get(blit);
                Self {
                    is_occluder: OcclusionMask::grows_with(&blit),
                    outline: Some(OutlineKind::Blit),
                    ..without_triangles(blit.effect())
                }
            }
            Command::Draw(draw) => with_triangles(draw.fragment_state, Rect::EMPTY),
            Command::Pixels(rect) => {
                let bounds = pixel_rect_bounds(frame, rect, surface);
                match rect.placement.kind {
                    PixelKind::Stencil { .. } => {
                        without_triangles(Effect { bounds, writes: Planes::STENCIL, ..Effect::default() })
                    }
                    _ => with_triangles(rect.fragment_state, bounds),
                }
            }
            Command::Clear(clear) => {
                let mut overwrites = overwritten_planes(&clear.output);
                overwrites.set(Planes::DEPTH, clear.depth.is_some());
                overwrites
                    .set(Planes::STENCIL, clear.stencil.is_some_and(|stencil| stencil.write_mask == !0));
                overwrites.set(Planes::ACCUM, clear.accum.is_some());
                let mut writes = overwrites | clear.output.planes;
                writes.set(Planes::STENCIL, clear.stencil.is_some());
                without_triangles(Effect { bounds: clear.area, reads: Planes::empty(), writes, overwrites })
            }
            Command::Accumulate(command) => {
                let (source, destination, overwrites) = match command.op {
                    AccumOp::Accumulate(color) => (color | Planes::ACCUM, Planes::ACCUM, Planes::empty()),
                    AccumOp::Load(color) => (color, Planes::ACCUM, Planes::ACCUM),
                    AccumOp::Add | AccumOp::Multiply => (Planes::ACCUM, Planes::ACCUM, Planes::empty()),
                    AccumOp::Return(output) => (Planes::ACCUM, output.planes, overwritten_planes(&output)),
                };
                without_triangles(Effect {
                    bounds: command.area,
                    reads: source,
                    writes: destination,
                    overwrites,
                })
            }
            Command::Copy(index) => without_triangles(frame.copies[*index as usize].effect()),
            Command::Swap => without_triangles(Effect {
                bounds: surface,
                reads: Planes::COLOR,
                writes: Planes::FRONT,
                overwrites: Planes::FRONT,
            }),
        }
    }
}

/// The colour buffers in which `output` writes every bit of a pixel.
fn overwritten_planes(output: &ColorOutput) -> Planes {
    if output.mask == !0 { output.planes } else { Planes::empty() }
}

/// The effect of fragments drawn with `state`. Triangles need not cover their bounds, so they never count as
/// overwriting a plane.
fn fragment_effect(state: &FragmentState, bounds: Rect) -> Effect {
    let mut reads = Planes::empty();
    let mut writes = state.output.planes;
    if let Some(depth) = state.depth {
        reads |= Planes::DEPTH;
        writes.set(Planes::DEPTH, depth.write);
    }
    if let Some(stencil) = state.stencil {
        reads |= Planes::STENCIL;
        writes.set(Planes::STENCIL, stencil.iter().any(StencilTest::writes));
    }
    Effect { bounds, reads, writes, overwrites: Planes::empty() }
}
