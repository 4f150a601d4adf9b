option(FOOTFALL_FUZZER "Build the libFuzzer program, which needs Clang" OFF)

footfall_sources(target_sources targets)
add_library(footfall_fuzz_targets STATIC ${target_sources})
target_compile_definitions(footfall_fuzz_targets PRIVATE
  FOOTFALL_CORPUS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/corpus")
target_link_libraries(footfall_fuzz_targets
  PUBLIC footfall_session footfall_codec PRIVATE footfall_assets footfall_scenario)

footfall_test(corpus_test FOLDERS replay LIBRARIES footfall_fuzz_targets)

if(FOOTFALL_FUZZER)
  # Lane code hardly branches, and generated code is Protobuf's own concern.
  foreach(library assets codec core creature_file history local locomotion replication rig rigging session wire)
    target_compile_options(footfall_${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  footfall_sources(engine_sources engine)
  add_executable(fuzzer ${engine_sources})
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE footfall_fuzz_targets)
endif()
