//! What the renderer knows of each command while it runs a frame.

use crate::base::Rect;
use crate::frame::{
    AccumOp, ColorOutput, Command, Effect, FragmentState, Frame, PixelKind, Planes, StencilOp,
};
use crate::geometry::pixel_rect_bounds;
use crate::pixels::blit::OcclusionMask;

/// How the debug overlay marks a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Blit,
    Draw,
}

#[derive(Clone, Copy)]
pub struct Step {
    /// A draw's bounds are empty until it has been shaped, or recognised from the last frame.
    pub effect: Effect,
    /// Whether an occlusion query counts its samples, so that it must run wherever it reaches.
    pub is_counted: bool,
    /// Whether it draws triangles, which have to be made first.
    pub has_shapes: bool,
    /// Once they are: the job that has them, and the group's place in it.
    pub shapes: Option<(u32, u32)>,
    /// Whether it is a blit that hides much of what is under it.
    pub is_solid: bool,
    pub outline: Option<Outline>,
}

impl Step {
    #[inline(always)]
    pub fn new(frame: &Frame, command: &Command, surface: Rect) -> Self {
        let plain = |effect: Effect| Self {
            effect,
            is_counted: false,
            has_shapes: false,
            shapes: None,
            is_solid: false,
            outline: None,
        };
        let shaded = |state: u32, bounds: Rect, is_counted: bool| Self {
            is_counted,
            has_shapes: true,
            outline: Some(Outline::Draw),
            ..plain(fragment_effect(&frame.fragment_states[state as usize], bounds))
        };
        match command {
            Command::Blit(blit) => {
                let blit = frame.blits.get(blit);
                Self {
                    is_solid: OcclusionMask::grows_with(&blit),
                    outline: Some(Outline::Blit),
                    ..plain(blit.effect())
                }
            }
            Command::Draw(draw) => shaded(draw.fragment_state, Rect::EMPTY, draw.counter.is_some()),
            Command::Pixels(rect) => {
                let bounds = pixel_rect_bounds(frame, rect, surface);
                match rect.placement.kind {
                    PixelKind::Stencil { .. } => {
                        plain(Effect { bounds, writes: Planes::STENCIL, ..Effect::default() })
                    }
                    _ => shaded(rect.fragment_state, bounds, rect.counter.is_some()),
                }
            }
            Command::Clear(clear) => {
                let mut whole = overwritten(&clear.output);
                whole.set(Planes::DEPTH, clear.depth.is_some());
                whole.set(Planes::STENCIL, clear.stencil.is_some_and(|(_, mask)| mask == !0));
                whole.set(Planes::ACCUM, clear.accum.is_some());
                let mut writes = whole | clear.output.planes;
                writes.set(Planes::STENCIL, clear.stencil.is_some());
                plain(Effect { bounds: clear.area, reads: Planes::empty(), writes, overwrites: whole })
            }
            Command::Accumulate(command) => {
                let (reads, writes, overwrites) = match command.op {
                    AccumOp::Accumulate(source) => (source | Planes::ACCUM, Planes::ACCUM, Planes::empty()),
                    AccumOp::Load(source) => (source, Planes::ACCUM, Planes::ACCUM),
                    AccumOp::Add | AccumOp::Multiply => (Planes::ACCUM, Planes::ACCUM, Planes::empty()),
                    AccumOp::Return(output) => (Planes::ACCUM, output.planes, overwritten(&output)),
                };
                plain(Effect { bounds: command.area, reads, writes, overwrites })
            }
            Command::Swap => plain(Effect {
                bounds: surface,
                reads: Planes::COLOR,
                writes: Planes::FRONT,
                overwrites: Planes::FRONT,
            }),
        }
    }
}

fn overwritten(output: &ColorOutput) -> Planes {
    if output.mask == !0 { output.planes } else { Planes::empty() }
}

fn fragment_effect(state: &FragmentState, bounds: Rect) -> Effect {
    let (mut reads, mut writes) = (Planes::empty(), state.output.planes);
    if let Some(depth) = state.depth {
        reads |= Planes::DEPTH;
        writes.set(Planes::DEPTH, depth.write);
    }
    if let Some(stencil) = state.stencil {
        reads |= Planes::STENCIL;
        let changes = [stencil.fail, stencil.depth_fail, stencil.pass] != [StencilOp::Keep; 3];
        writes.set(Planes::STENCIL, changes && stencil.write_mask != 0);
    }
    Effect { bounds, reads, writes, overwrites: Planes::empty() }
}
