# Runs cargo, and turns its static libraries into object files that CMake links like any other.

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  message(FATAL_ERROR "tgl's CMake build needs an ELF platform. Elsewhere, `cargo build --release` "
    "makes the libraries: see docs/building.md.")
endif()

find_program(TGL_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TGL_CARGO)
  message(FATAL_ERROR "tgl needs Rust, and cargo was not found. Install it from https://rustup.rs.")
endif()

set(TGL_CARGO_PROFILE release CACHE STRING "The cargo profile: release, or dev for overflow checks")
set(TGL_RUST_TARGET "" CACHE STRING "Rust's target triple, when cross-compiling")

set(cargo_target_dir "${PROJECT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
  get_filename_component(cargo_target_dir "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}")
endif()
set(TGL_CARGO_TARGET_DIR "${cargo_target_dir}" CACHE PATH "Where cargo builds")

string(REGEX REPLACE "^dev$" debug profile_dir "${TGL_CARGO_PROFILE}")
cmake_path(APPEND TGL_CARGO_TARGET_DIR ${TGL_RUST_TARGET} ${profile_dir} OUTPUT_VARIABLE cargo_output_dir)
set(keep_debug_info "$<CONFIG:Debug,RelWithDebInfo>")

# Builds the packages named, in one run so that the core compiles once. The run happens on every build, since
# only cargo knows what is stale.
function(tgl_cargo_build)
  set(arguments --locked --features tgl/prefixed-aliases --profile ${TGL_CARGO_PROFILE} --target-dir "${TGL_CARGO_TARGET_DIR}")
  set(environment "$<${keep_debug_info}:CARGO_PROFILE_RELEASE_DEBUG=line-tables-only>")
  if(TGL_RUST_TARGET)
    list(APPEND arguments --target ${TGL_RUST_TARGET})
    string(MAKE_C_IDENTIFIER "${TGL_RUST_TARGET}" triple)
    string(TOUPPER "${triple}" triple)
    list(APPEND environment "CARGO_TARGET_${triple}_LINKER=${CMAKE_C_COMPILER}")
  endif()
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

# Adds the target NAME_object, which makes NAME.o from the crate. Its only global symbols are the functions
# listed after EXPORTS.
function(tgl_add_object name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CRATE EXPORTS)
  set(archive "${cargo_output_dir}/lib${arg_CRATE}.a")
  set(object "${PROJECT_BINARY_DIR}/objects/${name}.o")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Prelink.cmake")
  list(JOIN arg_EXPORTS "\n" export_lines)
  file(CONFIGURE OUTPUT "${object}.exports" CONTENT "${export_lines}\n")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_COMMAND}" "-DARCHIVE=${archive}" "-DOBJECT=${object}"
      -DKEEP_DEBUG_INFO=${keep_debug_info} "-DLINKER=${CMAKE_LINKER}"
      "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DREADELF=${CMAKE_READELF}" -P "${script}"
    DEPENDS "${archive}" "${object}.exports" "${script}"
    VERBATIM)
  add_custom_target(${name}_object DEPENDS "${object}")
  add_dependencies(${name}_object tgl_cargo)
endfunction()
