footfall_test(auto_rig_test FOLDERS . LIBRARIES footfall_assets nlohmann_json::nlohmann_json)
