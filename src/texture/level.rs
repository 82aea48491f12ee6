//! The texels of one mipmap level.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::{OutOfMemory, RegionCache, RegionTable, zeroed};

/// One image of a texture, with row 0 at t = 0. Recorded frames hold it through an `Arc`, and a write
/// copies it if they do.
///
/// Each row is followed by a copy of its first texel, and each slice by a copy of its first row. The
/// bilinear sampler can then load any 2x2 square as two pairs, even where the texture repeats.
#[derive(Debug)]
pub struct MipLevel {
    /// The width, height and depth in texels, borders included.
    size: [u32; 3],
    /// The texels of border at each end of each axis, which is 0 or 1.
    border: [u32; 3],
    texels: Vec<u32>,
    /// The fingerprints of the texels, by region.
    regions: RegionCache,
}

impl MipLevel {
    /// A level of zeros, none of whose sides may be 0. The sampler indexes texels with 32 bits, so a level
    /// with more texels than that counts as out of memory.
    pub fn new(size: [u32; 3], border: [u32; 3]) -> Result<Self, OutOfMemory> {
        let [width, height, depth] = size.map(u64::from);
        let count = u32::try_from((width + 1) * (height + 1) * depth).map_err(|_| OutOfMemory)? as usize;
        Ok(Self { size, border, texels: zeroed(count)?, regions: RegionCache::default() })
    }

    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    pub fn border(&self) -> [u32; 3] {
        self.border
    }

    /// The number of texels from the start of one row to the start of the next.
    pub fn pitch(&self) -> usize {
        self.size[0] as usize + 1
    }

    /// The distance in [`Self::padded`] from a texel to its neighbour in x, in y and in z.
    pub fn steps(&self) -> [u32; 3] {
        [1, self.pitch() as u32, self.row_start(0, 1) as u32]
    }

    /// All texels, with the copies that follow each row and each slice.
    pub fn padded(&self) -> &[u32] {
        &self.texels
    }

    /// Row `y` of slice `z`, with its border texels. Both coordinates count from the border's corner.
    pub fn row(&self, y: u32, z: u32) -> &[u32] {
        &self.texels[self.row_start(y, z)..][..self.size[0] as usize]
    }

    /// Stores `texels` in one row, from the `position` (x, y, z) on. If the level is shared, it is first
    /// replaced by a copy. Storing what is there already copies nothing, and keeps the fingerprints.
    pub fn write(level: &mut Arc<Self>, position: [u32; 3], texels: &[u32]) -> Result<(), OutOfMemory> {
        let [x, y, z] = position;
        let columns = x as usize..x as usize + texels.len();
        if level.row(y, z)[columns.clone()] == *texels {
            return Ok(());
        }
        let level = match Arc::get_mut(level) {
            Some(level) => level,
            None => {
                let mut copy = Self::new(level.size, level.border)?;
                copy.texels.copy_from_slice(&level.texels);
                copy.regions = level.regions.clone();
                *level = Arc::new(copy);
                Arc::get_mut(level).expect("a new Arc is unique")
            }
        };
        let start = level.row_start(y, z);
        let pitch = level.pitch();
        let row = &mut level.texels[start..][..pitch];
        let stacked_y = z as usize * level.size[1] as usize + y as usize;
        level.regions.invalidate(columns.start, stacked_y, &row[columns.clone()], texels);
        row[columns].copy_from_slice(texels);
        row[pitch - 1] = row[0];
        if y == 0 {
            let after_last = level.row_start(level.size[1], z);
            level.texels.copy_within(start..start + pitch, after_last);
        }
        Ok(())
    }

    /// The fingerprints of the texels, by region. The slices of a volume count as rows of one tall image.
    #[inline]
    pub fn regions(&self) -> &RegionTable {
        let [width, height, depth] = self.size.map(|side| side as usize);
        self.regions.table(width, height * depth, |y| self.row((y % height) as u32, (y / height) as u32))
    }

    fn row_start(&self, y: u32, z: u32) -> usize {
        (z as usize * (self.size[1] as usize + 1) + y as usize) * self.pitch()
    }
}

impl PartialEq for MipLevel {
    /// Compares addresses. A level never changes while it is shared, so that is enough, and recording need
    /// not hash any texel.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for MipLevel {}

impl Hash for MipLevel {
    /// Leaves out the texels. A draw depends on only those that it samples, through [`MipLevel::regions`].
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { size, border, texels: _, regions: _ } = self;
        (size, border).hash(state);
    }
}
