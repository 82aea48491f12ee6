# The targets of tgl's libraries, and of tgl-run.

# Rust's standard library needs these of the system.
set(system_libraries pthread m ${CMAKE_DL_LIBS})

# ExportedNames.cmake sets opengl_names (glBegin...) and tgl_names (tglBlit...).
include("${CMAKE_CURRENT_LIST_DIR}/ExportedNames.cmake")
list(TRANSFORM opengl_names PREPEND t OUTPUT_VARIABLE prefixed_opengl_names)

# Adds a SHARED or STATIC library, libOBJECT, whose only source is the file that tgl_add_object(OBJECT) makes.
function(tgl_add_library target type object)
  add_library(${target} ${type} "${tgl_output_dir}/objects/${object}.o")
  add_dependencies(${target} ${object}_object)
  target_link_libraries(${target} PRIVATE ${system_libraries})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME ${object}
    ARCHIVE_OUTPUT_DIRECTORY "${tgl_output_dir}/lib" LIBRARY_OUTPUT_DIRECTORY "${tgl_output_dir}/lib")
  if(type STREQUAL "SHARED")
    target_link_options(${target} PRIVATE
      # Without this, tglGetProcAddress would give the functions of a libGL that the program loaded first.
      LINKER:-Bsymbolic-functions
      # Without this, dlclose would unmap the code that the worker threads are running.
      LINKER:-z,nodelete
      LINKER:--as-needed)
  endif()
endfunction()

# Adds the library that engines link as tgl::NAME. Any further arguments are folders of headers for its users.
function(tgl_add_engine_library name type object)
  tgl_add_library(tgl_${name} ${type} ${object})
  add_library(tgl::${name} ALIAS tgl_${name})
  set_target_properties(tgl_${name} PROPERTIES EXPORT_NAME ${name} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(tgl_${name} INTERFACE ${ARGN} "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endfunction()

# Makes a symbolic link to a shared library, in the library's own folder.
function(tgl_add_link target link)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E create_symlink $<TARGET_FILE_NAME:${target}> "${link}"
    BYPRODUCTS "${link}"
    VERBATIM)
endfunction()

set(cargo_packages tgl)

tgl_add_object(tgl CRATE tgl EXPORTS ${opengl_names} ${tgl_names})
set(header_folders
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tgl>")
tgl_add_engine_library(tgl SHARED tgl ${header_folders})
tgl_add_engine_library(static STATIC tgl ${header_folders})

# The prefixed build's users need the system's GL/gl.h, so they get a folder of headers without tgl's.
tgl_add_object(tgl_prefixed CRATE tgl EXPORTS ${prefixed_opengl_names} ${tgl_names})
foreach(header tgl_prefixed.h tgl.hpp)
  configure_file(include/${header} include/${header} COPYONLY)
endforeach()
set(prefixed_header_folder "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
tgl_add_engine_library(prefixed SHARED tgl_prefixed ${prefixed_header_folder})
tgl_add_engine_library(prefixed_static STATIC tgl_prefixed ${prefixed_header_folder})

if(TGL_BUILD_OSMESA)
  list(APPEND cargo_packages tgl-osmesa)
  set(osmesa_names
    OSMesaColorClamp OSMesaCreateContext OSMesaCreateContextAttribs OSMesaCreateContextExt OSMesaDestroyContext
    OSMesaGetColorBuffer OSMesaGetCurrentContext OSMesaGetDepthBuffer OSMesaGetIntegerv OSMesaGetProcAddress
    OSMesaMakeCurrent OSMesaPixelStore OSMesaPostprocess)
  # These are the functions that Mesa's library has and tgl lacks. They exist only so that programs start.
  set(link_only_list "${PROJECT_SOURCE_DIR}/crates/osmesa/src/link_only.rs")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${link_only_list}")
  file(STRINGS "${link_only_list}" link_only_names REGEX "^ +gl[A-Za-z0-9_]+$")
  list(TRANSFORM link_only_names STRIP)
  list(REMOVE_ITEM link_only_names ${opengl_names})
  list(TRANSFORM link_only_names REPLACE ".+" "link_only_\\0 \\0" OUTPUT_VARIABLE link_only_renames)

  tgl_add_object(OSMesa CRATE tgl_osmesa EXPORTS ${osmesa_names} ${opengl_names} RENAMES ${link_only_renames})
  tgl_add_library(tgl_osmesa SHARED OSMesa)
  set_target_properties(tgl_osmesa PROPERTIES SOVERSION 8 LIBRARY_OUTPUT_DIRECTORY "${tgl_output_dir}/lib/osmesa")
  # Programs that were linked against an older Mesa ask for version 6, which has the same interface.
  set(osmesa_6_link "${tgl_output_dir}/lib/osmesa/libOSMesa.so.6")
  tgl_add_link(tgl_osmesa "${osmesa_6_link}")
endif()

# The vendor libraries open the X libraries at run time, so they build without them.
if(TGL_BUILD_GLX)
  list(APPEND cargo_packages tgl-glx tgl-egl)
  tgl_add_object(GLX_tgl CRATE tgl_glx EXPORTS __glx_Main)
  tgl_add_library(tgl_glx SHARED GLX_tgl)
  set_target_properties(tgl_glx PROPERTIES SOVERSION 0)

  tgl_add_object(EGL_tgl CRATE tgl_egl EXPORTS __egl_Main)
  tgl_add_library(tgl_egl SHARED EGL_tgl)
  set_target_properties(tgl_egl PROPERTIES SOVERSION 0)
  set(egl_vendor_file "${PROJECT_SOURCE_DIR}/crates/egl/tgl.json")
  file(GENERATE OUTPUT "${tgl_output_dir}/lib/egl/tgl.json" INPUT "${egl_vendor_file}")

  # This takes the place of GLVND's libEGL and libOpenGL, on a machine that lacks them. Only the wheel has it.
  set(egl_names
    eglBindAPI eglBindTexImage eglChooseConfig eglClientWaitSync eglCopyBuffers eglCreateContext eglCreateImage
    eglCreatePbufferFromClientBuffer eglCreatePbufferSurface eglCreatePixmapSurface eglCreatePlatformPixmapSurface
    eglCreatePlatformWindowSurface eglCreateSync eglCreateWindowSurface eglDestroyContext eglDestroyImage
    eglDestroySurface eglDestroySync eglGetConfigAttrib eglGetConfigs eglGetCurrentContext eglGetCurrentDisplay
    eglGetCurrentSurface eglGetDisplay eglGetError eglGetPlatformDisplay eglGetProcAddress eglGetSyncAttrib
    eglInitialize eglMakeCurrent eglQueryAPI eglQueryContext eglQueryString eglQuerySurface eglReleaseTexImage
    eglReleaseThread eglSurfaceAttrib eglSwapBuffers eglSwapInterval eglTerminate eglWaitClient eglWaitGL
    eglWaitNative eglWaitSync)
  tgl_add_object(EGL CRATE tgl_egl EXPORTS ${egl_names} ${opengl_names})
  tgl_add_library(tgl_standalone_egl SHARED EGL)
  set_target_properties(tgl_standalone_egl PROPERTIES
    SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${tgl_output_dir}/lib/standalone")
  tgl_add_link(tgl_standalone_egl "${tgl_output_dir}/lib/standalone/libOpenGL.so")
  tgl_add_link(tgl_standalone_egl "${tgl_output_dir}/lib/standalone/libOpenGL.so.0")

  add_executable(tgl_run tools/tgl-run.c)
  add_dependencies(tgl_run tgl_glx tgl_egl)
  if(TGL_BUILD_OSMESA)
    add_dependencies(tgl_run tgl_osmesa)
  endif()
  file(RELATIVE_PATH bindir_to_libdir "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  target_compile_definitions(tgl_run PRIVATE "TGL_BINDIR_TO_LIBDIR=\"${bindir_to_libdir}\"")
  target_link_libraries(tgl_run PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(tgl_run PROPERTIES OUTPUT_NAME tgl-run RUNTIME_OUTPUT_DIRECTORY "${tgl_output_dir}/bin")
endif()

tgl_add_cargo_target(${cargo_packages})
