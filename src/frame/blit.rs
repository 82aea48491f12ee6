//! A recorded blit.

use super::Effect;

/// Its `Hash` covers everything that its result depends on.
#[derive(Hash)]
pub struct Blit {
    bounds: crate::base::Rect,
}

impl Blit {
    pub fn effect(&self) -> Effect {
        Effect { bounds: self.bounds, ..Effect::default() }
    }
}
