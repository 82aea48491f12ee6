//! Lists that call lists: large models are drawn whole, and a call that would never end is refused whole.

use tgl::ffi::*;

use super::routes::{define_list, markers};
use crate::support::*;

fn call_lists(offsets: &[GLuint]) {
    unsafe { glCallLists(offsets.len() as GLsizei, GL_UNSIGNED_INT, offsets.as_ptr().cast()) };
}

/// Defines the lists from `first` to `first + links`. Each but the last, which is empty, calls the next twice
/// through `call`.
fn define_doubling_chain(first: GLuint, links: GLuint, call: impl Fn(GLuint)) {
    for name in first..first + links {
        define_list(name, || {
            call(name + 1);
            call(name + 1);
        });
    }
    define_list(first + links, || ());
}

/// Makes `calls` from a list that has pushed every stack and opened a block. That list must be refused with
/// `words` in the message, and leave nothing behind.
#[track_caller]
fn assert_refused_whole(words: &str, calls: impl FnOnce()) {
    const OUTER: GLuint = 9000;
    define_list(OUTER, || {
        glPushMatrix();
        glPushAttrib(GL_ENABLE_BIT);
        glPushName(1);
        glEnable(GL_FOG);
        calls();
        block(GL_POINTS, || glCallList(OUTER + 1));
        glPopName();
        glPopAttrib();
        glPopMatrix();
    });
    let mut hits = [0; 16];
    unsafe { glSelectBuffer(hits.len() as GLsizei, hits.as_mut_ptr()) };
    glRenderMode(GL_SELECT);
    glCallList(OUTER);
    assert_refused(GL_INVALID_OPERATION, words);
    let depths = [GL_MODELVIEW_STACK_DEPTH, GL_ATTRIB_STACK_DEPTH, GL_NAME_STACK_DEPTH].map(get_integer);
    assert_eq!(depths, [1, 0, 0]);
    assert_eq!(glIsEnabled(GL_FOG), 0);
    assert_eq!(glRenderMode(GL_RENDER), 0);
    assert_no_error();
}

#[test]
fn a_model_of_twenty_million_commands_is_drawn_whole() {
    let context = TestContext::new(1, 1);
    define_list(1, || {
        glPushMatrix();
        for _ in 0..1000 {
            glColor3f(1.0, 0.0, 0.0);
            glTranslatef(0.0, 0.0, 0.0);
        }
        glPopMatrix();
    });
    define_list(2, || {
        glPushMatrix();
        for _ in 0..10_000 {
            glCallList(1);
        }
        glRecti(-1, -1, 1, 1);
        glPopMatrix();
    });
    glCallList(2);
    assert_no_error();
    assert_eq!(context.colors(), [colors::RED]);
    assert_eq!(get_integer(GL_MODELVIEW_STACK_DEPTH), 1);
}

#[test]
fn recursion_that_branches_is_refused() {
    let _context = TestContext::new(1, 1);
    define_list(1, || {
        glCallList(1);
        glCallList(1);
    });
    assert_refused_whole("recurse", || glCallList(1));

    define_list(2, || call_lists(&[3, 3]));
    define_list(3, || glCallList(2));
    assert_refused_whole("recurse", || glCallList(2));

    assert_refused_whole("recurse", || block(GL_POINTS, || glCallList(1)));
}

#[test]
fn a_chain_that_doubles_sixty_times_is_refused_by_every_route() {
    let _context = TestContext::new(1, 1);
    let routes: [fn(GLuint); 4] = [
        |name| glCallList(name),
        |name| call_lists(&[name]),
        |name| {
            glListBase(name);
            call_lists(&[0]);
        },
        |name| {
            glListBase(name);
            glPushAttrib(GL_LIST_BIT);
            glListBase(5000);
            glPopAttrib();
            call_lists(&[0]);
        },
    ];
    for route in routes {
        define_doubling_chain(1, 60, route);
        assert_refused_whole("at most 1073741824 commands", || glCallList(1));
    }
}

#[test]
fn a_refused_call_of_several_lists_runs_none_of_them() {
    let _context = TestContext::new(1, 1);
    define_doubling_chain(1, 60, glCallList);
    define_list(100, glPushMatrix);
    call_lists(&[100, 1]);
    assert_refused(GL_INVALID_OPERATION, "glCallLists");
    assert_eq!(get_integer(GL_MODELVIEW_STACK_DEPTH), 1);
}

#[test]
fn a_refused_call_is_still_compiled() {
    let _context = TestContext::new(1, 1);
    define_doubling_chain(1, 60, glCallList);
    glNewList(100, GL_COMPILE_AND_EXECUTE);
    glCallList(1);
    glEndList();
    assert_refused(GL_INVALID_OPERATION, "at most");
    define_list(1, || glPassThrough(7.0));
    assert_eq!(markers(|| glCallList(100)), [7.0]);
}

/// A call is judged by the lists that it really reaches, so the plan must follow the list base exactly.
#[test]
fn a_runaway_that_the_list_base_avoids_is_no_reason_to_refuse() {
    const RUNAWAY: GLuint = 1;
    const HARMLESS: GLuint = 100;
    let _context = TestContext::new(1, 1);
    define_doubling_chain(RUNAWAY, 60, glCallList);
    define_list(HARMLESS, || glPassThrough(7.0));
    define_list(200, || glListBase(HARMLESS));
    // Each case starts with the base at the runaway, above one saved entry that has the harmless base.
    let cases: [(fn(), GLenum); 5] = [
        (|| glCallList(200), GL_NO_ERROR),
        (|| glPopAttrib(), GL_NO_ERROR),
        (
            || {
                glPushAttrib(GL_FOG_BIT);
                glListBase(HARMLESS);
                glPopAttrib();
            },
            GL_NO_ERROR,
        ),
        (
            || {
                glListBase(HARMLESS);
                block(GL_POINTS, || glListBase(RUNAWAY));
            },
            GL_INVALID_OPERATION,
        ),
        (
            || {
                // The last push overflows, so the last pop reaches the entry from before the call.
                for _ in 0..16 {
                    glPushAttrib(GL_LIST_BIT);
                }
                for _ in 0..16 {
                    glPopAttrib();
                }
            },
            GL_STACK_OVERFLOW,
        ),
    ];
    for (steer, error) in cases {
        define_list(300, || {
            steer();
            call_lists(&[0]);
        });
        glListBase(HARMLESS);
        glPushAttrib(GL_LIST_BIT);
        glListBase(RUNAWAY);
        assert_eq!(markers(|| glCallList(300)), [7.0]);
        assert_error(error);
        if get_integer(GL_ATTRIB_STACK_DEPTH) > 0 {
            glPopAttrib();
        }
    }
}

#[test]
fn a_list_that_is_called_again_follows_the_base_that_it_then_finds() {
    let _context = TestContext::new(1, 1);
    define_list(10, || glPassThrough(10.0));
    define_list(20, || glPassThrough(20.0));
    define_list(1, || {
        call_lists(&[0]);
        glListBase(20);
    });
    define_list(2, || {
        for _ in 0..2 {
            glListBase(10);
            glCallList(1);
            glCallList(1);
        }
    });
    assert_eq!(markers(|| glCallList(2)), [10.0, 20.0, 10.0, 20.0]);
    assert_no_error();
}
