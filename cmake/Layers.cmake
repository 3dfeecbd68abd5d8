# Compiles the sources of each folder as one translation unit, since nearly all of a small file's
# time goes to LLVM's headers and their templates. Names that are private to a file must therefore
# differ within a folder.
function(compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ALSP_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Makes a library of one folder, named as the folder is. Its include path holds only a link to that
# folder, so a header of a layer that it does not use fails to compile.
function(add_layer folder)
  cmake_parse_arguments(layer "" "" "USES" ${ARGN})
  cmake_path(GET folder FILENAME name)
  set(include_root "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${include_root}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${include_root}/${name}" SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/Main\\.cpp$")
  add_library(${name} STATIC ${sources})
  compile_by_folder(${name})
  target_compile_options(${name} PRIVATE ${profile_options})
  target_include_directories(${name} PUBLIC "${include_root}")
  target_link_libraries(${name} PUBLIC ${layer_USES})
endfunction()
