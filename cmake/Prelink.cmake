# Run with -P by Cargo.cmake: links what the exports need of a Rust static library into one object file, and
# makes every other symbol local. So not even the static library can clash with a host's own Rust code.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Sets the variable to the symbols whose lines in readelf's table match, and writes them to OBJECT.variable.
# Not nm: it hands the bitcode in Rust's objects to whichever LLVM plugin is installed, which may be too old.
function(list_symbols variable file pattern)
  run("${READELF}" --wide --symbols "${file}" OUTPUT_FILE "${OBJECT}.${variable}")
  file(STRINGS "${OBJECT}.${variable}" names REGEX "${pattern}")
  list(TRANSFORM names REPLACE ".* " "")
  list(JOIN names "\n" lines)
  file(WRITE "${OBJECT}.${variable}" "${lines}\n")
  set(${variable} ${names} PARENT_SCOPE)
endfunction()

cmake_path(GET OBJECT PARENT_PATH folder)
file(MAKE_DIRECTORY "${folder}")

file(STRINGS "${OBJECT}.exports" exports)
list(TRANSFORM exports PREPEND --undefined= OUTPUT_VARIABLE roots)

# A section left in its group would be dropped in favour of the host's copy, which local symbols cannot reach.
set(link_options --relocatable --gc-sections --force-group-allocation)
if(NOT KEEP_DEBUG_INFO)
  list(APPEND link_options --strip-debug)
endif()
run("${LINKER}" ${link_options} ${roots} "${ARCHIVE}" -o "${OBJECT}.linked")

# The linker keeps the imports of the code that it dropped, and makes weak ones strong. An older C library lacks
# some of those.
list_symbols(imports "${OBJECT}.linked" " UND [^ ]")
run("${OBJCOPY}" --remove-section=.llvmbc --remove-section=.llvmcmd "--keep-global-symbols=${OBJECT}.exports"
  "--strip-unneeded-symbols=${OBJECT}.imports" "${OBJECT}.linked")

file(RENAME "${OBJECT}.linked" "${OBJECT}")
