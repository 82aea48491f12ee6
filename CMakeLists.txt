cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tgl VERSION ${version} LANGUAGES C
  DESCRIPTION "Software OpenGL 1.5 and 2D blits that redraw only what changed")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()

option(TGL_BUILD_GLX "Build the GLVND vendor library and tgl-run" ${PROJECT_IS_TOP_LEVEL})
option(TGL_BUILD_OSMESA "Build libOSMesa" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/Cargo.cmake)
include(cmake/Libraries.cmake)
