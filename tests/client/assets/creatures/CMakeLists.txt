footfall_test(creatures_test FOLDERS . LIBRARIES footfall_assets)
