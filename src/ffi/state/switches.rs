//! Capabilities, hints and the attribute stacks.

use crate::ffi::boundary::{immediate, listed};
use crate::gl::types::*;

pub fn glEnable(cap: GLenum) {
    listed("glEnable", move |context| context.set_enabled(cap, true));
}

pub fn glDisable(cap: GLenum) {
    listed("glDisable", move |context| context.set_enabled(cap, false));
}

pub fn glHint(target: GLenum, mode: GLenum) {
    listed("glHint", move |context| context.state.set_hint(target, mode));
}

pub fn glPushAttrib(mask: GLbitfield) {
    listed("glPushAttrib", move |context| context.push_attributes(mask));
}

pub fn glPopAttrib() {
    listed("glPopAttrib", |context| context.pop_attributes());
}

pub fn glPushClientAttrib(mask: GLbitfield) {
    immediate("glPushClientAttrib", |context| context.push_client_attributes(mask));
}

pub fn glPopClientAttrib() {
    immediate("glPopClientAttrib", |context| context.pop_client_attributes());
}
