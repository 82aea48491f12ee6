//! Access to X fonts: section 3.3.11 of the GLX 1.4 specification.

use std::ffi::c_int;

use tgl::ffi::*;

use super::boundary::{GlxOpcode, Xid, with_current_binding};
use crate::error::GlxError;
use crate::font::{Glyph, XFont};

/// The `glPixelStore` settings, as names and values, for a glyph's tightly packed rows.
const GLYPH_UNPACKING: [(GLenum, GLint); 5] = [
    (GL_UNPACK_ALIGNMENT, 1),
    (GL_UNPACK_LSB_FIRST, 0),
    (GL_UNPACK_ROW_LENGTH, 0),
    (GL_UNPACK_SKIP_PIXELS, 0),
    (GL_UNPACK_SKIP_ROWS, 0),
];

/// Character codes have 16 bits, so no font has more glyphs than this.
const MAX_GLYPHS: c_int = 1 << 16;

/// Makes a display list with one `glBitmap` for each character, or an empty one where the font has none.
pub extern "C" fn glXUseXFont(font: Xid, first: c_int, count: c_int, list_base: c_int) {
    with_current_binding(GlxOpcode::UseXFont, |current| {
        let is_compiling_list = get_integer(GL_LIST_INDEX) != 0;
        if is_compiling_list {
            return Err(GlxError::GlxBadContextState);
        }
        let font = XFont::open(&current.display.connection, font as u32)?;
        let program_unpacking = GLYPH_UNPACKING.map(|(name, _)| (name, get_integer(name)));
        let program_buffer = get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING_ARB) as GLuint;
        set_unpacking(&GLYPH_UNPACKING);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER_ARB, 0);
        let result = (0..count.min(MAX_GLYPHS)).try_for_each(|index| {
            let glyph = font.glyph(first.saturating_add(index))?;
            glNewList(list_base.wrapping_add(index) as GLuint, GL_COMPILE);
            if let Some(glyph) = glyph {
                draw_glyph(&glyph);
            }
            glEndList();
            Ok(())
        });
        set_unpacking(&program_unpacking);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER_ARB, program_buffer);
        result
    });
}

fn get_integer(name: GLenum) -> GLint {
    let mut value = 0;
    // SAFETY: every name that this file asks for has one value.
    unsafe { glGetIntegerv(name, &mut value) };
    value
}

fn set_unpacking(settings: &[(GLenum, GLint)]) {
    for &(name, value) in settings {
        glPixelStorei(name, value);
    }
}

fn draw_glyph(glyph: &Glyph) {
    let Glyph { metrics, width, height, ref bits } = *glyph;
    let x_origin = -f32::from(metrics.left_side_bearing);
    let y_origin = f32::from(metrics.descent);
    let advance = f32::from(metrics.character_width);
    // SAFETY: `bits` is a bitmap of this size under `GLYPH_UNPACKING`, which the only caller has set.
    unsafe { glBitmap(width.into(), height.into(), x_origin, y_origin, advance, 0.0, bits.as_ptr()) };
}
