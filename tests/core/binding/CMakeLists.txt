footfall_test(binding_test FOLDERS . LIBRARIES footfall_assets footfall_scenario)
