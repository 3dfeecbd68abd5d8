cmake_minimum_required(VERSION 3.22)
project(affine-lsp VERSION 0.1.0 LANGUAGES CXX)

option(ALSP_WERROR "Treat warnings as errors" OFF)
option(ALSP_TESTS "Build the tests" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_layer(analysis/text USES llvm_support)
add_layer(analysis/affine USES llvm_support)
add_layer(analysis/ir USES text affine)

if(ALSP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
