//! One context's state for pixel rectangles, and its share of `glGet*` and the attribute stack.

use super::raster_position::RasterPosition;
use super::read::FramebufferCopy;
use super::transfer::TransferModes;
use super::{PixelBuffers, PixelStores, PixelTransfer};
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{GlResult, QueryValue};

/// The state that affects how images are read, written and drawn.
pub struct PixelRects {
    pub stores: PixelStores,
    pub buffers: PixelBuffers,
    pub transfer: PixelTransfer,
    pub raster: RasterPosition,
    /// The factors of `glPixelZoom`, for x and for y.
    pub(super) zoom: [f32; 2],
    /// The pixels that were last read from the framebuffer. They are kept only to reuse their memory.
    pub(super) copy: FramebufferCopy,
}

impl Default for PixelRects {
    fn default() -> Self {
        Self {
            stores: PixelStores::default(),
            buffers: PixelBuffers::default(),
            transfer: PixelTransfer::INITIAL,
            raster: RasterPosition::INITIAL,
            zoom: [1.0; 2],
            copy: FramebufferCopy::default(),
        }
    }
}

/// The pixel state that one `glPushAttrib` saved. The pixel maps are in no attribute group.
pub struct SavedPixelState {
    raster: Option<RasterPosition>,
    transfer_modes: Option<TransferModes>,
    zoom: Option<[f32; 2]>,
}

impl PixelRects {
    /// `glPixelZoom`.
    pub fn set_zoom(&mut self, x_factor: f32, y_factor: f32) -> GlResult {
        self.zoom = [x_factor, y_factor];
        Ok(())
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic. `active_unit` chooses the
    /// raster position's texture coordinates.
    pub fn get(&self, name: GLenum, active_unit: usize) -> Option<QueryValue> {
        match name {
            GL_ZOOM_X => Some(QueryValue::one(self.zoom[0])),
            GL_ZOOM_Y => Some(QueryValue::one(self.zoom[1])),
            _ => self
                .stores
                .get(name)
                .or_else(|| self.buffers.get(name))
                .or_else(|| self.transfer.modes.get(name))
                .or_else(|| self.transfer.maps.get(name))
                .or_else(|| self.raster.get(name, active_unit)),
        }
    }

    /// Copies the state in the attribute groups of `mask`.
    pub fn save(&self, mask: GLbitfield) -> SavedPixelState {
        let saves_modes = mask & GL_PIXEL_MODE_BIT != 0;
        SavedPixelState {
            raster: (mask & GL_CURRENT_BIT != 0).then_some(self.raster),
            transfer_modes: saves_modes.then_some(self.transfer.modes),
            zoom: saves_modes.then_some(self.zoom),
        }
    }

    pub fn restore(&mut self, saved: SavedPixelState) {
        let SavedPixelState { raster, transfer_modes, zoom } = saved;
        self.raster = raster.unwrap_or(self.raster);
        self.transfer.modes = transfer_modes.unwrap_or(self.transfer.modes);
        self.zoom = zoom.unwrap_or(self.zoom);
    }
}
