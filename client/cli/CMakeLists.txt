# Ninja starts targets in this order. With the longest first, the cores finish together.
footfall_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(gateway|scene)/[^/]*$")
add_executable(footfall ${sources})
footfall_one_unit(footfall)
target_link_libraries(footfall PRIVATE
  footfall_assets footfall_authoring footfall_codec footfall_gateway footfall_scene footfall_sdk footfall_server
  absl::time CLI11::CLI11 nlohmann_json::nlohmann_json)
install(TARGETS footfall COMPONENT programs)

find_package(Boost 1.74 REQUIRED CONFIG)
footfall_sources(gateway_sources gateway)
add_library(footfall_gateway STATIC ${gateway_sources})
target_link_libraries(footfall_gateway
  PUBLIC footfall_sdk PRIVATE footfall_server Boost::headers OpenSSL::SSL)

# Scenes need neither flags nor a server, so tests and other programs can play them too.
footfall_sources(scene_sources scene)
add_library(footfall_scene STATIC ${scene_sources})
target_link_libraries(footfall_scene PUBLIC footfall_rig)
