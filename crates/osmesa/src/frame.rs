//! A context's canvas, and the copies of it that the program can see.

use std::ffi::c_void;
use std::sync::Arc;

use parking_lot::Mutex;
use tgl::host::{Event, HostCanvas, HostDrawable};

use crate::buffer::{ColorBuffer, Packing};
use crate::request::Request;

/// What one `OSMesaMakeCurrent` bound. The next one shares the canvas, if the size is the same.
pub struct Frame {
    pub canvas: Arc<HostCanvas>,
    pub colors: Mutex<ColorBuffer>,
    packing: Arc<Mutex<Packing>>,
    short_depths: bool,
    /// Empty until the program asks for it. Words keep it aligned, also where it holds 16-bit values.
    depths: Arc<Mutex<Vec<u32>>>,
}

impl Frame {
    /// Keeps the contents of `previous` and the address of its depths, unless the size is new.
    pub fn new(
        request: Request,
        colors: ColorBuffer,
        (width, height): (i32, i32),
        packing: &Arc<Mutex<Packing>>,
        previous: Option<&Self>,
    ) -> Option<Self> {
        let (canvas, depths) = match previous.filter(|previous| previous.size() == (width, height)) {
            Some(previous) => (previous.canvas.clone(), previous.depths.clone()),
            None => (Arc::new(HostCanvas::new(width, height, request.buffers).ok()?), Arc::default()),
        };
        let short_depths = request.short_depths;
        Some(Self { canvas, colors: Mutex::new(colors), packing: packing.clone(), short_depths, depths })
    }

    pub fn size(&self) -> (i32, i32) {
        (self.canvas.bounds().width(), self.canvas.bounds().height())
    }

    pub fn deliver(&self) {
        self.colors.lock().deliver(&self.canvas, *self.packing.lock());
        let mut depths = self.depths.lock();
        if !depths.is_empty() {
            self.copy_depths(&mut depths);
        }
    }

    /// A copy of the depth buffer that each delivery brings up to date, and the bytes in one of its values.
    pub fn lend_depths(&self) -> Option<(*mut c_void, i32)> {
        let mut depths = self.depths.lock();
        let (count, missing) = (self.canvas.bounds().area(), self.canvas.bounds().area() - depths.len());
        depths.try_reserve_exact(missing).ok()?;
        depths.resize(count, 0);
        self.copy_depths(&mut depths);
        Some((depths.as_mut_ptr().cast(), if self.short_depths { 2 } else { 4 }))
    }

    /// In Mesa's layout: the bottom row first, and in 32 bits the stencil value above 24 bits of depth.
    fn copy_depths(&self, copy: &mut [u32]) {
        let (width, height) = self.size();
        self.canvas.read_depths(|y, depths, stencils| {
            let start = (height - 1 - y) as usize * width as usize;
            if self.short_depths {
                let row = &mut bytemuck::cast_slice_mut::<u32, u16>(copy)[start..];
                row.iter_mut().zip(depths).for_each(|(value, depth)| *value = (depth >> 8) as u16);
            } else {
                let row = &mut copy[start..][..depths.len()];
                row.copy_from_slice(depths);
                row.iter_mut().zip(stencils).for_each(|(value, &stencil)| *value |= u32::from(stencil) << 24);
            }
        });
    }
}

impl HostDrawable for Frame {
    fn canvas(&self) -> &HostCanvas {
        &self.canvas
    }

    fn notify(&self, event: Event) {
        if matches!(event, Event::Flush | Event::Finish | Event::ReadPixels) {
            self.deliver();
        }
    }
}
