//! Creating and destroying images: section 3.9.

use std::ffi::c_void;

use super::boundary::with_display;
use super::parameters::attribute_pairs;
use crate::constants::*;
use crate::handles::Handle;
use crate::image::EglImage;

/// `buffer` is the name of an OpenGL object, cast to a pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreateImage(
    display: Handle,
    context: Handle,
    target: EGLint,
    buffer: *mut c_void,
    attributes: *const EGLAttrib,
) -> Handle {
    with_display(display, |display| {
        let context = display.contexts.get(context)?;
        // SAFETY: the caller passes an attribute list.
        let image = EglImage::new(&context, target, buffer.addr(), unsafe { attribute_pairs(attributes) })?;
        Ok(display.images.add(image))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglDestroyImage(display: Handle, image: Handle) -> EGLBoolean {
    with_display(display, |display| display.images.remove(image))
}
