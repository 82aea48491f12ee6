/* An SDL 2 OpenGL program that resizes its window, and checks what reaches the screen. It is run on GLX
 * and on EGL. */
#include "kit.h"

#include <SDL.h>
#include <SDL_syswm.h>

TEST(frames_reach_the_screen_before_and_after_a_resize) {
    SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
    CHECK(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 1);
    SDL_Window *window = SDL_CreateWindow("SDL 2", 0, 0, 160, 120, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    CHECK(window);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    CHECK(context && !SDL_strncmp((const char *)glGetString(GL_RENDERER), "tgl", 3));
    CHECK_EQUAL(!glXGetCurrentContext(), SDL_GetHintBoolean(SDL_HINT_VIDEO_X11_FORCE_EGL, SDL_FALSE));
    SDL_SysWMinfo native;
    SDL_VERSION(&native.version);
    CHECK(SDL_GetWindowWMInfo(window, &native));
    display = native.info.x11.display;
    glReadBuffer(GL_FRONT);
    for (int frame = 0; frame < 6; frame++) {
        int width, height;
        if (frame == 3) SDL_SetWindowSize(window, 333, 222);
        SDL_PumpEvents();
        SDL_GL_GetDrawableSize(window, &width, &height);
        use_pixel_coordinates(width, height);
        clear(BLUE);
        fill(width - 10 - frame, height - 10, 10, 10, RED);
        SDL_GL_SwapWindow(window);
        CHECK(shows_read_buffer(native.info.x11.window) && gl_pixel(width - 10, height - 1) == RED);
    }
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
