//! The matrix stacks (section 2.11.2).
//!
//! Matrices are stored and multiplied in single precision. Rotations and projections are worked out in double
//! precision first, so that a turn about an axis leaves that axis exactly alone.

use glam::{DMat4, DVec3, Mat4, Vec3};

use super::State;
use crate::base::Bitwise;
use crate::frame::{Matrices, TEXTURE_UNITS};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Tracked, Value};

const MAX_STACK_DEPTH: u8 = 32;

/// A shorter axis has no direction, and `glRotate` about it does nothing.
const MIN_AXIS_LENGTH: f64 = 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MatrixMode {
    #[default]
    Modelview,
    Projection,
    Texture,
}

const MODES: EnumTable<MatrixMode> = EnumTable(&[
    (GL_MODELVIEW, MatrixMode::Modelview),
    (GL_PROJECTION, MatrixMode::Projection),
    (GL_TEXTURE, MatrixMode::Texture),
]);

#[derive(Default)]
struct Stack {
    top: Tracked<Mat4>,
    below: Vec<Mat4>,
}

impl Stack {
    fn depth(&self) -> u8 {
        self.below.len() as u8 + 1
    }
}

#[derive(Default)]
pub struct Stacks {
    pub mode: MatrixMode,
    modelview: Stack,
    projection: Stack,
    textures: [Stack; TEXTURE_UNITS],
}

impl Stacks {
    /// Whether the modelview or projection matrix changed, and whether a texture matrix did.
    pub fn take_changed(&mut self) -> (bool, bool) {
        let positions = self.modelview.top.take_changed() | self.projection.top.take_changed();
        (positions, self.textures.iter_mut().fold(false, |any, stack| any | stack.top.take_changed()))
    }
}

impl State {
    pub fn set_matrix_mode(&mut self, mode: GLenum) -> GlResult {
        self.matrices.mode = MODES.parse("mode", mode)?;
        Ok(())
    }

    pub fn matrices(&self) -> Matrices {
        Matrices { modelview: Bitwise(self.modelview()), projection: Bitwise(*self.matrices.projection.top) }
    }

    pub fn modelview(&self) -> Mat4 {
        *self.matrices.modelview.top
    }

    pub fn texture_matrix(&self, unit: usize) -> Mat4 {
        *self.matrices.textures[unit].top
    }
}

impl Context {
    #[inline]
    fn current_stack(&mut self) -> &mut Stack {
        let stacks = &mut self.state.matrices;
        match stacks.mode {
            MatrixMode::Modelview => &mut stacks.modelview,
            MatrixMode::Projection => &mut stacks.projection,
            MatrixMode::Texture => &mut stacks.textures[self.textures.active_unit()],
        }
    }

    pub fn push_matrix(&mut self) -> GlResult {
        let stack = self.current_stack();
        if stack.depth() == MAX_STACK_DEPTH {
            let cause = format_args!("the stack already holds its limit of {MAX_STACK_DEPTH} matrices");
            return Err(GlError::new(GL_STACK_OVERFLOW, cause));
        }
        stack.below.try_reserve(1)?;
        stack.below.push(*stack.top);
        Ok(())
    }

    pub fn pop_matrix(&mut self) -> GlResult {
        let stack = self.current_stack();
        let matrix =
            stack.below.pop().ok_or_else(|| GlError::new(GL_STACK_UNDERFLOW, "no matrix was pushed"))?;
        stack.top.assign(matrix);
        Ok(())
    }

    pub fn load_matrix(&mut self, matrix: Mat4) -> GlResult {
        self.current_stack().top.assign(matrix);
        Ok(())
    }

    pub fn multiply_matrix(&mut self, matrix: Mat4) -> GlResult {
        *self.current_stack().top *= matrix;
        Ok(())
    }

    pub fn translate(&mut self, offset: Vec3) -> GlResult {
        let top = &mut *self.current_stack().top;
        top.w_axis = *top * offset.extend(1.0);
        Ok(())
    }

    pub fn scale(&mut self, factors: Vec3) -> GlResult {
        let top = &mut *self.current_stack().top;
        top.x_axis *= factors.x;
        top.y_axis *= factors.y;
        top.z_axis *= factors.z;
        Ok(())
    }

    pub fn rotate(&mut self, degrees: f64, axis: DVec3) -> GlResult {
        let length = axis.length();
        if length <= MIN_AXIS_LENGTH {
            return Ok(());
        }
        // Radians are single precision, as in Mesa. Programs pass `rand()` as an angle, and it decides where that points.
        let radians = f64::from(degrees.to_radians() as f32);
        self.multiply_matrix(DMat4::from_axis_angle(axis / length, radians).as_mat4())
    }

    /// `low` is left, bottom and near, and `high` right, top and far.
    pub fn ortho(&mut self, low: DVec3, high: DVec3) -> GlResult {
        let size = volume_size(low, high)?;
        let mut matrix = DMat4::from_scale(DVec3::new(2.0, 2.0, -2.0) / size);
        matrix.w_axis = (-(high + low) / size).extend(1.0);
        self.multiply_matrix(matrix.as_mat4())
    }

    /// Takes the same corners as [`Self::ortho`].
    pub fn frustum(&mut self, low: DVec3, high: DVec3) -> GlResult {
        let (near, far) = (low.z, high.z);
        if near <= 0.0 || far <= 0.0 {
            return Err(GlError::invalid_value(format_args!("zNear {near} and zFar {far} must be above 0")));
        }
        let size = volume_size(low, high)?;
        let shear = (high + low) / size;
        let matrix = DMat4::from_cols_array_2d(&[
            [2.0 * near / size.x, 0.0, 0.0, 0.0],
            [0.0, 2.0 * near / size.y, 0.0, 0.0],
            [shear.x, shear.y, -shear.z, -1.0],
            [0.0, 0.0, -2.0 * far * near / size.z, 0.0],
        ]);
        self.multiply_matrix(matrix.as_mat4())
    }
}

fn volume_size(low: DVec3, high: DVec3) -> GlResult<DVec3> {
    let pairs = ["left and right", "bottom and top", "zNear and zFar"];
    match (0..3).find(|&axis| low[axis] == high[axis]) {
        Some(axis) => Err(GlError::invalid_value(format_args!("{} are both {}", pairs[axis], low[axis]))),
        None => Ok(high - low),
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let Stacks { mode, modelview, projection, textures } = &context.state.matrices;
    let texture = &textures[context.textures.active_unit()];
    let columns = |stack: &Stack| Value::many(stack.top.to_cols_array());
    let rows = |stack: &Stack| Value::many(stack.top.transpose().to_cols_array());
    Some(match name {
        GL_MATRIX_MODE => Value::one(MODES.name(*mode)),
        GL_MODELVIEW_MATRIX => columns(modelview),
        GL_PROJECTION_MATRIX => columns(projection),
        GL_TEXTURE_MATRIX => columns(texture),
        GL_TRANSPOSE_MODELVIEW_MATRIX => rows(modelview),
        GL_TRANSPOSE_PROJECTION_MATRIX => rows(projection),
        GL_TRANSPOSE_TEXTURE_MATRIX => rows(texture),
        GL_MODELVIEW_STACK_DEPTH => Value::one(modelview.depth()),
        GL_PROJECTION_STACK_DEPTH => Value::one(projection.depth()),
        GL_TEXTURE_STACK_DEPTH => Value::one(texture.depth()),
        GL_MAX_MODELVIEW_STACK_DEPTH | GL_MAX_PROJECTION_STACK_DEPTH | GL_MAX_TEXTURE_STACK_DEPTH => {
            Value::one(MAX_STACK_DEPTH)
        }
        _ => return None,
    })
}
