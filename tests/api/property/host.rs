//! What the host does with the picture: presents, reads, locks and resizes.

use std::collections::VecDeque;

use tgl::ffi::*;

use super::dice::Dice;
use super::program::Action;
use super::run::{Present, Scene, random_size};
use super::table;
use crate::support::page::*;
use crate::support::*;

/// Calls that a picture may make in every frame.
pub const LOOKS: &[Action] = table![read_pixels, look_at_surface, lock, finish];
/// Calls that come once in a while.
pub const EVENTS: &[Action] =
    table![scribble_on_page, scribble_on_page, scribble_on_page, switch_dirty_rects, resize];

/// The pages that the host flips.
pub struct Screen {
    pages: Vec<Page>,
    turn: usize,
    /// Oldest first.
    unfinished: VecDeque<Unfinished>,
}

/// A present to a page that the host has yet to look at.
struct Unfinished {
    frame: Option<TGLFrame>,
    page: usize,
    present: usize,
    bytes_before: Vec<u8>,
}

impl Screen {
    pub fn new(context: &TestContext, dice: &mut Dice) -> Self {
        let pages = (0..dice.int(1..=4)).map(|_| {
            Page::with_padding(context, dice.pick(&COLOR_FORMATS), dice.pick(&[0, 1, 20]), dice.one_in(3))
        });
        let pages: Vec<Page> = pages.collect();
        pages.iter().for_each(|page| page.invalidate(None));
        Self { pages, turn: 0, unfinished: VecDeque::new() }
    }
}

impl Scene {
    pub fn present(&mut self, dice: &mut Dice) {
        let picture =
            if self.mode.immediate { self.read_unconverted(TestContext::read_colors) } else { Vec::new() };
        let way = dice.index(5);
        self.finish_frames(if way < 3 { 0 } else { self.screen.pages.len().min(3) - 1 });
        self.transcript.presents.push(Present { size: dice.size, rects: Vec::new(), picture });
        let present = self.transcript.presents.len() - 1;
        if way == 0 {
            self.transcript.presents[present].rects = self.context.present();
            look_at_surface(self, dice);
        } else {
            let screen = &mut self.screen;
            screen.turn = (screen.turn + 1) % screen.pages.len();
            let page = &mut screen.pages[screen.turn];
            if self.mode.immediate {
                page.invalidate(None);
            }
            let bytes_before = page.bytes();
            let frame = (way >= 3).then(|| page.queue());
            if frame.is_none() {
                self.transcript.presents[present].rects = page.present();
            }
            screen.unfinished.push_back(Unfinished { frame, page: screen.turn, present, bytes_before });
        }
        if way < 3 {
            let TGLStatistics { tilesDrawn, tilesSkipped, .. } = statistics();
            self.transcript.tiles_drawn += tilesDrawn;
            self.transcript.tiles_skipped += tilesSkipped;
        }
        // Not always, since a read makes the renderer catch up with what it has put off.
        if dice.one_in(4) {
            self.note_planes(dice.pick(&[GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT]));
        }
    }

    /// Waits for the oldest presents and looks at their pages, until no more than `left` are unfinished.
    pub fn finish_frames(&mut self, left: usize) {
        let count = self.screen.unfinished.len().saturating_sub(left);
        for Unfinished { frame, page, present, mut bytes_before } in self.screen.unfinished.drain(..count) {
            let (page, rects) = (&self.screen.pages[page], &mut self.transcript.presents[present].rects);
            if let Some(frame) = frame {
                *rects = frame_rects(frame);
            }
            let (bytes, size) = (page.bytes(), bytes_per_pixel(page.surface.format));
            for start in pixels_of(rects, page.surface.width).map(|place| place * size) {
                bytes_before[start..][..size].copy_from_slice(&bytes[start..][..size]);
            }
            assert!(bytes_before == bytes, "present {present} wrote outside its rectangles");
            self.transcript.note(&format!("the page of present {present}"), page.surface.height, bytes);
        }
    }

    pub fn note_planes(&mut self, planes: GLbitfield) {
        let rows = self.context.height;
        if planes & GL_COLOR_BUFFER_BIT != 0 {
            self.transcript.note("colour", rows, self.read_unconverted(TestContext::read_colors));
        }
        if planes & GL_DEPTH_BUFFER_BIT != 0 && get_integer(GL_DEPTH_BITS) > 0 {
            self.transcript.note("depth", rows, self.read_unconverted(TestContext::depths));
        }
        if planes & GL_STENCIL_BUFFER_BIT != 0 && get_integer(GL_STENCIL_BITS) > 0 {
            self.transcript.note("stencil", rows, self.context.stencils());
        }
    }

    /// Reads without the scales that a call's settings may have left.
    fn read_unconverted(&self, read: fn(&TestContext) -> Vec<u32>) -> Vec<u32> {
        glPushAttrib(GL_PIXEL_MODE_BIT);
        [GL_RED_SCALE, GL_ALPHA_SCALE, GL_DEPTH_SCALE]
            .into_iter()
            .for_each(|name| glPixelTransferf(name, 1.0));
        let values = read(&self.context);
        glPopAttrib();
        values
    }
}

fn read_pixels(scene: &mut Scene, dice: &mut Dice) {
    scene.note_planes(dice.pick(&[GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT]));
}

fn look_at_surface(scene: &mut Scene, _: &mut Dice) {
    scene.transcript.note("the own surface", scene.context.height, unsafe { surface_bytes(&own_surface()) });
}

fn lock(scene: &mut Scene, dice: &mut Dice) {
    let surface = lock_surface();
    scene.transcript.note("the locked surface", surface.height, unsafe { surface_bytes(&surface) });
    let written = if dice.one_in(3) { rect(0, 0, 0, 0) } else { dice.area() };
    unsafe {
        scribble(&surface, written, dice.seed() as u8);
        tglUnlockSurface(&written);
    }
}

fn finish(_: &mut Scene, _: &mut Dice) {
    glFinish();
}

fn scribble_on_page(scene: &mut Scene, dice: &mut Dice) {
    let (page, area) = (dice.index(scene.screen.pages.len()), dice.area());
    if scene.screen.unfinished.iter().any(|unfinished| unfinished.page == page) {
        scene.finish_frames(0);
    }
    let page = &mut scene.screen.pages[page];
    page.scribble(area, dice.seed() as u8);
    page.invalidate((!dice.one_in(4)).then_some(area));
}

/// Draws what has been recorded without dirty rectangles.
fn switch_dirty_rects(scene: &mut Scene, _: &mut Dice) {
    tglSetOption(TGL_DIRTY_RECTS, 0);
    own_surface();
    tglSetOption(TGL_DIRTY_RECTS, scene.mode.dirty_rects.into());
}

fn resize(scene: &mut Scene, dice: &mut Dice) {
    scene.finish_frames(0);
    let [width, height] = random_size(dice);
    scene.context.resize(width, height);
    scene.screen = Screen::new(&scene.context, dice);
}
