# Compiles tgl's headers as C99 and C++11, with warnings as errors: alone, and before and after each of the
# system's OpenGL headers that is installed.

set(tgl_headers "${PROJECT_SOURCE_DIR}/include")

# Adds tests that compile usage.h after the headers named, in the order given. Compiler flags may follow FLAGS.
function(tgl_add_header_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" FLAGS)
  list(TRANSFORM arg_UNPARSED_ARGUMENTS REPLACE "(.+)" "#include <\\1>\n" OUTPUT_VARIABLE include_lines)
  string(JOIN "" source ${include_lines} "#include \"${CMAKE_CURRENT_SOURCE_DIR}/usage.h\"\n")
  file(CONFIGURE OUTPUT ${name}.c CONTENT "${source}")
  set(arguments -Wall -Wextra -Wundef -Wconversion -pedantic -Werror -fsyntax-only ${arg_FLAGS} ${name}.c)
  add_test(NAME headers/${name}/c99 COMMAND "${CMAKE_C_COMPILER}" -xc -std=c99 ${arguments})
  if(CMAKE_CXX_COMPILER)
    add_test(NAME headers/${name}/c++11 COMMAND "${CMAKE_CXX_COMPILER}" -xc++ -std=c++11 ${arguments})
  endif()
endfunction()

# Adds tests that include tgl.h before and after the system's headers named. tgl.h is included by its whole path,
# because with its folder on the include path <GL/gl.h> would be tgl's own.
function(tgl_add_order_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" FLAGS)
  tgl_add_header_test(before_${name} "${tgl_headers}/tgl.h" ${arg_UNPARSED_ARGUMENTS} FLAGS ${arg_FLAGS})
  tgl_add_header_test(after_${name} ${arg_UNPARSED_ARGUMENTS} "${tgl_headers}/tgl.h" FLAGS ${arg_FLAGS})
endfunction()

tgl_add_header_test(alone tgl.h FLAGS "-I${tgl_headers}")
tgl_add_header_test(own_gl GL/gl.h FLAGS "-I${tgl_headers}")
tgl_add_header_test(with_prefixed tgl_prefixed.h tgl.h FLAGS "-I${tgl_headers}")

find_path(SYSTEM_GL_DIR GL/glext.h)
if(SYSTEM_GL_DIR)
  tgl_add_order_tests(gl GL/gl.h)
  tgl_add_order_tests(glext GL/gl.h GL/glext.h FLAGS -DGL_GLEXT_PROTOTYPES -DGL_GLEXT_LEGACY)
  tgl_add_header_test(own_gl_glext GL/gl.h GL/glext.h FLAGS "-I${tgl_headers}" -DGL_GLEXT_PROTOTYPES)
endif()

foreach(header glu glx osmesa)
  if(EXISTS "${SYSTEM_GL_DIR}/GL/${header}.h")
    tgl_add_order_tests(${header} GL/${header}.h)
    tgl_add_header_test(own_gl_${header} GL/${header}.h FLAGS "-I${tgl_headers}")
  endif()
endforeach()

find_path(SDL_OPENGL_DIR SDL_opengl.h PATH_SUFFIXES SDL2)
if(SDL_OPENGL_DIR)
  tgl_add_order_tests(sdl SDL_opengl.h FLAGS "-I${SDL_OPENGL_DIR}" -DGL_GLEXT_PROTOTYPES)
  tgl_add_order_tests(system_sdl SDL2/SDL_opengl.h)
endif()
