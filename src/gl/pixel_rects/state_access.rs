//! This folder's share of `glGet*` and the attribute stack.

use super::PixelRects;
use super::raster_position::RasterPosition;
use super::transfer::Modes;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{Context, StateAccess, Value};

pub struct Saved {
    raster: Option<RasterPosition>,
    modes_and_zoom: Option<(Modes, [f32; 2])>,
}

impl StateAccess for PixelRects {
    type Saved = Saved;

    fn get(context: &Context, name: GLenum) -> Option<Value> {
        let pixel_rects = &context.pixel_rects;
        match name {
            GL_ZOOM_X => Some(Value::one(pixel_rects.zoom[0])),
            GL_ZOOM_Y => Some(Value::one(pixel_rects.zoom[1])),
            _ => (pixel_rects.stores.get(name))
                .or_else(|| pixel_rects.transfer.modes.get(name))
                .or_else(|| pixel_rects.transfer.maps.get(name))
                .or_else(|| pixel_rects.raster.get(name, context.textures.active_unit())),
        }
    }

    fn save(context: &Context, mask: GLbitfield) -> Saved {
        let pixel_rects = &context.pixel_rects;
        Saved {
            raster: (mask & GL_CURRENT_BIT != 0).then_some(pixel_rects.raster),
            modes_and_zoom: (mask & GL_PIXEL_MODE_BIT != 0)
                .then_some((pixel_rects.transfer.modes, pixel_rects.zoom)),
        }
    }

    fn restore(context: &mut Context, saved: Saved) {
        let pixel_rects = &mut context.pixel_rects;
        if let Some(raster) = saved.raster {
            pixel_rects.raster = raster;
        }
        if let Some(modes_and_zoom) = saved.modes_and_zoom {
            (pixel_rects.transfer.modes, pixel_rects.zoom) = modes_and_zoom;
        }
    }
}
