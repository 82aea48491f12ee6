//! Draws a scene until all of it is skipped, changes one input, and draws it again.

use tgl::ffi::*;

use crate::history::twins::Twins;

/// The size of the surface, in pixels.
pub const WIDTH: i32 = 140;
pub const HEIGHT: i32 = 80;

/// A change to GL state or objects, or to the values of type `T` from which a scene is drawn.
pub struct InputChange<'a, T> {
    /// What a failure calls the change.
    name: String,
    /// It runs once in each of two contexts that share their objects.
    apply: Box<dyn Fn(&mut T) + 'a>,
}

impl<'a, T> InputChange<'a, T> {
    pub fn new(name: impl Into<String>, apply: impl Fn(&mut T) + 'a) -> Self {
        Self { name: name.into(), apply: Box::new(apply) }
    }
}

/// A scene whose inputs are changed, each in a fresh pair of contexts.
pub struct Experiment<'a, T> {
    /// The values that `draw` gets until the change.
    pub inputs: T,
    /// Sets the state under which each change is visible, once before the first frame.
    pub set_up: &'a dyn Fn(),
    /// Draws one frame, after a clear of colour, depth and stencil.
    pub draw: &'a dyn Fn(&T),
}

impl<T: Clone> Experiment<'_, T> {
    /// Asserts that each change alters the picture and is redrawn. A failure lists all that are not.
    #[track_caller]
    pub fn check<'a>(&self, changes: impl IntoIterator<Item = InputChange<'a, T>>) {
        self.check_with_samples(0, changes);
    }

    /// Does the same on surfaces whose attribute `GL_SAMPLES` is `samples`.
    #[track_caller]
    pub fn check_with_samples<'a>(
        &self,
        samples: i32,
        changes: impl IntoIterator<Item = InputChange<'a, T>>,
    ) {
        let mut faults = Vec::new();
        for change in changes {
            if let Err(fault) = self.try_change(samples, &change) {
                faults.push(format!("{}: {fault}", change.name));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    fn try_change(&self, samples: i32, change: &InputChange<T>) -> Result<(), &'static str> {
        let mut twins = Twins::with_samples(WIDTH, HEIGHT, samples);
        twins.set(|| glClearColor(0.3, 0.4, 0.2, 0.6));
        twins.set(self.set_up);
        // A draw is remembered whole only from its second frame on, so the third takes every shortcut.
        self.frame(&mut twins, &self.inputs)?;
        self.frame(&mut twins, &self.inputs)?;
        if self.frame(&mut twins, &self.inputs)? > 0 {
            return Err("the unchanged scene is not skipped");
        }
        let colors = twins.colors.clone();
        let depths = twins.depths.clone();
        let stencils = twins.stencils.clone();

        let mut changed = self.inputs.clone();
        twins.set(|| {
            changed = self.inputs.clone();
            (change.apply)(&mut changed);
        });
        self.frame(&mut twins, &changed)?;
        if twins.colors == colors && twins.depths == depths && twins.stencils == stencils {
            return Err("the change shows nowhere");
        }
        Ok(())
    }

    /// Draws one frame in both contexts, and returns its damage in pixels.
    fn frame(&self, twins: &mut Twins, inputs: &T) -> Result<i32, &'static str> {
        twins.try_frame(|| {
            glPushAttrib(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_SCISSOR_BIT);
            glDepthMask(1);
            glStencilMask(0xff);
            glDrawBuffer(GL_FRONT);
            glColorMask(1, 1, 1, 1);
            glDisable(GL_SCISSOR_TEST);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
            glPopAttrib();
            (self.draw)(inputs);
        })
    }
}

pub fn enable_all(capabilities: &[GLenum]) {
    for &capability in capabilities {
        glEnable(capability);
    }
}
