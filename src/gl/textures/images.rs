//! Specifying images, from the client's memory or from the framebuffer (sections 3.8.1 and 3.8.2).

use std::array;
use std::sync::Arc;

use super::description::Description;
use super::internal_format::{BaseFormat, InternalFormat};
use super::mipmaps;
use super::object::Contents;
use super::target::{Place, max_size};
use crate::gl::constants::GL_STENCIL_INDEX;
use crate::gl::pixel_rects::{Buffer, Image, Layout, PixelRects, parse_size, rows};
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::{Context, GlError, GlResult};

/// The arguments of a call that makes a whole image.
pub struct Definition {
    place: Place,
    description: Description,
}

impl Definition {
    /// For `glTexImage`, whose pixels are in `layout`. `sides` has an entry for each of the call's axes.
    pub fn parse(
        target: GLenum,
        level: GLint,
        internal_format: GLint,
        sides: &[GLsizei],
        border: GLint,
        layout: &Layout,
    ) -> GlResult<Self> {
        let place = Place::parse(target, level, Some(sides.len()))?;
        let format = InternalFormat::parse(internal_format as GLenum).ok_or_else(|| {
            GlError::invalid_value(format_args!("internalformat cannot be {internal_format:#06x}"))
        })?;
        check_source(format.base, layout)?;
        Self::new(place, format, sides, border)
    }

    /// For `glCopyTexImage`.
    pub fn parse_copy(
        target: GLenum,
        level: GLint,
        internal_format: GLenum,
        sides: &[GLsizei],
        border: GLint,
    ) -> GlResult<Self> {
        let place = Place::parse_real(target, level, Some(sides.len()))?;
        let format = InternalFormat::parse(internal_format)
            .filter(|_| !matches!(internal_format, 1..=4))
            .ok_or_else(|| GlError::invalid_enum("internalformat", internal_format))?;
        Self::new(place, format, sides, border)
    }

    fn new(place: Place, format: InternalFormat, sides: &[GLsizei], border: GLint) -> GlResult<Self> {
        let description = Description::parse(place.shape, format, sides, border)?;
        if !place.proxy {
            description.check_limits(place)?;
        }
        Ok(Self { place, description })
    }
}

/// The arguments of a call that replaces part of an image.
pub struct Part {
    place: Place,
    /// From the first texel within the border.
    offset: [GLint; 3],
    size: [u32; 3],
}

impl Part {
    /// `offsets` has an entry for each of the call's axes.
    pub fn parse(target: GLenum, level: GLint, offsets: &[GLint], sides: &[GLsizei]) -> GlResult<Self> {
        let place = Place::parse_real(target, level, Some(offsets.len()))?;
        let size = parse_size(sides)?;
        if size.iter().any(|&side| side > max_size(place.shape) + 2) {
            return Err(GlError::invalid_value("a side is longer than any texture's"));
        }
        Ok(Self { place, offset: array::from_fn(|axis| offsets.get(axis).copied().unwrap_or(0)), size })
    }

    /// The part's place in the image as it is now.
    fn locate(&self, contents: &Contents) -> GlResult<Region> {
        let image = contents.image(self.place.index());
        let Description { format, size, border } =
            image.ok_or_else(|| GlError::invalid_operation("the level has no image"))?.description;
        let mut corner = [0; 3];
        for axis in 0..3 {
            let start = i64::from(self.offset[axis]) + i64::from(border[axis]);
            if start < 0 || start + i64::from(self.size[axis]) > i64::from(size[axis]) {
                return Err(GlError::invalid_value("the offsets and the size reach outside the image"));
            }
            corner[axis] = start as u32;
        }
        Ok(Region { base: format.base, corner, size: self.size })
    }
}

/// Texels to write, counted from the border's corner.
struct Region {
    base: BaseFormat,
    corner: [u32; 3],
    size: [u32; 3],
}

fn source_buffer(base: BaseFormat) -> Buffer {
    if base == BaseFormat::Depth { Buffer::Depth } else { Buffer::Color }
}

fn check_source(base: BaseFormat, layout: &Layout) -> GlResult {
    match Buffer::of(layout.format.group) {
        Buffer::Stencil => Err(GlError::invalid_enum("format", GL_STENCIL_INDEX)),
        buffer if buffer == source_buffer(base) => Ok(()),
        _ => Err(GlError::invalid_operation("only one of the format and the internal format is of depths")),
    }
}

impl Context {
    pub fn define_proxy(&mut self, Definition { place, description }: &Definition) {
        let fits = description.check_limits(*place).is_ok();
        self.textures.proxies[place.shape as usize][place.level] = fits.then_some(*description);
    }

    pub fn define_image(&mut self, definition: &Definition, image: Image<'_>) -> GlResult {
        let Definition { place, description } = *definition;
        let prepare = |contents: &mut Contents| {
            let base = description.format.base;
            // Memory that is never written costs nothing.
            let is_ready =
                contents.define(place.index(), description)? && !image.has_pixels() && base.texel(0) == 0;
            Ok(Region { base, corner: [0; 3], size: if is_ready { [0; 3] } else { description.size } })
        };
        self.store(place, prepare, |pixel_rects, position, row| {
            image.read_row(&pixel_rects.transfer, position, row)
        })
    }

    pub fn replace_part(&mut self, part: &Part, image: Image<'_>) -> GlResult {
        let prepare = |contents: &mut Contents| {
            let region = part.locate(contents)?;
            check_source(region.base, image.layout)?;
            Ok(if image.has_pixels() { region } else { Region { size: [0; 3], ..region } })
        };
        self.store(part.place, prepare, |pixel_rects, position, row| {
            image.read_row(&pixel_rects.transfer, position, row);
        })
    }

    pub fn copy_image(&mut self, definition: &Definition, origin: [GLint; 2]) -> GlResult {
        let Definition { place, description } = *definition;
        let (base, size) = (description.format.base, description.size);
        self.capture(source_buffer(base), origin, [size[0], size[1]])?;
        let prepare = |contents: &mut Contents| {
            contents.define(place.index(), description)?;
            Ok(Region { base, corner: [0; 3], size })
        };
        self.store(place, prepare, |pixel_rects, [x, y, _], row| pixel_rects.capture.read_row([x, y], row))
    }

    /// Texels whose pixels are outside the read buffer stay as they are.
    pub fn copy_part(&mut self, part: &Part, origin: [GLint; 2]) -> GlResult {
        let base = part.locate(&self.textures.bound(part.place.shape).contents())?.base;
        self.capture(source_buffer(base), origin, [part.size[0], part.size[1]])?;
        let ([left, bottom], [width, height]) =
            (self.pixel_rects.capture.offset(), self.pixel_rects.capture.size());
        let prepare = |contents: &mut Contents| {
            // Another thread may have had the image meanwhile.
            let Region { base: now, corner: [x, y, z], .. } = part.locate(contents)?;
            let size = if now == base { [width, height, 1] } else { [0; 3] };
            Ok(Region { base, corner: [x + left, y + bottom, z], size })
        };
        self.store(part.place, prepare, |pixel_rects, [x, y, _], row| {
            pixel_rects.capture.read_row([x + left, y + bottom], row);
        })
    }

    /// Writes the region that `prepare` gives. `read` fills a row of colours or depths, from a position
    /// within the region.
    fn store(
        &mut self,
        place: Place,
        prepare: impl FnOnce(&mut Contents) -> GlResult<Region>,
        read: impl Fn(&PixelRects, [u32; 3], &mut [u32]),
    ) -> GlResult {
        let generation = self.recorder.generation();
        if self.textures.waste.is_too_much(generation) {
            self.render_pending()?;
        }
        let texture = Arc::clone(self.textures.bound(place.shape));
        let row = &mut self.textures.row;
        let (new_bytes, wasted) = texture.edit(|contents| -> GlResult<(usize, usize)> {
            let Region { base, corner, size } = prepare(contents)?;
            let made = contents.take_new_bytes();
            row.resize(size[0] as usize, 0);
            for [y, z] in rows(size) {
                read(&self.pixel_rects, [0, y, z], row);
                base.expand(row);
                contents.write(place.index(), [corner[0], corner[1] + y, corner[2] + z], row)?;
            }
            let (copied, parameters) = (contents.take_new_bytes(), contents.parameters());
            if parameters.generates_mipmaps && place.level == parameters.base_level as usize {
                mipmaps::generate(contents, place, row)?;
            }
            let written = size.iter().fold(size_of::<u32>(), |bytes, &side| bytes * side as usize);
            Ok((made + copied + contents.take_new_bytes(), copied.saturating_sub(written)))
        })?;
        self.note_snapshot(new_bytes)?;
        self.textures.waste.add(wasted, [generation, self.recorder.generation()], self.binding.bounds);
        Ok(())
    }
}
