footfall_sources(replication_sources .)
add_library(footfall_replication STATIC ${replication_sources})
target_compile_options(footfall_replication PRIVATE ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_replication PUBLIC footfall_codec footfall_local)
