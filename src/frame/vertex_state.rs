//! What turns vertices into shapes on the screen (chapter 2, and sections 3.3 to 3.5).

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use super::{Attributes, CLIP_PLANES, LIGHTS, TEXTURE_UNITS};
use crate::base::Bitwise;

/// Kept apart from [`VertexState`], because they change far more often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Matrices {
    pub modelview: Bitwise<Mat4>,
    pub projection: Bitwise<Mat4>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VertexState {
    pub viewport: Viewport,
    /// The enabled planes, in eye coordinates.
    pub clip_planes: ArrayVec<Bitwise<Vec4>, CLIP_PLANES>,
    pub normals: NormalScaling,
    pub lighting: Option<Lighting>,
    /// Whether fragments read the secondary colour.
    pub secondary_color: bool,
    /// Present when fragments are fogged.
    pub fog: Option<FogSource>,
    /// Present for each unit that samples a texture.
    pub coordinates: [Option<TexCoordParams>; TEXTURE_UNITS],
    pub flat: bool,
    pub points: PointParams,
    pub lines: LineParams,
    pub polygons: PolygonParams,
}

/// In OpenGL's window coordinates, with y from the bottom. No side is above `MAX_SURFACE_SIZE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Viewport {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub depth_range: Bitwise<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NormalScaling {
    #[default]
    AsGiven,
    Rescaled,
    Normalized,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lighting {
    /// The enabled lights.
    pub lights: ArrayVec<Bitwise<Light>, LIGHTS>,
    pub ambient: Bitwise<[f32; 4]>,
    pub local_viewer: bool,
    pub two_sided: bool,
    pub separate_specular: bool,
    /// The material attributes that follow the vertex's colour.
    pub color_material: Attributes,
}

/// In eye coordinates.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    pub ambient: [f32; 4],
    pub diffuse: [f32; 4],
    pub specular: [f32; 4],
    pub position: [f32; 4],
    pub spot_direction: [f32; 3],
    pub spot_exponent: f32,
    /// In degrees: 180 for a light that is no spot.
    pub spot_cutoff: f32,
    /// Constant, linear and quadratic.
    pub attenuation: [f32; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FogSource {
    EyeDepth,
    Coordinate,
}

/// How one unit's texture coordinates are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TexCoordParams {
    /// For s, t, r and q.
    pub generate: [Option<TexGen>; 4],
    /// Absent for the identity.
    pub matrix: Option<Bitwise<Mat4>>,
    /// Points are sprites, with s and t running across them.
    pub sprite: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexGen {
    ObjectLinear(Bitwise<[f32; 4]>),
    EyeLinear(Bitwise<[f32; 4]>),
    SphereMap,
    NormalMap,
    ReflectionMap,
}

/// The widest point or line, in pixels.
pub const MAX_WIDTH: f32 = 255.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointParams {
    pub size: Bitwise<f32>,
    pub size_range: Bitwise<[f32; 2]>,
    /// Constant, linear and quadratic. Absent for (1, 0, 0).
    pub attenuation: Option<Bitwise<[f32; 3]>>,
    /// False for sprites.
    pub smooth: bool,
    /// Sprites are squares of the exact size, where other points snap to whole pixels.
    pub sprite: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LineParams {
    /// From 1 to [`MAX_WIDTH`].
    pub width: Bitwise<f32>,
    pub smooth: bool,
    pub stipple: Option<LineStipple>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineStipple {
    pub pattern: u16,
    /// 1 to 256.
    pub factor: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PolygonParams {
    pub front_is_clockwise: bool,
    /// Front, then back.
    pub faces: [FaceParams; 2],
    pub smooth: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FaceParams {
    pub style: PolygonMode,
    /// Factor and units, if the offset is enabled for this style.
    pub offset: Option<Bitwise<[f32; 2]>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PolygonMode {
    #[default]
    Fill,
    Line,
    Point,
    Culled,
}

impl PolygonParams {
    /// Whether some face is drawn as its edges or corners.
    pub fn has_outlines(&self) -> bool {
        self.faces.iter().any(|face| matches!(face.style, PolygonMode::Line | PolygonMode::Point))
    }
}

impl VertexState {
    /// The attributes that this state reads. Others need not be recorded.
    pub fn inputs(&self) -> Attributes {
        let mut inputs = Attributes::POSITION;
        if let Some(lighting) = &self.lighting {
            let mut material = Attributes::FRONT_MATERIAL;
            material.set(Attributes::BACK_MATERIAL, lighting.two_sided);
            inputs |= Attributes::NORMAL | (material - lighting.color_material);
            inputs.set(Attributes::COLOR, material.intersects(lighting.color_material));
        } else {
            inputs |= Attributes::COLOR;
            inputs.set(Attributes::SECONDARY_COLOR, self.secondary_color);
        }
        for (unit, coordinates) in self.coordinates.iter().enumerate() {
            if let Some(coordinates) = coordinates {
                inputs |= Attributes::texture(unit);
                if coordinates.reads_normal() {
                    inputs |= Attributes::NORMAL;
                }
            }
        }
        inputs.set(Attributes::FOG, self.fog == Some(FogSource::Coordinate));
        inputs.set(Attributes::EDGE_FLAG, self.polygons.has_outlines());
        inputs
    }
}

impl TexCoordParams {
    pub fn reads_normal(&self) -> bool {
        use TexGen::{NormalMap, ReflectionMap, SphereMap};
        self.generate.iter().any(|mode| matches!(mode, Some(SphereMap | NormalMap | ReflectionMap)))
    }
}
