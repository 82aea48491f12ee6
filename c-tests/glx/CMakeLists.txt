# Programs that are built against the system's libGL, and run on tgl through tgl-run.

add_test(NAME tgl_run COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check-tgl-run" "${tgl_output_dir}")

find_program(XVFB Xvfb)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(SYSTEM_GLX QUIET IMPORTED_TARGET gl x11)
  pkg_check_modules(SYSTEM_GLUT QUIET IMPORTED_TARGET glu glut)
  pkg_check_modules(SYSTEM_SDL2 QUIET IMPORTED_TARGET sdl2)
endif()
if(NOT (PYTHON3 AND XVFB AND SYSTEM_GLX_FOUND))
  message(STATUS "tgl: the GLX tests are left out, since they need python3, xvfb, libgl-dev and libx11-dev")
  return()
endif()

# Runs COMMAND on an X server of its own, with the options of scripts/private_xvfb.py that follow SERVER.
function(tgl_add_x_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SERVER;COMMAND")
  add_test(NAME glx_${name} COMMAND "${PYTHON3}" "${PROJECT_SOURCE_DIR}/scripts/private_xvfb.py" ${arg_SERVER}
    $<TARGET_FILE:tgl_run> ${arg_COMMAND})
endfunction()

add_library(tgl_test_glx_kit STATIC kit.c)
target_link_libraries(tgl_test_glx_kit PUBLIC tgl_test_harness PkgConfig::SYSTEM_GLX)

# Builds NAME.c, links it to any further arguments, and runs it on an X server of depth 24.
function(tgl_add_x_program name)
  add_executable(test_glx_${name} ${name}.c)
  target_link_libraries(test_glx_${name} PRIVATE tgl_test_glx_kit ${ARGN})
  tgl_add_x_test(${name} COMMAND $<TARGET_FILE:test_glx_${name}>)
endfunction()

tgl_add_x_program(diagnostics)
tgl_add_x_program(errors)
tgl_add_x_program(objects)
tgl_add_x_program(windows)
tgl_add_x_program(screen)
tgl_add_x_test(screen_without_shm SERVER --without MIT-SHM COMMAND $<TARGET_FILE:test_glx_screen>)
tgl_add_x_test(screen_16_bits SERVER --depth 16 COMMAND $<TARGET_FILE:test_glx_screen>)
tgl_add_x_test(screen_16_bits_without_shm
  SERVER --depth 16 --without MIT-SHM COMMAND $<TARGET_FILE:test_glx_screen>)
tgl_add_x_test(screen_30_bits SERVER --depth 30 COMMAND $<TARGET_FILE:test_glx_screen>)
tgl_add_x_program(visuals)
tgl_add_x_test(visuals_15_bits SERVER --depth 15 COMMAND $<TARGET_FILE:test_glx_visuals>)
tgl_add_x_test(visuals_30_bits SERVER --depth 30 COMMAND $<TARGET_FILE:test_glx_visuals>)

if(SYSTEM_GLUT_FOUND AND SYSTEM_SDL2_FOUND)
  tgl_add_x_program(freeglut PkgConfig::SYSTEM_GLUT)
  tgl_add_x_program(sdl2 PkgConfig::SYSTEM_SDL2)
  tgl_add_x_test(sdl2_on_egl COMMAND env SDL_VIDEO_X11_FORCE_EGL=1 $<TARGET_FILE:test_glx_sdl2>)
else()
  message(STATUS "tgl: the toolkits' tests are left out, since they need freeglut3-dev and libsdl2-dev")
endif()

find_program(GLXGEARS glxgears)
find_path(PIGLIT_DIR bin/glx-make-current PATHS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/piglit" /usr/lib/piglit)
if(GLXGEARS AND PIGLIT_DIR)
  tgl_add_x_test(glxinfo COMMAND glxinfo)
  set_tests_properties(glx_glxinfo PROPERTIES PASS_REGULAR_EXPRESSION "renderer string: tgl.*GLXFBConfigs")
  # It never ends by itself, and prints its first rate after five seconds.
  tgl_add_x_test(glxgears COMMAND sh -c "stdbuf -oL glxgears -info | sed /FPS/q")
  set_tests_properties(glx_glxgears PROPERTIES PASS_REGULAR_EXPRESSION "GL_RENDERER += tgl.*FPS")
  add_test(NAME piglit COMMAND tgl_run "${PYTHON3}" "${PROJECT_SOURCE_DIR}/scripts/run-piglit"
    --piglit-dir "${PIGLIT_DIR}" --jobs 2 --timeout 300)
else()
  message(STATUS "tgl: piglit, glxinfo and glxgears are left out, since they need piglit and mesa-utils")
endif()
