# A program that only watches poses needs no simulation.
add_library(footfall_decoder STATIC decoder.cc interest.cc records.cc)
target_compile_options(footfall_decoder PRIVATE ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_decoder PUBLIC footfall_rig)

footfall_sources(lane_sources encoding/lanes)
footfall_sources(encoding_sources encoding)
list(REMOVE_ITEM encoding_sources ${lane_sources})
add_library(footfall_codec STATIC encoder.cc ${encoding_sources})
footfall_lane_sources(footfall_codec ${lane_sources})
target_compile_options(footfall_codec PRIVATE ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_codec PUBLIC footfall_decoder footfall_core footfall_history)
