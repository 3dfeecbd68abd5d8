# With Clang, the optimised build follows a recorded profile, which makes opening a file a fifth
# faster. A function that has changed since then is compiled as if there were none.
option(ALSP_RECORD_PROFILE "Build the binary that `./dev profile` runs; needs Clang" OFF)
if(ALSP_RECORD_PROFILE)
  # The counts are those of the source, so optimising would only cost time.
  set(CMAKE_CXX_FLAGS_RELEASE "-O0 -DNDEBUG")
  add_compile_options(-fprofile-instr-generate -fprofile-continuous)
  add_link_options(-fprofile-instr-generate -fprofile-continuous)
  return()
endif()

# An older Clang cannot read what LLVM 22 writes, and the profile names the folders' units.
find_program(LLVM_PROFDATA llvm-profdata HINTS "${llvm_libdir}/../bin" NO_DEFAULT_PATH)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22
   OR NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR ALSP_SANITIZE OR NOT ALSP_UNITY
   OR NOT LLVM_PROFDATA)
  return()
endif()

set(recorded "${PROJECT_SOURCE_DIR}/packaging/profile/counts.proftext")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${recorded}")
# A new name for each profile has all that uses it compiled again.
file(SHA1 "${recorded}" digest)
set(indexed "${PROJECT_BINARY_DIR}/${digest}.profdata")
if(NOT EXISTS "${indexed}")
  execute_process(COMMAND "${LLVM_PROFDATA}" merge "${recorded}" -o "${indexed}"
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
set(profile_options "-fprofile-instr-use=${indexed}" -Wno-profile-instr-out-of-date
                    -Wno-profile-instr-unprofiled)
