# Decides whether the binary is linked statically, as it is wherever that can be done. It then runs on
# any Linux of its architecture, whatever C library that has, and starts in half the time.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

find_library(GMP_ARCHIVE libgmp.a)
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
check_cxx_source_compiles("#include <thread>\nint main() { std::thread([] {}).join(); }"
                          HAS_STATIC_RUNTIME)
cmake_pop_check_state()

set(can_be_static OFF)
if(HAS_STATIC_RUNTIME AND GMP_ARCHIVE AND ISL_LIBRARY MATCHES "\\.a$" AND ZLIB_LIBRARY MATCHES "\\.a$")
  set(can_be_static ON)
endif()
# Sanitizers and heap profilers need the dynamic loader.
if(can_be_static AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT ALSP_SANITIZE)
  set(is_static_by_default ON)
endif()
option(ALSP_STATIC "Link the binary statically" ${is_static_by_default})
if(ALSP_STATIC AND NOT can_be_static)
  message(FATAL_ERROR "ALSP_STATIC needs the static libraries of C, C++, isl, GMP and zlib.")
endif()

add_library(no_user_lookup OBJECT EXCLUDE_FROM_ALL packaging/static/NoUserLookup.cpp)
if(ALSP_STATIC)
  target_link_libraries(isl INTERFACE "${GMP_ARCHIVE}")
  target_link_libraries(affine-lsp PRIVATE no_user_lookup)
  # The names of private functions take 2 MB. To profile them, turn ALSP_STATIC off.
  target_link_options(affine-lsp PRIVATE -static LINKER:--discard-all)
else()
  target_link_libraries(isl INTERFACE "${GMP_LIBRARY}")
endif()
