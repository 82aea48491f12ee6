# Run with -P by Cargo.cmake: links what the exports need of a Rust static library into one object file, and
# makes every other symbol local. So not even the static library can clash with a host's own Rust code.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

cmake_path(GET OBJECT PARENT_PATH folder)
file(MAKE_DIRECTORY "${folder}")

# Not nm: it hands the bitcode in Rust's objects to whichever LLVM plugin is installed, which may be too old.
run("${READELF}" --wide --symbols "${ARCHIVE}" OUTPUT_FILE "${OBJECT}.symbols")
file(STRINGS "${OBJECT}.symbols" names REGEX " FUNC +GLOBAL .* (${EXPORTS})$")
list(TRANSFORM names REPLACE ".* " "")

list(JOIN names "\n" exports)
file(WRITE "${OBJECT}.exports" "${exports}\n")
list(TRANSFORM names PREPEND --undefined= OUTPUT_VARIABLE roots)

# A section left in its group would be dropped in favour of the host's copy, which local symbols cannot reach.
set(link_options --relocatable --gc-sections --force-group-allocation)
if(NOT KEEP_DEBUG_INFO)
  list(APPEND link_options --strip-debug)
endif()
run("${LINKER}" ${link_options} ${roots} "${ARCHIVE}" -o "${OBJECT}.linked")
run("${OBJCOPY}" --remove-section=.llvmbc --remove-section=.llvmcmd "--keep-global-symbols=${OBJECT}.exports"
  "${OBJECT}.linked")

if(PREFIXED)
  list(FILTER names INCLUDE REGEX "^gl")
  list(TRANSFORM names REPLACE "^(.+)$" "\\1 t\\1\n")
  file(WRITE "${OBJECT}.renames" ${names})
  run("${OBJCOPY}" "--redefine-syms=${OBJECT}.renames" "${OBJECT}.linked")
endif()
file(RENAME "${OBJECT}.linked" "${OBJECT}")
