//! Fetches and filters texels of flat images, 16 pixels at a time.
//!
//! From a coordinate to a filtered texel is a long chain of dependent steps. So one loop works out the
//! addresses for a whole batch and another fetches, and each is short enough for several blocks to overlap.

use arrayvec::ArrayVec;

use super::texturing::{FRACTION, Lookup, Lookups, ONE, Texturing};
use crate::pixels::batch::{BATCH, Block, Register};
use crate::simd::*;
use crate::texture::{MipLevel, Wrap};

/// One axis of an image, under one filter and wrap mode.
#[derive(Clone, Copy)]
struct Axis {
    size: i32,
    least: i32,
    most: i32,
}

impl Axis {
    #[inline(always)]
    fn new(size: u32, wrap: Wrap, linear: bool) -> Self {
        let size = size as i32 * ONE;
        // A repeating axis may reach the padding, which has the first texel again.
        let (least, most) = match (wrap == Wrap::Repeat, linear) {
            (true, true) => (-ONE, size - 1),
            (true, false) => (0, size),
            (false, true) => (0, size - ONE),
            (false, false) => (0, size - 1),
        };
        Self { size, least, most }
    }

    /// From the first texel's centre with the linear filter, otherwise from its edge.
    #[inline(always)]
    fn position<S: Simd>(self, coordinate: Floats<S>, linear: bool) -> Pixels<S> {
        let position = round_to_int(coordinate * self.size as f32) - if linear { ONE / 2 } else { 0 };
        let position = position.max(self.least).min(self.most).cast_unsigned();
        // As an unsigned number, a position left of the first centre is huge until it wraps around.
        if linear { position.min(position + self.size as u32) } else { position }
    }

    /// The share of the filter's weight that falls on the image and not on the border.
    #[inline(always)]
    fn share_inside<S: Simd>(self, coordinate: Floats<S>, wrap: Wrap, linear: bool) -> Floats<S> {
        let (one, zero) = (Floats::splat(coordinate.simd, 1.0), Floats::splat(coordinate.simd, 0.0));
        match (wrap, linear) {
            (Wrap::Clamp | Wrap::ClampToBorder, true) => {
                clamped(lesser(coordinate, 1.0 - coordinate) * (self.size / ONE) as f32 + 0.5, 0.0, 1.0)
            }
            (Wrap::ClampToBorder, false) => {
                (coordinate.simd_ge(0.0) & coordinate.simd_lt(1.0)).select(one, zero)
            }
            _ => one,
        }
    }
}

#[derive(Clone, Copy)]
struct Image<'a> {
    texels: &'a [u32],
    pitch: usize,
    axes: [Axis; 2],
    wrap: [Wrap; 2],
    linear: bool,
}

impl<'a> Image<'a> {
    #[inline(always)]
    fn new(texturing: &Texturing, level: &'a MipLevel, linear: bool) -> Self {
        let ([width, height, _], wrap) = (level.size(), texturing.wrap());
        Self {
            texels: level.padded(),
            pitch: level.pitch(),
            axes: [Axis::new(width, wrap[0], linear), Axis::new(height, wrap[1], linear)],
            wrap,
            linear,
        }
    }

    #[inline(always)]
    fn address<S: Simd>(&self, simd: S, lookup: &Lookup) -> Fetch<'a> {
        let x = self.axes[0].position::<S>(lookup.coordinates[0].load(simd), self.linear);
        let y = self.axes[1].position::<S>(lookup.coordinates[1].load(simd), self.linear);
        let indices = (y >> FRACTION) * self.pitch as u32 + (x >> FRACTION);
        Fetch {
            places: Places::new(self.texels, self.linear.then_some(self.pitch), indices),
            fractions: Lanes((((x & 0xffff) | (y << 16)) & 0x7fff_7fff).into()),
        }
    }

    /// Mixes the border into texels that were fetched with their coordinates clamped to the edge.
    #[inline(always)]
    fn with_border<S: Simd>(&self, color: u32, texels: Pixels<S>, lookup: &Lookup) -> Pixels<S> {
        let simd = texels.simd;
        let across =
            self.axes[0].share_inside::<S>(lookup.coordinates[0].load(simd), self.wrap[0], self.linear);
        let down =
            self.axes[1].share_inside::<S>(lookup.coordinates[1].load(simd), self.wrap[1], self.linear);
        Channels::of(Pixels::splat(simd, color)).lerp(Channels::of(texels), weight_of(across * down)).pack()
    }
}

/// Where a block's texels are in one image.
struct Fetch<'a> {
    places: Places<'a>,
    /// The weights of the right and of the lower texels.
    fractions: Lanes<u32>,
}

impl Fetch<'_> {
    #[inline(always)]
    fn texels<S: Simd>(&self, simd: S) -> Pixels<S> {
        let Some([top, bottom]) = self.places.squares(simd) else { return self.places.values(simd) };
        let [across, down] = each_word(self.fractions.load(simd));
        let top = Channels::of(top[0]).lerp(Channels::of(top[1]), across);
        let bottom = Channels::of(bottom[0]).lerp(Channels::of(bottom[1]), across);
        top.lerp(bottom, down).pack()
    }
}

#[simd]
pub fn from_one_image<S: Simd, const LINEAR: bool>(
    simd: S,
    texturing: &Texturing,
    lookups: &[Lookup],
    texels: &mut Register<u32>,
) {
    let image = Image::new(texturing, &texturing.sampler.levels[0], LINEAR);
    let mut fetches = ArrayVec::<Fetch, BATCH>::new();
    for lookup in lookups {
        fetches.push(image.address(simd, lookup));
    }
    fetches.iter().for_each(|fetch| fetch.places.prefetch());
    for (fetch, texels) in fetches.iter().zip(&mut *texels) {
        texels.store(fetch.texels(simd));
    }
    if let Some(color) = texturing.border_color(LINEAR) {
        for (lookup, texels) in lookups.iter().zip(texels) {
            texels.store(image.with_border::<S>(color, texels.load(simd), lookup));
        }
    }
}

/// What a fetch is for.
#[derive(Clone, Copy)]
struct Purpose {
    block: u8,
    choice: u8,
    lanes: u16,
}

/// A block is sampled once for each image that its pixels chose, which is nearly always one.
#[simd]
pub fn from_chosen_images<S: Simd>(
    simd: S,
    texturing: &Texturing,
    (blocks, lookups): (&[Block], &Lookups),
    texels: &mut Register<u32>,
) {
    let mut left = [0; BATCH];
    left.iter_mut().zip(blocks).for_each(|(left, block)| *left = block.mask);
    let mut unfinished = (1 << blocks.len()) - 1;
    while unfinished != 0 {
        let (mut first_level, mut next_level) =
            (ArrayVec::<Purpose, BATCH>::new(), ArrayVec::<Purpose, BATCH>::new());
        for block in set_bits(std::mem::take(&mut unfinished)).map(|block| block % BATCH) {
            let lookup = &lookups[block];
            let (choice, lanes) = lookup.first_choice(simd, left[block]);
            first_level.push(Purpose { block: block as u8, choice, lanes });
            if lookup.has_next_level(simd, lanes) {
                next_level.push(Purpose {
                    block: block as u8,
                    choice: choice + 2 * texturing.faces as u8,
                    lanes,
                });
            }
            left[block] &= !lanes;
            unfinished |= u64::from(left[block] != 0) << block;
        }
        fetch_for(simd, texturing, (&first_level, lookups), false, texels);
        if !next_level.is_empty() {
            fetch_for(simd, texturing, (&next_level, lookups), true, texels);
        }
    }
}

/// Sets the texels of some lanes of some blocks, or blends the next level into them.
#[simd]
fn fetch_for<S: Simd>(
    simd: S,
    texturing: &Texturing,
    (purposes, lookups): (&[Purpose], &Lookups),
    blends: bool,
    texels: &mut Register<u32>,
) {
    let image = |choice: u8| {
        Image::new(texturing, &texturing.sampler.levels[usize::from(choice / 2)], choice % 2 == 1)
    };
    let mut fetches = ArrayVec::<Fetch, BATCH>::new();
    for alike in purposes.chunk_by(|a, b| a.choice == b.choice) {
        let image = image(alike[0].choice);
        for purpose in alike {
            fetches.push(image.address(simd, &lookups[usize::from(purpose.block) % BATCH]));
        }
    }
    fetches.iter().for_each(|fetch| fetch.places.prefetch());
    let has_border = texturing.border_color(true).is_some();
    for (fetch, purpose) in fetches.iter().zip(purposes) {
        let block = usize::from(purpose.block) % BATCH;
        let (mut color, old) = (fetch.texels(simd), texels[block].load(simd));
        if has_border && let Some(border) = texturing.border_color(purpose.choice % 2 == 1) {
            color = image(purpose.choice).with_border(border, color, &lookups[block]);
        }
        if blends {
            color = lookups[block].blend_levels(old, color);
        }
        texels[block].store(Mask::from_bitmask(simd, purpose.lanes.into()).select(color, old));
    }
}
