footfall_test(codec_test FOLDERS . LIBRARIES
  footfall_assets footfall_codec footfall_scenario footfall_scene footfall_wire)
