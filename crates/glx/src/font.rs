//! The glyphs of an X font, as bitmaps that `glBitmap` takes.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeGCAux, Charinfo, ConnectionExt as _, ImageFormat, ImageOrder, QueryFontReply, Rectangle, Setup,
};

use crate::error::{Error, Result};
use crate::x11::Server;

pub struct Glyph {
    pub metrics: Charinfo,
    pub width: i16,
    pub height: i16,
    /// Rows of whole bytes, the bottom one first, with the leftmost pixel in the highest bit.
    pub bits: Vec<u8>,
}

/// A font, and a one-bit pixmap on which the server draws its glyphs.
pub struct Font<'a> {
    server: &'a Server,
    info: QueryFontReply,
    pixmap: u32,
    gc: u32,
}

impl<'a> Font<'a> {
    pub fn open(server: &'a Server, font: u32) -> Result<Self> {
        let connection = server.connection()?;
        let info = connection.query_font(font)?.reply().map_err(|_| Error::Font(font))?;
        let (least, most) = (info.min_bounds, info.max_bounds);
        let width = most.right_side_bearing.saturating_sub(least.left_side_bearing).max(1) as u16;
        let height = most.ascent.saturating_add(most.descent).max(1) as u16;
        let pixmap = connection.generate_id()?;
        connection.create_pixmap(1, pixmap, connection.setup().roots[0].root, width, height)?.check()?;
        let gc = server.create_gc(pixmap)?;
        connection.change_gc(gc, &ChangeGCAux::new().font(font))?.ignore_error();
        Ok(Self { server, info, pixmap, gc })
    }

    /// `None` if the font has no such glyph.
    pub fn glyph(&self, code: i32) -> Result<Option<Glyph>> {
        let Some((metrics, [high, low])) = self.metrics(code) else { return Ok(None) };
        let width = metrics.right_side_bearing.saturating_sub(metrics.left_side_bearing);
        let height = metrics.ascent.saturating_add(metrics.descent);
        if width <= 0 || height <= 0 {
            return Ok(Some(Glyph { metrics, width: 0, height: 0, bits: Vec::new() }));
        }
        let (connection, pixmap, gc) = (self.server.connection()?, self.pixmap, self.gc);
        let area = Rectangle { x: 0, y: 0, width: width as u16, height: height as u16 };
        connection.change_gc(gc, &ChangeGCAux::new().foreground(0))?.ignore_error();
        connection.poly_fill_rectangle(pixmap, gc, &[area])?.ignore_error();
        connection.change_gc(gc, &ChangeGCAux::new().foreground(1))?.ignore_error();
        // A text item is a count, an offset and the characters.
        let text = [1, 0, high, low];
        connection.poly_text16(pixmap, gc, -metrics.left_side_bearing, metrics.ascent, &text)?.ignore_error();
        let image = connection.get_image(ImageFormat::XY_PIXMAP, pixmap, 0, 0, area.width, area.height, 1)?;
        let bits = repack(connection.setup(), &image.reply()?.data, width as usize);
        Ok(Some(Glyph { metrics, width, height, bits }))
    }

    /// With the two bytes that name the glyph. A font is a matrix of rows, and an 8-bit font has one row.
    fn metrics(&self, code: i32) -> Option<(Charinfo, [u8; 2])> {
        let info = &self.info;
        let code = u16::try_from(code).ok()?;
        let bytes = code.to_be_bytes();
        let (row, column) = if info.max_byte1 == 0 { (0, code) } else { (bytes[0], bytes[1].into()) };
        let columns = info.min_char_or_byte2..=info.max_char_or_byte2;
        if !(info.min_byte1..=info.max_byte1).contains(&row) || !columns.contains(&column) {
            return None;
        }
        let index = usize::from(row - info.min_byte1) * columns.len() + usize::from(column - columns.start());
        Some((info.char_infos.get(index).copied().unwrap_or(info.max_bounds), bytes))
    }
}

impl Drop for Font<'_> {
    fn drop(&mut self) {
        self.server.free_gc(self.gc);
        let Ok(connection) = self.server.connection() else { return };
        if let Ok(cookie) = connection.free_pixmap(self.pixmap) {
            cookie.ignore_error();
        }
    }
}

/// From the server's layout of a bitmap to that of [`Glyph::bits`].
fn repack(setup: &Setup, data: &[u8], width: usize) -> Vec<u8> {
    let pitch = width.next_multiple_of(setup.bitmap_format_scanline_pad.into()) / 8;
    let low_first = setup.bitmap_format_bit_order == ImageOrder::LSB_FIRST;
    // Where the orders of bits and bytes differ, the bytes of each unit run from right to left.
    let same_order = setup.bitmap_format_bit_order == setup.image_byte_order;
    let mirror = if same_order { 0 } else { usize::from(setup.bitmap_format_scanline_unit / 8 - 1) };
    let bytes =
        data.chunks_exact(pitch).rev().flat_map(|row| (0..width.div_ceil(8)).map(|x| row[x ^ mirror]));
    bytes.map(|byte| if low_first { byte.reverse_bits() } else { byte }).collect()
}
