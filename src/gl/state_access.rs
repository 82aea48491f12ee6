//! How the commands that reach all state find what lies outside `state`.

use super::types::{GLbitfield, GLenum};
use super::{Context, Value};

/// One folder's share of `glGet*`, `glEnable` and the attribute stack. Each function gets the whole context,
/// since an answer may depend on other state, such as the active texture unit.
pub trait StateAccess {
    /// Its part of an entry on the stack, that of `GL_ENABLE_BIT` included.
    type Saved;

    /// `None` unless `name` is its own. Capabilities are answered through [`Self::is_enabled`].
    fn get(context: &Context, name: GLenum) -> Option<Value>;

    /// `None` unless the capability is its own.
    fn is_enabled(_context: &Context, _capability: GLenum) -> Option<bool> {
        None
    }

    /// Returns whether the capability is its own.
    fn set_enabled(_context: &mut Context, _capability: GLenum, _enabled: bool) -> bool {
        false
    }

    /// The groups that a `glPushAttrib` mask names.
    fn save(context: &Context, mask: GLbitfield) -> Self::Saved;

    /// `saved` may come from another context.
    fn restore(context: &mut Context, saved: Self::Saved);
}
