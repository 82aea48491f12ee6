//! A picture that does not change soon costs no tile and no damage, however it is painted.

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::*;

/// Runs `frame` again and again on a context of 200 by 100.
#[track_caller]
fn assert_settles(frame: impl Fn()) {
    let context = stage(200, 100);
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

fn paint_background() {
    (0..200)
        .for_each(|place| fill_at(rect(place % 20 * 10, place / 20 * 10, 10, 10), 0.9, BLACK | place as u32));
}

fn paint_actor() {
    fill_at(rect(4, 36, 60, 20), 0.5, RED);
}

#[test]
fn with_a_full_clear() {
    assert_settles(|| draw_step(0));
}

#[test]
fn with_only_depth_cleared() {
    assert_settles(|| {
        glClear(GL_DEPTH_BUFFER_BIT);
        fill_at(rect(0, 0, 200, 100), 0.9, BLUE);
        paint_actor();
    });
}

#[test]
fn with_a_background_of_many_quads_and_no_clear() {
    assert_settles(|| {
        glDisable(GL_DEPTH_TEST);
        paint_background();
        paint_actor();
    });
}

#[test]
fn with_a_blended_actor_over_many_quads() {
    assert_settles(|| {
        glClear(GL_DEPTH_BUFFER_BIT);
        paint_background();
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        fill(rect(50, 5, 100, 90), 0x80ff_ffff);
        glDisable(GL_BLEND);
        paint_actor();
    });
}

#[test]
fn with_a_finish_in_the_middle() {
    assert_settles(|| {
        clear(BLUE);
        paint_background();
        glFinish();
        paint_actor();
        glFlush();
    });
}

#[test]
fn with_the_same_texture_uploaded_in_every_frame() {
    assert_settles(|| {
        upload_texture(WHITE);
        glEnable(GL_TEXTURE_2D);
        draw_step(0);
    });
}

#[test]
fn with_the_same_image_uploaded_in_every_frame() {
    let image = std::cell::OnceCell::new();
    assert_settles(|| {
        let image = *image.get_or_init(tglGenBlitImage);
        upload_image(image, 200, 100, RED);
        tglBlitFast(image, 0, 0);
    });
}

#[test]
fn with_textures_and_images_that_are_made_anew_in_every_frame() {
    assert_settles(|| {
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
