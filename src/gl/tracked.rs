//! State that knows when it may have changed.

use std::ops::{Deref, DerefMut};

/// A value with a flag that every mutable borrow sets, so that no command can forget to tell the next draw of
/// a change.
///
/// A topic implements its commands on `Tracked<Topic>` where they use [`Tracked::set`] or
/// [`Tracked::assign`], which leave the flag alone if the value stays the same.
pub struct Tracked<T> {
    value: T,
    changed: bool,
}

impl<T> Tracked<T> {
    /// The value starts as changed, since no draw has seen it.
    pub fn new(value: T) -> Self {
        Self { value, changed: true }
    }

    /// Stores `value` in the part that `field` picks. Programs often set what is already there, and that
    /// does not count as a change.
    #[inline]
    pub fn set<F: PartialEq>(&mut self, field: impl FnOnce(&mut T) -> &mut F, value: F) {
        let field = field(&mut self.value);
        self.changed |= *field != value;
        *field = value;
    }

    /// Replaces the whole value. That counts as a change only if the new one differs.
    #[inline]
    pub fn assign(&mut self, value: T)
    where
        T: PartialEq,
    {
        self.set(|whole| whole, value);
    }

    /// Whether the value may have changed since the last call.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}

impl<T: Default> Default for Tracked<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.changed = true;
        &mut self.value
    }
}
