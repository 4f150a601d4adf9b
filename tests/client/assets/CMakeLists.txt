footfall_test(assets_test FOLDERS . LIBRARIES footfall_assets footfall_scenario ${TINYGLTF_LIBRARY})
