//! Capabilities, hints and the attribute stacks.

use crate::ffi::boundary::{immediate, listed};
use crate::gl::types::*;

#[unsafe(no_mangle)]
pub extern "C" fn glEnable(cap: GLenum) {
    listed("glEnable", move |context| context.set_enabled(cap, true));
}

#[unsafe(no_mangle)]
pub extern "C" fn glDisable(cap: GLenum) {
    listed("glDisable", move |context| context.set_enabled(cap, false));
}

#[unsafe(no_mangle)]
pub extern "C" fn glHint(target: GLenum, mode: GLenum) {
    listed("glHint", move |context| context.state.set_hint(target, mode));
}

#[unsafe(no_mangle)]
pub extern "C" fn glPushAttrib(mask: GLbitfield) {
    listed("glPushAttrib", move |context| context.push_attributes(mask));
}

#[unsafe(no_mangle)]
pub extern "C" fn glPopAttrib() {
    listed("glPopAttrib", |context| context.pop_attributes());
}

#[unsafe(no_mangle)]
pub extern "C" fn glPushClientAttrib(mask: GLbitfield) {
    immediate("glPushClientAttrib", |context| context.push_client_attributes(mask));
}

#[unsafe(no_mangle)]
pub extern "C" fn glPopClientAttrib() {
    immediate("glPopClientAttrib", |context| context.pop_client_attributes());
}
