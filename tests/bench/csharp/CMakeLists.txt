# It exports the C library, so that C# steps its world with the very code that the others use.
add_executable(csharp_bench EXCLUDE_FROM_ALL host.cc)
set_target_properties(csharp_bench PROPERTIES
  ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(csharp_bench PRIVATE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,footfall_c> footfall_local ${CMAKE_DL_LIBS})
