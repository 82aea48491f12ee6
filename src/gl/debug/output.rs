//! Where one context's messages go: through the filter of its innermost debug group, and then to the program's
//! callback or else to the log.

use std::collections::VecDeque;
use std::ffi::c_void;

use super::filter::MessageFilter;
use super::{DebugMessage, MAX_LABEL_LENGTH, MAX_MESSAGE_LENGTH};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult, QueryValue};

/// The log drops the messages that come while it holds this many.
const MAX_LOGGED_MESSAGES: usize = 64;
/// The most debug groups, with the default one.
const MAX_GROUP_DEPTH: usize = 64;

/// `KHR_debug` adds a bit to this query of OpenGL 3.0.
const GL_CONTEXT_FLAGS: GLenum = 0x821E;

/// The arguments of `glDebugMessageCallback`.
pub struct DebugCallback {
    /// The program's function and its parameter, as `glGetPointerv` gives them.
    pub function: *mut c_void,
    pub user_parameter: *mut c_void,
    /// Calls the function, unless that is null. The context is borrowed meanwhile, so this must keep the
    /// program from reaching it.
    pub deliver: Option<Box<DeliverMessage>>,
}

type DeliverMessage = dyn Fn(&DebugMessage);

/// A group that `glPushDebugGroup` has started.
struct DebugGroup {
    /// The message of the push, which the pop repeats.
    message: DebugMessage,
    /// The filter of the enclosing group, which the pop restores.
    outer_filter: MessageFilter,
}

/// One context's debug state. None of it is in an attribute group.
#[derive(Default)]
pub struct DebugOutput {
    is_debug_context: bool,
    is_enabled: bool,
    /// `GL_DEBUG_OUTPUT_SYNCHRONOUS`, which is only stored, since delivery is always so.
    is_synchronous: bool,
    callback: Option<DebugCallback>,
    pub filter: MessageFilter,
    groups: Vec<DebugGroup>,
    /// The messages that no callback has taken, oldest first.
    log: VecDeque<DebugMessage>,
}

impl DebugOutput {
    /// Gives a new context the debug flag, and so enables its output.
    pub fn make_debug_context(&mut self) {
        self.is_debug_context = true;
        self.is_enabled = true;
    }

    /// `glDebugMessageCallback`.
    pub fn set_callback(&mut self, callback: DebugCallback) {
        self.callback = Some(callback);
    }

    /// Sends the message for an error of `call`. The caller must hold no lock, as for [`Self::send`].
    pub fn send_error(&mut self, call: &str, error: &GlError) {
        if self.is_enabled {
            self.send(DebugMessage::of_error(call, error));
        }
    }

    /// Delivers `message` if it is enabled. That may run the program's code, so the caller must hold no lock.
    pub fn send(&mut self, message: DebugMessage) {
        if !self.is_enabled || !self.filter.allows(&message) {
            return;
        }
        if let Some(DebugCallback { deliver: Some(deliver), .. }) = &self.callback {
            deliver(&message);
        } else if self.log.len() < MAX_LOGGED_MESSAGES && self.log.try_reserve(1).is_ok() {
            self.log.push_back(message);
        }
    }

    /// `glPushDebugGroup`, with a message of the type `GL_DEBUG_TYPE_PUSH_GROUP`.
    pub fn push_group(&mut self, message: DebugMessage) -> GlResult {
        if self.group_depth() == MAX_GROUP_DEPTH {
            let cause = format_args!("there are already {MAX_GROUP_DEPTH} debug groups, which is the limit");
            return Err(GlError::new(GL_STACK_OVERFLOW, cause));
        }
        self.groups.try_reserve(1)?;
        self.groups.push(DebugGroup { message: message.clone(), outer_filter: self.filter.try_clone()? });
        self.send(message);
        Ok(())
    }

    /// `glPopDebugGroup`.
    pub fn pop_group(&mut self) -> GlResult {
        let group =
            self.groups.pop().ok_or_else(|| GlError::new(GL_STACK_UNDERFLOW, "no debug group was pushed"))?;
        self.filter = group.outer_filter;
        self.send(DebugMessage { message_type: GL_DEBUG_TYPE_POP_GROUP, ..group.message });
        Ok(())
    }

    fn group_depth(&self) -> usize {
        1 + self.groups.len()
    }

    /// Takes the oldest message from the log, unless its text has more than `room` bytes, with its NUL.
    pub fn take_logged(&mut self, room: usize) -> Option<DebugMessage> {
        if self.log.front()?.text.len() <= room { self.log.pop_front() } else { None }
    }

    /// Whether the capability called `name` is enabled, or `None` if it belongs to another topic.
    pub fn is_enabled(&self, name: GLenum) -> Option<bool> {
        match name {
            GL_DEBUG_OUTPUT => Some(self.is_enabled),
            GL_DEBUG_OUTPUT_SYNCHRONOUS => Some(self.is_synchronous),
            _ => None,
        }
    }

    /// `glEnable` and `glDisable`. Returns false if `name` belongs to another topic.
    pub fn set_enabled(&mut self, name: GLenum, enabled: bool) -> bool {
        match name {
            GL_DEBUG_OUTPUT => self.is_enabled = enabled,
            GL_DEBUG_OUTPUT_SYNCHRONOUS => self.is_synchronous = enabled,
            _ => return false,
        }
        true
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub fn get(&self, name: GLenum) -> Option<QueryValue> {
        let count = |count: usize| QueryValue::one(count as u32);
        Some(match name {
            GL_CONTEXT_FLAGS => {
                QueryValue::one(if self.is_debug_context { GL_CONTEXT_FLAG_DEBUG_BIT } else { 0 })
            }
            GL_DEBUG_LOGGED_MESSAGES => count(self.log.len()),
            GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH => {
                count(self.log.front().map_or(0, |message| message.text.len()))
            }
            GL_DEBUG_GROUP_STACK_DEPTH => count(self.group_depth()),
            GL_MAX_DEBUG_LOGGED_MESSAGES => count(MAX_LOGGED_MESSAGES),
            GL_MAX_DEBUG_MESSAGE_LENGTH => count(MAX_MESSAGE_LENGTH),
            GL_MAX_DEBUG_GROUP_STACK_DEPTH => count(MAX_GROUP_DEPTH),
            GL_MAX_LABEL_LENGTH => count(MAX_LABEL_LENGTH),
            _ => return None,
        })
    }

    /// Answers `glGetPointerv`, or returns `None` if `name` belongs to another topic.
    pub fn pointer(&self, name: GLenum) -> Option<*mut c_void> {
        let callback = self.callback.as_ref();
        let pointer = match name {
            GL_DEBUG_CALLBACK_FUNCTION => callback.map(|callback| callback.function),
            GL_DEBUG_CALLBACK_USER_PARAM => callback.map(|callback| callback.user_parameter),
            _ => return None,
        };
        Some(pointer.unwrap_or_default())
    }
}
