# The library targets.

# What Rust's standard library needs of the system.
set(system_libraries pthread m ${CMAKE_DL_LIBS})
include("${CMAKE_CURRENT_LIST_DIR}/ExportedNames.cmake")
list(TRANSFORM opengl_names PREPEND t OUTPUT_VARIABLE prefixed_opengl_names)

# Adds a SHARED or STATIC library of one of tgl_add_object's files.
function(tgl_add_library target type object)
  add_library(${target} ${type} "${PROJECT_BINARY_DIR}/objects/${object}.o")
  add_dependencies(${target} ${object}_object)
  target_link_libraries(${target} PRIVATE ${system_libraries})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME ${object}
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  if(type STREQUAL "SHARED")
    # Without the first, a host's libGL captures tgl's own calls. Without the second, dlclose unmaps the code
    # that the worker threads are in.
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions LINKER:-z,nodelete LINKER:--as-needed)
  endif()
endfunction()

# Adds the library that engines link as tgl::NAME.
function(tgl_add_engine_library name type object)
  tgl_add_library(tgl_${name} ${type} ${object})
  add_library(tgl::${name} ALIAS tgl_${name})
  set_target_properties(tgl_${name} PROPERTIES EXPORT_NAME ${name} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(tgl_${name} INTERFACE ${ARGN} "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endfunction()

set(packages tgl)

tgl_add_object(tgl CRATE tgl EXPORTS ${opengl_names} ${tgl_names})
set(headers
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tgl>")
tgl_add_engine_library(tgl SHARED tgl ${headers})
tgl_add_engine_library(static STATIC tgl ${headers})

# The prefixed build's users need the system's GL/gl.h, so they get a folder of headers without tgl's.
tgl_add_object(tgl_prefixed CRATE tgl EXPORTS ${prefixed_opengl_names} ${tgl_names})
foreach(header tgl_prefixed.h tgl.hpp)
  configure_file(include/${header} include/${header} COPYONLY)
endforeach()
set(headers "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
tgl_add_engine_library(prefixed SHARED tgl_prefixed ${headers})
tgl_add_engine_library(prefixed_static STATIC tgl_prefixed ${headers})

if(TGL_BUILD_OSMESA)
  list(APPEND packages tgl-osmesa)
  tgl_add_object(OSMesa CRATE tgl_osmesa EXPORTS ${opengl_names}
    OSMesaCreateContext OSMesaCreateContextExt OSMesaCreateContextAttribs OSMesaDestroyContext OSMesaMakeCurrent OSMesaGetCurrentContext OSMesaPixelStore OSMesaGetIntegerv OSMesaGetDepthBuffer OSMesaGetColorBuffer OSMesaColorClamp OSMesaPostprocess OSMesaGetProcAddress)
  tgl_add_library(tgl_osmesa SHARED OSMesa)
  set_target_properties(tgl_osmesa PROPERTIES
    SOVERSION 8 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/osmesa")
endif()

# It opens the X libraries at run time, so it builds without them.
if(TGL_BUILD_GLX)
  list(APPEND packages tgl-glx)
  tgl_add_object(GLX_tgl CRATE tgl_glx EXPORTS __glx_Main)
  tgl_add_library(tgl_glx SHARED GLX_tgl)
  set_target_properties(tgl_glx PROPERTIES SOVERSION 0)

  add_executable(tgl_run tools/tgl-run.c)
  add_dependencies(tgl_run tgl_glx)
  file(RELATIVE_PATH installed_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  target_compile_definitions(tgl_run PRIVATE "TGL_INSTALLED_LIBRARIES=\"${installed_libraries}\"")
  target_link_libraries(tgl_run PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(tgl_run PROPERTIES
    OUTPUT_NAME tgl-run RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

tgl_cargo_build(${packages})
