//! Writes boxes of texels to an image, through its blocks if it is compressed.
//!
//! A compressed image is kept twice: as blocks, for `glGetCompressedTexImage`, and as the texels that they
//! decode to, for everything else. Each write here keeps the two in step.

use std::array;
use std::ops::Range;

use super::object::{TextureContents, TextureImage};
use super::s3tc::{BLOCK_SIDE, BlockFormat};
use crate::gl::GlResult;
use crate::gl::pixel_rects::rows;

const SIDE: usize = BLOCK_SIDE as usize;

/// Replaces the texels of the image at `index`, in the box of `size` from `corner` on. `fill` gives each row,
/// for a position that is counted from that corner. `row` is scratch memory.
pub(super) fn write_box(
    contents: &mut TextureContents,
    index: usize,
    corner: [u32; 3],
    size: [u32; 3],
    row: &mut Vec<u32>,
    fill: impl Fn([u32; 3], &mut [u32]),
) -> GlResult {
    if let Some(area) = BlockArea::around(contents, index, corner, size) {
        return area.compress(contents, row, &fill);
    }
    row.resize(size[0] as usize, 0);
    for [y, z] in rows(size) {
        fill([0, y, z], row);
        contents.write(index, [corner[0], corner[1] + y, corner[2] + z], row)?;
    }
    Ok(())
}

/// A rectangle of texels in a compressed image, and the blocks that it touches.
pub(super) struct BlockArea {
    /// The image's index in its texture.
    index: usize,
    format: BlockFormat,
    /// The image's width and height.
    image_size: [usize; 2],
    /// The columns and the rows of texels.
    texels: [Range<usize>; 2],
    /// The columns and the rows of blocks.
    blocks: [Range<usize>; 2],
}

impl BlockArea {
    /// Returns `None` if the image at `index` is not compressed, or the box is empty.
    pub fn around(
        contents: &TextureContents,
        index: usize,
        corner: [u32; 3],
        size: [u32; 3],
    ) -> Option<Self> {
        let description = contents.image(index)?.description;
        let format = description.format.block_format()?;
        let texels = [0, 1].map(|axis| corner[axis] as usize..(corner[axis] + size[axis]) as usize);
        let blocks = texels.each_ref().map(|range| range.start / SIDE..range.end.div_ceil(SIDE));
        let image_size = [0, 1].map(|axis| description.size[axis] as usize);
        (!size.contains(&0)).then_some(Self { index, format, image_size, texels, blocks })
    }

    /// Replaces the blocks. `fill` gives the bytes of each row of them, by its number within the area.
    pub fn store(
        &self,
        contents: &mut TextureContents,
        strip: &mut Vec<u32>,
        fill: impl Fn(usize, &mut [u8]),
    ) -> GlResult {
        strip.resize(SIDE * self.pitch(), 0);
        for (number, block_row) in self.blocks[1].clone().enumerate() {
            fill(number, self.bytes(contents, block_row));
            self.decode(contents, block_row, strip)?;
        }
        Ok(())
    }

    /// Replaces the texels with those that `fill` gives, and compresses the blocks that have them again.
    fn compress(
        &self,
        contents: &mut TextureContents,
        strip: &mut Vec<u32>,
        fill: &dyn Fn([u32; 3], &mut [u32]),
    ) -> GlResult {
        let [columns, rows] = &self.texels;
        let touched = self.touched_columns();
        let pitch = self.pitch();
        strip.resize(SIDE * pitch, 0);
        for block_row in self.blocks[1].clone() {
            let Some(TextureImage { texels: Some(level), .. }) = contents.image(self.index) else { break };
            // Where a block reaches past the image, the last row and column stand in.
            for (y, row) in (SIDE * block_row..).zip(strip.chunks_mut(pitch)) {
                let y = y.min(self.image_size[1] - 1);
                let (inside, outside) = row.split_at_mut(touched.len());
                inside.copy_from_slice(&level.row(y as u32, 0)[touched.clone()]);
                if rows.contains(&y) {
                    let replaced = &mut inside[columns.start - touched.start..][..columns.len()];
                    fill([0, (y - rows.start) as u32, 0], replaced);
                }
                outside.fill(inside[inside.len() - 1]);
            }
            let blocks = self.bytes(contents, block_row).chunks_mut(self.format.block_bytes());
            for (left, block) in (0..).step_by(SIDE).zip(blocks) {
                let texels = array::from_fn(|texel| strip[texel / SIDE * pitch + left + texel % SIDE]);
                self.format.encode(&texels, block);
            }
            self.decode(contents, block_row, strip)?;
        }
        Ok(())
    }

    /// Makes the image's texels what one row of the blocks decodes to. `strip` has room for those texels.
    fn decode(&self, contents: &mut TextureContents, block_row: usize, strip: &mut [u32]) -> GlResult {
        let pitch = self.pitch();
        let blocks = self.bytes(contents, block_row).chunks(self.format.block_bytes());
        for (left, block) in (0..).step_by(SIDE).zip(blocks) {
            for (y, row) in self.format.decode(block).chunks(SIDE).enumerate() {
                strip[y * pitch + left..][..SIDE].copy_from_slice(row);
            }
        }
        let touched = self.touched_columns();
        for (y, row) in (SIDE * block_row..self.image_size[1]).zip(strip.chunks(pitch)) {
            contents.write(self.index, [touched.start as u32, y as u32, 0], &row[..touched.len()])?;
        }
        Ok(())
    }

    /// The bytes of the area's blocks in one of the image's rows of blocks.
    fn bytes<'a>(&self, contents: &'a mut TextureContents, block_row: usize) -> &'a mut [u8] {
        let block_bytes = self.format.block_bytes();
        let first = block_row * self.image_size[0].div_ceil(SIDE) + self.blocks[0].start;
        &mut contents.blocks_mut(self.index)[first * block_bytes..][..self.blocks[0].len() * block_bytes]
    }

    /// The width of the blocks together, in texels.
    fn pitch(&self) -> usize {
        SIDE * self.blocks[0].len()
    }

    /// The image's columns that are in the blocks.
    fn touched_columns(&self) -> Range<usize> {
        SIDE * self.blocks[0].start..(SIDE * self.blocks[0].end).min(self.image_size[0])
    }
}
