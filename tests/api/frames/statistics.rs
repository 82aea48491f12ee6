//! `tglGetStatistics`, which reports what the last frame cost. Its `tilesDrawn` and `tilesSkipped` count
//! cells of 32x32 pixels.

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::*;

#[test]
fn statistics_describe_the_last_frame_alone() {
    let context = damage_tracking_context(192, 64);
    assert_eq!(statistics(), TGLStatistics::default());
    for step in 0..2 {
        draw_step(step);
        context.present();
    }
    draw_step(5);
    let last = statistics();
    assert_eq!(last.commands, 2);
    assert_eq!(last.triangles, 2);
    assert_eq!(last.tilesDrawn, 2);
    assert_eq!(last.tilesSkipped, 10);
    assert_eq!(last.dirtyRects, 1);
    assert_eq!(last.dirtyPixels, 2048);
    let TGLStatistics {
        compareNanoseconds, geometryNanoseconds, pixelNanoseconds, presentNanoseconds, ..
    } = last;
    assert!(![compareNanoseconds, geometryNanoseconds, pixelNanoseconds, presentNanoseconds].contains(&0));
}

#[test]
fn callers_with_a_shorter_or_longer_struct_get_exactly_their_size() {
    let context = damage_tracking_context(8, 8);
    clear(RED);
    context.present();
    let known = size_of::<TGLStatistics>();
    let mut words = [7_u64; 64];
    assert_eq!(unsafe { tglGetStatistics(words.as_mut_ptr().cast(), 8) }, 8);
    assert_eq!(words[..2], [1, 7]);
    assert_eq!(unsafe { tglGetStatistics(words.as_mut_ptr().cast(), known + 8) }, known);
    assert_eq!(words[known / 8..][..2], [0, 7]);
    assert_eq!(unsafe { tglGetStatistics(std::ptr::null_mut(), known) }, 0);
    assert_refused(GL_INVALID_VALUE, "NULL");
}
