//! Compiling, naming and calling display lists.

use std::ptr;

use tgl::ffi::*;

use super::routes::*;
use crate::support::*;

#[test]
fn compiling_changes_nothing_unless_it_also_executes() {
    let context = TestContext::new(1, 1);
    let state = || (get_floats(GL_CURRENT_COLOR), glIsEnabled(GL_FOG), context.colors());
    for (mode, expected) in [
        (GL_COMPILE, ([1.0; 4], 0, vec![0])),
        (GL_COMPILE_AND_EXECUTE, ([0.0, 1.0, 0.0, 1.0], 1, vec![0xff00_ff00])),
    ] {
        glNewList(7, mode);
        assert_eq!([GL_LIST_INDEX, GL_LIST_MODE].map(get_integer), [7, mode as i32]);
        glColor3f(0.0, 1.0, 0.0);
        glRecti(-1, -1, 1, 1);
        glEnable(GL_FOG);
        glEndList();
        assert_eq!(state(), expected);
    }
    assert_eq!([GL_LIST_INDEX, GL_LIST_MODE].map(get_integer), [0, 0]);
}

#[test]
fn names_come_in_runs_and_cost_nothing_however_many() {
    let _context = TestContext::new(1, 1);
    define_list(2, || ());
    let first = glGenLists(i32::MAX);
    assert!(first > 2);
    assert_eq!([0, 1, 2, first, first + i32::MAX as u32 - 1].map(glIsList), [0, 0, 1, 1, 1]);
    assert_eq!((glGenLists(i32::MAX), glGenLists(0)), (0, 0));
    define_list(u32::MAX, || glPassThrough(1.0));
    assert_eq!(glGenLists(1), 1);
    glDeleteLists(1, i32::MAX);
    glDeleteLists(u32::MAX, i32::MAX);
    assert_eq!([1, 2, first, u32::MAX].map(glIsList), [0; 4]);
    assert_eq!(markers(|| glCallList(u32::MAX)), []);
    assert_no_error();
}

#[test]
fn misuse_is_refused() {
    let _context = TestContext::new(1, 1);
    let cases: [(fn(), GLenum, &str); 8] = [
        (|| glNewList(0, GL_COMPILE), GL_INVALID_VALUE, "list is 0"),
        (|| glNewList(1, GL_RENDER), GL_INVALID_ENUM, "mode"),
        (|| glEndList(), GL_INVALID_OPERATION, "no glNewList"),
        (|| define_list(1, || glNewList(2, GL_COMPILE)), GL_INVALID_OPERATION, "no glEndList"),
        (|| glDeleteLists(1, -1), GL_INVALID_VALUE, "range"),
        (|| assert_eq!(glGenLists(-1), 0), GL_INVALID_VALUE, "range"),
        (|| unsafe { glCallLists(1, GL_DOUBLE, ptr::null()) }, GL_INVALID_ENUM, "type"),
        (|| unsafe { glCallLists(1, GL_BYTE, ptr::null()) }, GL_INVALID_VALUE, "NULL"),
    ];
    for (call, error, words) in cases {
        call();
        assert_refused(error, words);
    }
}

#[test]
fn errors_come_when_the_list_runs_and_do_not_stop_it() {
    let _context = TestContext::new(1, 1);
    let cases: [(fn(), GLenum, &str); 5] = [
        (|| glBegin(99), GL_INVALID_ENUM, "glBegin"),
        (|| glEnd(), GL_INVALID_OPERATION, "glEnd"),
        (|| glShadeModel(0), GL_INVALID_ENUM, "glShadeModel"),
        (|| glMaterialf(GL_FRONT, GL_SHININESS, -1.0), GL_INVALID_VALUE, "glMaterialf"),
        (|| glDrawArrays(GL_POINTS, 0, -1), GL_INVALID_VALUE, "glDrawArrays"),
    ];
    for (call, error, words) in cases {
        let name = list(|| {
            call();
            glPassThrough(1.0);
        });
        assert_no_error();
        assert_eq!(markers(|| glCallList(name)), [1.0]);
        assert_refused(error, words);
    }
    let rectangle = list(|| glRecti(0, 0, 1, 1));
    assert_eq!(feedback(GL_2D, || block(GL_POINTS, || glCallList(rectangle))), []);
    assert_error(GL_INVALID_OPERATION);
}

#[test]
fn offsets_of_every_type_add_to_the_base_at_the_time_of_the_call() {
    let _context = TestContext::new(1, 1);
    let cases: [(GLenum, &[u8], i32); 10] = [
        (GL_BYTE, &[0xfe], -2),
        (GL_UNSIGNED_BYTE, &[0xfe], 254),
        (GL_SHORT, &(-300i16).to_ne_bytes(), -300),
        (GL_UNSIGNED_SHORT, &40_000u16.to_ne_bytes(), 40_000),
        (GL_INT, &(-7i32).to_ne_bytes(), -7),
        (GL_UNSIGNED_INT, &70_000u32.to_ne_bytes(), 70_000),
        (GL_FLOAT, &5f32.to_ne_bytes(), 5),
        (GL_2_BYTES, &[1, 2], 0x0102),
        (GL_3_BYTES, &[1, 2, 3], 0x01_0203),
        (GL_4_BYTES, &[1, 2, 3, 4], 0x0102_0304),
    ];
    for (scalar, bytes, step) in cases {
        define_list((1000 + step) as GLuint, || glPassThrough(step as f32));
        let call = || unsafe { glCallLists(2, scalar, bytes.repeat(2).as_ptr().cast()) };
        define_list(1, call);
        glPushAttrib(GL_LIST_BIT);
        glListBase(1000);
        assert_eq!(markers(call), [step as f32; 2]);
        assert_eq!(markers(|| glCallList(1)), [step as f32; 2]);
        glPopAttrib();
        assert_eq!(get_integer(GL_LIST_BASE), 0);
    }
}

#[test]
fn recursion_stops_at_the_nesting_limit_even_on_a_small_stack() {
    let recurse = || {
        let _context = TestContext::new(1, 1);
        define_list(2, || {
            glRecti(0, 0, 1, 1);
            glCallList(2);
            glPassThrough(2.0);
        });
        glCallList(2);
        let passes = feedback(GL_2D, || glCallList(2))
            .into_iter()
            .filter(|&value| value == GL_PASS_THROUGH_TOKEN as f32);
        assert_eq!((passes.count(), get_integer(GL_MAX_LIST_NESTING)), (64, 64));
        assert_no_error();
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(recurse).unwrap().join().unwrap();
}

#[test]
fn a_frame_keeps_the_list_that_it_called() {
    let context = TestContext::new(2, 1);
    let half = |left: i32| move || glRecti(left, -1, left + 1, 1);
    define_list(1, half(-1));
    define_list(2, || glCallList(1));
    for expected in [[u32::MAX, 0], [0, u32::MAX]] {
        clear(0);
        glCallList(2);
        define_list(1, half(0));
        context.present();
        assert_eq!(context.colors(), expected);
    }
    let sharing = context.share();
    drop(context);
    glCallList(2);
    glDeleteLists(1, 2);
    assert_eq!(sharing.colors(), [0, u32::MAX]);
}

#[test]
fn an_unchanged_list_causes_no_damage_and_still_leaves_its_color() {
    let context = TestContext::new(32, 32);
    let vertices = random_vertices(1, 30);
    let name = list(|| block(GL_TRIANGLES, || vertices.iter().for_each(emit)));
    for frame in 0..3 {
        clear(0);
        glColor3f(0.0, 0.0, 0.0);
        glCallList(name);
        assert_eq!(context.present().is_empty(), frame > 0);
        assert_near(
            get_floats(GL_CURRENT_COLOR),
            vertices[29].color.map(|channel| f32::from(channel) / 255.0),
        );
    }
}

/// Makes one of the calls that are allowed between `glBegin` and `glEnd`. The same `seed` gives the same
/// call.
fn random_call(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let [x, y, z] = [(); 3].map(|()| random.f32());
    match random.u32(..12) {
        0 => glColor3f(x, y, z),
        1 => glNormal3f(x, y, z),
        2 => glTexCoord2f(x, y),
        3 => unsafe { glMaterialfv(GL_FRONT, GL_DIFFUSE, [x, y, z, 1.0].as_ptr()) },
        4 => unsafe { glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, [x / 4.0, y / 4.0, 0.0, 1.0].as_ptr()) },
        _ => glVertex3f(x, y, z),
    }
}

#[test]
fn random_calls_do_the_same_from_lists_wherever_those_are_cut() {
    let _context = TestContext::new(64, 64);
    glEnable(GL_LIGHT0);
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut calls: Vec<Box<dyn Fn()>> = Vec::new();
        for _ in 0..8 {
            let mode = random.u32(..10);
            let before = random.u64(..);
            let switch = random.usize(..8);
            calls.push(Box::new(move || random_call(before)));
            if let Some(&capability) = [GL_LIGHTING, GL_COLOR_MATERIAL].get(switch) {
                calls.push(Box::new(move || {
                    if mode.is_multiple_of(3) { glDisable(capability) } else { glEnable(capability) }
                }));
            }
            calls.push(Box::new(move || glBegin(mode)));
            for seed in Vec::from_iter((0..random.u32(..12)).map(|_| random.u64(..))) {
                calls.push(Box::new(move || random_call(seed)));
            }
            calls.push(Box::new(glEnd));
        }
        let run = |calls: &[Box<dyn Fn()>]| calls.iter().for_each(|call| call());
        let observe = |calls: &dyn Fn()| {
            glPushAttrib(GL_ALL_ATTRIB_BITS);
            let values = feedback(GL_4D_COLOR_TEXTURE, || {
                calls();
                // These two points show the current values that were left behind.
                for switch in [glDisable, glEnable] {
                    switch(GL_LIGHTING);
                    block(GL_POINTS, || glVertex2f(0.0, 0.0));
                }
            });
            glPopAttrib();
            values
        };
        let (head, tail) = calls.split_at(random.usize(..calls.len()));
        let lists = [list(|| run(head)), list(|| run(tail))];
        let direct = observe(&|| run(&calls));
        let listed = observe(&|| lists.iter().for_each(|&name| glCallList(name)));
        let is_near = direct.iter().zip(&listed).all(|(direct, listed)| (direct - listed).abs() < 1e-5);
        assert!(direct.len() == listed.len() && is_near, "seed {seed}");
    }
    assert_no_error();
}
