//! The texels of one mipmap level.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::base::{Fingerprint, Fingerprinter, OutOfMemory, Version, zeroed};

/// A level with at most this many texels is identified by a hash of them, so it is recognised when a program
/// makes it anew in every frame, as programs do with text. A larger level gets a unique number instead, since
/// hashing it would slow down video and atlases.
const MAX_HASHED_TEXELS: usize = 1 << 17;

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
    /// The 128-bit value that identifies `texels`, from the first time that a renderer needs it until the
    /// next write.
    fingerprint: OnceLock<Fingerprint>,
}

impl MipLevel {
    /// A level of zeros, none of whose sides may be 0. The sampler indexes texels with 32 bits, so a level
    /// with more texels than that counts as out of memory.
    pub fn new(size: [u32; 3], border: [u32; 3]) -> Result<Self, OutOfMemory> {
        let [width, height, depth] = size.map(u64::from);
        let count = u32::try_from((width + 1) * (height + 1) * depth).map_err(|_| OutOfMemory)? as usize;
        Ok(Self { size, border, texels: zeroed(count)?, fingerprint: OnceLock::new() })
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
    /// replaced by a copy. Storing what is there already copies nothing, and keeps the fingerprint.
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
                *level = Arc::new(copy);
                Arc::get_mut(level).expect("a new Arc is unique")
            }
        };
        let start = level.row_start(y, z);
        let pitch = level.pitch();
        let row = &mut level.texels[start..][..pitch];
        row[columns].copy_from_slice(texels);
        row[pitch - 1] = row[0];
        if y == 0 {
            let after_last = level.row_start(level.size[1], z);
            level.texels.copy_within(start..start + pitch, after_last);
        }
        level.fingerprint.take();
        Ok(())
    }

    fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| {
            if self.texels.len() <= MAX_HASHED_TEXELS {
                Fingerprinter::of_slice(&self.texels)
            } else {
                Version::fresh().number().into()
            }
        })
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
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The method `fingerprint` stands for the texels, and fills the field of that name.
        let Self { size, border, texels: _, fingerprint: _ } = self;
        (size, border, self.fingerprint()).hash(state);
    }
}
