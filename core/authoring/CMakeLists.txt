footfall_sources(authoring_sources .)
add_library(footfall_authoring STATIC ${authoring_sources})
footfall_one_unit(footfall_authoring)
target_link_libraries(footfall_authoring PUBLIC footfall_history)
