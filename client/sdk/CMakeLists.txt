footfall_sources(sources .)
add_library(footfall_sdk STATIC ${sources})
add_library(Footfall::sdk ALIAS footfall_sdk)
target_link_libraries(footfall_sdk PUBLIC footfall_rig footfall_replication PRIVATE footfall_session absl::flat_hash_map absl::flat_hash_set)
