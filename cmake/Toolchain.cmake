if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Designated initializers leave fields out on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these falsely within std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # Without optimisation, it takes the `new` and `delete` of an arena for no pair.
  add_compile_options(-Wno-mismatched-new-delete)
  # It takes the sources that a folder's translation unit includes for headers.
  add_compile_options(-Wno-subobject-linkage)
  # Later versions suspect any function that takes a temporary and returns a reference.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)
  endif()
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # It raises this within the `std::stable_sort` of GCC 12's library.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(ALSP_WERROR)
  add_compile_options(-Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

include(CheckLinkerFlag)
# The last flag keeps start-up code together, and cold code apart, so that fewer pages are loaded.
foreach(flag -fuse-ld=mold LINKER:--gc-sections LINKER:--as-needed LINKER:-z,keep-text-section-prefix)
  string(MAKE_C_IDENTIFIER "HAS_${flag}" supported)
  check_linker_flag(CXX ${flag} ${supported})
  if(${supported})
    add_link_options(${flag})
  endif()
endforeach()
