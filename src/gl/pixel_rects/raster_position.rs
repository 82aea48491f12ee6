//! The current raster position (section 2.13).

use std::array;

use crate::frame::{Attributes, FogSource, RasterAttributes, Slot, TEXTURE_UNITS};
use crate::geometry::TracedVertex;
use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, Value};

const ORIGIN: Slot = [0.0, 0.0, 0.0, 1.0];

#[derive(Clone, Copy)]
pub struct RasterPosition {
    pub(super) vertex: TracedVertex,
    pub(super) valid: bool,
}

impl RasterPosition {
    pub(super) const INITIAL: Self = Self {
        vertex: TracedVertex {
            position: ORIGIN,
            attributes: RasterAttributes {
                color: [1.0; 4],
                secondary_and_fog: [0.0; 4],
                coordinates: [ORIGIN; TEXTURE_UNITS],
            },
        },
        valid: true,
    };

    pub(super) fn advance(&mut self, [x, y]: [f32; 2]) {
        if self.valid {
            self.vertex.position[0] += x;
            self.vertex.position[1] += y;
        }
    }

    pub(super) fn get(&self, name: GLenum, active_unit: usize) -> Option<Value> {
        let TracedVertex { position, attributes } = self.vertex;
        Some(match name {
            GL_CURRENT_RASTER_POSITION => Value::many(position),
            GL_CURRENT_RASTER_POSITION_VALID => Value::one(self.valid),
            GL_CURRENT_RASTER_DISTANCE => Value::one(attributes.secondary_and_fog[3]),
            GL_CURRENT_RASTER_COLOR => Value::normalized(attributes.color),
            // It keeps its initial value in an RGBA context.
            GL_CURRENT_RASTER_INDEX => Value::one(1),
            GL_CURRENT_RASTER_TEXTURE_COORDS => Value::many(attributes.coordinates[active_unit]),
            _ => return None,
        })
    }
}

impl Context {
    pub fn set_raster_position(&mut self, position: Slot) {
        match self.trace_point(position) {
            Some(vertex) => self.pixel_rects.raster = RasterPosition { vertex, valid: true },
            None => self.pixel_rects.raster.valid = false,
        }
    }

    /// Takes the current attributes as they are, with no lighting, texture generation or matrix.
    pub fn set_window_position(&mut self, [x, y, z, _]: Slot) {
        let current = |attribute| self.vertices.current(attribute);
        let [near, far] = self.state.depth_range();
        let [red, green, blue, _] = current(Attributes::SECONDARY_COLOR).map(clamp_to_unit);
        let distance = match self.state.fog_source() {
            FogSource::Coordinate => current(Attributes::FOG)[0],
            FogSource::EyeDepth => 0.0,
        };
        let vertex = TracedVertex {
            position: [x, y, near + clamp_to_unit(z) * (far - near), 1.0],
            attributes: RasterAttributes {
                color: current(Attributes::COLOR).map(clamp_to_unit),
                secondary_and_fog: [red, green, blue, distance],
                coordinates: array::from_fn(|unit| current(Attributes::texture(unit))),
            },
        };
        self.select_point(&vertex);
        self.pixel_rects.raster = RasterPosition { vertex, valid: true };
    }
}
