//! The lighting equation (section 2.14.1).

use arrayvec::ArrayVec;
use glam::{Vec3, Vec4, Vec4Swizzles};

use super::inputs::Inputs;
use super::vector::{Vector3, Vector4};
use crate::frame::{Attributes, LIGHTS, Light, Lighting};
use crate::simd::*;

/// A light, with what does not depend on the vertex worked out.
struct Lamp {
    ambient: [f32; 3],
    diffuse: [f32; 3],
    specular: [f32; 3],
    /// A point if `local`, otherwise the unit vector towards the light.
    position: [f32; 3],
    local: bool,
    attenuation: Option<[f32; 3]>,
    spot: Option<Spot>,
}

struct Spot {
    /// The unit vector against the beam.
    backwards: [f32; 3],
    exponent: f32,
    least_cosine: f32,
}

impl Lamp {
    fn new(light: &Light) -> Self {
        let rgb = |color: [f32; 4]| Vec4::from(color).xyz().to_array();
        let position = Vec4::from(light.position);
        let local = position.w != 0.0;
        Self {
            ambient: rgb(light.ambient),
            diffuse: rgb(light.diffuse),
            specular: rgb(light.specular),
            position: if local { position.xyz() / position.w } else { position.xyz().normalize_or_zero() }
                .into(),
            local,
            attenuation: (local && light.attenuation != [1.0, 0.0, 0.0]).then_some(light.attenuation),
            spot: (light.spot_cutoff != 180.0).then(|| Spot {
                backwards: (-Vec3::from(light.spot_direction).normalize_or_zero()).into(),
                exponent: light.spot_exponent,
                least_cosine: glam::Vec2::from_angle(light.spot_cutoff.to_radians()).x,
            }),
        }
    }

    /// The unit vector towards the light, and the share of it that reaches `eye`.
    #[inline(always)]
    fn reach<S: Simd>(&self, simd: S, eye: &Vector3<S>) -> (Vector3<S>, Floats<S>) {
        let mut towards = Vector3::splat(simd, self.position);
        let mut strength = Floats::splat(simd, 1.0);
        if self.local {
            towards = towards - *eye;
            if let Some([constant, linear, quadratic]) = self.attenuation {
                let square = towards.dot(towards);
                strength = 1.0 / (square * quadratic + square.sqrt() * linear + constant);
            }
            towards = towards.normalized();
        }
        if let Some(spot) = &self.spot {
            let cosine = towards.dot(Vector3::splat(simd, spot.backwards));
            let beam = strength * pow(cosine, Floats::splat(simd, spot.exponent));
            strength = cosine.simd_ge(spot.least_cosine).select(beam, Floats::splat(simd, 0.0));
        }
        (towards, strength)
    }
}

pub struct Lamps<'a> {
    model: &'a Lighting,
    lamps: ArrayVec<Lamp, LIGHTS>,
    keeps_specular_apart: bool,
}

/// The colours of one face, within 0..1.
pub struct Lit<S: Simd> {
    pub primary: Vector4<S>,
    pub secondary: Vector3<S>,
}

impl<'a> Lamps<'a> {
    pub fn new(model: &'a Lighting, has_secondary: bool) -> Self {
        let lamps = model.lights.iter().map(|light| Lamp::new(light)).collect();
        Self { model, lamps, keeps_specular_apart: model.separate_specular && has_secondary }
    }

    pub fn read_position(&self) -> bool {
        self.model.local_viewer || self.lamps.iter().any(|lamp| lamp.local)
    }

    /// `eye` matters only if [`Self::read_position`].
    #[inline(always)]
    pub fn light<S: Simd>(
        &self,
        inputs: &Inputs,
        eye: &Vector3<S>,
        normal: Vector3<S>,
        back: bool,
    ) -> Lit<S> {
        let simd = normal.x.simd;
        let material = |front: Attributes| {
            let attribute = if back { front.on_back() } else { front };
            if self.model.color_material.contains(attribute) { Attributes::COLOR } else { attribute }
        };
        let black = Vector3::splat(simd, [0.0; 3]);
        let normal = if back { black - normal } else { normal };
        let is_matte =
            matches!(inputs.constant(material(Attributes::FRONT_SPECULAR)), Some([0.0, 0.0, 0.0, _]));

        let [red, green, blue, _] = *self.model.ambient;
        let (mut ambient, mut diffuse, mut specular) =
            (Vector3::splat(simd, [red, green, blue]), black, black);
        for lamp in &self.lamps {
            let (towards, strength) = lamp.reach(simd, eye);
            let facing = greater(normal.dot(towards), black.x);
            ambient = ambient + Vector3::splat(simd, lamp.ambient) * strength;
            diffuse = diffuse + Vector3::splat(simd, lamp.diffuse) * (facing * strength);
            if !is_matte && lamp.specular != [0.0; 3] {
                let away = if self.model.local_viewer {
                    eye.normalized()
                } else {
                    Vector3::splat(simd, [0.0, 0.0, -1.0])
                };
                let shininess = inputs.get(simd, material(Attributes::FRONT_SHININESS))[0];
                let highlight = pow(normal.dot((towards - away).normalized()), shininess) * strength;
                specular = specular
                    + Vector3::splat(simd, lamp.specular) * facing.simd_gt(0.0).select(highlight, black.x);
            }
        }

        let surface = inputs.get(simd, material(Attributes::FRONT_DIFFUSE));
        let mut primary = Vector3::of(inputs.get(simd, material(Attributes::FRONT_EMISSION)))
            + Vector3::of(inputs.get(simd, material(Attributes::FRONT_AMBIENT))) * ambient
            + Vector3::of(surface) * diffuse;
        let mut secondary = black;
        if !is_matte {
            let highlights = Vector3::of(inputs.get(simd, material(Attributes::FRONT_SPECULAR))) * specular;
            if self.keeps_specular_apart {
                secondary = highlights.saturated();
            } else {
                primary = primary + highlights;
            }
        }
        Lit { primary: primary.saturated().with_w(clamped(surface[3], 0.0, 1.0)), secondary }
    }
}
