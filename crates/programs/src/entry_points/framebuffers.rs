//! Random calls for framebuffer objects and renderbuffers.

use super::*;

const TARGETS: [GLenum; 4] = [GL_FRAMEBUFFER, GL_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER];
const POINTS: [GLenum; 6] = [
    GL_COLOR_ATTACHMENT0,
    GL_COLOR_ATTACHMENT0,
    GL_COLOR_ATTACHMENT1,
    GL_DEPTH_ATTACHMENT,
    GL_STENCIL_ATTACHMENT,
    GL_DEPTH_STENCIL_ATTACHMENT,
];
const COLOR_FORMATS: [GLenum; 4] = [GL_RGBA8, GL_RGBA8, GL_RGB, GL_ALPHA];
const OTHER_FORMATS: [GLenum; 4] =
    [GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8, GL_DEPTH_COMPONENT, GL_STENCIL_INDEX];
const BUFFERS: [GLenum; 3] = [GL_NONE, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1];
const MASKS: [GLenum; 3] =
    [GL_COLOR_BUFFER_BIT, GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT];
const EDGE: std::ops::Range<f64> = -20.0..160.0;

pub const CALLS: &[Action] = calls! {
    [glBindFramebuffer] (TARGETS, NAME);
    [glBindFramebuffer] (Is(GL_FRAMEBUFFER), Is(0));
    [glBindFramebuffer] (Is(GL_FRAMEBUFFER), Is(0));
    [glBindRenderbuffer] (Is(GL_RENDERBUFFER), NAME);
    [glDeleteFramebuffers glDeleteRenderbuffers] (UpTo(2), NAME);
    [glIsFramebuffer glIsRenderbuffer] (NAME);
    [glCheckFramebufferStatus] (TARGETS);
    [glRenderbufferStorageMultisample] (Is(GL_RENDERBUFFER), [0, 0, 2], Either(COLOR_FORMATS, OTHER_FORMATS), UpTo(150), UpTo(80));
    [glFramebufferRenderbuffer] (TARGETS, POINTS, Is(GL_RENDERBUFFER), NAME);
    [glFramebufferTexture1D] (TARGETS, POINTS, Is(GL_TEXTURE_1D), NAME, 0..=1);
    [glFramebufferTexture2D] (TARGETS, POINTS, [GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP_POSITIVE_Z], NAME, 0..=1);
    [glFramebufferTexture3D] (TARGETS, POINTS, Is(GL_TEXTURE_3D), NAME, 0..=1, 0..=3);
    [glFramebufferTextureLayer] (TARGETS, POINTS, NAME, 0..=1, 0..=3);
    [glDrawBuffer glReadBuffer] (BUFFERS);
    [glGetFramebufferAttachmentParameteriv] (TARGETS, POINTS, EnumRange(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER), OutputRoom(4));
    [glGetRenderbufferParameteriv] (Is(GL_RENDERBUFFER), EnumRange(GL_RENDERBUFFER_RED_SIZE, GL_RENDERBUFFER_STENCIL_SIZE), OutputRoom(4));
    [glGenerateMipmap] (TEXTURE_TARGETS);
    [glBlitFramebuffer] (EDGE, EDGE, EDGE, EDGE, EDGE, EDGE, EDGE, EDGE, MASKS, [GL_NEAREST, GL_LINEAR]);
};

pub const SEQUENCES: &[Action] = &[draw_on_object];

/// Draws on a framebuffer that is likely to be complete, and copies the result to the surface.
fn draw_on_object(run: &mut Runner) {
    let samples = run.random.pick(&[0, 0, 4]);
    let [width, height] = run.screen.size;
    call!(run, glBindFramebuffer(Is(GL_FRAMEBUFFER), 1..=2));
    for (point, formats) in
        [(GL_COLOR_ATTACHMENT0, &COLOR_FORMATS[..]), (GL_DEPTH_STENCIL_ATTACHMENT, &OTHER_FORMATS[..2])]
    {
        let name = run.random.int(0..=1) + if point == GL_COLOR_ATTACHMENT0 { 1 } else { 3 };
        let format = run.random.pick(formats);
        call!(run, glBindRenderbuffer(Is(GL_RENDERBUFFER), Is(name)));
        call!(
            run,
            glRenderbufferStorageMultisample(
                Is(GL_RENDERBUFFER),
                Is(samples),
                Is(format),
                Is(width),
                Is(height)
            )
        );
        call!(run, glFramebufferRenderbuffer(Is(GL_FRAMEBUFFER), Is(point), Is(GL_RENDERBUFFER), Is(name)));
    }
    if samples == 0 && run.random.one_in(2) {
        let texture = get_integer(GL_TEXTURE_BINDING_2D);
        call!(
            run,
            glFramebufferTexture2D(
                Is(GL_FRAMEBUFFER),
                Is(GL_COLOR_ATTACHMENT0),
                Is(GL_TEXTURE_2D),
                Is(texture),
                Is(0)
            )
        );
    }
    interrupt(run, 8);
    call!(run, glBindFramebuffer(Is(GL_DRAW_FRAMEBUFFER), Is(0)));
    call!(
        run,
        glBlitFramebuffer(
            Is(0),
            Is(0),
            Is(width),
            Is(height),
            Is(0),
            Is(0),
            Is(width),
            Is(height),
            MASKS,
            Is(GL_NEAREST)
        )
    );
    call!(run, glBindFramebuffer(Is(GL_FRAMEBUFFER), Is(0)));
}
