footfall_test(assets_test FOLDERS . LIBRARIES footfall_assets ${TINYGLTF_LIBRARY})
