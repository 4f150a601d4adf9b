find_package(assimp REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)

footfall_sources(sources .)
add_library(footfall_assets STATIC ${sources})
target_link_libraries(footfall_assets
  PUBLIC footfall_rig
  PRIVATE assimp::assimp nlohmann_json::nlohmann_json ${TINYGLTF_LIBRARY})
