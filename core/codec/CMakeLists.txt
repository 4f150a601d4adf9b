footfall_sources(codec_sources .)
add_library(footfall_codec STATIC ${codec_sources})
target_compile_options(footfall_codec PRIVATE ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_codec PUBLIC footfall_history)
