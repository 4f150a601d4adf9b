# tinygltf is an independent reader of what Footfall writes.
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
footfall_test(assets_test FOLDERS .
  LIBRARIES footfall_assets footfall_scenario ${TINYGLTF_LIBRARY} draco::draco
            meshoptimizer::meshoptimizer)
