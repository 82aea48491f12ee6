//! Shorthand for common calls.

use tgl::ffi::*;

/// Clears colour to `color`, and depth and stencil to their clear values.
pub fn clear(color: u32) {
    let [a, r, g, b] = color.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
    glClearColor(r, g, b, a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

/// Makes `color`, which is `0xAARRGGBB`, the current colour.
pub fn set_color(color: u32) {
    let [alpha, red, green, blue] = color.to_be_bytes();
    glColor4ub(red, green, blue, alpha);
}

/// Runs `calls` with a capability enabled.
pub fn enabled(capability: GLenum, calls: impl FnOnce()) {
    glEnable(capability);
    calls();
    glDisable(capability);
}

/// Enables blending, with these factors.
pub fn blend_with(source: GLenum, destination: GLenum) {
    glEnable(GL_BLEND);
    glBlendFunc(source, destination);
}

/// Enables the usual alpha blending.
pub fn blend_over() {
    blend_with(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

/// Runs `calls` between `glBegin` and `glEnd`.
pub fn block(mode: GLenum, calls: impl FnOnce()) {
    glBegin(mode);
    calls();
    glEnd();
}

/// Draws a quad at the near plane, in a context that uses pixel coordinates. It leaves `color` current.
pub fn fill(area: TGLRect, color: u32) {
    fill_at(area, 0.0, color);
}

/// Draws a quad at a depth from 0 to 1, in a context that uses pixel coordinates. It leaves `color` current.
pub fn fill_at(area: TGLRect, depth: f32, color: u32) {
    let right = area.x + area.width;
    let bottom = area.y + area.height;
    set_color(color);
    glBegin(GL_QUADS);
    for (x, y) in [(area.x, area.y), (area.x, bottom), (right, bottom), (right, area.y)] {
        glVertex3f(x as f32, y as f32, depth);
    }
    glEnd();
}
