# Scenes need neither flags nor a server, so tests and other programs can play them too.
footfall_sources(scene_sources scene)
add_library(footfall_scene STATIC ${scene_sources})
target_link_libraries(footfall_scene PUBLIC footfall_rig)

footfall_sources(sources .)
list(REMOVE_ITEM sources ${scene_sources})
add_executable(footfall ${sources})
target_compile_definitions(footfall PRIVATE FOOTFALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(footfall PRIVATE
  footfall_assets footfall_scene footfall_sdk footfall_server CLI11::CLI11)
