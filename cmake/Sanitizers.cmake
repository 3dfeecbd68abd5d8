set(ALSP_SANITIZE "" CACHE STRING "`address` (with UBSan, and the fuzzers) or `thread`; needs Clang")
if(NOT ALSP_SANITIZE)
  return()
endif()

if(ALSP_SANITIZE STREQUAL "address")
  # LLVM's library has no type information for the vptr check.
  set(flags -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr -fno-sanitize-recover=all)
elseif(ALSP_SANITIZE STREQUAL "thread")
  set(flags -fsanitize=thread)
else()
  message(FATAL_ERROR "ALSP_SANITIZE is `address` or `thread`, not `${ALSP_SANITIZE}`.")
endif()

# Compiling is most of the cost of a sanitized run, so little is optimised.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
add_compile_options(${flags} -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations)
add_link_options(${flags})
