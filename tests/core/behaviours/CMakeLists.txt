footfall_test(behaviours_test FOLDERS . LIBRARIES footfall_authoring footfall_scenario)
