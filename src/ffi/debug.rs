//! The entry points of `KHR_debug`.

use std::ffi::c_void;
use std::ptr;

use super::boundary::{execute_now, execute_or_compile, parse_and_submit};
use super::current::without_current_context;
use super::pointers::{null_error, read_bytes, read_many, write};
use crate::gl::arguments::parse_count;
use crate::gl::constants::*;
use crate::gl::debug::{DebugCallback, DebugMessage, MAX_LABEL_LENGTH, MAX_MESSAGE_LENGTH};
use crate::gl::types::*;
use crate::gl::{GlError, GlResult};

/// Copies the `length` characters of `text`, or those before its NUL if `length` is negative. Fails unless
/// they are fewer than `limit`.
///
/// # Safety
/// `text` is null, or has `length` characters, or for a negative `length` ends with a NUL.
unsafe fn read_text(text: *const GLchar, length: GLsizei, limit: usize) -> GlResult<Vec<u8>> {
    let length = match usize::try_from(length) {
        Ok(length) => length,
        Err(_) if text.is_null() => return Err(null_error()),
        // SAFETY: nothing past the first NUL is read.
        Err(_) => (0..limit).take_while(|&index| unsafe { text.add(index).read() } != 0).count(),
    };
    if length >= limit {
        return Err(GlError::invalid_value(format_args!("the text has {limit} characters or more")));
    }
    // SAFETY: `text` is null, or has `length` characters.
    Ok(unsafe { read_bytes(text.cast(), length) }?.to_vec())
}

/// Stores `value` at `index` of an array that the caller may have left out.
///
/// # Safety
/// `array` is null, or has room for a value at `index`.
unsafe fn write_if_wanted<T>(array: *mut T, index: usize, value: T) {
    if !array.is_null() {
        // SAFETY: `array` is not null, so the caller vouches for the room.
        unsafe { array.add(index).write_unaligned(value) };
    }
}

pub unsafe fn glDebugMessageCallback(callback: GLDEBUGPROC, userParam: *const c_void) {
    let deliver = callback.map(|callback| {
        Box::new(move |message: &DebugMessage| {
            let DebugMessage { source, message_type, id, severity, ref text } = *message;
            let length = text.len() as GLsizei - 1;
            // SAFETY: the caller vouches for its function for as long as that is set. The text ends with a
            // NUL, and no GL call that the function makes can find the context, which is borrowed.
            without_current_context(|| unsafe {
                callback(source, message_type, id, severity, length, text.as_ptr().cast(), userParam)
            });
        }) as _
    });
    let function = callback.map_or(ptr::null_mut(), |callback| callback as *mut c_void);
    execute_now("glDebugMessageCallback", |context| {
        context.debug().set_callback(DebugCallback {
            function,
            user_parameter: userParam.cast_mut(),
            deliver,
        });
        Ok(())
    });
}

pub unsafe fn glDebugMessageControl(
    source: GLenum,
    r#type: GLenum,
    severity: GLenum,
    count: GLsizei,
    ids: *const GLuint,
    enabled: GLboolean,
) {
    execute_now("glDebugMessageControl", |context| {
        // SAFETY: the caller has `count` IDs.
        let ids = unsafe { read_many(ids, parse_count("count", count)?) }?;
        context.debug().filter.control(source, r#type, severity, ids, enabled != 0)
    });
}

pub unsafe fn glDebugMessageInsert(
    source: GLenum,
    r#type: GLenum,
    id: GLuint,
    severity: GLenum,
    length: GLsizei,
    buf: *const GLchar,
) {
    // SAFETY: the caller passes a text of this length.
    let text = || unsafe { read_text(buf, length, MAX_MESSAGE_LENGTH) };
    execute_now("glDebugMessageInsert", |context| {
        context.debug().send(DebugMessage::parse(source, r#type, id, severity, text)?);
        Ok(())
    });
}

pub unsafe fn glGetDebugMessageLog(
    count: GLuint,
    bufSize: GLsizei,
    sources: *mut GLenum,
    types: *mut GLenum,
    ids: *mut GLuint,
    severities: *mut GLenum,
    lengths: *mut GLsizei,
    messageLog: *mut GLchar,
) -> GLuint {
    execute_now("glGetDebugMessageLog", |context| {
        let room = if messageLog.is_null() { usize::MAX } else { parse_count("bufSize", bufSize)? };
        let mut used = 0;
        let mut fetched = 0;
        while fetched < count as usize
            && let Some(message) = context.debug().take_logged(room - used)
        {
            // SAFETY: each array is null or has room for `count` values, and the text is null or has `room`.
            unsafe {
                write_if_wanted(sources, fetched, message.source);
                write_if_wanted(types, fetched, message.message_type);
                write_if_wanted(ids, fetched, message.id);
                write_if_wanted(severities, fetched, message.severity);
                write_if_wanted(lengths, fetched, message.text.len() as GLsizei);
                for (index, &byte) in (used..).zip(&message.text) {
                    write_if_wanted(messageLog.cast(), index, byte);
                }
            }
            used += message.text.len();
            fetched += 1;
        }
        Ok(fetched as GLuint)
    })
}

pub unsafe fn glPushDebugGroup(source: GLenum, id: GLuint, length: GLsizei, message: *const GLchar) {
    // SAFETY: the caller passes a text of this length.
    let text = || unsafe { read_text(message, length, MAX_MESSAGE_LENGTH) };
    let parse =
        || DebugMessage::parse(source, GL_DEBUG_TYPE_PUSH_GROUP, id, GL_DEBUG_SEVERITY_NOTIFICATION, text);
    parse_and_submit("glPushDebugGroup", parse, |context, message| {
        context.submit("glPushDebugGroup", move |context| context.debug().push_group(message.clone()))
    });
}

pub fn glPopDebugGroup() {
    execute_or_compile("glPopDebugGroup", |context| context.debug().pop_group());
}

pub unsafe fn glObjectLabel(identifier: GLenum, name: GLuint, length: GLsizei, label: *const GLchar) {
    // SAFETY: `label` is null, which removes the label, or the caller passes a text of this length.
    let parse = || unsafe { read_text(label, if label.is_null() { 0 } else { length }, MAX_LABEL_LENGTH) };
    parse_and_submit("glObjectLabel", parse, |context, label| {
        context.submit("glObjectLabel", move |context| {
            context.with_labels(identifier, name, |labels| labels.set(name, &label))?
        })
    });
}

pub unsafe fn glGetObjectLabel(
    identifier: GLenum,
    name: GLuint,
    bufSize: GLsizei,
    length: *mut GLsizei,
    label: *mut GLchar,
) {
    execute_now("glGetObjectLabel", |context| {
        let room = parse_count("bufSize", bufSize)?;
        let mut text = context.with_labels(identifier, name, |labels| labels.get(name).to_vec())?;
        if !label.is_null() {
            text.truncate(room.saturating_sub(1));
            // SAFETY: the caller has room for `bufSize` characters.
            unsafe { write(label.cast(), text.iter().copied().chain([0]).take(room)) }?;
        }
        // SAFETY: `length` is null, or has room for one value.
        unsafe { write_if_wanted(length, 0, text.len() as GLsizei) };
        Ok(())
    });
}

/// Only a sync object is named by a pointer, and tgl has none.
fn refuse_pointer(call: &'static str) {
    execute_now(call, |_| -> GlResult { Err(GlError::invalid_value("ptr is not a sync object")) });
}

pub fn glObjectPtrLabel(_ptr: *const c_void, _length: GLsizei, _label: *const GLchar) {
    refuse_pointer("glObjectPtrLabel");
}

pub fn glGetObjectPtrLabel(
    _ptr: *const c_void,
    _bufSize: GLsizei,
    _length: *mut GLsizei,
    _label: *mut GLchar,
) {
    refuse_pointer("glGetObjectPtrLabel");
}
