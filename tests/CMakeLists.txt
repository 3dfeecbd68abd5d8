find_package(doctest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(affine-lsp-tests ${sources})
add_dependencies(affine-lsp-tests affine-lsp)
target_include_directories(affine-lsp-tests PRIVATE .)
target_link_libraries(affine-lsp-tests PRIVATE server doctest::doctest)
target_compile_definitions(affine-lsp-tests PRIVATE ALSP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                    ALSP_BINARY="$<TARGET_FILE:affine-lsp>")
# The tests' own code is slow to optimise, and does little of their work.
target_compile_options(affine-lsp-tests PRIVATE -O0)

# Each folder is one test.
foreach(folder unit engine commands)
  add_test(NAME ${folder} COMMAND affine-lsp-tests "--source-file=*/tests/${folder}/*")
endforeach()

set(needs "${CMAKE_CURRENT_SOURCE_DIR}/support/needs")
add_test(NAME reference COMMAND ${needs} mlir-opt-22 mlir-runner-22 --
                                $<TARGET_FILE:affine-lsp-tests> "--source-file=*/tests/reference/*")
add_test(NAME neovim COMMAND ${needs} nvim -- nvim --clean --headless -l
                             "${CMAKE_CURRENT_SOURCE_DIR}/editors/neovim.lua" $<TARGET_FILE:affine-lsp>)
set_tests_properties(reference neovim PROPERTIES SKIP_RETURN_CODE 77)
