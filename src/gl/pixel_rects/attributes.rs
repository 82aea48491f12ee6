//! This folder's share of `glGet*` and of the attribute stacks.

use super::raster_position::RasterPosition;
use super::store::Stores;
use super::transfer::Modes;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{Context, Value};

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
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

pub struct Saved {
    raster: Option<RasterPosition>,
    modes_and_zoom: Option<(Modes, [f32; 2])>,
}

pub fn save(context: &Context, mask: GLbitfield) -> Saved {
    let pixel_rects = &context.pixel_rects;
    Saved {
        raster: (mask & GL_CURRENT_BIT != 0).then_some(pixel_rects.raster),
        modes_and_zoom: (mask & GL_PIXEL_MODE_BIT != 0)
            .then_some((pixel_rects.transfer.modes, pixel_rects.zoom)),
    }
}

pub fn restore(context: &mut Context, saved: Saved) {
    let pixel_rects = &mut context.pixel_rects;
    if let Some(raster) = saved.raster {
        pixel_rects.raster = raster;
    }
    if let Some(modes_and_zoom) = saved.modes_and_zoom {
        (pixel_rects.transfer.modes, pixel_rects.zoom) = modes_and_zoom;
    }
}

pub struct SavedClient(Option<Stores>);

pub fn save_client(context: &Context, mask: GLbitfield) -> SavedClient {
    SavedClient((mask & GL_CLIENT_PIXEL_STORE_BIT != 0).then_some(context.pixel_rects.stores))
}

pub fn restore_client(context: &mut Context, saved: SavedClient) {
    if let Some(stores) = saved.0 {
        context.pixel_rects.stores = stores;
    }
}
