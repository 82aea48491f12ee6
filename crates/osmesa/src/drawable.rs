//! The buffers that a context draws on, and the copies of them that the program can see.

use std::ffi::c_void;
use std::sync::Arc;

use tgl::host::{Event, HostCanvas, HostDrawable};
use tgl::platform::Mutex;

use crate::buffer::{ColorBuffer, RowLayout};
use crate::request::ContextRequest;

/// What one `OSMesaMakeCurrent` bound: tgl's own buffers, and the program's buffer that each flush fills.
pub struct OffscreenDrawable {
    pub canvas: Arc<HostCanvas>,
    pub colors: Mutex<ColorBuffer>,
    row_layout: Arc<Mutex<RowLayout>>,
    has_16_bit_depths: bool,
    /// The copy of the depth buffer that `OSMesaGetDepthBuffer` lends, which is empty until its first call.
    /// Words keep it aligned, also where it holds 16-bit values.
    depth_copy: Arc<Mutex<Vec<u32>>>,
}

/// The program's view of the depth buffer.
pub struct LentDepths {
    pub start: *mut c_void,
    /// 2 or 4.
    pub bytes_per_value: i32,
}

impl OffscreenDrawable {
    /// Returns `None` if the size is out of range or memory runs out.
    pub fn new(
        request: ContextRequest,
        colors: ColorBuffer,
        width: i32,
        height: i32,
        row_layout: Arc<Mutex<RowLayout>>,
    ) -> Option<Self> {
        Some(Self {
            canvas: Arc::new(HostCanvas::new(width, height, request.buffers).ok()?),
            colors: Mutex::new(colors),
            row_layout,
            has_16_bit_depths: request.has_16_bit_depths,
            depth_copy: Arc::default(),
        })
    }

    /// A drawable with the same picture, and the same address for its depths, that fills another buffer.
    pub fn with_color_buffer(&self, colors: ColorBuffer) -> Self {
        Self {
            canvas: self.canvas.clone(),
            colors: Mutex::new(colors),
            row_layout: self.row_layout.clone(),
            has_16_bit_depths: self.has_16_bit_depths,
            depth_copy: self.depth_copy.clone(),
        }
    }

    pub fn width(&self) -> i32 {
        self.canvas.bounds().width()
    }

    pub fn height(&self) -> i32 {
        self.canvas.bounds().height()
    }

    /// Lends a copy of the depth buffer, which each later flush brings up to date. Returns `None` if memory
    /// runs out.
    pub fn lend_depths(&self) -> Option<LentDepths> {
        let mut copy = self.depth_copy.lock();
        if copy.is_empty() {
            let count = self.canvas.bounds().area();
            copy.try_reserve_exact(count).ok()?;
            copy.resize(count, 0);
        }
        self.copy_depths(&mut copy);
        let bytes_per_value = if self.has_16_bit_depths { 2 } else { 4 };
        Some(LentDepths { start: copy.as_mut_ptr().cast(), bytes_per_value })
    }

    /// Brings the program's colour buffer up to date, and its depths if it has asked for them.
    fn update_program_buffers(&self) {
        self.colors.lock().copy_from(&self.canvas, *self.row_layout.lock());
        let mut depth_copy = self.depth_copy.lock();
        if !depth_copy.is_empty() {
            self.copy_depths(&mut depth_copy);
        }
    }

    /// Writes the depths in Mesa's layout: the bottom row first, and each value either the top 16 bits of the
    /// depth, or 32 bits with the stencil value above 24 bits of depth.
    fn copy_depths(&self, copy: &mut [u32]) {
        let width = self.width();
        let height = self.height();
        self.canvas.read_depths(|y, depths, stencils| {
            let start = (height - 1 - y) as usize * width as usize;
            if self.has_16_bit_depths {
                let row = &mut bytemuck::cast_slice_mut::<u32, u16>(copy)[start..];
                for (value, depth) in row.iter_mut().zip(depths) {
                    *value = (depth >> 8) as u16;
                }
            } else {
                let row = &mut copy[start..][..depths.len()];
                row.copy_from_slice(depths);
                for (value, &stencil) in row.iter_mut().zip(stencils) {
                    *value |= u32::from(stencil) << 24;
                }
            }
        });
    }
}

impl HostDrawable for OffscreenDrawable {
    fn canvas(&self) -> &HostCanvas {
        &self.canvas
    }

    fn notify(&self, event: Event) {
        if matches!(event, Event::Flush | Event::Finish | Event::ReadPixels) {
            self.update_program_buffers();
        }
    }
}
