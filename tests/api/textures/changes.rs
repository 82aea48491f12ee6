//! Textures that change while a recorded frame, or the last one, uses them.

use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

/// Draws the texture over one column of a context that is three pixels wide.
fn draw_column(column: u8) {
    draw_strip(f32::from(column) / 3.0, f32::from(column + 1) / 3.0, |_, _| [0.25; 3]);
}

/// Presents the texture stretched over a cleared frame, and returns whether anything was damaged.
fn present_texture(context: &TestContext) -> bool {
    clear(0);
    draw_texture();
    !context.present().is_empty()
}

#[test]
fn each_draw_keeps_the_texels_that_it_saw_in_every_frame() {
    let context = TestContext::new(3, 1);
    new_texture(GL_TEXTURE_2D);
    for _ in 0..3 {
        clear(0);
        upload(2, &[RED; 4]);
        draw_column(0);
        replace_texel(0, 0, 0, GREEN);
        draw_column(1);
        upload(1, &[BLUE]);
        draw_column(2);
        upload(1, &[WHITE]);
        context.present();
        assert_eq!(read_colors(3, 1), [RED, GREEN, BLUE]);
    }
}

#[test]
fn each_draw_keeps_the_parameters_that_it_saw() {
    let _context = TestContext::new(3, 1);
    new_texture(GL_TEXTURE_2D);
    upload(2, &[RED, GREEN]);
    let draw_beyond = |column: f32| draw_strip(column / 3.0, (column + 1.0) / 3.0, |_, _| [1.25, 0.5, 0.0]);
    draw_beyond(0.0);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    unsafe { glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, to_unit(BLUE).as_ptr()) };
    draw_beyond(1.0);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    draw_beyond(2.0);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    assert_eq!(read_colors(3, 1), [RED, BLUE, WHITE]);
}

#[test]
fn only_a_real_change_is_damage() {
    let context = TestContext::new(2, 2);
    let name = new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    upload(4, &[RED; 16]);
    assert!(present_texture(&context));

    glBindTexture(GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_2D, name);
    upload(4, &[RED; 16]);
    replace_texel(0, 3, 3, RED);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    assert!(!present_texture(&context));

    replace_texel(1, 1, 0, GREEN);
    assert!(present_texture(&context));
    assert_eq!(read_colors(2, 2), [RED, GREEN, RED, RED]);
}

#[test]
fn a_new_texel_reaches_the_filter_across_the_wrapped_edges() {
    let context = TestContext::new(1, 1);
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    upload(4, &[NOTHING; 16]);
    assert_eq!(sample([1.0; 3]), NOTHING);
    context.present();
    replace_texel(0, 0, 0, [200; 4]);
    assert_near(sample([1.0; 3]), to_unit([50; 4]), 1.0, "the far corner");
}

#[test]
fn a_deleted_texture_is_still_drawn_and_its_successor_is_a_change() {
    let context = TestContext::new(1, 1);
    for color in [RED, GREEN] {
        glEnable(GL_TEXTURE_2D);
        glBindTexture(GL_TEXTURE_2D, 1);
        upload(1, &[color]);
        clear(0);
        draw_texture();
        unsafe { glDeleteTextures(1, &1) };
        assert!(!context.present().is_empty());
        assert_eq!(read_colors(1, 1), [color]);
    }
}

#[test]
fn another_context_changes_only_later_draws() {
    let first = TestContext::new(3, 1);
    let name = new_texture(GL_TEXTURE_2D);
    upload(1, &[RED]);
    let second = first.share();
    glBindTexture(GL_TEXTURE_2D, name);
    let changes: [&dyn Fn(); 3] = [&|| (), &|| upload(1, &[GREEN]), &|| {
        unsafe { glDeleteTextures(1, &name) };
        glBindTexture(GL_TEXTURE_2D, name);
        upload(1, &[BLUE]);
    }];
    for (column, change) in (0..).zip(changes) {
        second.make_current();
        change();
        first.make_current();
        glBindTexture(GL_TEXTURE_2D, name);
        draw_column(column);
    }
    assert_eq!(read_colors(3, 1), [RED, GREEN, BLUE]);
}

#[test]
fn a_copy_carries_a_change_to_where_the_texture_is_drawn() {
    let context = TestContext::new(96, 1);
    new_texture(GL_TEXTURE_2D);
    upload(1, &[NOTHING]);
    let frame = |color| {
        clear(0);
        glDisable(GL_TEXTURE_2D);
        draw_colors(1, &[color]);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1);
        glEnable(GL_TEXTURE_2D);
        draw_column(2);
        let damage = area(&context.present());
        assert_eq!(read_colors(96, 1)[95], color);
        damage
    };
    frame(RED);
    assert_eq!([RED, GREEN, GREEN].map(frame), [0, 64, 0]);
}

#[test]
fn snapshots_of_a_large_texture_are_rendered_before_they_pile_up() {
    let context = TestContext::new(1, 1);
    new_texture(GL_TEXTURE_2D);
    upload(1024, &vec![NOTHING; 1024 * 1024]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for step in 0..80 {
        replace_texel(0, 256, 256, [step % 2, 1, 0, 0]);
        draw_strip(0.0, 1.0, |_, _| [0.2505; 3]);
    }
    context.present();
    assert_eq!(read_colors(1, 1), [[40, 80, 0, 0]]);
}
