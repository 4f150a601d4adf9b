if(NOT TARGET footfall_core)
  return()
endif()

footfall_test(behaviours_test FOLDERS . LIBRARIES footfall_scenario)
