//! Moves the recorder from one framebuffer to another, and renders each pass before its images are used.

use std::mem;
use std::sync::Arc;

use super::attachment::ImageOwner;
use super::passes::Passes;
use super::target::{Target, TargetImage};
use crate::gl::GlResult;
use crate::gl::binding::Binding;
use crate::gl::recorder::Recorder;
use crate::gl::textures::{TextureObject, Textures};
use crate::texture::MipLevel;

impl Recorder {
    /// Goes on with the frame of the draw framebuffer, which has changed.
    pub fn follow_draw_framebuffer(&mut self, binding: &Binding) -> GlResult {
        if let Some(old) = self.passes.bound.take() {
            let mut recording = mem::take(&mut self.passes.surface);
            self.exchange(&mut recording);
            self.passes.set_aside(old, recording);
        }
        let mut outcome = Ok(());
        if let Some(target) = binding.draw_framebuffer.target() {
            outcome =
                self.passes.render_where(&binding.draw, |other| other != target && other.overlaps(target));
            let mut recording = self.passes.resume(target);
            self.exchange(&mut recording);
            self.passes.surface = recording;
            self.passes.bound = Some(target.clone());
        }
        outcome.and(self.passes.render_excess(&binding.draw))
    }

    /// Runs `body` with the surface's frame as the one that is being recorded, whatever is bound.
    #[inline]
    pub fn on_surface<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        if self.passes.bound.is_none() {
            return body(self);
        }
        let target = self.passes.bound.take();
        let mut pass = mem::take(&mut self.passes.surface);
        self.exchange(&mut pass);
        let result = body(self);
        self.exchange(&mut pass);
        self.passes.surface = pass;
        self.passes.bound = target;
        result
    }

    /// Whether any command for the surface has been recorded and not yet rendered.
    pub fn has_surface_commands(&self) -> bool {
        let frame = if self.passes.bound.is_some() { &self.passes.surface.frame } else { &self.frame };
        !frame.commands.is_empty()
    }

    /// Renders every pass and the surface's frame, and so lets go of all that they hold.
    #[cold]
    pub fn render_all(&mut self, binding: &Binding) -> GlResult {
        self.finish_passes(binding).and(self.render_surface(binding))
    }

    /// Renders every pass.
    pub fn finish_passes(&mut self, binding: &Binding) -> GlResult {
        self.finish_passes_where(binding, |_| true)
    }

    /// Renders every pass, and makes those that follow count as the next frame's.
    pub fn end_offscreen_frame(&mut self, binding: &Binding) -> GlResult {
        let outcome = self.finish_passes(binding);
        // A program that draws only on framebuffer objects comes here too, when it makes its context current.
        if self.has_surface_commands() {
            self.passes.note_present();
        }
        self.passes.end_frame();
        outcome
    }

    /// Notes that the program has waited for pixels, which ends a frame if it does not present.
    pub fn note_read(&mut self) {
        self.generation += u64::from(self.passes.note_read());
    }

    /// Renders the passes that draw on an image of `owner`.
    pub fn finish_passes_on(&mut self, binding: &Binding, owner: &ImageOwner) -> GlResult {
        self.finish_passes_where(binding, |target| target.has_image_of(owner))
    }

    /// Renders the passes that draw on an image of `texture`.
    pub fn finish_passes_on_texture(&mut self, binding: &Binding, texture: &TextureObject) -> GlResult {
        self.finish_passes_where(binding, |target| target.has_image_of_texture(texture))
    }

    /// Returns the level of `image`, with all that has been drawn on it. The frame may keep it.
    pub fn finished_level(&mut self, binding: &Binding, image: &TargetImage) -> GlResult<Arc<MipLevel>> {
        self.finish_passes_where(binding, |target| {
            target.images.iter().any(|own| own.attachment == image.attachment)
        })?;
        self.retained_bytes += self.passes.renderers.take_new_bytes();
        image.level()
    }

    /// Renders the waiting passes that draw on an enabled texture.
    pub(in crate::gl) fn finish_sampled_passes(
        &mut self,
        textures: &Textures,
        binding: &Binding,
    ) -> GlResult {
        let is_sampled =
            |target: &Target| textures.enabled_textures().any(|texture| target.has_image_of_texture(texture));
        self.passes.render_where(&binding.draw, is_sampled)
    }

    /// Comes before each drawing call. If the call can sample an image that it draws on, the pass so far is
    /// rendered. The call then sees all that earlier calls drew, and nothing that it draws itself.
    #[inline]
    pub fn end_pass_if_sampled(&mut self, textures: &Textures, binding: &Binding) -> GlResult {
        match &self.passes.bound {
            Some(target) if target.is_sampled_by(textures) => self.finish_bound_pass(binding),
            _ => Ok(()),
        }
    }

    /// Lets go of what is kept only for drawing on `owner` again.
    pub fn forget(&mut self, owner: &ImageOwner) {
        self.passes.renderers.forget(owner);
    }

    /// Gives up everything that has been recorded, and goes on with the draw framebuffer.
    pub fn start_over(&mut self, binding: &Binding) {
        self.passes = Passes::default();
        self.restart();
        self.passes.bound = binding.draw_framebuffer.target().cloned();
    }

    fn finish_passes_where(&mut self, binding: &Binding, is_needed: impl Fn(&Target) -> bool) -> GlResult {
        let outcome = self.passes.render_where(&binding.draw, &is_needed);
        if self.passes.bound.as_ref().is_some_and(is_needed) {
            outcome.and(self.finish_bound_pass(binding))
        } else {
            outcome
        }
    }

    fn finish_bound_pass(&mut self, binding: &Binding) -> GlResult {
        let Some(target) = &self.passes.bound else { return Ok(()) };
        let outcome = self.passes.renderers.render(&binding.draw, target, &self.frame);
        self.empty_frame();
        outcome
    }
}
