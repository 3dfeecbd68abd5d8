add_library(framing_property STATIC FramingProperty.cpp)
target_include_directories(framing_property PUBLIC ..)
target_link_libraries(framing_property PUBLIC protocol)

add_library(properties STATIC Comparison.cpp EngineProperties.cpp FeatureProperty.cpp RandomEdit.cpp)
compile_by_folder(properties)
target_link_libraries(properties PUBLIC ide framing_property)

# Only the fuzzers' own build has libFuzzer. The others compile a target for the linter.
function(add_fuzzer property library)
  if(ALSP_SANITIZE STREQUAL "fuzzer")
    add_executable(fuzz-${property} Target.cpp)
    target_link_options(fuzz-${property} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${property} OBJECT EXCLUDE_FROM_ALL Target.cpp)
  endif()
  target_compile_definitions(fuzz-${property} PRIVATE ALSP_PROPERTY=${property})
  target_link_libraries(fuzz-${property} PRIVATE ${library})
endfunction()

add_fuzzer(checker properties)
add_fuzzer(edits properties)
add_fuzzer(features properties)
add_fuzzer(framing framing_property)
