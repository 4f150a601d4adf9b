footfall_sources(terrain_sources .)
add_library(footfall_terrain STATIC ${terrain_sources})
target_compile_options(footfall_terrain PRIVATE ${decide_flags})
target_link_libraries(footfall_terrain PUBLIC footfall_options ${FOOTFALL_EIGEN} ${FOOTFALL_ABSEIL})
