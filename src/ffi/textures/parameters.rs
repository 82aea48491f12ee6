//! Texture parameters, environments and coordinate generation, and their queries.

use crate::ffi::parameters::{Family, parameter_commands, queries};
use crate::gl::constants::*;
use crate::gl::types::*;

const TEXTURE: Family = Family { vectors: &[(GL_TEXTURE_BORDER_COLOR, 4)], is_strict: true };
const ENVIRONMENT: Family = Family { vectors: &[(GL_TEXTURE_ENV_COLOR, 4)], is_strict: true };
const GENERATION: Family = Family { vectors: &[(GL_OBJECT_PLANE, 4), (GL_EYE_PLANE, 4)], is_strict: true };

parameter_commands! {
    glTexParameteri, glTexParameteriv(target, [GLint]) in TEXTURE => set_texture_parameter;
    glTexParameterf, glTexParameterfv(target, [GLfloat]) in TEXTURE => set_texture_parameter;
    glTexEnvi, glTexEnviv(target, [GLint]) in ENVIRONMENT => set_texture_environment;
    glTexEnvf, glTexEnvfv(target, [GLfloat]) in ENVIRONMENT => set_texture_environment;
    glTexGeni, glTexGeniv(coord, [GLint]) in GENERATION => set_texture_generation;
    glTexGenf, glTexGenfv(coord, [GLfloat]) in GENERATION => set_texture_generation;
    glTexGend, glTexGendv(coord, [GLdouble]) in GENERATION => set_texture_generation;
}

queries! {
    glGetTexParameteriv(target: GLenum, pname: GLenum) -> GLint = texture_parameter;
    glGetTexParameterfv(target: GLenum, pname: GLenum) -> GLfloat = texture_parameter;
    glGetTexEnviv(target: GLenum, pname: GLenum) -> GLint = texture_environment;
    glGetTexEnvfv(target: GLenum, pname: GLenum) -> GLfloat = texture_environment;
    glGetTexGeniv(coord: GLenum, pname: GLenum) -> GLint = texture_generation;
    glGetTexGenfv(coord: GLenum, pname: GLenum) -> GLfloat = texture_generation;
    glGetTexGendv(coord: GLenum, pname: GLenum) -> GLdouble = texture_generation;
    glGetTexLevelParameteriv(target: GLenum, level: GLint, pname: GLenum) -> GLint = textures.level_parameter;
    glGetTexLevelParameterfv(target: GLenum, level: GLint, pname: GLenum) -> GLfloat = textures.level_parameter;
}
