footfall_test(game_test FOLDERS .
  LIBRARIES footfall_sdk footfall_session footfall_scene footfall_assets footfall_test_support)
add_dependencies(game_test game_server)
