//! A picture that does not change soon needs no drawing and causes no damage, whichever way the program draws
//! it.

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::*;

/// Presents `frame` 30 times on a context of 200 by 100 pixels, and checks that from the fifth time on
/// nothing is transformed, drawn or reported as dirty. `frame` must make the pixel (10, 40) red.
#[track_caller]
fn assert_becomes_free_to_draw(frame: impl Fn()) {
    let context = damage_tracking_context(200, 100);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    for count in 1..=30 {
        frame();
        let rects = context.present();
        if count > 4 {
            let TGLStatistics { tilesDrawn, triangles, .. } = statistics();
            assert_eq!((rects, tilesDrawn, triangles), (vec![], 0, 0), "in frame {count}");
        }
    }
    assert_eq!(context.color(10, 40), RED);
    assert_no_error();
}

/// Covers the surface with 200 distant quads.
fn draw_background() {
    for place in 0..200 {
        fill_at(rect(place % 20 * 10, place / 20 * 10, 10, 10), 0.9, BLACK | place as u32);
    }
}

/// Draws a red quad in front of the background.
fn draw_foreground() {
    fill_at(rect(4, 36, 60, 20), 0.5, RED);
}

#[test]
fn with_a_full_clear() {
    assert_becomes_free_to_draw(|| draw_step(0));
}

#[test]
fn with_only_depth_cleared() {
    assert_becomes_free_to_draw(|| {
        glClear(GL_DEPTH_BUFFER_BIT);
        fill_at(rect(0, 0, 200, 100), 0.9, BLUE);
        draw_foreground();
    });
}

#[test]
fn with_a_background_of_many_quads_and_no_clear() {
    assert_becomes_free_to_draw(|| {
        glDisable(GL_DEPTH_TEST);
        draw_background();
        draw_foreground();
    });
}

#[test]
fn with_a_blended_actor_over_many_quads() {
    assert_becomes_free_to_draw(|| {
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_background();
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        fill(rect(50, 5, 100, 90), 0x80ff_ffff);
        glDisable(GL_BLEND);
        draw_foreground();
    });
}

#[test]
fn with_a_finish_in_the_middle() {
    assert_becomes_free_to_draw(|| {
        clear(BLUE);
        draw_background();
        glFinish();
        draw_foreground();
        glFlush();
    });
}

#[test]
fn with_the_same_texture_uploaded_in_every_frame() {
    assert_becomes_free_to_draw(|| {
        upload_texture(WHITE);
        glEnable(GL_TEXTURE_2D);
        draw_step(0);
    });
}

#[test]
fn with_the_same_image_uploaded_in_every_frame() {
    let image = std::cell::OnceCell::new();
    assert_becomes_free_to_draw(|| {
        let image = *image.get_or_init(tglGenBlitImage);
        upload_image(image, 200, 100, RED);
        tglBlitFast(image, 0, 0);
    });
}

#[test]
fn with_textures_and_images_that_are_made_anew_in_every_frame() {
    assert_becomes_free_to_draw(|| {
        clear(BLUE);
        glEnable(GL_TEXTURE_2D);
        glBindTexture(GL_TEXTURE_2D, 1);
        for (x, color) in [(100, GREEN), (0, WHITE)] {
            upload_texture(color);
            fill(rect(x, 30, 50, 50), RED);
        }
        unsafe { glDeleteTextures(1, &1) };
        let image = new_image(20, 20, GREEN);
        tglBlitFast(image, 170, 0);
        tglDeleteBlitImage(image);
    });
}
