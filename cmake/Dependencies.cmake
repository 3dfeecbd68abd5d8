find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

# LLVM's CMake package would also bring in z3, zlib and zstd, and its shared library would add 14 ms
# to each start. So we ask llvm-config for the static libraries that we need.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
foreach(fact version includedir libdir)
  execute_process(COMMAND "${LLVM_CONFIG}" --${fact} OUTPUT_VARIABLE llvm_${fact}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(llvm_version VERSION_LESS 22)
  message(FATAL_ERROR "LLVM 22 is needed, but ${LLVM_CONFIG} is ${llvm_version}. "
                      "Pass -DLLVM_CONFIG=PATH.")
endif()

add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE "${llvm_includedir}")
target_link_libraries(llvm_support INTERFACE "${llvm_libdir}/libLLVMSupport.a"
                      "${llvm_libdir}/libLLVMDemangle.a" Threads::Threads ${CMAKE_DL_LIBS})
add_library(llvm_filecheck INTERFACE)
target_link_libraries(llvm_filecheck INTERFACE "${llvm_libdir}/libLLVMFileCheck.a" llvm_support)

add_library(llvm_tablegen INTERFACE)
target_link_libraries(llvm_tablegen INTERFACE "${llvm_libdir}/libLLVMTableGen.a" llvm_support)

# Only the .td files of MLIR are used, and none of its code.
find_path(MLIR_INCLUDE_DIR mlir/IR/OpBase.td HINTS "${llvm_includedir}" NO_DEFAULT_PATH)
if(NOT MLIR_INCLUDE_DIR)
  message(FATAL_ERROR "MLIR 22's .td files are not in ${llvm_includedir}. Install libmlir-22-dev, "
                      "or pass -DMLIR_INCLUDE_DIR=PATH.")
endif()

find_path(ZLIB_INCLUDE_DIR zlib.h REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
add_library(zlib INTERFACE)
target_include_directories(zlib SYSTEM INTERFACE "${ZLIB_INCLUDE_DIR}")
target_link_libraries(zlib INTERFACE "${ZLIB_LIBRARY}")

# StaticLink.cmake adds GMP to this target, as a static or a shared library.
find_path(ISL_INCLUDE_DIR isl/set.h REQUIRED)
find_library(ISL_LIBRARY NAMES libisl.a isl REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
add_library(isl INTERFACE)
target_include_directories(isl SYSTEM INTERFACE "${ISL_INCLUDE_DIR}")
target_link_libraries(isl INTERFACE "${ISL_LIBRARY}")
