//! The textures, images, lists and buffers that calls use, and the calls that change them.

use std::ops::RangeInclusive;
use std::ptr;

use tgl::ffi::*;

use super::dice::Dice;
use super::draws::Shape;
use super::program::Action;
use super::run::Scene;
use super::table;
use crate::support::page::COLOR_FORMATS;
use crate::support::*;

pub const CHANGES: &[Action] = table![
    replace_texture,
    patch_texture,
    copy_to_texture,
    replace_image,
    capture_image,
    capture_actor,
    replace_list,
    replace_buffer,
    patch_buffer
];

/// The target of each texture, by its name. That of name 0 is the default one, which is incomplete.
pub const TEXTURES: [GLenum; 8] = [
    GL_TEXTURE_2D,
    GL_TEXTURE_2D,
    GL_TEXTURE_2D,
    GL_TEXTURE_2D,
    GL_TEXTURE_2D,
    GL_TEXTURE_1D,
    GL_TEXTURE_3D,
    GL_TEXTURE_CUBE_MAP,
];
const FLAT_TEXTURES: RangeInclusive<GLuint> = 1..=3;
pub const DEPTH_TEXTURE: GLuint = 4;
pub const LISTS: RangeInclusive<GLuint> = 1..=3;
pub const BUFFER: GLuint = 1;

pub struct Objects {
    pub sprites: [*mut TGLBlitImage; 3],
    /// Opaque, and as large as any surface.
    pub backdrop: *mut TGLBlitImage,
    /// Colours and depths of one size.
    pub actor: [*mut TGLBlitImage; 2],
    /// What [`BUFFER`] holds.
    pub buffered: Shape,
}

impl Objects {
    pub fn new(dice: &mut Dice) -> Self {
        let new_image = || tglGenBlitImage();
        let (sprites, actor) = ([(); 3].map(|()| new_image()), [(); 2].map(|()| new_image()));
        let objects = Self { sprites, backdrop: new_image(), actor, buffered: Shape::random(dice) };
        (1..TEXTURES.len() as GLuint).for_each(|name| define_texture(name, dice));
        sprites.into_iter().for_each(|sprite| upload_sprite(sprite, dice));
        upload(objects.backdrop, [520, 400], TGL_FORMAT_RGB565, false, dice);
        let depth_format = dice.pick(&[TGL_FORMAT_DEPTH16, TGL_FORMAT_DEPTH32]);
        for (image, format) in actor.into_iter().zip([TGL_FORMAT_RGBA8888, depth_format]) {
            upload(image, [70, 66], format, dice.one_in(2), dice);
        }
        LISTS.for_each(|name| define_list(name, dice));
        store_in_buffer(&objects.buffered);
        objects
    }
}

/// Runs `change` with the texture bound, on a unit whose binding it then restores.
fn with_texture(name: GLuint, change: impl FnOnce(GLenum)) {
    let target = TEXTURES[name as usize];
    let binding = match target {
        GL_TEXTURE_1D => GL_TEXTURE_BINDING_1D,
        GL_TEXTURE_2D => GL_TEXTURE_BINDING_2D,
        GL_TEXTURE_3D => GL_TEXTURE_BINDING_3D,
        _ => GL_TEXTURE_BINDING_CUBE_MAP,
    };
    let previous = get_integer(binding) as GLuint;
    glBindTexture(target, name);
    change(target);
    glBindTexture(target, previous);
}

fn define_texture(name: GLuint, dice: &mut Dice) {
    let color_format = dice.pick(&[GL_RGBA, GL_RGBA, GL_RGB, GL_ALPHA, GL_LUMINANCE_ALPHA, GL_INTENSITY]);
    let (internal, format, kind) = match name {
        DEPTH_TEXTURE => (GL_DEPTH_COMPONENT as i32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT),
        _ => (color_format as i32, GL_RGBA, GL_UNSIGNED_BYTE),
    };
    let border = i32::from(dice.one_in(8));
    let [width, height] = [(); 2].map(|()| dice.pick(&[1, 4, 16, 32, 64, 13]) + 2 * border);
    let depth = 2 + 2 * border;
    let bytes = dice.bytes((4 * width * (width + height) * depth) as usize + 24);
    let texels = bytes.as_ptr().cast();
    with_texture(name, |target| unsafe {
        glTexParameteri(target, GL_GENERATE_MIPMAP, 1);
        match target {
            GL_TEXTURE_1D => glTexImage1D(target, 0, internal, width, border, format, kind, texels),
            GL_TEXTURE_2D => glTexImage2D(target, 0, internal, width, height, border, format, kind, texels),
            GL_TEXTURE_3D => {
                glTexImage3D(target, 0, internal, width, height, depth, border, format, kind, texels)
            }
            _ => (GL_TEXTURE_CUBE_MAP_POSITIVE_X..).zip(0..6).for_each(|(face, skip)| {
                glTexImage2D(
                    face,
                    0,
                    internal,
                    width,
                    width,
                    border,
                    format,
                    kind,
                    texels.byte_add(4 * skip),
                );
            }),
        }
    });
}

fn replace_texture(_: &mut Scene, dice: &mut Dice) {
    let name = dice.among(1..=TEXTURES.len() as GLuint - 1);
    if dice.one_in(3) {
        unsafe { glDeleteTextures(1, &name) };
    }
    define_texture(name, dice);
}

/// A part of the bound flat texture, of at most the surface's size.
fn random_part(dice: &mut Dice) -> TGLRect {
    let [width, height, border] = [GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_BORDER].map(|name| {
        let mut value = 0;
        unsafe { glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, name, &mut value) };
        value
    });
    let size = [(width - 2 * border).min(dice.size[0]), (height - 2 * border).min(dice.size[1])];
    Dice::new(dice.seed(), size).area()
}

fn patch_texture(_: &mut Scene, dice: &mut Dice) {
    with_texture(dice.among(FLAT_TEXTURES), |target| {
        let TGLRect { x, y, width, height } = random_part(dice);
        let texels = dice.bytes((4 * width * height) as usize);
        unsafe {
            glTexSubImage2D(target, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, texels.as_ptr().cast())
        };
    });
}

fn copy_to_texture(_: &mut Scene, dice: &mut Dice) {
    with_texture(dice.among(FLAT_TEXTURES), |target| {
        let TGLRect { x, y, width, height } = random_part(dice);
        let [left, bottom] = [dice.int(0..=dice.size[0] - width), dice.int(0..=dice.size[1] - height)];
        glCopyTexSubImage2D(target, 0, x, y, left, bottom, width, height);
    });
}

fn upload(image: *mut TGLBlitImage, [width, height]: [i32; 2], format: GLenum, keyed: bool, dice: &mut Dice) {
    let pitch = width * bytes_per_pixel(format) as i32;
    let mut bytes = dice.bytes((pitch * height) as usize);
    let surface = TGLSurface { pixels: bytes.as_mut_ptr().cast(), width, height, pitch, format };
    unsafe { tglUploadBlitImage(image, &surface, 0, keyed) };
}

fn upload_sprite(image: *mut TGLBlitImage, dice: &mut Dice) {
    upload(image, [dice.int(1..=90), dice.int(1..=70)], dice.pick(&COLOR_FORMATS), dice.one_in(3), dice);
}

fn replace_image(scene: &mut Scene, dice: &mut Dice) {
    let sprite = &mut scene.objects.sprites[dice.index(3)];
    if dice.one_in(3) {
        tglDeleteBlitImage(std::mem::replace(sprite, tglGenBlitImage()));
    }
    upload_sprite(*sprite, dice);
}

fn capture_image(scene: &mut Scene, dice: &mut Dice) {
    unsafe { tglCaptureBlitImage(dice.pick(&scene.objects.sprites), &dice.area(), GL_COLOR_BUFFER_BIT) };
}

fn capture_actor(scene: &mut Scene, dice: &mut Dice) {
    if get_integer(GL_DEPTH_BITS) > 0 {
        let area = dice.area();
        for (image, buffer) in scene.objects.actor.into_iter().zip([GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT])
        {
            unsafe { tglCaptureBlitImage(image, &area, buffer) };
        }
    }
}

/// The first list is called by the others.
fn define_list(name: GLuint, dice: &mut Dice) {
    glNewList(name, GL_COMPILE);
    Shape::random(dice).draw_in_block();
    if name > 1 {
        glTranslatef(dice.float(-30.0..30.0), dice.float(-30.0..30.0), 0.0);
        glCallList(1);
    }
    glEndList();
}

fn replace_list(_: &mut Scene, dice: &mut Dice) {
    define_list(dice.among(LISTS), dice);
}

fn store_in_buffer(shape: &Shape) {
    glBindBuffer(GL_ARRAY_BUFFER, BUFFER);
    let (size, start) = (size_of_val(&*shape.vertices) as isize, shape.vertices.as_ptr().cast());
    unsafe { glBufferData(GL_ARRAY_BUFFER, size, start, GL_STATIC_DRAW) };
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

fn replace_buffer(scene: &mut Scene, dice: &mut Dice) {
    scene.objects.buffered = Shape::random(dice);
    store_in_buffer(&scene.objects.buffered);
}

/// Moves the first vertex.
fn patch_buffer(_: &mut Scene, dice: &mut Dice) {
    let place = dice.place().map(|value| value as f32);
    glBindBuffer(GL_ARRAY_BUFFER, BUFFER);
    unsafe {
        if dice.one_in(2) {
            glBufferSubData(GL_ARRAY_BUFFER, 0, size_of_val(&place) as isize, place.as_ptr().cast());
        } else {
            ptr::write_unaligned(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE).cast(), place);
            glUnmapBuffer(GL_ARRAY_BUFFER);
        }
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}
