find_package(benchmark REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# It takes none of the project's options, which would slow it.
add_executable(yardstick yardstick.cc)
target_include_directories(yardstick PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(yardstick PRIVATE -O2)
target_link_libraries(yardstick PRIVATE Eigen3::Eigen)

add_executable(reference_bench reference_bench.cc)
footfall_lane_sources(reference_bench reference_pass.cc)
target_compile_definitions(reference_bench PRIVATE FOOTFALL_YARDSTICK="$<TARGET_FILE:yardstick>")
target_link_libraries(reference_bench PRIVATE footfall_core benchmark::benchmark)
add_dependencies(reference_bench yardstick)

# The poses are checked before anything is timed, and listing the benchmarks times nothing.
add_test(NAME Reference.LanesGiveTheYardsticksPoses COMMAND reference_bench --benchmark_list_tests)

add_test(NAME Bench.EverySceneRuns COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenes
  --build ${PROJECT_BINARY_DIR} --crowd 40 --ticks 2)

add_executable(fleet_bench EXCLUDE_FROM_ALL fleet_bench.cc)
target_link_libraries(fleet_bench PRIVATE footfall_assets footfall_scene footfall_sdk footfall_test_support)

add_executable(library_bench library_bench.cc)
target_link_libraries(library_bench PRIVATE footfall_c footfall_local footfall_assets footfall_scene)

add_executable(binding_bench EXCLUDE_FROM_ALL binding_bench.cc ../core/binding/reimport.cc)
target_link_libraries(binding_bench PRIVATE footfall_assets benchmark::benchmark)
