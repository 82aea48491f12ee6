//! Recording blits. A `tint` is an `0xAARRGGBB` colour that multiplies every texel, and a `position` is that
//! of the image's top left corner.

use super::{BlitImageHandle, BlitRecorder};
use crate::base::{DepthEncoding, Rect};
use crate::frame::{
    Blend, Blit, BlitDepth, BlitFragments, BlitPaint, BlitTransform, ColorOp, ColorOutput, Compare,
    DepthTest, ImageId, Planes,
};
use crate::gl::state::{Capabilities, FixedFunctionState};
use crate::gl::{GlError, GlResult};
use crate::image::ImageKind;
use crate::tiles::SurfaceConfig;

impl BlitRecorder<'_> {
    /// `tglBlit`: draws a colour image under blending and the alpha test.
    #[inline(always)]
    pub fn blit(&mut self, handle: BlitImageHandle, transform: &BlitTransform, tint: u32) -> GlResult {
        let image = self.drawable_image(handle, ImageKind::Color)?;
        let fragments;
        let paint = match self.plain_blend() {
            Some(Blend::OVER) => BlitPaint::Over,
            Some(Blend::ADDITIVE) => BlitPaint::Add,
            _ => {
                fragments = blended_fragments(self.state, self.binding.config, None);
                BlitPaint::General(&fragments)
            }
        };
        self.record_blit(image, transform, tint, paint)
    }

    /// `tglBlitNoBlend`: draws a colour image with blending and the alpha test left out.
    #[inline(always)]
    pub fn blit_unblended(
        &mut self,
        handle: BlitImageHandle,
        transform: &BlitTransform,
        tint: u32,
    ) -> GlResult {
        let image = self.drawable_image(handle, ImageKind::Color)?;
        let fragments = BlitFragments {
            output: self.state.color_writes.output(self.binding.config),
            alpha_test: None,
            depth: None,
        };
        self.record_blit(image, transform, tint, BlitPaint::General(&fragments))
    }

    /// `tglBlitZBuffer`: copies a depth image into the depth buffer.
    pub fn blit_depth(&mut self, handle: BlitImageHandle, position: [i32; 2]) -> GlResult {
        let image = self.drawable_image(handle, ImageKind::Depth)?;
        if !self.state.depth.is_writable() || !self.binding.config.planes.contains(Planes::DEPTH) {
            return Ok(());
        }
        let transform = BlitTransform::at(position);
        let encoding = self.binding.config.depth_encoding;
        if encoding == DepthEncoding::Fixed24 {
            return self.record_blit(image, &transform, Blit::NO_TINT, BlitPaint::Depth);
        }
        // Only the general blitter converts depths.
        let test = Some(DepthTest { compare: Compare::Always, write: true, encoding });
        let depth = image.map(|id| BlitDepth { image: self.recorder.frame.blits.image(id).clone(), test });
        let fragments = BlitFragments { output: ColorOutput::default(), alpha_test: None, depth };
        self.record_blit(image, &transform, Blit::NO_TINT, BlitPaint::General(&fragments))
    }

    /// `tglBlitWithDepth`: draws a colour image whose fragments have the depths of a second image.
    pub fn blit_with_depth(
        &mut self,
        color: BlitImageHandle,
        depth: BlitImageHandle,
        position: [i32; 2],
    ) -> GlResult {
        // Adding an image to the frame may empty the frame, so the one that is referred to by its id comes
        // last.
        let depth = self.drawable_image(depth, ImageKind::Depth)?;
        let depth = depth.map(|id| self.recorder.frame.blits.image(id).clone());
        let color = self.drawable_image(color, ImageKind::Color)?;
        let color_bounds = color.map_or(Rect::EMPTY, |id| self.recorder.frame.blits.image(id).bounds());
        let depth_bounds = depth.as_ref().map_or(Rect::EMPTY, |image| image.bounds());
        if color_bounds != depth_bounds {
            return Err(GlError::invalid_operation(format_args!(
                "color is {}x{}, but depth is {}x{}",
                color_bounds.x1, color_bounds.y1, depth_bounds.x1, depth_bounds.y1
            )));
        }
        let config = self.binding.config;
        let test = self.state.depth.test(self.state.enabled.current(), config);
        let fragments = blended_fragments(self.state, config, depth.map(|image| BlitDepth { image, test }));
        self.record_blit(color, &BlitTransform::at(position), Blit::NO_TINT, BlitPaint::General(&fragments))
    }

    /// The blend as the program set it, if blending is enabled and no mask or alpha test affects a blit's
    /// pixels.
    #[inline(always)]
    fn plain_blend(&self) -> Option<Blend> {
        let blend = self.state.blending.as_set(self.state.enabled.current())?;
        let is_plain = self.state.color_writes.output(self.binding.config).is_plain()
            && self.state.active_alpha_test().is_none();
        is_plain.then_some(blend)
    }

    /// Where the frame has the image behind `handle`, or `None` if nothing was uploaded to it. Fails if the
    /// image is not of `kind`, or the surface is locked.
    #[inline(always)]
    fn drawable_image(&mut self, handle: BlitImageHandle, kind: ImageKind) -> GlResult<Option<ImageId>> {
        self.binding.check_drawable()?;
        match self.blits.cache.image_id(self.images, self.recorder, self.binding, handle)? {
            Some(id) if self.recorder.frame.blits.image(id).description().kind != kind => {
                Err(GlError::invalid_operation(match kind {
                    ImageKind::Color => "the image holds depths, not colours",
                    ImageKind::Depth => "the image holds colours, not depths",
                }))
            }
            image => Ok(image),
        }
    }

    /// Records a blit, unless there is no image or none of it lands within the scissor box.
    #[inline(always)]
    fn record_blit(
        &mut self,
        image: Option<ImageId>,
        transform: &BlitTransform,
        tint: u32,
        paint: BlitPaint<&BlitFragments>,
    ) -> GlResult {
        let Some(image) = image else { return Ok(()) };
        let clip = self.state.clip(self.binding.bounds);
        match self.recorder.frame.blits.add(image, transform, tint, paint, clip)? {
            Some(blit) => self.recorder.record_blit(self.binding, blit),
            None => Ok(()),
        }
    }
}

/// The per-fragment operations of a blit that obeys blending and the alpha test.
fn blended_fragments(
    state: &FixedFunctionState,
    config: SurfaceConfig,
    depth: Option<BlitDepth>,
) -> BlitFragments {
    let enabled = state.enabled.current();
    let mut output = state.blending.with_blending(enabled, config, state.color_writes.output(config));
    // To a triangle, a blend that replaces is the same as none. But an unblended blit skips its transparent
    // texels, and a blended one draws them.
    if output.op == ColorOp::Replace && enabled.contains(Capabilities::BLEND) {
        output.op = ColorOp::Blend(Blend::REPLACE);
    }
    BlitFragments { output, alpha_test: state.active_alpha_test(), depth }
}
