//! The extensions' suffixed names for functions that later became part of OpenGL.

use std::ffi::c_void;

use crate::gl::types::*;

pub type GLintptrARB = isize;
pub type GLsizeiptrARB = isize;

macro_rules! aliases {
    ($($alias:ident = $core:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, reason = "core functions that take no pointer are safe")]
        pub unsafe extern "C" fn $alias($($argument: $type),*) $(-> $result)? {
            // The casts are for the internal format, which some extensions declare as a GLenum.
            // SAFETY: an alias asks of its caller what the core function asks.
            unsafe { super::$core($($argument as _),*) }
        }
    )*};
}

aliases! {
    // GL_ARB_multisample
    glSampleCoverageARB = glSampleCoverage(value: GLfloat, invert: GLboolean);

    // GL_ARB_multitexture
    glActiveTextureARB = glActiveTexture(texture: GLenum);
    glClientActiveTextureARB = glClientActiveTexture(texture: GLenum);
    glMultiTexCoord1dARB = glMultiTexCoord1d(target: GLenum, s: GLdouble);
    glMultiTexCoord1dvARB = glMultiTexCoord1dv(target: GLenum, v: *const GLdouble);
    glMultiTexCoord1fARB = glMultiTexCoord1f(target: GLenum, s: GLfloat);
    glMultiTexCoord1fvARB = glMultiTexCoord1fv(target: GLenum, v: *const GLfloat);
    glMultiTexCoord1iARB = glMultiTexCoord1i(target: GLenum, s: GLint);
    glMultiTexCoord1ivARB = glMultiTexCoord1iv(target: GLenum, v: *const GLint);
    glMultiTexCoord1sARB = glMultiTexCoord1s(target: GLenum, s: GLshort);
    glMultiTexCoord1svARB = glMultiTexCoord1sv(target: GLenum, v: *const GLshort);
    glMultiTexCoord2dARB = glMultiTexCoord2d(target: GLenum, s: GLdouble, t: GLdouble);
    glMultiTexCoord2dvARB = glMultiTexCoord2dv(target: GLenum, v: *const GLdouble);
    glMultiTexCoord2fARB = glMultiTexCoord2f(target: GLenum, s: GLfloat, t: GLfloat);
    glMultiTexCoord2fvARB = glMultiTexCoord2fv(target: GLenum, v: *const GLfloat);
    glMultiTexCoord2iARB = glMultiTexCoord2i(target: GLenum, s: GLint, t: GLint);
    glMultiTexCoord2ivARB = glMultiTexCoord2iv(target: GLenum, v: *const GLint);
    glMultiTexCoord2sARB = glMultiTexCoord2s(target: GLenum, s: GLshort, t: GLshort);
    glMultiTexCoord2svARB = glMultiTexCoord2sv(target: GLenum, v: *const GLshort);
    glMultiTexCoord3dARB = glMultiTexCoord3d(target: GLenum, s: GLdouble, t: GLdouble, r: GLdouble);
    glMultiTexCoord3dvARB = glMultiTexCoord3dv(target: GLenum, v: *const GLdouble);
    glMultiTexCoord3fARB = glMultiTexCoord3f(target: GLenum, s: GLfloat, t: GLfloat, r: GLfloat);
    glMultiTexCoord3fvARB = glMultiTexCoord3fv(target: GLenum, v: *const GLfloat);
    glMultiTexCoord3iARB = glMultiTexCoord3i(target: GLenum, s: GLint, t: GLint, r: GLint);
    glMultiTexCoord3ivARB = glMultiTexCoord3iv(target: GLenum, v: *const GLint);
    glMultiTexCoord3sARB = glMultiTexCoord3s(target: GLenum, s: GLshort, t: GLshort, r: GLshort);
    glMultiTexCoord3svARB = glMultiTexCoord3sv(target: GLenum, v: *const GLshort);
    glMultiTexCoord4dARB = glMultiTexCoord4d(
        target: GLenum, s: GLdouble, t: GLdouble, r: GLdouble, q: GLdouble
    );
    glMultiTexCoord4dvARB = glMultiTexCoord4dv(target: GLenum, v: *const GLdouble);
    glMultiTexCoord4fARB = glMultiTexCoord4f(target: GLenum, s: GLfloat, t: GLfloat, r: GLfloat, q: GLfloat);
    glMultiTexCoord4fvARB = glMultiTexCoord4fv(target: GLenum, v: *const GLfloat);
    glMultiTexCoord4iARB = glMultiTexCoord4i(target: GLenum, s: GLint, t: GLint, r: GLint, q: GLint);
    glMultiTexCoord4ivARB = glMultiTexCoord4iv(target: GLenum, v: *const GLint);
    glMultiTexCoord4sARB = glMultiTexCoord4s(target: GLenum, s: GLshort, t: GLshort, r: GLshort, q: GLshort);
    glMultiTexCoord4svARB = glMultiTexCoord4sv(target: GLenum, v: *const GLshort);

    // GL_ARB_occlusion_query
    glGenQueriesARB = glGenQueries(n: GLsizei, ids: *mut GLuint);
    glDeleteQueriesARB = glDeleteQueries(n: GLsizei, ids: *const GLuint);
    glIsQueryARB = glIsQuery(id: GLuint) -> GLboolean;
    glBeginQueryARB = glBeginQuery(target: GLenum, id: GLuint);
    glEndQueryARB = glEndQuery(target: GLenum);
    glGetQueryivARB = glGetQueryiv(target: GLenum, pname: GLenum, params: *mut GLint);
    glGetQueryObjectivARB = glGetQueryObjectiv(id: GLuint, pname: GLenum, params: *mut GLint);
    glGetQueryObjectuivARB = glGetQueryObjectuiv(id: GLuint, pname: GLenum, params: *mut GLuint);

    // GL_ARB_point_parameters
    glPointParameterfARB = glPointParameterf(pname: GLenum, param: GLfloat);
    glPointParameterfvARB = glPointParameterfv(pname: GLenum, params: *const GLfloat);

    // GL_ARB_texture_compression
    glCompressedTexImage3DARB = glCompressedTexImage3D(
        target: GLenum, level: GLint, internalformat: GLenum, width: GLsizei, height: GLsizei, depth: GLsizei,
        border: GLint, image_size: GLsizei, data: *const c_void
    );
    glCompressedTexImage2DARB = glCompressedTexImage2D(
        target: GLenum, level: GLint, internalformat: GLenum, width: GLsizei, height: GLsizei, border: GLint,
        image_size: GLsizei, data: *const c_void
    );
    glCompressedTexImage1DARB = glCompressedTexImage1D(
        target: GLenum, level: GLint, internalformat: GLenum, width: GLsizei, border: GLint,
        image_size: GLsizei, data: *const c_void
    );
    glCompressedTexSubImage3DARB = glCompressedTexSubImage3D(
        target: GLenum, level: GLint, xoffset: GLint, yoffset: GLint, zoffset: GLint, width: GLsizei,
        height: GLsizei, depth: GLsizei, format: GLenum, image_size: GLsizei, data: *const c_void
    );
    glCompressedTexSubImage2DARB = glCompressedTexSubImage2D(
        target: GLenum, level: GLint, xoffset: GLint, yoffset: GLint, width: GLsizei, height: GLsizei,
        format: GLenum, image_size: GLsizei, data: *const c_void
    );
    glCompressedTexSubImage1DARB = glCompressedTexSubImage1D(
        target: GLenum, level: GLint, xoffset: GLint, width: GLsizei, format: GLenum, image_size: GLsizei,
        data: *const c_void
    );
    glGetCompressedTexImageARB = glGetCompressedTexImage(target: GLenum, level: GLint, img: *mut c_void);

    // GL_ARB_transpose_matrix
    glLoadTransposeMatrixfARB = glLoadTransposeMatrixf(m: *const GLfloat);
    glLoadTransposeMatrixdARB = glLoadTransposeMatrixd(m: *const GLdouble);
    glMultTransposeMatrixfARB = glMultTransposeMatrixf(m: *const GLfloat);
    glMultTransposeMatrixdARB = glMultTransposeMatrixd(m: *const GLdouble);

    // GL_ARB_vertex_buffer_object
    glBindBufferARB = glBindBuffer(target: GLenum, buffer: GLuint);
    glDeleteBuffersARB = glDeleteBuffers(n: GLsizei, buffers: *const GLuint);
    glGenBuffersARB = glGenBuffers(n: GLsizei, buffers: *mut GLuint);
    glIsBufferARB = glIsBuffer(buffer: GLuint) -> GLboolean;
    glBufferDataARB = glBufferData(target: GLenum, size: GLsizeiptrARB, data: *const c_void, usage: GLenum);
    glBufferSubDataARB = glBufferSubData(
        target: GLenum, offset: GLintptrARB, size: GLsizeiptrARB, data: *const c_void
    );
    glGetBufferSubDataARB = glGetBufferSubData(
        target: GLenum, offset: GLintptrARB, size: GLsizeiptrARB, data: *mut c_void
    );
    glMapBufferARB = glMapBuffer(target: GLenum, access: GLenum) -> *mut c_void;
    glUnmapBufferARB = glUnmapBuffer(target: GLenum) -> GLboolean;
    glGetBufferParameterivARB = glGetBufferParameteriv(target: GLenum, pname: GLenum, params: *mut GLint);
    glGetBufferPointervARB = glGetBufferPointerv(target: GLenum, pname: GLenum, params: *mut *mut c_void);

    // GL_ARB_window_pos
    glWindowPos2dARB = glWindowPos2d(x: GLdouble, y: GLdouble);
    glWindowPos2dvARB = glWindowPos2dv(v: *const GLdouble);
    glWindowPos2fARB = glWindowPos2f(x: GLfloat, y: GLfloat);
    glWindowPos2fvARB = glWindowPos2fv(v: *const GLfloat);
    glWindowPos2iARB = glWindowPos2i(x: GLint, y: GLint);
    glWindowPos2ivARB = glWindowPos2iv(v: *const GLint);
    glWindowPos2sARB = glWindowPos2s(x: GLshort, y: GLshort);
    glWindowPos2svARB = glWindowPos2sv(v: *const GLshort);
    glWindowPos3dARB = glWindowPos3d(x: GLdouble, y: GLdouble, z: GLdouble);
    glWindowPos3dvARB = glWindowPos3dv(v: *const GLdouble);
    glWindowPos3fARB = glWindowPos3f(x: GLfloat, y: GLfloat, z: GLfloat);
    glWindowPos3fvARB = glWindowPos3fv(v: *const GLfloat);
    glWindowPos3iARB = glWindowPos3i(x: GLint, y: GLint, z: GLint);
    glWindowPos3ivARB = glWindowPos3iv(v: *const GLint);
    glWindowPos3sARB = glWindowPos3s(x: GLshort, y: GLshort, z: GLshort);
    glWindowPos3svARB = glWindowPos3sv(v: *const GLshort);

    // GL_EXT_blend_color
    glBlendColorEXT = glBlendColor(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat);

    // GL_EXT_blend_func_separate
    glBlendFuncSeparateEXT = glBlendFuncSeparate(
        sfactor_rgb: GLenum, dfactor_rgb: GLenum, sfactor_alpha: GLenum, dfactor_alpha: GLenum
    );

    // GL_EXT_blend_minmax
    glBlendEquationEXT = glBlendEquation(mode: GLenum);

    // GL_EXT_copy_texture
    glCopyTexImage1DEXT = glCopyTexImage1D(
        target: GLenum, level: GLint, internalformat: GLenum, x: GLint, y: GLint, width: GLsizei,
        border: GLint
    );
    glCopyTexImage2DEXT = glCopyTexImage2D(
        target: GLenum, level: GLint, internalformat: GLenum, x: GLint, y: GLint, width: GLsizei,
        height: GLsizei, border: GLint
    );
    glCopyTexSubImage1DEXT = glCopyTexSubImage1D(
        target: GLenum, level: GLint, xoffset: GLint, x: GLint, y: GLint, width: GLsizei
    );
    glCopyTexSubImage2DEXT = glCopyTexSubImage2D(
        target: GLenum, level: GLint, xoffset: GLint, yoffset: GLint, x: GLint, y: GLint, width: GLsizei,
        height: GLsizei
    );
    glCopyTexSubImage3DEXT = glCopyTexSubImage3D(
        target: GLenum, level: GLint, xoffset: GLint, yoffset: GLint, zoffset: GLint, x: GLint, y: GLint,
        width: GLsizei, height: GLsizei
    );

    // GL_EXT_draw_range_elements
    glDrawRangeElementsEXT = glDrawRangeElements(
        mode: GLenum, start: GLuint, end: GLuint, count: GLsizei, kind: GLenum, indices: *const c_void
    );

    // GL_EXT_fog_coord
    glFogCoordfEXT = glFogCoordf(coord: GLfloat);
    glFogCoordfvEXT = glFogCoordfv(coord: *const GLfloat);
    glFogCoorddEXT = glFogCoordd(coord: GLdouble);
    glFogCoorddvEXT = glFogCoorddv(coord: *const GLdouble);
    glFogCoordPointerEXT = glFogCoordPointer(kind: GLenum, stride: GLsizei, pointer: *const c_void);

    // GL_EXT_multi_draw_arrays
    glMultiDrawArraysEXT = glMultiDrawArrays(
        mode: GLenum, first: *const GLint, count: *const GLsizei, primcount: GLsizei
    );
    glMultiDrawElementsEXT = glMultiDrawElements(
        mode: GLenum, count: *const GLsizei, kind: GLenum, indices: *const *const c_void, primcount: GLsizei
    );

    // GL_EXT_point_parameters
    glPointParameterfEXT = glPointParameterf(pname: GLenum, param: GLfloat);
    glPointParameterfvEXT = glPointParameterfv(pname: GLenum, params: *const GLfloat);

    // GL_EXT_secondary_color
    glSecondaryColor3bEXT = glSecondaryColor3b(red: GLbyte, green: GLbyte, blue: GLbyte);
    glSecondaryColor3bvEXT = glSecondaryColor3bv(v: *const GLbyte);
    glSecondaryColor3dEXT = glSecondaryColor3d(red: GLdouble, green: GLdouble, blue: GLdouble);
    glSecondaryColor3dvEXT = glSecondaryColor3dv(v: *const GLdouble);
    glSecondaryColor3fEXT = glSecondaryColor3f(red: GLfloat, green: GLfloat, blue: GLfloat);
    glSecondaryColor3fvEXT = glSecondaryColor3fv(v: *const GLfloat);
    glSecondaryColor3iEXT = glSecondaryColor3i(red: GLint, green: GLint, blue: GLint);
    glSecondaryColor3ivEXT = glSecondaryColor3iv(v: *const GLint);
    glSecondaryColor3sEXT = glSecondaryColor3s(red: GLshort, green: GLshort, blue: GLshort);
    glSecondaryColor3svEXT = glSecondaryColor3sv(v: *const GLshort);
    glSecondaryColor3ubEXT = glSecondaryColor3ub(red: GLubyte, green: GLubyte, blue: GLubyte);
    glSecondaryColor3ubvEXT = glSecondaryColor3ubv(v: *const GLubyte);
    glSecondaryColor3uiEXT = glSecondaryColor3ui(red: GLuint, green: GLuint, blue: GLuint);
    glSecondaryColor3uivEXT = glSecondaryColor3uiv(v: *const GLuint);
    glSecondaryColor3usEXT = glSecondaryColor3us(red: GLushort, green: GLushort, blue: GLushort);
    glSecondaryColor3usvEXT = glSecondaryColor3usv(v: *const GLushort);
    glSecondaryColorPointerEXT = glSecondaryColorPointer(
        size: GLint, kind: GLenum, stride: GLsizei, pointer: *const c_void
    );

    // GL_EXT_subtexture
    glTexSubImage1DEXT = glTexSubImage1D(
        target: GLenum, level: GLint, xoffset: GLint, width: GLsizei, format: GLenum, kind: GLenum,
        pixels: *const c_void
    );
    glTexSubImage2DEXT = glTexSubImage2D(
        target: GLenum, level: GLint, xoffset: GLint, yoffset: GLint, width: GLsizei, height: GLsizei,
        format: GLenum, kind: GLenum, pixels: *const c_void
    );

    // GL_EXT_texture3D
    glTexImage3DEXT = glTexImage3D(
        target: GLenum, level: GLint, internalformat: GLenum, width: GLsizei, height: GLsizei, depth: GLsizei,
        border: GLint, format: GLenum, kind: GLenum, pixels: *const c_void
    );
    glTexSubImage3DEXT = glTexSubImage3D(
        target: GLenum, level: GLint, xoffset: GLint, yoffset: GLint, zoffset: GLint, width: GLsizei,
        height: GLsizei, depth: GLsizei, format: GLenum, kind: GLenum, pixels: *const c_void
    );

    // GL_EXT_texture_object
    glAreTexturesResidentEXT = glAreTexturesResident(
        n: GLsizei, textures: *const GLuint, residences: *mut GLboolean
    ) -> GLboolean;
    glBindTextureEXT = glBindTexture(target: GLenum, texture: GLuint);
    glDeleteTexturesEXT = glDeleteTextures(n: GLsizei, textures: *const GLuint);
    glGenTexturesEXT = glGenTextures(n: GLsizei, textures: *mut GLuint);
    glIsTextureEXT = glIsTexture(texture: GLuint) -> GLboolean;
    glPrioritizeTexturesEXT = glPrioritizeTextures(
        n: GLsizei, textures: *const GLuint, priorities: *const GLclampf
    );

    // GL_EXT_vertex_array
    glArrayElementEXT = glArrayElement(i: GLint);
    glDrawArraysEXT = glDrawArrays(mode: GLenum, first: GLint, count: GLsizei);
    glGetPointervEXT = glGetPointerv(pname: GLenum, params: *mut *mut c_void);
}
