/* Uses one thing of each kind that tgl.h declares, whichever header came to declare it. */

#if !defined(GL_VERSION_1_5) || !defined(GL_ARB_multitexture)
#error "a feature macro is missing"
#endif

static const GLbitfield everything = GL_ALL_ATTRIB_BITS;

void use_the_headers(const GLvoid *data, GLsizeiptr size) {
    PFNGLBINDBUFFERPROC bind = glBindBuffer;
    PFNGLBUFFERDATAARBPROC fill = glBufferDataARB;
    TGLBlitTransform transform = tglBlitTransform(0, 0);
    bind(GL_ARRAY_BUFFER, 1);
    fill(GL_ARRAY_BUFFER_ARB, size, data, GL_STATIC_DRAW_ARB);
    glPushAttrib(everything);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP_SGIS, GL_TRUE);
    transform.source.width = TGL_WHOLE;
    transform.flags = TGL_BLIT_LINEAR;
    tglBlit(tglGenBlitImage(), &transform);
    tglMakeCurrent(tglCreateContext(1, 1, TGL_FORMAT_RGB565, NULL));
}
