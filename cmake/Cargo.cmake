# Runs cargo, and turns its static libraries into object files that CMake links like any other.

set(TGL_CARGO_PROFILE release CACHE STRING "The cargo profile: release, or dev for overflow checks")

set(cargo_target_dir "${PROJECT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
  get_filename_component(cargo_target_dir "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}")
endif()
set(TGL_CARGO_TARGET_DIR "${cargo_target_dir}" CACHE PATH "Where cargo builds")

# Cargo names its output folder after the profile, except that the dev profile's is called debug.
string(REGEX REPLACE "^dev$" debug profile_dir "${TGL_CARGO_PROFILE}")
cmake_path(APPEND TGL_CARGO_TARGET_DIR ${tgl_rust_target} ${profile_dir} OUTPUT_VARIABLE cargo_output_dir)
set(keep_debug_info "$<CONFIG:Debug,RelWithDebInfo>")

# Sets the variable to the program with which cargo links when cross-compiling. Cargo takes only a path, so a C
# compiler that needs options to find its target gets a script that passes them.
function(tgl_find_cross_linker variable)
  set(options "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_SHARED_LINKER_FLAGS}")
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
    string(APPEND options " ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    string(APPEND options " '--sysroot=${CMAKE_SYSROOT}'")
  endif()
  string(STRIP "${options}" options)
  if(NOT options)
    set(${variable} "${CMAKE_C_COMPILER}" PARENT_SCOPE)
    return()
  endif()
  set(script "${PROJECT_BINARY_DIR}/cross-linker")
  file(WRITE "${script}" "#!/bin/sh\nexec '${CMAKE_C_COMPILER}' ${options} \"$@\"\n")
  file(CHMOD "${script}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} "${script}" PARENT_SCOPE)
endfunction()

# Adds the target tgl_cargo, which builds the cargo packages named, in one run so that the core compiles once. The
# run happens on every build, since only cargo knows what is stale.
function(tgl_add_cargo_target)
  set(arguments
    --locked --features tgl/prefixed-aliases --profile ${TGL_CARGO_PROFILE} --target-dir "${TGL_CARGO_TARGET_DIR}")
  set(environment "$<${keep_debug_info}:CARGO_PROFILE_RELEASE_DEBUG=line-tables-only>")
  if(tgl_rust_target)
    list(APPEND arguments --target ${tgl_rust_target})
    string(MAKE_C_IDENTIFIER "CARGO_TARGET_${tgl_rust_target}_LINKER" linker_variable)
    string(TOUPPER "${linker_variable}" linker_variable)
    tgl_find_cross_linker(linker)
    list(APPEND environment "${linker_variable}=${linker}")
  endif()
  set(archives "")
  foreach(package IN LISTS ARGN)
    string(REPLACE - _ crate ${package})
    list(APPEND arguments --package ${package})
    list(APPEND archives "${cargo_output_dir}/lib${crate}.a")
  endforeach()
  # Cargo cannot reach make's job server from here, and warns when MAKEFLAGS names one.
  add_custom_target(tgl_cargo
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS ${environment} "${TGL_CARGO}" build ${arguments}
    BYPRODUCTS ${archives}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM COMMAND_EXPAND_LISTS)
endfunction()

# Adds the target NAME_object, which makes objects/NAME.o from the static library of the crate named after CRATE.
# The object file's only global symbols are the functions listed after EXPORTS, and those after RENAMES, each of which
# is the crate's name for a function, a space, and the name to export it by.
function(tgl_add_object name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CRATE "EXPORTS;RENAMES")
  set(archive "${cargo_output_dir}/lib${arg_CRATE}.a")
  set(object "${tgl_output_dir}/objects/${name}.o")
  set(exports_file "${PROJECT_BINARY_DIR}/exports/${name}.txt")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Prelink.cmake")
  list(APPEND arg_EXPORTS ${arg_RENAMES})
  list(JOIN arg_EXPORTS "\n" export_lines)
  file(CONFIGURE OUTPUT "${exports_file}" CONTENT "${export_lines}\n")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_COMMAND}" "-DARCHIVE=${archive}" "-DOBJECT=${object}" "-DEXPORTS_FILE=${exports_file}"
      -DKEEP_DEBUG_INFO=${keep_debug_info} "-DLINKER=${CMAKE_LINKER}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
      "-DREADELF=${CMAKE_READELF}" -P "${script}"
    DEPENDS "${archive}" "${exports_file}" "${script}"
    VERBATIM)
  add_custom_target(${name}_object DEPENDS "${object}")
  add_dependencies(${name}_object tgl_cargo)
endfunction()
