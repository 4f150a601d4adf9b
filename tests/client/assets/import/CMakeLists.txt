footfall_test(import_test FOLDERS . LIBRARIES footfall_assets)
