//! Marks the cells (squares of 32x32 pixels) that blits, copies and pixel rectangles touch.
//!
//! A small one has a single fingerprint for all of its cells. A large one has a fingerprint for each cell,
//! which covers only the part of the image that lands there.

use std::ops::Range;

use super::marks::CellMark;
use super::states::{StateFingerprints, all_texels};
use crate::base::{CellGrid, Fingerprint, Fingerprinter, OutOfMemory, Rect, mix};
use crate::frame::{
    Blit, BlitMapping, BlitPaint, Effect, Frame, ImageCopy, PixelKind, PixelPlacement, PixelRect,
};
use crate::image::BlitImage;

/// A blit or a pixel rectangle with more pixels than this is large.
const MAX_SMALL_AREA: i32 = 96 * 96;

/// Whether a blit or a pixel rectangle with these `bounds`, which are not inside out, is large.
#[inline(always)]
pub fn is_large(bounds: Rect) -> bool {
    (bounds.x1 - bounds.x0) * (bounds.y1 - bounds.y0) > MAX_SMALL_AREA
}

/// Returns a fingerprint of all that a small blit depends on.
#[inline(always)]
pub fn hash_small_blit(blit: &Blit, hasher: &mut Fingerprinter) -> Fingerprint {
    // Only a sprite from a larger sheet gains from finding its texels.
    let is_sheet = is_large(blit.image.bounds());
    let texels =
        if is_sheet { blit_texels_in(blit, blit.bounds).unwrap_or(0) } else { all_blit_texels(blit) };
    blit.fingerprint(hasher, texels)
}

/// Returns a fingerprint of all that a large blit depends on, but for its texels and its bounds. The bounds
/// follow the image's visible texels, and so may change far from most cells.
pub fn hash_blit_placement(blit: &Blit, hasher: &mut Fingerprinter) -> Fingerprint {
    Blit { bounds: Rect::EMPTY, ..*blit }.fingerprint(hasher, blit.image.description_fingerprint())
}

/// Returns a fingerprint of every texel of a blit's image, and of its depth image if it has one.
#[inline(always)]
pub fn all_blit_texels(blit: &Blit) -> Fingerprint {
    let colors = blit.image.fingerprint();
    depth_image(blit).map_or(colors, |depths| mix(colors, depths.fingerprint()))
}

/// Appends a mark for each cell that a large blit touches. `placement` is from [`hash_blit_placement`].
pub fn mark_large_blit(
    grid: &CellGrid,
    blit: &Blit,
    placement: Fingerprint,
    marks: &mut Vec<CellMark>,
) -> Result<(), OutOfMemory> {
    marks.try_reserve(grid.count_in(blit.bounds))?;
    let overwrites = !blit.effect().overwrites.is_empty();
    grid.for_each_in(blit.bounds, |cell, rect| {
        let part = rect.intersect(blit.bounds);
        if let Some(texels) = blit_texels_in(blit, part) {
            let covers = part == rect && (overwrites || is_opaque_in(blit, rect));
            marks.push(CellMark::new(cell, mix(with_bounds(placement, part), texels), covers));
        }
    });
    Ok(())
}

/// Returns a fingerprint of `fingerprint` and a rectangle within the surface.
#[inline(always)]
pub fn with_bounds(fingerprint: Fingerprint, bounds: Rect) -> Fingerprint {
    mix(fingerprint, bytemuck::cast([bounds.x0, bounds.y0, bounds.x1, bounds.y1]))
}

#[inline(always)]
fn depth_image<'a>(blit: &Blit<'a>) -> Option<&'a BlitImage> {
    let BlitPaint::General(fragments) = blit.paint else { return None };
    Some(&fragments.depth.as_ref()?.image)
}

/// Returns a fingerprint of the texels that a blit takes for the pixels in `area`, or `None` if it takes
/// none.
#[inline]
fn blit_texels_in(blit: &Blit, area: Rect) -> Option<Fingerprint> {
    let texels = blit.mapping.texels_under(area).intersect(blit.image.bounds());
    if texels.is_empty() {
        return None;
    }
    let colors = blit.image.fingerprint_around(texels);
    Some(depth_image(blit).map_or(colors, |depths| mix(colors, depths.fingerprint_around(texels))))
}

/// Whether a blit of an image that is only partly opaque replaces every colour in `area`.
fn is_opaque_in(blit: &Blit, area: Rect) -> bool {
    matches!((blit.paint, blit.mapping), (BlitPaint::Copy | BlitPaint::Over, BlitMapping::Shift(_)))
        && blit.tint >> 24 == 0xff
        && blit.image.analysis().is_opaque_in(blit.mapping.texels_under(area))
}

/// Appends the marks of a copy between framebuffers.
pub fn mark_copy(
    grid: &CellGrid,
    copy: &ImageCopy,
    hasher: &mut Fingerprinter,
    marks: &mut Vec<CellMark>,
) -> Result<(), OutOfMemory> {
    marks.try_reserve(grid.count_in(copy.area))?;
    let placement = hasher.of(copy);
    let regions = copy.source.regions();
    // The regions of a volume count its slices as rows of one tall image.
    let slice_top = (copy.slice * copy.source.size()[1]) as i32;
    grid.for_each_in(copy.area, |cell, rect| {
        let part = rect.intersect(copy.area);
        let columns = copy.axes[0].texels_under(part.x0..part.x1);
        let rows = copy.axes[1].texels_under(part.y0..part.y1);
        let texels =
            Rect { x0: columns.start, x1: columns.end, y0: slice_top + rows.start, y1: slice_top + rows.end };
        marks.push(CellMark::new(cell, mix(placement, regions.around(texels)), part == rect));
    });
    Ok(())
}

/// Appends the marks of a pixel rectangle, whose effect is `effect`.
pub fn mark_pixel_rect(
    grid: &CellGrid,
    frame: &Frame,
    rect: &PixelRect,
    effect: Effect,
    states: &StateFingerprints,
    hasher: &mut Fingerprinter,
    marks: &mut Vec<CellMark>,
) -> Result<(), OutOfMemory> {
    let PixelRect {
        placement,
        // These two are only positions in the frame. The image and the attributes that are there get hashed.
        first_pixel: _,
        first_constant: _,
        fragment_state,
        counter,
    } = rect;
    let state = &frame.fragment_states[*fragment_state as usize];
    let attributes = bytemuck::bytes_of(frame.raster_attributes(rect));
    let common =
        hasher.of(&(states.fragment_state(*fragment_state), all_texels(state), placement, attributes));
    let covers = match placement.kind {
        PixelKind::Color | PixelKind::Depth => {
            counter.is_none() && state.passes_every_fragment() && state.output.replaces_colors()
        }
        PixelKind::Stencil { write_mask } => write_mask == u8::MAX,
        PixelKind::Bitmap => false,
    };

    let image = frame.image(rect);
    marks.try_reserve(grid.count_in(effect.bounds).max(1))?;
    if effect.bounds.is_empty() || !is_large(effect.bounds) {
        marks.push(CellMark::everywhere(mix(common, Fingerprinter::of_slice(image)), covers));
        return Ok(());
    }
    grid.for_each_in(effect.bounds, |cell, cell_rect| {
        let part = cell_rect.intersect(effect.bounds);
        // A pixel rectangle counts rows from the bottom.
        let window = part.flipped(grid.surface.height());
        let columns = source_range(placement, 0, window.x0..window.x1);
        let rows = source_range(placement, 1, window.y0..window.y1);
        let width = placement.size[0] as usize;
        let values = hasher.of_rows(rows.map(|y| &image[y * width..][columns.clone()]));
        marks.push(CellMark::new(cell, mix(common, values), covers && part == cell_rect));
    });
    Ok(())
}

/// Returns the columns (axis 0) or the rows (axis 1) of a pixel rectangle's image that some pixels can take.
fn source_range(placement: &PixelPlacement, axis: usize, pixels: Range<i32>) -> Range<usize> {
    /// More than the pixel stages' rounding, which decides where a centre lies between two values.
    const SLACK: f64 = 1.0 / 1024.0;
    let origin = f64::from(placement.origin[axis]);
    let zoom = f64::from(placement.zoom[axis]);
    let [from, to] = [pixels.start, pixels.end - 1].map(|pixel| (f64::from(pixel) + 0.5 - origin) / zoom);
    let last = placement.size[axis] as usize - 1;
    ((from.min(to) - SLACK) as usize).min(last)..((from.max(to) + SLACK) as usize).min(last) + 1
}
