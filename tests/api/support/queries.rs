//! Errors, and the answers to queries.

use std::ffi::CStr;

use tgl::ffi::*;

/// The message of this thread's last failure.
pub fn error_message() -> String {
    unsafe { CStr::from_ptr(tglGetErrorMessage()) }.to_string_lossy().into_owned()
}

/// Takes the pending GL error, which must be `expected`.
#[track_caller]
pub fn assert_error(expected: GLenum) {
    assert_eq!(glGetError(), expected, "the last message is: {}", error_message());
}

#[track_caller]
pub fn assert_no_error() {
    assert_error(GL_NO_ERROR);
}

/// Takes the pending GL error, which must be `expected`, with a message that has `words` in it.
#[track_caller]
pub fn assert_refused(expected: GLenum, words: &str) {
    assert_error(expected);
    assert!(error_message().contains(words), "`{words}` is not in: {}", error_message());
}

/// The first value of some state.
pub fn get_integer(name: GLenum) -> i32 {
    let mut values = [0; 16];
    unsafe { glGetIntegerv(name, values.as_mut_ptr()) };
    values[0]
}

/// The values of some state, which has at most `N` of them.
pub fn get_floats<const N: usize>(name: GLenum) -> [f32; N] {
    let mut values = [f32::NAN; N];
    unsafe { glGetFloatv(name, values.as_mut_ptr()) };
    values
}

/// The number of samples that an occlusion query counted.
pub fn query_result(name: GLuint) -> u32 {
    let mut samples = u32::MAX;
    unsafe { glGetQueryObjectuiv(name, GL_QUERY_RESULT, &mut samples) };
    samples
}

/// The statistics of the last present.
pub fn statistics() -> TGLStatistics {
    let mut statistics = TGLStatistics::default();
    unsafe { tglGetStatistics(&mut statistics, size_of::<TGLStatistics>()) };
    statistics
}
