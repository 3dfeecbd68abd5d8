find_package(doctest REQUIRED)

add_subdirectory(client)
add_subdirectory(fuzz)
add_subdirectory(bench EXCLUDE_FROM_ALL)

set(globs support unit cases engine commands server threads manual reference)
if(ALSP_SANITIZE STREQUAL "thread")
  set(globs support server threads)
endif()
list(TRANSFORM globs APPEND /*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${globs})
add_executable(affine-lsp-tests ${sources})
compile_by_folder(affine-lsp-tests)
set_source_files_properties(support/Main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(affine-lsp-tests affine-lsp)
target_include_directories(affine-lsp-tests PRIVATE .)
target_link_libraries(affine-lsp-tests PRIVATE server client properties doctest::doctest)
target_compile_definitions(affine-lsp-tests PRIVATE ALSP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                    ALSP_BINARY="$<TARGET_FILE:affine-lsp>")
# Doctest finds our `toString`, and has to convert the `std::string` that it gives.
target_compile_definitions(affine-lsp-tests PRIVATE DOCTEST_CONFIG_DOUBLE_STRINGIFY)
# The tests' own code is slow to optimise, and does little of their work.
target_compile_options(affine-lsp-tests PRIVATE -O0)

# Each source file is one test, such as `engine/HoverTest`, so that they run side by side.
set(needs "${CMAKE_CURRENT_SOURCE_DIR}/support/needs")
list(FILTER sources EXCLUDE REGEX "/tests/support/[^/]*$")
foreach(source ${sources})
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE file)
  cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE name)
  set(tools "")
  if(name MATCHES "^reference/")
    set(tools mlir-opt-22 mlir-runner-22)
  endif()
  add_test(NAME ${name} COMMAND ${needs} ${tools} -- $<TARGET_FILE:affine-lsp-tests>
                                "--source-file=*/tests/${file}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# A first run knows no times. The longest tests start first, so that none is left to run alone.
set(longest commands/MutantsTest engine/IncrementalTest cases/CasesTest engine/FuzzTest)
if(NOT ALSP_SANITIZE STREQUAL "thread")
  set_tests_properties(${longest} PROPERTIES COST 1000)
endif()

# A test of what ships. Only `./dev test --all` runs these, as it makes the packages first.
function(add_shipping_test name)
  add_test(NAME ${name} CONFIGURATIONS All WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND ${needs} ${ARGN})
  set(environment "ALSP_BINARY=$<TARGET_FILE:affine-lsp>" "ALSP_DIST=${PROJECT_BINARY_DIR}/dist"
                  "ALSP_WERROR=${ALSP_WERROR}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800
                                          ENVIRONMENT "${environment}")
endfunction()

add_shipping_test(vscode code-server chromium -- npm --prefix editors/vscode test)
add_shipping_test(neovim nvim -- nvim --clean --headless -l editors/neovim/test/run.lua)
add_shipping_test(packages dpkg-deb nvim -- tests/shipping/packages)
add_shipping_test(empty-root chroot unshare -- tests/shipping/empty-root)
add_shipping_test(fresh-clone git make g++ -- tests/shipping/fresh-clone)
add_shipping_test(action -- tests/shipping/action)
add_shipping_test(action-binary curl python3 -- tests/shipping/action-binary)
add_shipping_test(lit FileCheck-22 lit-22 -- tests/shipping/lit)
add_shipping_test(pre-commit git pre-commit -- tests/shipping/pre-commit)
