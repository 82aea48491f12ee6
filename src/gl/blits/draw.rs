//! Recording blits.

use super::Handle;
use crate::base::Rect;
use crate::frame::{
    Blend, Blit, BlitDepth, BlitFragments, BlitPaint, BlitTransform, ColorOp, Command, ImageId, Planes,
};
use crate::gl::{Context, GlError, GlResult};
use crate::image::ImageKind;

impl Context {
    /// Under blending and the alpha test.
    #[inline(always)]
    pub fn blit(&mut self, handle: Handle, transform: &BlitTransform, tint: u32) -> GlResult {
        let image = self.drawable_image(handle, ImageKind::Color)?;
        let fragments;
        let paint = match self.plain_blend() {
            Some(Blend::OVER) => BlitPaint::Over,
            Some(Blend::GLOW) => BlitPaint::Add,
            _ => {
                fragments = self.blended_fragments(None);
                BlitPaint::General(&fragments)
            }
        };
        self.record_blit(image, transform, tint, paint)
    }

    #[inline(always)]
    pub fn blit_unblended(&mut self, handle: Handle, transform: &BlitTransform, tint: u32) -> GlResult {
        let image = self.drawable_image(handle, ImageKind::Color)?;
        let fragments = BlitFragments { output: self.masked_output(), alpha_test: None, depth: None };
        self.record_blit(image, transform, tint, BlitPaint::General(&fragments))
    }

    pub fn blit_depth(&mut self, handle: Handle, position: [i32; 2]) -> GlResult {
        let image = self.drawable_image(handle, ImageKind::Depth)?;
        if !self.state.depth_mask() || !self.binding.config.planes.contains(Planes::DEPTH) {
            return Ok(());
        }
        self.record_blit(image, &BlitTransform::at(position), Blit::NO_TINT, BlitPaint::Depth)
    }

    pub fn blit_with_depth(&mut self, color: Handle, depth: Handle, position: [i32; 2]) -> GlResult {
        // Taking hold of an image may empty the frame, so the one that stays in it comes last.
        let depth = self
            .drawable_image(depth, ImageKind::Depth)?
            .map(|id| self.recorder.frame.blits.image(id).clone());
        let color = self.drawable_image(color, ImageKind::Color)?;
        let images = [color.map(|id| self.recorder.frame.blits.image(id)), depth.as_ref()];
        let [first, second] = images.map(|image| image.map_or(Rect::EMPTY, |image| image.bounds()));
        if first != second {
            return Err(GlError::invalid_operation(format_args!(
                "color is {}x{}, but depth is {}x{}",
                first.x1, first.y1, second.x1, second.y1
            )));
        }
        let fragments =
            self.blended_fragments(depth.map(|image| BlitDepth { image, test: self.depth_test() }));
        self.record_blit(color, &BlitTransform::at(position), Blit::NO_TINT, BlitPaint::General(&fragments))
    }

    /// The blend as it was set, if nothing else happens to a blit's pixels.
    #[inline(always)]
    fn plain_blend(&self) -> Option<Blend> {
        self.state.blend().filter(|_| self.masked_output().is_plain() && self.state.alpha_test().is_none())
    }

    fn blended_fragments(&self, depth: Option<BlitDepth>) -> BlitFragments {
        let (mut output, alpha_test) = (self.blended_output(), self.state.alpha_test());
        // Triangles cannot tell this blend from none, but it makes a blit draw its transparent texels.
        if output.op == ColorOp::Replace && self.state.blend().is_some() {
            output.op = ColorOp::Blend(Blend::REPLACE);
        }
        BlitFragments { output, alpha_test, depth }
    }

    /// `None` if nothing was uploaded to it.
    #[inline(always)]
    fn drawable_image(&mut self, handle: Handle, kind: ImageKind) -> GlResult<Option<ImageId>> {
        self.binding.check_drawable()?;
        match self.held_blit_image(handle)? {
            Some(id) if self.recorder.frame.blits.image(id).description().kind != kind => {
                Err(GlError::invalid_operation(match kind {
                    ImageKind::Color => "the image holds depths, not colours",
                    ImageKind::Depth => "the image holds colours, not depths",
                }))
            }
            image => Ok(image),
        }
    }

    #[inline(always)]
    fn record_blit(
        &mut self,
        image: Option<ImageId>,
        transform: &BlitTransform,
        tint: u32,
        paint: BlitPaint<&BlitFragments>,
    ) -> GlResult {
        let Some(image) = image else { return Ok(()) };
        let clip = self.clip();
        match self.recorder.frame.blits.add(image, transform, tint, paint, clip)? {
            Some(blit) => self.record(move || Command::Blit(blit)),
            None => Ok(()),
        }
    }
}
