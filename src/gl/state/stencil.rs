//! The stencil test (section 4.1.5), with the stencil buffer's mask and clear value.

use super::Capabilities;
use crate::frame::{Compare, Planes, StencilOp, StencilTest};
use crate::gl::arguments::COMPARES;
use crate::gl::constants::*;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{EnumTable, GlResult, QueryValue};
use crate::tiles::SurfaceConfig;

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

/// The state of `GL_STENCIL_BUFFER_BIT`, apart from whether the test is enabled. The buffer has 8 bits, but
/// the masks and the clear value keep all of theirs, for queries.
#[derive(Clone, Copy, PartialEq)]
pub struct StencilState {
    compare: Compare,
    reference: u8,
    value_mask: u32,
    write_mask: u32,
    /// What happens when a fragment fails the stencil test, when it fails the depth test, and when it passes
    /// both.
    operations: [StencilOp; 3],
    clear_value: i32,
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

impl Tracked<StencilState> {
    /// `glStencilFunc`.
    pub fn set_func(&mut self, func: GLenum, reference: i32, value_mask: u32) -> GlResult {
        let compare = COMPARES.parse("func", func)?;
        let reference = reference.clamp(0, u8::MAX.into()) as u8;
        self.assign(StencilState { compare, reference, value_mask, ..**self });
        Ok(())
    }

    /// `glStencilOp`.
    pub fn set_operations(&mut self, fail: GLenum, depth_fail: GLenum, pass: GLenum) -> GlResult {
        let operations = [
            OPERATIONS.parse("fail", fail)?,
            OPERATIONS.parse("zfail", depth_fail)?,
            OPERATIONS.parse("zpass", pass)?,
        ];
        self.set(|stencil| &mut stencil.operations, operations);
        Ok(())
    }

    /// `glStencilMask`.
    pub fn set_write_mask(&mut self, mask: u32) -> GlResult {
        self.set(|stencil| &mut stencil.write_mask, mask);
        Ok(())
    }

    /// `glClearStencil`.
    pub fn set_clear_value(&mut self, value: i32) -> GlResult {
        self.set(|stencil| &mut stencil.clear_value, value);
        Ok(())
    }
}

impl StencilState {
    /// The bits of the buffer that may be written.
    pub fn write_mask(&self) -> u8 {
        self.write_mask as u8
    }

    /// The value that `glClear` writes, before the write mask is applied.
    pub(super) fn clear_value(&self) -> u8 {
        self.clear_value as u8
    }

    /// The test that fragments take, or `None` when it would neither reject a fragment nor write a value. An
    /// operation that cannot happen becomes `Keep`, and the write mask becomes 0 if all three do.
    pub(super) fn test(
        &self,
        enabled: Capabilities,
        config: SurfaceConfig,
        has_depth_test: bool,
    ) -> Option<StencilTest> {
        if !enabled.contains(Capabilities::STENCIL_TEST) || !config.planes.contains(Planes::STENCIL) {
            return None;
        }
        let Self { compare, reference, value_mask, write_mask, operations, clear_value: _ } = *self;
        let write_mask = write_mask as u8;
        let can_fail = compare != Compare::Always;
        let can_pass = compare != Compare::Never;
        let effective = |operation, can_happen: bool| {
            if can_happen && write_mask != 0 { operation } else { StencilOp::Keep }
        };
        let fail = effective(operations[0], can_fail);
        let depth_fail = effective(operations[1], can_pass && has_depth_test);
        let pass = effective(operations[2], can_pass);
        let writes = [fail, depth_fail, pass] != [StencilOp::Keep; 3];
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

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        let operation = |index: usize| QueryValue::one(OPERATIONS.name(self.operations[index]));
        Some(match name {
            GL_STENCIL_FUNC => QueryValue::one(COMPARES.name(self.compare)),
            GL_STENCIL_REF => QueryValue::one(self.reference),
            GL_STENCIL_VALUE_MASK => QueryValue::one(self.value_mask.cast_signed()),
            GL_STENCIL_WRITEMASK => QueryValue::one(self.write_mask.cast_signed()),
            GL_STENCIL_FAIL => operation(0),
            GL_STENCIL_PASS_DEPTH_FAIL => operation(1),
            GL_STENCIL_PASS_DEPTH_PASS => operation(2),
            GL_STENCIL_CLEAR_VALUE => QueryValue::one(self.clear_value),
            _ => return None,
        })
    }
}
