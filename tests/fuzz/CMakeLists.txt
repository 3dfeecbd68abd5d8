add_library(framing_property STATIC FramingProperty.cpp)
target_include_directories(framing_property PUBLIC ..)
target_link_libraries(framing_property PUBLIC protocol)

add_library(properties STATIC Comparison.cpp DirectiveProperty.cpp DumpProperty.cpp
            EngineProperties.cpp FeatureProperty.cpp FormatProperty.cpp RandomEdit.cpp Requests.cpp)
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

foreach(property checker edits features formats directives dumps)
  add_fuzzer(${property} properties)
endforeach()
add_fuzzer(framing framing_property)
