//! State queries, occlusion queries, selection and feedback.

use std::ptr;

use super::evaluators::{CURVES, SURFACES};
use super::texture_images::{IMAGES, LEVEL};
use super::*;
use crate::host::RECORDS;

/// Most names of state are in these ranges.
const STATE: Either<Enums, Either<Enums, Enums>> =
    Either(Enums(0x0b00, 0x0df4), Either(Enums(0x8000, 0x8200), Enums(0x8450, 0x88a0)));
const TEXTURE_STATE: Either<Either<Enums, Enums>, Either<Enums, Enums>> = Either(
    Either(Enums(GL_TEXTURE_WIDTH, GL_TEXTURE_BORDER), Enums(GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_T)),
    Either(Enums(GL_TEXTURE_RED_SIZE, GL_TEXTURE_WRAP_R), Enums(GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LEVEL)),
);
/// Room for the largest map: 30 by 30 points of four doubles.
const TABLE: Output = Output(30 * 30 * 4 * 8);
const SAMPLES_PASSED: [GLenum; 1] = [GL_SAMPLES_PASSED];
const RESULTS: [GLenum; 3] = [GL_QUERY_RESULT, GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE];

pub const CALLS: &[Action] = calls! {
    [glGetBooleanv glGetIntegerv glGetFloatv glGetDoublev] (STATE, ANSWER);
    [glGetBooleanv glGetIntegerv glGetFloatv glGetDoublev] (Enums(GL_CURRENT_COLOR, GL_TEXTURE_MATRIX), ANSWER);
    [glIsEnabled] (state::CAPABILITIES);
    [glGetString] (Enums(GL_VENDOR, GL_EXTENSIONS));
    [glIsTexture glIsBuffer glIsList glIsQuery] (NAME);
    [glGenTextures glGenBuffers glGenQueries] (UpTo(3), ANSWER);
    [glAreTexturesResident] (UpTo(3), NAME, ANSWER);
    [glGetLightfv glGetLightiv] (LIGHTS, Enums(GL_AMBIENT, GL_QUADRATIC_ATTENUATION), ANSWER);
    [glGetMaterialfv glGetMaterialiv] (FACES, Either([GL_DIFFUSE], Enums(GL_EMISSION, GL_COLOR_INDEXES)), ANSWER);
    [glGetClipPlane] (CLIP_PLANES, ANSWER);
    [glGetTexEnvfv glGetTexEnviv]
        ([GL_TEXTURE_ENV], Either([GL_TEXTURE_ENV_COLOR], Enums(GL_COMBINE_RGB, GL_OPERAND2_ALPHA)), ANSWER);
    [glGetTexGenfv glGetTexGendv glGetTexGeniv] (Enums(GL_S, GL_Q), Enums(GL_TEXTURE_GEN_MODE, GL_EYE_PLANE), ANSWER);
    [glGetTexParameterfv glGetTexParameteriv] (TEXTURE_TARGETS, TEXTURE_STATE, ANSWER);
    [glGetTexLevelParameterfv glGetTexLevelParameteriv] (IMAGES, LEVEL, TEXTURE_STATE, ANSWER);
    [glGetMapfv glGetMapdv glGetMapiv] (Either(CURVES, SURFACES), Enums(GL_COEFF, GL_DOMAIN), TABLE);
    [glGetPixelMapfv glGetPixelMapuiv glGetPixelMapusv] (pixels::MAPS, TABLE);
    [glGetPolygonStipple] (Image::Size([32, 32, 1]));
    [glGetBufferParameteriv] (BUFFER_TARGETS, [GL_BUFFER_SIZE, GL_BUFFER_USAGE, GL_BUFFER_MAPPED], ANSWER);
    [glGetQueryiv] (SAMPLES_PASSED, [GL_QUERY_COUNTER_BITS, GL_CURRENT_QUERY], ANSWER);
    [glDeleteQueries] (UpTo(2), NAME);
    [glBeginQuery] (SAMPLES_PASSED, NAME);
    [glEndQuery] (SAMPLES_PASSED);
    [glGetQueryObjectiv glGetQueryObjectuiv] (NAME, RESULTS, ANSWER);
};

const NAME_STACK: &[Action] = calls! {
    [glInitNames glPopName] ();
    [glPushName glLoadName] (BITS);
    [glPassThrough] (UNIT);
};

pub const SEQUENCES: &[Action] = &[count_samples, count_samples, count_samples, trace, ask_unnoted];

fn count_samples(host: &mut Host) {
    call!(host, glBeginQuery(SAMPLES_PASSED, 1..=3));
    perform(host, vertices::BLOCKS);
    interrupt(host, 2);
    call!(host, glEndQuery(SAMPLES_PASSED));
    if host.dice.one_in(4) {
        note_samples(host);
    }
}

pub fn note_samples(host: &mut Host) {
    for name in 1..=3 {
        call!(host, glGetQueryObjectuiv(Is(name), Is(GL_QUERY_RESULT), ANSWER));
    }
}

/// A pass of selection or feedback.
fn trace(host: &mut Host) {
    let (records, size) = (host.records.as_mut_ptr(), Either(Is(RECORDS as i32), UpTo(RECORDS as i32)));
    if host.dice.one_in(2) {
        call!(host, glSelectBuffer(size, Exactly(records)));
        call!(host, glRenderMode([GL_SELECT]));
    } else {
        call!(host, glFeedbackBuffer(size, Enums(GL_2D, GL_4D_COLOR_TEXTURE), Exactly(records.cast())));
        call!(host, glRenderMode([GL_FEEDBACK]));
    }
    for _ in 0..host.dice.int(1..=2) {
        perform(host, NAME_STACK);
        perform(host, vertices::BLOCKS);
        interrupt(host, 2);
    }
    call!(host, glRenderMode([GL_RENDER]));
    host.transcript.note("the records", bytemuck::cast_slice(&host.records));
}

/// Addresses and statistics differ between the runs, so these answers are not noted.
fn ask_unnoted(host: &mut Host) {
    let mut pointer = ptr::null_mut();
    let names = Enums(GL_VERTEX_ARRAY_POINTER, GL_EDGE_FLAG_ARRAY_POINTER);
    call!(host, glGetPointerv(names, Exactly(&raw mut pointer)));
    let mut statistics = [0u8; 2 * size_of::<TGLStatistics>()];
    let size = host.dice.index(statistics.len());
    call!(host, tglGetStatistics(Exactly(statistics.as_mut_ptr().cast()), Exactly(size)));
    assert!(call!(host, tglGetProcAddress(Exactly(tglGetErrorMessage()))).is_null());
}
