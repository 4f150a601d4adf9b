footfall_test(capi_test FOLDERS .
  LIBRARIES footfall_c footfall_sdk footfall_assets footfall_test_support)

add_executable(walk ${PROJECT_SOURCE_DIR}/client/examples/c/walk.c)
set_target_properties(walk PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
target_compile_options(walk PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(walk PRIVATE footfall_c)
add_dependencies(capi_test walk footfall)
