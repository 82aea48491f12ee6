//! Access to X fonts: section 3.3.11.

use std::ffi::c_int;

use tgl::ffi::*;

use super::boundary::{Request, Xid, call_current};
use crate::error::Error;
use crate::font::{Font, Glyph};

/// The pixel-store settings that describe [`Glyph::bits`].
const UNPACKING: [(GLenum, GLint); 5] = [
    (GL_UNPACK_ALIGNMENT, 1),
    (GL_UNPACK_LSB_FIRST, 0),
    (GL_UNPACK_ROW_LENGTH, 0),
    (GL_UNPACK_SKIP_PIXELS, 0),
    (GL_UNPACK_SKIP_ROWS, 0),
];

pub extern "C" fn glXUseXFont(font: Xid, first: c_int, count: c_int, list_base: c_int) {
    call_current(Request::UseXFont, |current| {
        if integer(GL_LIST_INDEX) != 0 {
            return Err(Error::GlxContextState);
        }
        let font = Font::open(&current.display.server, font as u32)?;
        let saved = UNPACKING.map(|(name, _)| (name, integer(name)));
        set_unpacking(UNPACKING);
        // No font has more glyphs than 16 bits can name.
        let made = (0..count.min(1 << 16)).try_for_each(|index| {
            let glyph = font.glyph(first.saturating_add(index))?;
            glNewList(list_base.wrapping_add(index) as GLuint, GL_COMPILE);
            if let Some(glyph) = glyph {
                draw(&glyph);
            }
            glEndList();
            Ok(())
        });
        set_unpacking(saved);
        made
    });
}

fn integer(name: GLenum) -> GLint {
    let mut value = 0;
    // SAFETY: every name that this file asks for has one value.
    unsafe { glGetIntegerv(name, &mut value) };
    value
}

fn set_unpacking(settings: [(GLenum, GLint); UNPACKING.len()]) {
    for (name, value) in settings {
        glPixelStorei(name, value);
    }
}

fn draw(Glyph { metrics, width, height, bits }: &Glyph) {
    let (x_origin, y_origin) = (-f32::from(metrics.left_side_bearing), f32::from(metrics.descent));
    let (width, height, advance) =
        (GLsizei::from(*width), GLsizei::from(*height), metrics.character_width.into());
    // SAFETY: `bits` is a bitmap of this size under `UNPACKING`.
    unsafe { glBitmap(width, height, x_origin, y_origin, advance, 0.0, bits.as_ptr()) };
}
