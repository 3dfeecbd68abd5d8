add_executable(affine-lsp-bench Main.cpp Editing.cpp Executing.cpp Kernels.cpp Phases.cpp Shell.cpp
                                Table.cpp)
add_dependencies(affine-lsp-bench affine-lsp)
target_link_libraries(affine-lsp-bench PRIVATE client ide)
target_compile_definitions(affine-lsp-bench PRIVATE ALSP_BINARY="$<TARGET_FILE:affine-lsp>"
                                                    ALSP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
