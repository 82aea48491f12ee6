//! Which messages are enabled, as `glDebugMessageControl` sets that.
//!
//! Every possible message has a state of its own. They are stored as a set of severities for each source and
//! type, with an exception for each ID that a call has named.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::DebugMessage;
use super::message::{SEVERITIES, SOURCES, TYPES, position};
use crate::gl::constants::GL_DONT_CARE;
use crate::gl::types::{GLenum, GLuint};
use crate::gl::{GlError, GlResult};

/// A bit for each of [`SEVERITIES`].
type SeveritySet = u8;
const ALL_SEVERITIES: SeveritySet = (1 << SEVERITIES.len()) - 1;
/// At first every message is enabled unless its severity is the first one, `GL_DEBUG_SEVERITY_LOW`.
const INITIAL_SEVERITIES: SeveritySet = ALL_SEVERITIES & !1;

/// One ID in the name space of a source and a type, which are positions in their tables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MessageName {
    source: usize,
    message_type: usize,
    id: GLuint,
}

pub struct MessageFilter {
    /// The enabled severities of the IDs that are not in `exceptions`, by source and then by type.
    defaults: [[SeveritySet; TYPES.len()]; SOURCES.len()],
    exceptions: FxHashMap<MessageName, SeveritySet>,
}

impl Default for MessageFilter {
    fn default() -> Self {
        Self { defaults: [[INITIAL_SEVERITIES; _]; _], exceptions: FxHashMap::default() }
    }
}

/// The positions among `names` that `name` chooses, which is all of them for `GL_DONT_CARE`.
fn chosen(names: &[GLenum], argument: &str, name: GLenum) -> GlResult<Range<usize>> {
    if name == GL_DONT_CARE {
        return Ok(0..names.len());
    }
    position(names, argument, name).map(|position| position..position + 1)
}

impl MessageFilter {
    /// `glDebugMessageControl`. With no `ids`, it applies to every ID.
    pub fn control(
        &mut self,
        source: GLenum,
        message_type: GLenum,
        severity: GLenum,
        ids: impl ExactSizeIterator<Item = GLuint>,
        enabled: bool,
    ) -> GlResult {
        let sources = chosen(&SOURCES, "source", source)?;
        let types = chosen(&TYPES, "type", message_type)?;
        let severities: SeveritySet = chosen(&SEVERITIES, "severity", severity)?.map(|bit| 1 << bit).sum();
        if ids.len() == 0 {
            let defaults = self.defaults[sources.clone()].iter_mut().flat_map(|row| &mut row[types.clone()]);
            let is_chosen =
                |name: &MessageName| sources.contains(&name.source) && types.contains(&name.message_type);
            let exceptions =
                self.exceptions.iter_mut().filter_map(|(name, set)| is_chosen(name).then_some(set));
            for set in defaults.chain(exceptions) {
                *set = if enabled { *set | severities } else { *set & !severities };
            }
            return Ok(());
        }
        if source == GL_DONT_CARE || message_type == GL_DONT_CARE || severity != GL_DONT_CARE {
            return Err(GlError::invalid_operation(
                "IDs need one source, one type, and GL_DONT_CARE as the severity",
            ));
        }
        self.exceptions.try_reserve(ids.len())?;
        for id in ids {
            let name = MessageName { source: sources.start, message_type: types.start, id };
            self.exceptions.insert(name, if enabled { ALL_SEVERITIES } else { 0 });
        }
        Ok(())
    }

    pub(super) fn allows(&self, message: &DebugMessage) -> bool {
        let find = |names: &[GLenum], name| names.iter().position(|&known| known == name).unwrap_or(0);
        let source = find(&SOURCES, message.source);
        let message_type = find(&TYPES, message.message_type);
        let exception = self.exceptions.get(&MessageName { source, message_type, id: message.id });
        let severities = exception.unwrap_or(&self.defaults[source][message_type]);
        severities >> find(&SEVERITIES, message.severity) & 1 != 0
    }

    /// A copy, for a new debug group.
    pub(super) fn try_clone(&self) -> GlResult<Self> {
        let mut exceptions = FxHashMap::default();
        exceptions.try_reserve(self.exceptions.len())?;
        exceptions.extend(&self.exceptions);
        Ok(Self { defaults: self.defaults, exceptions })
    }
}
