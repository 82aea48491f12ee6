//! The image of a pixel rectangle, as a source of fragments (section 3.6.4).

use super::batch::{Block, LANE_X, LANE_Y, Register, retain};
use super::tile::Tile;
use crate::base::Rect;
use crate::frame::PixelPlacement;
use crate::simd::*;

pub struct PlacedImage<'a> {
    pub placement: &'a PixelPlacement,
    pub pixels: &'a [u32],
    pub surface_height: i32,
}

impl PlacedImage<'_> {
    /// The image's column or row at a pixel that OpenGL's window coordinates name. A centre on the
    /// border between two belongs to the one on its right or above it.
    #[inline]
    fn source(&self, axis: usize, pixel: i32) -> u32 {
        let zoom = f64::from(self.placement.zoom[axis]);
        let along = (f64::from(pixel) + 0.5 - f64::from(self.placement.origin[axis])) / zoom;
        let index = if zoom > 0.0 { along } else { along.next_down() };
        (index as u32).min(self.placement.size[axis] - 1)
    }

    #[inline]
    fn row_start(&self, y: i32) -> u32 {
        self.source(1, self.surface_height - 1 - y) * self.placement.size[0]
    }

    #[inline(always)]
    pub fn values<S: Simd>(&self, simd: S, block: &Block) -> Pixels<S> {
        let PixelPlacement { origin, zoom, size, .. } = self.placement;
        if **zoom == [1.0; 2] {
            // An image that shows starts within this distance, which makes the conversion round down.
            const FAR: i32 = 1 << 20;
            let [right, up] = origin.map(|origin| (f64::from(FAR) + 0.5 - f64::from(origin)) as i32 - FAR);
            let (x, y): (Ints<S>, Ints<S>) = (LANE_X.simd_into(simd), LANE_Y.simd_into(simd));
            let column = (x + (i32::from(block.x) + right)).max(0).min(size[0] as i32 - 1);
            let row = (self.surface_height - 1 - i32::from(block.y) + up - y).max(0).min(size[1] as i32 - 1);
            return gather(self.pixels, row.cast_unsigned() * size[0] + column.cast_unsigned());
        }
        let columns = [0, 1, 2, 3].map(|i| self.source(0, i32::from(block.x) + i));
        let rows = [0, 1, 2, 3].map(|i| self.row_start(i32::from(block.y) + i));
        gather(self.pixels, Pixels::from_fn(simd, |lane| rows[lane / 4] + columns[lane % 4]))
    }

    /// Writes the image's part of `area` to the stencil buffer, past all tests.
    pub fn write_stencil(&self, area: Rect, write_mask: u8, tile: &mut Tile) {
        let (area, Some(buffer)) = (area.intersect(tile.clip), &mut tile.stencil) else { return };
        for (y, row) in (area.y0..).zip(buffer.rows(area)) {
            let source = &self.pixels[self.row_start(y) as usize..];
            for (x, value) in (area.x0..).zip(row) {
                *value = source[self.source(0, x) as usize] as u8 & write_mask | *value & !write_mask;
            }
        }
    }
}

#[simd]
pub fn colors<S: Simd>(simd: S, image: &PlacedImage, blocks: &[Block], colors: &mut Register<u32>) {
    for (block, colors) in blocks.iter().zip(colors) {
        colors.store(image.values(simd, block));
    }
}

#[simd]
pub fn drop_clear_bits<S: Simd>(simd: S, bitmap: &PlacedImage, blocks: &mut [Block]) -> usize {
    retain(
        blocks,
        #[inline(always)]
        |block| bitmap.values(simd, block).simd_ne(0).to_bitmask(),
    )
}
