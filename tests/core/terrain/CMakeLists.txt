footfall_test(terrain_test FOLDERS . LIBRARIES footfall_terrain)
