//! State that knows when it may have changed.

use std::ops::{Deref, DerefMut};

/// Notes every mutable borrow, so that no command can forget to mark its state for the next draw.
pub struct Tracked<T> {
    value: T,
    changed: bool,
}

impl<T> Tracked<T> {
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

    /// [`Self::set`] for the whole value.
    #[inline]
    pub fn assign(&mut self, value: T)
    where
        T: PartialEq,
    {
        self.set(|whole| whole, value);
    }

    /// Whether the value was borrowed mutably since the last call. Only the recorder asks.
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
