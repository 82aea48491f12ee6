//! The entry points that set and query texture parameters, environments and coordinate generation.

use crate::ffi::parameters::{ParameterFamily, parameter_commands, queries};
use crate::gl::constants::*;
use crate::gl::types::*;

const TEXTURE: ParameterFamily =
    ParameterFamily { vectors: &[(GL_TEXTURE_BORDER_COLOR, 4)], scalar_forms_refuse_vectors: true };
const ENVIRONMENT: ParameterFamily =
    ParameterFamily { vectors: &[(GL_TEXTURE_ENV_COLOR, 4)], scalar_forms_refuse_vectors: true };
const GENERATION: ParameterFamily = ParameterFamily {
    vectors: &[(GL_OBJECT_PLANE, 4), (GL_EYE_PLANE, 4)],
    scalar_forms_refuse_vectors: true,
};

parameter_commands! {
    glTexParameteri, glTexParameteriv(target, [GLint]) in TEXTURE => textures().set_parameter;
    glTexParameterf, glTexParameterfv(target, [GLfloat]) in TEXTURE => textures().set_parameter;
    glTexEnvi, glTexEnviv(target, [GLint]) in ENVIRONMENT => textures().set_environment;
    glTexEnvf, glTexEnvfv(target, [GLfloat]) in ENVIRONMENT => textures().set_environment;
    glTexGeni, glTexGeniv(coord, [GLint]) in GENERATION => set_texture_generation;
    glTexGenf, glTexGenfv(coord, [GLfloat]) in GENERATION => set_texture_generation;
    glTexGend, glTexGendv(coord, [GLdouble]) in GENERATION => set_texture_generation;
}

queries! {
    glGetTexParameteriv(target: GLenum, pname: GLenum) -> GLint = textures().parameter;
    glGetTexParameterfv(target: GLenum, pname: GLenum) -> GLfloat = textures().parameter;
    glGetTexEnviv(target: GLenum, pname: GLenum) -> GLint = textures().environment;
    glGetTexEnvfv(target: GLenum, pname: GLenum) -> GLfloat = textures().environment;
    glGetTexGeniv(coord: GLenum, pname: GLenum) -> GLint = textures().generation;
    glGetTexGenfv(coord: GLenum, pname: GLenum) -> GLfloat = textures().generation;
    glGetTexGendv(coord: GLenum, pname: GLenum) -> GLdouble = textures().generation;
    glGetTexLevelParameteriv(target: GLenum, level: GLint, pname: GLenum) -> GLint = textures().level_parameter;
    glGetTexLevelParameterfv(target: GLenum, level: GLint, pname: GLenum) -> GLfloat = textures().level_parameter;
}
