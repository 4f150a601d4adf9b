if(NOT TARGET footfall_core)
  return()
endif()

footfall_test(session_test FOLDERS . LIBRARIES footfall_session footfall_assets)
