footfall_test(proto_test FOLDERS . LIBRARIES footfall_session footfall_assets)
