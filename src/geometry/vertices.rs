//! Transforms and lights a draw's vertices.

use glam::{Mat3, Mat4, Vec4};

use super::coordinates::{self, Sources};
use super::inputs::{DrawInput, Inputs};
use super::lighting::{Lamps, Lit};
use super::projection::Projection;
use super::shapes::Varyings;
use super::vector::{Vector3, Vector4, dot4, transform};
use crate::frame::{Attributes, FogSource, NormalScaling, Slot, TEXTURE_UNITS};
use crate::simd::*;

/// How many vertices ahead memory is asked for. A large frame's vertices outgrow the second-level cache.
const PREFETCH_DISTANCE: usize = 3 * LANES;

/// The matrix from object to clip coordinates. Every state uses this one product, so that a vertex has
/// the same depth in each pass of a program that draws it several times.
pub fn object_to_clip(input: &DrawInput) -> Mat4 {
    let (projection, modelview) = (&*input.matrices.projection, &*input.matrices.modelview);
    let [x, y, z, w] = [0, 1, 2, 3].map(|column| times(projection, modelview.col(column)));
    Mat4::from_cols(x, y, z, w)
}

/// Rounds as [`transform`] does, on every processor.
pub fn times(matrix: &Mat4, point: Vec4) -> Vec4 {
    matrix.x_axis * point.x + matrix.y_axis * point.y + matrix.z_axis * point.z + matrix.w_axis * point.w
}

/// The inverse transpose of the modelview matrix's upper left (section 2.11.3).
fn normal_matrix(input: &DrawInput) -> Mat3 {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_mat4(*input.matrices.modelview);
    let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let determinant = x.dot(cofactors.x_axis);
    let matrix = if determinant == 0.0 { Mat3::IDENTITY } else { cofactors * determinant.recip() };
    if input.state.normals == NormalScaling::Rescaled {
        matrix * matrix.z_axis.length_recip()
    } else {
        matrix
    }
}

/// Whether a screen position is that of a vertex whose primitives must be clipped. Its x is then NaN,
/// and its y a whole number with a bit for each plane that the vertex is outside.
pub fn needs_clipping(position: &Slot) -> bool {
    position[0].is_nan()
}

pub struct Transformer<'a> {
    input: &'a DrawInput<'a>,
    varyings: Varyings,
    projection: Projection,
    to_clip: Mat4,
    normal_matrix: Option<Mat3>,
    reads_eye: bool,
    lamps: Option<Lamps<'a>>,
}

impl<'a> Transformer<'a> {
    pub fn new(input: &'a DrawInput<'a>, varyings: Varyings, projection: Projection) -> Self {
        let state = input.state;
        let lamps = state.lighting.as_ref().map(|model| Lamps::new(model, state.secondary_color));
        Self {
            input,
            varyings,
            projection,
            to_clip: object_to_clip(input),
            normal_matrix: state.inputs().contains(Attributes::NORMAL).then(|| normal_matrix(input)),
            reads_eye: state.fog == Some(FogSource::EyeDepth)
                || !state.clip_planes.is_empty()
                || state.coordinates.iter().flatten().any(coordinates::reads_eye)
                || lamps.as_ref().is_some_and(Lamps::read_position),
            lamps,
        }
    }

    /// Slots that [`Self::run`] writes.
    pub fn room(&self) -> usize {
        self.input.vertex_count.next_multiple_of(LANES) * usize::from(self.varyings.stride)
    }

    /// Returns, for each unit, whether some q is not 1.
    pub fn run<S: Simd>(&self, simd: S, output: &mut [Slot], spare: &mut Vec<Slot>) -> [bool; TEXTURE_UNITS] {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut projective = [false; TEXTURE_UNITS];
                let batches =
                    output[..self.room()].chunks_exact_mut(LANES * usize::from(self.varyings.stride));
                for (first, output) in (0..).step_by(LANES).zip(batches) {
                    self.input.attributes.prefetch(first + PREFETCH_DISTANCE);
                    prefetch_after(output, PREFETCH_DISTANCE * usize::from(self.varyings.stride));
                    let lanes = (1 << (self.input.vertex_count - first).min(LANES)) - 1;
                    self.batch(
                        simd,
                        &self.input.attributes.batch(first, spare),
                        lanes,
                        output,
                        &mut projective,
                    );
                }
                projective
            },
        )
    }

    #[inline(always)]
    fn batch<S: Simd>(
        &self,
        simd: S,
        inputs: &Inputs,
        lanes: u64,
        output: &mut [Slot],
        projective: &mut [bool; TEXTURE_UNITS],
    ) {
        let (state, stride) = (self.input.state, usize::from(self.varyings.stride));
        let object = inputs.get(simd, Attributes::POSITION);
        let eye = if self.reads_eye { transform(&self.input.matrices.modelview, object) } else { object };
        store_components(self.position(object, &eye), output, stride);

        let mut normal = Vector3::splat(simd, [0.0; 3]);
        if let Some(matrix) = &self.normal_matrix {
            normal = Vector3::of(inputs.get(simd, Attributes::NORMAL)).transformed(matrix);
            if state.normals == NormalScaling::Normalized {
                normal = normal.normalized();
            }
        }

        let back_offset = self.varyings.back_offset();
        for face in 0..1 + usize::from(back_offset != 0) {
            let output = &mut output[face * back_offset..];
            let colors = self.colors(inputs, &eye, normal, face == 1);
            store_components(colors.primary, &mut output[Varyings::COLOR..], stride);
            if self.varyings.secondary {
                let fog = match state.fog {
                    // Per vertex, as in llvmpipe. It shows on a polygon that reaches behind the eye.
                    Some(FogSource::EyeDepth) => eye[2].abs(),
                    Some(FogSource::Coordinate) => inputs.get(simd, Attributes::FOG)[0],
                    None => Floats::splat(simd, 0.0),
                };
                store_components(colors.secondary.with_w(fog), &mut output[Varyings::SECONDARY..], stride);
            }
        }

        for (unit, (rules, slot)) in state.coordinates.iter().zip(self.varyings.coordinates).enumerate() {
            let (Some(rules), Some(slot)) = (rules, slot) else { continue };
            let given = inputs.get(simd, Attributes::texture(unit));
            let made =
                coordinates::apply(rules, given, &Sources { object: &object, eye: &eye, normal: &normal });
            projective[unit] |= made[3].simd_eq(1.0).to_bitmask() & lanes != lanes;
            store_components(made, &mut output[usize::from(slot)..], stride);
        }
    }

    #[inline(always)]
    fn position<S: Simd>(&self, object: Vector4<S>, eye: &Vector4<S>) -> Vector4<S> {
        let clip @ [x, y, z, w] = transform(&self.to_clip, object);
        let (mut screen, in_guard_band) = self.projection.project(clip);
        let zero = Ints::splat(x.simd, 0);
        let mut outside = zero;
        for (bit, plane) in (6..).zip(&self.input.state.clip_planes) {
            outside |= dot4(*eye, plane.to_array()).simd_lt(0.0).select(zero + (1 << bit), zero);
        }
        let whole = in_guard_band & z.abs().simd_le(w) & w.simd_lt(f32::INFINITY) & outside.simd_eq(0);
        if !whole.all_true() {
            for (axis, value) in [x, y, z].into_iter().enumerate() {
                outside |= value.simd_gt(w).select(zero + (1 << axis), zero);
                outside |= value.simd_lt(-w).select(zero + (8 << axis), zero);
            }
            screen[0] = whole.select(screen[0], Floats::splat(x.simd, f32::NAN));
            screen[1] = whole.select(screen[1], outside.to_float());
        }
        screen
    }

    #[inline(always)]
    fn colors<S: Simd>(&self, inputs: &Inputs, eye: &Vector4<S>, normal: Vector3<S>, back: bool) -> Lit<S> {
        let simd = normal.x.simd;
        if let Some(lamps) = &self.lamps {
            let point = if self.reads_eye { Vector3::of(*eye) * (1.0 / eye[3]) } else { Vector3::of(*eye) };
            return lamps.light(inputs, &point, normal, back);
        }
        let color = inputs.get(simd, Attributes::COLOR);
        let secondary = if self.input.state.secondary_color {
            Vector3::of(inputs.get(simd, Attributes::SECONDARY_COLOR)).saturated()
        } else {
            Vector3::splat(simd, [0.0; 3])
        };
        Lit { primary: Vector3::of(color).saturated().with_w(clamped(color[3], 0.0, 1.0)), secondary }
    }
}
