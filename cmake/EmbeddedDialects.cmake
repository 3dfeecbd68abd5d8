# Makes the library `embedded`, which holds MLIR's dialects and its .td files.
add_executable(embed-dialects tablegen/Main.cpp analysis/schema/archive/Compression.cpp)
target_link_libraries(embed-dialects PRIVATE tablegen zlib)

set(embedded_folder "${PROJECT_BINARY_DIR}/embedded")
set(embedded_files dialects.bin sources.bin fingerprint.bin)
list(TRANSFORM embedded_files PREPEND "${embedded_folder}/")
file(GLOB_RECURSE mlir_sources "${MLIR_INCLUDE_DIR}/mlir/*.td")
# LLVM's TableGen is not instrumented, so it would trip over the poison of our copy of its allocator,
# and it does not free all that it allocates.
add_custom_command(
  OUTPUT ${embedded_files}
  COMMAND "${CMAKE_COMMAND}" -E env ASAN_OPTIONS=allow_user_poisoning=0:detect_leaks=0
          $<TARGET_FILE:embed-dialects> "${MLIR_INCLUDE_DIR}" "${embedded_folder}"
  DEPENDS embed-dialects ${mlir_sources}
  COMMENT "Describing MLIR's dialects"
  VERBATIM)

configure_file(cmake/Embedded.cpp.in "${embedded_folder}/Embedded.cpp" @ONLY)
set_source_files_properties("${embedded_folder}/Embedded.cpp" PROPERTIES OBJECT_DEPENDS
                                                                         "${embedded_files}")
add_library(embedded STATIC "${embedded_folder}/Embedded.cpp")
target_link_libraries(embedded PRIVATE descriptions)
# A compiler cache does not see the files that the assembler reads.
set_target_properties(embedded PROPERTIES CXX_COMPILER_LAUNCHER "")
