# The tests of installing tgl, and of building it with other tools than this build's.

add_test(NAME package COMMAND "${CMAKE_CURRENT_LIST_DIR}/check" built "${PROJECT_BINARY_DIR}" $<CONFIG>)
# Installing writes a manifest into the build folder.
set_tests_properties(package PROPERTIES RESOURCE_LOCK install)

# The other tests need every library.
if(NOT (TGL_BUILD_GLX AND TGL_BUILD_OSMESA))
  return()
endif()

find_library(MESA_OSMESA OSMesa)
if(MESA_OSMESA)
  add_test(NAME package_osmesa COMMAND "${CMAKE_CURRENT_LIST_DIR}/check-osmesa"
    "${MESA_OSMESA}" "${PROJECT_BINARY_DIR}" $<TARGET_FILE:tgl_run> $<CONFIG>)
  set_tests_properties(package_osmesa PROPERTIES RESOURCE_LOCK install)
else()
  message(STATUS "tgl: the test of replacing Mesa's libOSMesa is left out, since it needs libosmesa6-dev")
endif()

# Adds a case of check-toolchain, if the programs named after it are installed.
function(tgl_add_toolchain_test test_case)
  foreach(program IN LISTS ARGN)
    unset(program_path)
    find_program(program_path ${program} NO_CACHE)
    if(NOT program_path)
      message(STATUS "tgl: the test toolchain_${test_case} is left out, since it needs ${program}")
      return()
    endif()
  endforeach()
  add_test(NAME toolchain_${test_case} COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check-toolchain"
    ${test_case} "${TGL_CARGO_TARGET_DIR}" ${TGL_CARGO_PROFILE})
endfunction()

tgl_add_toolchain_test(cross clang)
# These two link the static libraries that cargo made for the build machine, and run the interface test on the result.
if(NOT tgl_rust_target AND TEST interface)
  tgl_add_toolchain_test(clang_lld clang ld.lld llvm-objcopy)
  tgl_add_toolchain_test(multi_config ninja)
endif()
