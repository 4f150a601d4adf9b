if(NOT TARGET footfall_core)
  return()
endif()

footfall_test(proto_test FOLDERS . LIBRARIES footfall_session footfall_assets)
