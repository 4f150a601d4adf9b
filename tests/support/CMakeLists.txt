footfall_sources(sources .)
add_library(footfall_test_support STATIC ${sources})
target_link_libraries(footfall_test_support PUBLIC footfall_options)
target_compile_definitions(footfall_test_support PRIVATE
  FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOOTFALL_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
add_dependencies(footfall_test_support footfalld)
