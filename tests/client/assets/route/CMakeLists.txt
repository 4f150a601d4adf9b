footfall_test(route_test FOLDERS . LIBRARIES footfall_assets)
