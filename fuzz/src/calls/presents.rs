//! What the host does with the picture: presents, locks and resizes.

use std::ptr;

use super::*;
use crate::screen::{Delivery, Layout, Picture, area_within, color_format, surface_size};

const NO_SURFACE: TGLSurface =
    TGLSurface { pixels: ptr::null_mut(), width: 0, height: 0, pitch: 0, format: 0 };

pub const SEQUENCES: &[Action] = &[
    present,
    present_to_bad_target,
    look_at_surface,
    lock,
    lock,
    scribble_on_page,
    scribble_on_page,
    change_page_layout,
    resize,
    change_options,
];

/// Whether no block or lock is open. Resizing to the same size does nothing else.
fn can_present(host: &Host) -> bool {
    tglResize(host.size[0], host.size[1])
}

fn own_picture() -> Option<Picture> {
    let mut surface = NO_SURFACE;
    // SAFETY: the surface is valid until the next call.
    unsafe {
        tglGetSurface(&mut surface);
        (surface != NO_SURFACE).then(|| Picture::of(&surface))
    }
}

pub fn look_at_surface(host: &mut Host) {
    host.trace(format_args!("tglGetSurface\n"));
    host.transcript.note("the own surface", &own_picture().map_or(Vec::new(), |picture| picture.bytes));
}

/// Those of a queued frame, or else of the last present.
fn rects_of(frame: Option<TGLFrame>) -> Vec<TGLRect> {
    let mut rects = ptr::null();
    // SAFETY: the array is valid until the next such call.
    unsafe {
        let count = match frame {
            Some(frame) => tglGetFrameRects(frame, &mut rects),
            None => tglGetDirtyRects(&mut rects),
        };
        (0..count).map(|index| *rects.add(index)).collect()
    }
}

/// Numbers the present that has just been made.
fn count_present(host: &mut Host) -> usize {
    host.transcript.note_picture(|| own_picture().expect("a present has succeeded"));
    host.presents += 1;
    host.presents - 1
}

pub fn present(host: &mut Host) {
    if !can_present(host) {
        return call!(host, tglPresentBuffer());
    }
    match host.dice.index(8) {
        0..3 => present_to_own_surface(host, Vec::new()),
        3 => {
            // The overlay shows what was redrawn, so the runs can agree only once it is gone.
            call!(host, tglSetOption(Is(TGL_DEBUG_OVERLAY), Is(1)));
            call!(host, tglPresentBuffer());
            let rects = rects_of(None);
            call!(host, tglSetOption(Is(TGL_DEBUG_OVERLAY), Is(0)));
            present_to_own_surface(host, rects);
        }
        way => present_to_page(host, way >= 6),
    }
}

fn present_to_own_surface(host: &mut Host, mut rects: Vec<TGLRect>) {
    call!(host, tglPresentBuffer());
    let present = count_present(host);
    rects.extend(rects_of(None));
    host.transcript.check_rects(present, &rects);
    look_at_surface(host);
}

fn present_to_page(host: &mut Host, is_queued: bool) {
    let index = host.presents % host.dice.int(1..=host.pages.len() as i32) as usize;
    receive(host, index);
    let (surface, memory_before) = (host.pages[index].surface(), host.pages[index].memory.clone());
    host.trace(format_args!("present to page {index}, {surface:?}, queued: {is_queued}\n"));
    // SAFETY: the page is left alone until `receive` has waited for it.
    let frame = unsafe {
        if host.transcript.is_reference() {
            tglInvalidateSurface(&surface, ptr::null());
        }
        assert!(is_queued || tglPresentBufferTo(&surface));
        is_queued.then(|| tglQueueFrame(&surface))
    };
    assert_ne!(frame, Some(0));
    host.pages[index].delivery = Some(Delivery { frame, present: count_present(host), memory_before });
    if !is_queued {
        receive(host, index);
    }
}

/// Waits for the last present to a page, and checks what it wrote.
pub fn receive(host: &mut Host, index: usize) {
    let page = &mut host.pages[index];
    let Some(Delivery { frame, present, mut memory_before }) = page.delivery.take() else { return };
    if let Some(frame) = frame {
        tglWaitFrame(frame);
        assert!(tglIsFrameDone(frame));
    }
    let rects = rects_of(frame);
    page.layout.copy(&rects, &page.memory, &mut memory_before);
    assert!(memory_before == page.memory, "present {present} wrote outside {rects:?}");
    host.transcript.check_rects(present, &rects);
    host.transcript.note("a page", &page.memory);
}

fn idle_page(host: &mut Host) -> usize {
    let index = host.dice.index(host.pages.len());
    receive(host, index);
    index
}

fn present_to_bad_target(host: &mut Host) {
    let index = idle_page(host);
    let mut surface = host.pages[index].surface();
    let wild = Wild(BITS).draw(&mut host.dice) as i32;
    match host.dice.index(5) {
        0 => surface.width = wild,
        1 => surface.height = wild,
        2 => surface.format = host.dice.pick(&[0, TGL_FORMAT_DEPTH16]),
        3 => (surface.pitch, surface.height) = (0, surface.height + 1),
        _ => surface.pixels = ptr::null_mut(),
    }
    assert!(!call!(host, tglPresentBufferTo(At(surface))));
    assert_eq!(call!(host, tglQueueFrame(At(surface))), 0);
    call!(host, tglInvalidateSurface(At(surface), At(blits::rectangle(host))));
}

fn scribble_on_page(host: &mut Host) {
    if !can_present(host) {
        return;
    }
    let (index, area) = (idle_page(host), area_within(host.size, &mut host.dice));
    let page = &mut host.pages[index];
    page.layout.rows(area).for_each(|row| page.memory[row].fill(0xa5));
    let surface = page.surface();
    call!(host, tglInvalidateSurface(Exactly(&raw const surface), At(area)));
    call!(host, tglInvalidateSurface(At(surface), At(blits::rectangle(host))));
}

fn change_page_layout(host: &mut Host) {
    let (index, format) = (idle_page(host), color_format(&mut host.dice));
    host.pages[index].layout = Layout::random(host.size, format, &mut host.dice);
}

fn lock(host: &mut Host) {
    let mut surface = NO_SURFACE;
    if !call!(host, tglLockSurface(Exactly(&raw mut surface))) {
        return;
    }
    let area = area_within(host.size, &mut host.dice);
    // SAFETY: the surface is locked.
    let picture = unsafe { Picture::of(&surface) };
    host.transcript.note("the locked surface", &picture.bytes);
    // SAFETY: the same.
    unsafe { picture.scribble(&surface, area, host.dice.int(0..=255) as u8) };
    interrupt(host, 1);
    call!(host, glEnd());
    call!(host, tglUnlockSurface(At(area)));
}

fn resize(host: &mut Host) {
    (0..host.pages.len()).for_each(|index| receive(host, index));
    let size = surface_size(&mut host.dice);
    let [width, height] = size.map(|side| side..=side);
    if call!(host, tglResize(width, height)) {
        host.size = size;
        host.pages.iter_mut().for_each(|page| page.layout.size = size);
    }
}

fn change_options(host: &mut Host) {
    call!(host, tglSetOption(Is(TGL_THREADS), Wild(BITS)));
    call!(host, tglSetOption(Is(TGL_DIRTY_RECTS), Is(0)));
    interrupt(host, 2);
    call!(host, glEnd());
    tglSetOption(TGL_DIRTY_RECTS, (!host.transcript.is_reference()).into());
}
