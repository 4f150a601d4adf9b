footfall_test(sdk_test FOLDERS . LIBRARIES footfall_assets footfall_sdk footfall_wire)
