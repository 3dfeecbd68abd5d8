find_package(doctest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(affine-lsp-tests ${sources})
target_include_directories(affine-lsp-tests PRIVATE .)
target_link_libraries(affine-lsp-tests PRIVATE ir doctest::doctest)
# The tests' own code is slow to optimise, and does little of their work.
target_compile_options(affine-lsp-tests PRIVATE -O0)

# Each folder is one test.
foreach(folder unit)
  add_test(NAME ${folder} COMMAND affine-lsp-tests "--source-file=*/tests/${folder}/*")
endforeach()
