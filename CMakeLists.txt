cmake_minimum_required(VERSION 3.22)
project(affine-lsp VERSION 0.1.0 LANGUAGES CXX)

option(ALSP_WERROR "Treat warnings as errors" OFF)
option(ALSP_UNITY "Compile each folder as one translation unit" ON)
option(ALSP_TESTS "Build the tests" ON)

include(cmake/Toolchain.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Profile.cmake)
include(cmake/Layers.cmake)

add_layer(analysis/text USES llvm_support)
add_layer(analysis/affine USES llvm_support)
add_layer(analysis/ir USES text affine)
add_layer(analysis/syntax USES ir)
add_layer(analysis/schema USES syntax embedded)
add_layer(analysis/dialects USES schema)
add_layer(analysis/document USES dialects)
add_layer(analysis/polyhedral USES document)
add_layer(analysis/module USES document)
add_layer(analysis/execution USES module)
add_layer(analysis/transforms USES polyhedral module)
add_layer(analysis/lit USES document)
add_layer(analysis/diagnostics USES polyhedral lit)
add_layer(analysis/ide USES transforms diagnostics execution)
add_layer(protocol USES llvm_support nlohmann_json::nlohmann_json)
add_layer(tablegen USES descriptions llvm_tablegen)
add_layer(server USES ide protocol tablegen)

# The reader makes what `schema` embeds, so it takes only that layer's headers.
add_library(descriptions INTERFACE)
target_include_directories(descriptions INTERFACE "${PROJECT_BINARY_DIR}/layers/schema")
include(cmake/EmbeddedDialects.cmake)

target_link_libraries(polyhedral PRIVATE isl)
target_link_libraries(schema PRIVATE zlib)
target_link_libraries(lit PRIVATE llvm_filecheck)
target_include_directories(protocol SYSTEM PRIVATE "${ASIO_INCLUDE_DIR}")
target_compile_definitions(server PUBLIC ALSP_VERSION="${PROJECT_VERSION}")

# `explain` prints sections of the manual's own page.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/diagnostics.md)
file(READ docs/diagnostics.md diagnostics_manual)
file(CONFIGURE OUTPUT layers/server/DiagnosticsManual.inc @ONLY
     CONTENT "R\"manual(@diagnostics_manual@)manual\"\n")

# Subcommands add themselves, so the linker must not leave out their files as unused.
add_executable(affine-lsp server/Main.cpp $<TARGET_OBJECTS:server>)
target_link_libraries(affine-lsp PRIVATE server)
include(cmake/StaticLink.cmake)
install(TARGETS affine-lsp)
include(cmake/Packaging.cmake)

if(ALSP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
