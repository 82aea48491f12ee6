//! The stencil test (section 4.1.5), with the stencil buffer's mask and clear value.

use super::State;
use super::capabilities::Capabilities;
use crate::frame::{Compare, Planes, StencilOp, StencilTest};
use crate::gl::arguments::COMPARES;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlResult, Value};

const OPERATIONS: EnumTable<StencilOp> = EnumTable(&[
    (GL_KEEP, StencilOp::Keep),
    (GL_ZERO, StencilOp::Zero),
    (GL_REPLACE, StencilOp::Replace),
    (GL_INCR, StencilOp::Increment),
    (GL_DECR, StencilOp::Decrement),
    (GL_INVERT, StencilOp::Invert),
    (GL_INCR_WRAP, StencilOp::IncrementWrap),
    (GL_DECR_WRAP, StencilOp::DecrementWrap),
]);

/// The masks and the clear value keep all their bits, for queries.
#[derive(Clone, Copy, PartialEq)]
pub struct StencilState {
    compare: Compare,
    reference: u8,
    value_mask: u32,
    write_mask: u32,
    /// For failing the stencil test, failing the depth test, and passing both.
    operations: [StencilOp; 3],
    pub clear_value: i32,
}

impl Default for StencilState {
    fn default() -> Self {
        Self {
            compare: Compare::Always,
            reference: 0,
            value_mask: u32::MAX,
            write_mask: u32::MAX,
            operations: [StencilOp::Keep; 3],
            clear_value: 0,
        }
    }
}

impl State {
    pub fn set_stencil_func(&mut self, func: GLenum, reference: i32, value_mask: u32) -> GlResult {
        let compare = COMPARES.parse("func", func)?;
        let reference = reference.clamp(0, u8::MAX.into()) as u8;
        self.stencil.assign(StencilState { compare, reference, value_mask, ..*self.stencil });
        Ok(())
    }

    pub fn set_stencil_op(&mut self, fail: GLenum, depth_fail: GLenum, pass: GLenum) -> GlResult {
        let operations = [
            OPERATIONS.parse("fail", fail)?,
            OPERATIONS.parse("zfail", depth_fail)?,
            OPERATIONS.parse("zpass", pass)?,
        ];
        self.stencil.set(|stencil| &mut stencil.operations, operations);
        Ok(())
    }

    pub fn set_stencil_mask(&mut self, mask: u32) -> GlResult {
        self.stencil.set(|stencil| &mut stencil.write_mask, mask);
        Ok(())
    }

    pub fn set_clear_stencil(&mut self, value: i32) -> GlResult {
        self.stencil.set(|stencil| &mut stencil.clear_value, value);
        Ok(())
    }

    pub fn stencil_write_mask(&self) -> u8 {
        self.stencil.write_mask as u8
    }
}

impl Context {
    /// Absent when it would neither reject nor write. An operation that cannot happen is `Keep`, and the
    /// write mask is 0 if all are.
    pub(super) fn stencil_test(&self) -> Option<StencilTest> {
        if !self.state.is_on(Capabilities::STENCIL_TEST) || !self.has_planes(Planes::STENCIL) {
            return None;
        }
        let StencilState { compare, reference, value_mask, operations, .. } = *self.state.stencil;
        let write_mask = self.state.stencil_write_mask();
        let (can_fail, can_pass) = (compare != Compare::Always, compare != Compare::Never);
        let happens = [can_fail, can_pass && self.depth_test().is_some(), can_pass];
        let operations: [_; 3] =
            std::array::from_fn(
                |i| if happens[i] && write_mask != 0 { operations[i] } else { StencilOp::Keep },
            );
        let writes = operations != [StencilOp::Keep; 3];
        let [fail, depth_fail, pass] = operations;
        (can_fail || writes).then_some(StencilTest {
            compare,
            reference,
            value_mask: value_mask as u8,
            write_mask: if writes { write_mask } else { 0 },
            fail,
            depth_fail,
            pass,
        })
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let stencil = &context.state.stencil;
    let operation = |index: usize| Value::one(OPERATIONS.name(stencil.operations[index]));
    Some(match name {
        GL_STENCIL_FUNC => Value::one(COMPARES.name(stencil.compare)),
        GL_STENCIL_REF => Value::one(stencil.reference),
        GL_STENCIL_VALUE_MASK => Value::one(stencil.value_mask.cast_signed()),
        GL_STENCIL_WRITEMASK => Value::one(stencil.write_mask.cast_signed()),
        GL_STENCIL_FAIL => operation(0),
        GL_STENCIL_PASS_DEPTH_FAIL => operation(1),
        GL_STENCIL_PASS_DEPTH_PASS => operation(2),
        GL_STENCIL_CLEAR_VALUE => Value::one(stencil.clear_value),
        _ => return None,
    })
}
