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

# As imported libraries, they come in the order that a linker of one pass needs.
function(import_llvm_library target file)
  add_library(${target} STATIC IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${llvm_libdir}/${file}")
  target_link_libraries(${target} INTERFACE ${ARGN})
endfunction()

import_llvm_library(llvm_demangle libLLVMDemangle.a)
import_llvm_library(llvm_support libLLVMSupport.a llvm_demangle Threads::Threads ${CMAKE_DL_LIBS})
import_llvm_library(llvm_filecheck libLLVMFileCheck.a llvm_support)
import_llvm_library(llvm_tablegen libLLVMTableGen.a llvm_support)
target_include_directories(llvm_support SYSTEM INTERFACE "${llvm_includedir}")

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
