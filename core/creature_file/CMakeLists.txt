footfall_sources(creature_file_sources .)
add_library(footfall_creature_file STATIC ${creature_file_sources})
target_link_libraries(footfall_creature_file PUBLIC footfall_core)
