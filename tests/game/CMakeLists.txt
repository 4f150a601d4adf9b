footfall_test(game_test FOLDERS . LIBRARIES footfall_sdk footfall_session footfall_scene footfall_assets)
add_dependencies(game_test footfalld game_server)
