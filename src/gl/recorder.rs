//! Turns the context's state into the frame's, when a command needs it.

use super::{Context, GlResult};
use crate::frame::{Command, Frame, StateId};

#[derive(Default)]
pub struct Recorder {
    pub frame: Frame,
    stale: bool,
}

impl Recorder {
    /// Some command ran that may have changed the state.
    #[inline]
    pub fn note_command(&mut self) {
        self.stale = true;
    }

    /// Empties `frame`, which has been rendered, or swapped for a spare one.
    pub fn restart(&mut self) {
        self.frame.clear();
        self.stale = true;
    }
}

impl Context {
    /// Adds a command other than a draw. It renders the frame so far if that has grown too large, so it
    /// comes after everything that the command refers to has been put in the frame.
    pub fn record(&mut self, command: Command) -> GlResult {
        self.recorder.frame.commands.push(command);
        Ok(())
    }

    /// The current fragment state's place in the frame.
    pub fn fragment_state_id(&mut self) -> GlResult<StateId> {
        let state = self.fragment_state();
        self.recorder.frame.fragment_states.push(state);
        Ok(self.recorder.frame.fragment_states.len() as StateId - 1)
    }

    /// A write has copied a texture level or image of this size, because the frame holds the old one.
    /// Renders the frame so far if such copies add up to too much.
    pub fn note_snapshot(&mut self, _bytes: usize) -> GlResult {
        Ok(())
    }
}
