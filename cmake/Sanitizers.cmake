set(ALSP_SANITIZE "" CACHE STRING "`address` (with UBSan), `fuzzer` or `thread`; needs Clang")
if(NOT ALSP_SANITIZE)
  return()
endif()

# LLVM's library has no type information for the vptr check.
set(address -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
# Compiling is most of the cost of a sanitized run, so little is optimised.
set(level -O1)
if(ALSP_SANITIZE STREQUAL "address")
  set(flags ${address})
elseif(ALSP_SANITIZE STREQUAL "fuzzer")
  set(flags ${address} -fsanitize=fuzzer-no-link)
elseif(ALSP_SANITIZE STREQUAL "thread")
  set(flags -fsanitize=thread)
  set(level -O0)
else()
  message(FATAL_ERROR "ALSP_SANITIZE is `address`, `fuzzer` or `thread`, not `${ALSP_SANITIZE}`.")
endif()

set(CMAKE_CXX_FLAGS_RELEASE "${level} -gline-tables-only")
add_compile_options(${flags} -D_GLIBCXX_ASSERTIONS)
add_link_options(${flags})
