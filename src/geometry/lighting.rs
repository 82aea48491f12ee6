//! The lighting equation (section 2.14.1), for 16 vertices at a time.

use arrayvec::ArrayVec;
use glam::{Vec3, Vec4, Vec4Swizzles};

use super::inputs::AttributeReader;
use super::vector::{Vector3, Vector4};
use crate::frame::{Attributes, LIGHTS, Light, Lighting};
use crate::simd::*;

/// An enabled light in eye coordinates, with everything that is the same for all vertices worked out.
struct PreparedLight {
    ambient: [f32; 3],
    diffuse: [f32; 3],
    specular: [f32; 3],
    /// The light's position if `is_positional`, and otherwise the unit vector towards it.
    position: [f32; 3],
    is_positional: bool,
    /// The constant, linear and quadratic factors, or `None` if distance has no effect.
    distance_attenuation: Option<[f32; 3]>,
    spot: Option<SpotCone>,
}

/// The cone of a spotlight.
struct SpotCone {
    /// The unit vector opposite to `GL_SPOT_DIRECTION`.
    against_beam: [f32; 3],
    exponent: f32,
    cos_cutoff: f32,
}

/// How one light arrives at each of 16 vertices.
struct Incidence<S: Simd> {
    /// The unit vector from the vertex to the light.
    to_light: Vector3<S>,
    /// The product of the distance and spotlight factors.
    attenuation: Floats<S>,
}

impl PreparedLight {
    fn new(light: &Light) -> Self {
        let rgb = |color: [f32; 4]| Vec4::from(color).xyz().to_array();
        let position = Vec4::from(light.position);
        let is_positional = position.w != 0.0;
        Self {
            ambient: rgb(light.ambient),
            diffuse: rgb(light.diffuse),
            specular: rgb(light.specular),
            position: if is_positional {
                position.xyz() / position.w
            } else {
                position.xyz().normalize_or_zero()
            }
            .into(),
            is_positional,
            distance_attenuation: (is_positional && light.attenuation != [1.0, 0.0, 0.0])
                .then_some(light.attenuation),
            spot: (light.spot_cutoff != 180.0).then(|| SpotCone {
                against_beam: (-Vec3::from(light.spot_direction).normalize_or_zero()).into(),
                exponent: light.spot_exponent,
                cos_cutoff: glam::Vec2::from_angle(light.spot_cutoff.to_radians()).x,
            }),
        }
    }

    /// How the light arrives at the vertices whose eye coordinates are `eye`.
    #[inline(always)]
    fn incidence<S: Simd>(&self, simd: S, eye: &Vector3<S>) -> Incidence<S> {
        let mut to_light = Vector3::splat(simd, self.position);
        let mut attenuation = Floats::splat(simd, 1.0);
        if self.is_positional {
            to_light = to_light - *eye;
            if let Some([constant, linear, quadratic]) = self.distance_attenuation {
                let square = to_light.dot(to_light);
                attenuation = 1.0 / (square * quadratic + square.sqrt() * linear + constant);
            }
            to_light = to_light.normalized();
        }
        if let Some(spot) = &self.spot {
            let cosine = to_light.dot(Vector3::splat(simd, spot.against_beam));
            let beam = attenuation * pow(cosine, Floats::splat(simd, spot.exponent));
            attenuation = cosine.simd_ge(spot.cos_cutoff).select(beam, Floats::splat(simd, 0.0));
        }
        Incidence { to_light, attenuation }
    }
}

/// The light model and the enabled lights of one draw.
pub struct LightingEquation<'a> {
    model: &'a Lighting,
    lights: ArrayVec<PreparedLight, LIGHTS>,
    /// Whether specular light goes into the secondary colour, to be added after texturing.
    separate_specular: bool,
}

/// The colours of 16 vertices for one face, front or back. Each component is within 0..1.
pub struct FaceColors<S: Simd> {
    pub primary: Vector4<S>,
    pub secondary: Vector3<S>,
}

impl<'a> LightingEquation<'a> {
    /// `has_secondary` says whether fragments read a secondary colour.
    pub fn new(model: &'a Lighting, has_secondary: bool) -> Self {
        let lights = model.lights.iter().map(|light| PreparedLight::new(light)).collect();
        Self { model, lights, separate_specular: model.separate_specular && has_secondary }
    }

    /// Whether the result depends on where a vertex is, so that its eye coordinates are needed.
    pub fn reads_position(&self) -> bool {
        self.model.local_viewer || self.lights.iter().any(|light| light.is_positional)
    }

    /// Lights the front or the `back` of 16 vertices. Their eye coordinates, `eye`, are read only if
    /// [`Self::reads_position`].
    #[inline(always)]
    pub fn light<S: Simd>(
        &self,
        inputs: &AttributeReader,
        eye: &Vector3<S>,
        normal: Vector3<S>,
        back: bool,
    ) -> FaceColors<S> {
        let simd = normal.x.simd;
        // The attribute that supplies a material property: the vertex colour, under `glColorMaterial`.
        let material = |front: Attributes| {
            let attribute = if back { front.on_back() } else { front };
            if self.model.color_material.contains(attribute) { Attributes::COLOR } else { attribute }
        };
        let black = Vector3::splat(simd, [0.0; 3]);
        let normal = if back { black - normal } else { normal };
        let is_matte =
            matches!(inputs.constant(material(Attributes::FRONT_SPECULAR)), Some([0.0, 0.0, 0.0, _]));

        let [red, green, blue, _] = *self.model.ambient;
        let mut ambient = Vector3::splat(simd, [red, green, blue]);
        let mut diffuse = black;
        let mut specular = black;
        for light in &self.lights {
            let Incidence { to_light, attenuation } = light.incidence(simd, eye);
            let n_dot_l = max_or_second(normal.dot(to_light), black.x);
            ambient = ambient + Vector3::splat(simd, light.ambient) * attenuation;
            diffuse = diffuse + Vector3::splat(simd, light.diffuse) * (n_dot_l * attenuation);
            if !is_matte && light.specular != [0.0; 3] {
                let from_viewer = if self.model.local_viewer {
                    eye.normalized()
                } else {
                    Vector3::splat(simd, [0.0, 0.0, -1.0])
                };
                let shininess = inputs.get(simd, material(Attributes::FRONT_SHININESS))[0];
                let highlight =
                    pow(normal.dot((to_light - from_viewer).normalized()), shininess) * attenuation;
                specular = specular
                    + Vector3::splat(simd, light.specular) * n_dot_l.simd_gt(0.0).select(highlight, black.x);
            }
        }

        let diffuse_material = inputs.get(simd, material(Attributes::FRONT_DIFFUSE));
        let mut primary = Vector3::of(inputs.get(simd, material(Attributes::FRONT_EMISSION)))
            + Vector3::of(inputs.get(simd, material(Attributes::FRONT_AMBIENT))) * ambient
            + Vector3::of(diffuse_material) * diffuse;
        let mut secondary = black;
        if !is_matte {
            let highlights = Vector3::of(inputs.get(simd, material(Attributes::FRONT_SPECULAR))) * specular;
            if self.separate_specular {
                secondary = highlights.clamped_to_unit();
            } else {
                primary = primary + highlights;
            }
        }
        FaceColors {
            primary: primary.clamped_to_unit().with_w(clamped(diffuse_material[3], 0.0, 1.0)),
            secondary,
        }
    }
}
