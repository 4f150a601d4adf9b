footfall_test(history_test FOLDERS . ../rig/hitboxes
  LIBRARIES footfall_assets footfall_history footfall_scenario footfall_wire)
