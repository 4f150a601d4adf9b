add_test(NAME CSharp.CSharpWalksWithoutGarbage
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package-test ${PROJECT_BINARY_DIR})
set_tests_properties(CSharp.CSharpWalksWithoutGarbage PROPERTIES
  TIMEOUT 600 SKIP_RETURN_CODE 77 FIXTURES_REQUIRED library_linux-x64)
