footfall_sources(local_sources . ../prediction)
add_library(footfall_local STATIC ${local_sources})
target_compile_options(footfall_local PRIVATE ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_local PUBLIC footfall_creature_file footfall_history footfall_terrain)
