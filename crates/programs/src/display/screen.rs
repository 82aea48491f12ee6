//! The contexts of a run, and the pages that it presents to.

use std::fmt::{self, Display};
use std::ptr;

use tgl::ffi::*;

use super::pages::{FlipPage, SurfaceCopy, random_color_format};
use super::window::FakeWindow;
use crate::program::Vocabulary;
use crate::random::RandomSource;
use crate::runner::get_integer;

/// The largest surface that a scene is drawn on. It has enough pixels for threads to share a frame.
pub const LARGEST_SCENE: [i32; 2] = [520, 400];

/// The largest surface for calls of any entry point, whose hostile values can make every primitive cover it.
/// It is a little over one tile, the 128x64 pixels that a thread draws.
pub const LARGEST_SMALL_SURFACE: [i32; 2] = [150, 80];

pub const NO_SURFACE: TGLSurface =
    TGLSurface { pixels: ptr::null_mut(), width: 0, height: 0, pitch: 0, format: 0 };

pub fn random_size(vocabulary: Vocabulary, random: &mut RandomSource) -> [i32; 2] {
    let [widths, heights] = match (vocabulary, random.index(12)) {
        (Vocabulary::Scenes, 0) => [1..=40, 1..=40],
        (Vocabulary::Scenes, 1) => [400..=LARGEST_SCENE[0], 300..=LARGEST_SCENE[1]],
        (Vocabulary::Scenes, 2) => [192..=192, 128..=128],
        (Vocabulary::Scenes, 3..6) => [270..=330, 180..=220],
        (Vocabulary::Scenes, _) => [130..=260, 90..=170],
        (Vocabulary::EntryPoints, 0..3) => LARGEST_SMALL_SURFACE.map(|side| 1..=side),
        (Vocabulary::EntryPoints, _) => [129..=LARGEST_SMALL_SURFACE[0], 65..=LARGEST_SMALL_SURFACE[1]],
    };
    [random.int(widths), random.int(heights)]
}

/// A context of the `tgl*` calls, and a tiny second one that shares its objects.
pub struct ContextPair {
    main: *mut TGLContext,
    sibling: *mut TGLContext,
}

impl ContextPair {
    /// Makes the main context current.
    fn new(size: [i32; 2], random: &mut RandomSource) -> Self {
        let format = random_color_format(random);
        let mut attributes = Vec::new();
        for (name, bits) in [(GL_DEPTH_BITS, 24), (GL_STENCIL_BITS, 8), (GL_ACCUM_RED_BITS, 16)] {
            attributes.extend([name as i32, if random.one_in(8) { 0 } else { bits }]);
        }
        attributes.extend([GL_SAMPLES as i32, if random.one_in(3) { 4 } else { 0 }, 0]);
        // SAFETY: the attributes end with 0.
        let main = unsafe { tglCreateContext(size[0], size[1], format, attributes.as_ptr()) };
        // SAFETY: null stands for the default attributes.
        let sibling = unsafe { tglCreateSharedContext(main, 5, 3, format, ptr::null()) };
        assert!(tglMakeCurrent(main));
        Self { main, sibling }
    }
}

impl Drop for ContextPair {
    fn drop(&mut self) {
        tglDestroyContext(self.main);
        tglDestroyContext(self.sibling);
    }
}

/// The interface through which a run makes its contexts and presents.
pub enum Frontend {
    Direct(ContextPair),
    Window(FakeWindow),
}

/// Where a run draws and presents: its contexts, and the pages in the program's memory that they flip
/// between.
pub struct Screen {
    /// It comes first, so that queued frames are finished before their pages are freed.
    pub(super) frontend: Frontend,
    /// The width and height of the surface and of every page, in pixels.
    pub size: [i32; 2],
    pub(super) pages: [FlipPage; 4],
    /// Whether any of the current frame has been rendered with dirty rectangles switched off for a while.
    pub(super) has_switched_dirty_rects: bool,
}

impl Screen {
    /// Makes a context, and makes it current.
    pub fn new(vocabulary: Vocabulary, random: &mut RandomSource) -> Self {
        let size = random_size(vocabulary, random);
        let frontend = if random.one_in(3) {
            Frontend::Window(FakeWindow::new(size, random))
        } else {
            Frontend::Direct(ContextPair::new(size, random))
        };
        let largest_size = match vocabulary {
            Vocabulary::Scenes => LARGEST_SCENE,
            Vocabulary::EntryPoints => LARGEST_SMALL_SURFACE,
        };
        let pages = std::array::from_fn(|_| FlipPage::new(size, largest_size, random));
        Self { frontend, size, pages, has_switched_dirty_rects: false }
    }

    pub(super) fn window(&self) -> Option<&FakeWindow> {
        match &self.frontend {
            Frontend::Direct(_) => None,
            Frontend::Window(window) => Some(window),
        }
    }

    pub fn is_double_buffered(&self) -> bool {
        self.window().is_some_and(|window| window.is_double_buffered)
    }

    /// Whether no `glBegin` block or lock is open. If one is, this sets a GL error.
    pub fn can_present(&self) -> bool {
        match self.frontend {
            // Resizing to the same size has no other effect.
            Frontend::Direct(_) => tglResize(self.size[0], self.size[1]),
            Frontend::Window(_) => get_integer(GL_RED_BITS) > 0,
        }
    }

    /// Renders the calls so far, without a present.
    pub fn render(&self) {
        match &self.frontend {
            Frontend::Direct(_) => {
                // The flush renders what was drawn on framebuffer objects.
                glFlush();
                own_surface();
            }
            Frontend::Window(window) => window.make_current(),
        }
    }

    /// Whether every call so far has been rendered. Only a window can tell, so any other screen says false.
    pub fn is_known_to_be_rendered(&self) -> bool {
        self.window().is_some_and(|window| !window.has_unrendered_drawing())
    }

    /// Renders the calls so far, and copies the colours that a present would show. It gives `None` while a
    /// `glBegin` block or a lock is open.
    pub(super) fn picture(&self) -> Option<SurfaceCopy> {
        match &self.frontend {
            // SAFETY: the surface is valid until the next call that draws.
            Frontend::Direct(_) => own_surface().map(|surface| unsafe { SurfaceCopy::of(&surface) }),
            Frontend::Window(_) if !self.can_present() => None,
            Frontend::Window(window) => {
                self.render();
                Some(window.front_buffer())
            }
        }
    }

    /// Makes the sibling context current, unless that is not possible now. Returns whether it is.
    pub fn switch_to_sibling(&self) -> bool {
        match &self.frontend {
            Frontend::Direct(contexts) => tglMakeCurrent(contexts.sibling),
            Frontend::Window(_) if !self.can_present() => false,
            Frontend::Window(window) => {
                window.make_sibling_current();
                true
            }
        }
    }

    /// Makes the main context current again, after [`Self::switch_to_sibling`] has succeeded.
    pub fn switch_back(&self) {
        match &self.frontend {
            Frontend::Direct(contexts) => {
                assert!(tglMakeCurrent(contexts.main));
                assert_eq!(tglGetCurrentContext(), contexts.main);
            }
            Frontend::Window(window) => window.make_current(),
        }
    }
}

impl Display for Screen {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self.window() {
            None => "surface",
            Some(window) if window.is_double_buffered => "double-buffered window",
            Some(_) => "single-buffered window",
        };
        write!(out, "a {kind} of {}x{}", self.size[0], self.size[1])
    }
}

fn own_surface() -> Option<TGLSurface> {
    let mut surface = NO_SURFACE;
    // SAFETY: the pointer is to a surface.
    unsafe { tglGetSurface(&mut surface) };
    (surface != NO_SURFACE).then_some(surface)
}
