//! What a frame cost.

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::*;

#[test]
fn statistics_describe_the_last_frame_alone() {
    let context = stage(192, 64);
    assert_eq!(statistics(), TGLStatistics::default());
    for step in 0..2 {
        draw_step(step);
        context.present();
    }
    draw_step(5);
    let last = statistics();
    assert_eq!((last.commands, last.triangles), (2, 2));
    assert_eq!((last.tilesDrawn, last.tilesSkipped), (2, 10));
    assert_eq!((last.dirtyRects, last.dirtyPixels), (1, 2048));
    let TGLStatistics {
        compareNanoseconds, geometryNanoseconds, pixelNanoseconds, presentNanoseconds, ..
    } = last;
    assert!(![compareNanoseconds, geometryNanoseconds, pixelNanoseconds, presentNanoseconds].contains(&0));
}

#[test]
fn callers_with_a_shorter_or_longer_struct_get_exactly_their_size() {
    let context = stage(8, 8);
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
