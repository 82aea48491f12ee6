//! The entry points of framebuffer objects and renderbuffers. Display lists hold only `glBlitFramebuffer`.

use crate::base::Rect;
use crate::ffi::boundary::{execute_now, execute_or_compile};
use crate::ffi::pointers::{read_many, write};
use crate::gl::arguments::parse_count;
use crate::gl::framebuffers::{BlitArguments, StorageArguments, TextureArguments};
use crate::gl::types::*;

pub unsafe fn glGenFramebuffers(n: GLsizei, framebuffers: *mut GLuint) {
    execute_now("glGenFramebuffers", |context| {
        let mut names = context.shared().framebuffers.framebuffers.lock();
        // SAFETY: the caller has room for `n` names.
        unsafe { write(framebuffers, names.generate(parse_count("n", n)?)?) }
    });
}

pub unsafe fn glDeleteFramebuffers(n: GLsizei, framebuffers: *const GLuint) {
    execute_now("glDeleteFramebuffers", |context| {
        // SAFETY: the caller has `n` names.
        unsafe { read_many(framebuffers, parse_count("n", n)?) }?
            .try_for_each(|name| context.delete_framebuffer(name))
    });
}

pub fn glIsFramebuffer(framebuffer: GLuint) -> GLboolean {
    execute_now("glIsFramebuffer", |context| {
        Ok(context.shared().framebuffers.framebuffers.lock().get(framebuffer).is_some().into())
    })
}

pub fn glBindFramebuffer(target: GLenum, framebuffer: GLuint) {
    execute_now("glBindFramebuffer", |context| context.bind_framebuffer(target, framebuffer));
}

pub fn glCheckFramebufferStatus(target: GLenum) -> GLenum {
    execute_now("glCheckFramebufferStatus", |context| context.framebuffer_status(target))
}

pub fn glFramebufferTexture1D(
    target: GLenum,
    attachment: GLenum,
    textarget: GLenum,
    texture: GLuint,
    level: GLint,
) {
    let image = TextureArguments { target: Some(textarget), axes: 1, name: texture, level, layer: 0 };
    execute_now("glFramebufferTexture1D", |context| context.attach_texture(target, attachment, &image));
}

pub fn glFramebufferTexture2D(
    target: GLenum,
    attachment: GLenum,
    textarget: GLenum,
    texture: GLuint,
    level: GLint,
) {
    let image = TextureArguments { target: Some(textarget), axes: 2, name: texture, level, layer: 0 };
    execute_now("glFramebufferTexture2D", |context| context.attach_texture(target, attachment, &image));
}

pub fn glFramebufferTexture3D(
    target: GLenum,
    attachment: GLenum,
    textarget: GLenum,
    texture: GLuint,
    level: GLint,
    zoffset: GLint,
) {
    let image = TextureArguments { target: Some(textarget), axes: 3, name: texture, level, layer: zoffset };
    execute_now("glFramebufferTexture3D", |context| context.attach_texture(target, attachment, &image));
}

pub fn glFramebufferTextureLayer(
    target: GLenum,
    attachment: GLenum,
    texture: GLuint,
    level: GLint,
    layer: GLint,
) {
    let image = TextureArguments { target: None, axes: 3, name: texture, level, layer };
    execute_now("glFramebufferTextureLayer", |context| context.attach_texture(target, attachment, &image));
}

pub fn glFramebufferRenderbuffer(
    target: GLenum,
    attachment: GLenum,
    renderbuffertarget: GLenum,
    renderbuffer: GLuint,
) {
    execute_now("glFramebufferRenderbuffer", |context| {
        context.attach_renderbuffer(target, attachment, renderbuffertarget, renderbuffer)
    });
}

pub unsafe fn glGetFramebufferAttachmentParameteriv(
    target: GLenum,
    attachment: GLenum,
    pname: GLenum,
    params: *mut GLint,
) {
    execute_now("glGetFramebufferAttachmentParameteriv", |context| {
        let value = context.attachment_parameter(target, attachment, pname)?;
        // SAFETY: the caller has room for one value.
        unsafe { write(params, [value.cast_signed()]) }
    });
}

pub fn glBlitFramebuffer(
    srcX0: GLint,
    srcY0: GLint,
    srcX1: GLint,
    srcY1: GLint,
    dstX0: GLint,
    dstY0: GLint,
    dstX1: GLint,
    dstY1: GLint,
    mask: GLbitfield,
    filter: GLenum,
) {
    let source = Rect { x0: srcX0, y0: srcY0, x1: srcX1, y1: srcY1 };
    let destination = Rect { x0: dstX0, y0: dstY0, x1: dstX1, y1: dstY1 };
    let arguments = BlitArguments { source, destination, mask, filter };
    execute_or_compile("glBlitFramebuffer", move |context| context.blit_framebuffer(&arguments));
}

pub fn glGenerateMipmap(target: GLenum) {
    execute_now("glGenerateMipmap", |context| context.generate_mipmaps(target));
}

pub unsafe fn glGenRenderbuffers(n: GLsizei, renderbuffers: *mut GLuint) {
    execute_now("glGenRenderbuffers", |context| {
        let mut names = context.shared().framebuffers.renderbuffers.lock();
        // SAFETY: the caller has room for `n` names.
        unsafe { write(renderbuffers, names.generate(parse_count("n", n)?)?) }
    });
}

pub unsafe fn glDeleteRenderbuffers(n: GLsizei, renderbuffers: *const GLuint) {
    execute_now("glDeleteRenderbuffers", |context| {
        // SAFETY: the caller has `n` names.
        unsafe { read_many(renderbuffers, parse_count("n", n)?) }?
            .try_for_each(|name| context.delete_renderbuffer(name))
    });
}

pub fn glIsRenderbuffer(renderbuffer: GLuint) -> GLboolean {
    execute_now("glIsRenderbuffer", |context| {
        Ok(context.shared().framebuffers.renderbuffers.lock().get(renderbuffer).is_some().into())
    })
}

pub fn glBindRenderbuffer(target: GLenum, renderbuffer: GLuint) {
    execute_now("glBindRenderbuffer", |context| context.bind_renderbuffer(target, renderbuffer));
}

pub fn glRenderbufferStorage(target: GLenum, internalformat: GLenum, width: GLsizei, height: GLsizei) {
    let arguments = StorageArguments { samples: 0, format: internalformat, width, height };
    execute_now("glRenderbufferStorage", |context| context.define_renderbuffer(target, &arguments));
}

pub fn glRenderbufferStorageMultisample(
    target: GLenum,
    samples: GLsizei,
    internalformat: GLenum,
    width: GLsizei,
    height: GLsizei,
) {
    let arguments = StorageArguments { samples, format: internalformat, width, height };
    execute_now("glRenderbufferStorageMultisample", |context| {
        context.define_renderbuffer(target, &arguments)
    });
}

pub unsafe fn glGetRenderbufferParameteriv(target: GLenum, pname: GLenum, params: *mut GLint) {
    execute_now("glGetRenderbufferParameteriv", |context| {
        let value = context.framebuffers().renderbuffer_parameter(target, pname)?;
        // SAFETY: the caller has room for one value.
        unsafe { write(params, [value.cast_signed()]) }
    });
}
