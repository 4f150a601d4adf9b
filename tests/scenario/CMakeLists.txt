footfall_sources(scenario_sources .)
add_library(footfall_scenario STATIC ${scenario_sources})
target_link_libraries(footfall_scenario PUBLIC footfall_core footfall_terrain GTest::gmock)
