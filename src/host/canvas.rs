//! The buffers of a window, a pixmap or an off-screen image.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::Error;
use crate::base::{ALPHA, Rect, zeroed};
use crate::ffi::boundary::immediate;
use crate::format::{HostSurface, SurfaceFormat};
use crate::frame::{Command, Frame, Planes};
use crate::gl::frames::surface_bounds;
use crate::surface;
use crate::tiles::SurfaceConfig;

/// What a canvas has beside one buffer of red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buffers {
    pub double_buffered: bool,
    pub alpha: bool,
    pub depth: bool,
    pub stencil: bool,
    pub accum: bool,
}

impl From<Buffers> for SurfaceConfig {
    fn from(buffers: Buffers) -> Self {
        let mut planes = Planes::COLOR;
        planes.set(Planes::FRONT, buffers.double_buffered);
        planes.set(Planes::DEPTH, buffers.depth);
        planes.set(Planes::STENCIL, buffers.stencil);
        planes.set(Planes::ACCUM, buffers.accum);
        Self { planes, alpha: buffers.alpha }
    }
}

/// "Front" means the only colour buffer, where there is one. Reading sees what has been rendered, and not
/// what contexts have only recorded.
pub struct Canvas {
    pub(super) inner: Arc<surface::Canvas>,
    /// The first thread to bind or swap it, as [`this_thread`] names it, or 0.
    first_thread: AtomicUsize,
    has_other_threads: AtomicBool,
    has_swapped: AtomicBool,
}

impl Canvas {
    pub fn new(width: i32, height: i32, buffers: Buffers) -> Result<Self, Error> {
        Ok(Self {
            inner: surface::Canvas::new(
                checked_bounds(width, height)?,
                buffers.into(),
                SurfaceFormat::NATIVE,
            )?,
            first_thread: AtomicUsize::new(0),
            has_other_threads: AtomicBool::new(false),
            has_swapped: AtomicBool::new(false),
        })
    }

    pub fn bounds(&self) -> Rect {
        self.inner.bounds()
    }

    /// A new size resets the buffers. Outside [`super::Drawable::notify`], call [`super::follow_canvas`] next.
    pub fn resize(&self, width: i32, height: i32) -> Result<(), Error> {
        Ok(self.inner.resize(checked_bounds(width, height)?)?)
    }

    /// Renders what this thread has recorded for it, and copies any back buffer to the front one.
    pub fn swap(&self) -> Result<(), Error> {
        self.note_thread();
        self.has_swapped.store(true, Relaxed);
        let swap = || self.is_double_buffered().then_some(Command::Swap);
        let recorded = immediate("swap", |context| {
            if !Arc::ptr_eq(&context.binding.draw, &self.inner) {
                return Ok(false);
            }
            // As part of the frame, the copy finds each tile in the cache.
            swap().map_or(Ok(()), |swap| context.record(|| swap))?;
            context.render_pending()?;
            Ok(true)
        });
        if !recorded {
            let mut frame = Frame::default();
            frame.commands.extend(swap());
            self.inner.render(&frame, self.bounds())?;
        }
        Ok(())
    }

    /// Writes what is stale of the front buffer to `target`, and shows the rectangles that cover it to
    /// `then`, which must not use the canvas. A target of another size is not written.
    pub fn present<T>(&self, target: HostSurface, then: impl FnOnce(&[Rect]) -> T) -> Result<T, Error> {
        Ok(self.inner.present(Some(target), |report| then(&report.rects))?)
    }

    /// Writes the whole front buffer to `target`, whatever it was last given.
    pub fn present_whole(&self, target: HostSurface) -> Result<(), Error> {
        self.inner.invalidate(target.layout(), None);
        self.present(target, |_| ())
    }

    /// Makes the pixels of `source`, which has its size, the front buffer's. Without `with_alpha` the buffer
    /// keeps its own alpha.
    pub fn load(&self, source: &HostSurface, with_alpha: bool) -> Result<(), Error> {
        let kept = if with_alpha && self.inner.config().alpha { 0 } else { ALPHA };
        let (layout, simd) = (source.layout(), self.inner.simd());
        let mut loaded = zeroed::<u32>(layout.width as usize)?;
        let mut renderer = self.inner.renderer();
        let bounds = renderer.bounds();
        let buffers = renderer.edit(bounds);
        let plane = buffers.front.as_mut().unwrap_or(&mut buffers.color);
        for y in 0..bounds.height().min(layout.height) {
            layout.format.read_row(simd, source.row(y), &mut loaded);
            for (pixel, loaded) in plane.row_mut(y).iter_mut().zip(&loaded) {
                *pixel = *pixel & kept | loaded & !kept;
            }
        }
        Ok(())
    }

    /// Shows each row of the front buffer to `read`, as `0xAARRGGBB`, with its number from the top.
    pub fn read_colors(&self, mut read: impl FnMut(i32, &[u32])) {
        let renderer = self.inner.renderer();
        let plane = renderer.color(Planes::FRONT);
        (0..plane.bounds().height()).for_each(|y| read(y, plane.row(y)));
    }

    /// Likewise the 24-bit depths and the stencil values. A missing buffer has empty rows.
    pub fn read_depths(&self, mut read: impl FnMut(i32, &[u32], &[u8])) {
        let mut renderer = self.inner.renderer();
        let buffers = renderer.buffers();
        for y in 0..buffers.color.bounds().height() {
            let depths = buffers.depth.as_ref().map(|plane| plane.row(y));
            let stencils = buffers.stencil.as_ref().map(|plane| plane.row(y));
            read(y, depths.unwrap_or_default(), stencils.unwrap_or_default());
        }
    }

    pub(super) fn is_double_buffered(&self) -> bool {
        self.inner.config().planes.contains(Planes::FRONT)
    }

    pub(super) fn note_thread(&self) {
        let thread = this_thread();
        if self.first_thread.compare_exchange(0, thread, Relaxed, Relaxed).is_err_and(|first| first != thread)
        {
            self.has_other_threads.store(true, Relaxed);
        }
    }

    /// Whether one thread draws frame after frame on it. Then nobody else is waiting for a flush.
    pub(super) fn is_private(&self) -> bool {
        self.has_swapped.load(Relaxed) && !self.has_other_threads.load(Relaxed)
    }
}

/// Differs between the threads that are alive, and unlike `ThreadId` is there in their destructors.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

fn checked_bounds(width: i32, height: i32) -> Result<Rect, Error> {
    surface_bounds(width, height).map_err(|_| Error::Size)
}
