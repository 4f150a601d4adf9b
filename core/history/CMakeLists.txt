footfall_sources(history_sources .)
add_library(footfall_history STATIC ${history_sources})
target_compile_options(footfall_history PRIVATE ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_history PUBLIC footfall_core)
