find_package(GTest REQUIRED)
include(GoogleTest)
set(FOOTFALL_TEST_TIMEOUT_S 300 CACHE STRING "How long one GoogleTest test may take")

# Builds the sources under `FOLDERS` into one GoogleTest program, and gives its tests to CTest.
function(footfall_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "FOLDERS;LIBRARIES")
  footfall_sources(sources ${test_FOLDERS})
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${name} PRIVATE footfall_options GTest::gmock_main ${test_LIBRARIES})
  target_compile_definitions(${name} PRIVATE
    FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOOTFALL_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT ${FOOTFALL_TEST_TIMEOUT_S})
endfunction()

# Each folder with a CMakeLists.txt holds the tests of the folder that it mirrors.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM suites ${CMAKE_CURRENT_LIST_FILE})
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
