footfall_test(export_test FOLDERS . LIBRARIES footfall_assets ${TINYGLTF_LIBRARY})
