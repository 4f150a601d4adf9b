footfall_test(cli_test FOLDERS .
  LIBRARIES footfall_gateway footfall_server footfall_sdk footfall_scene footfall_test_support
            footfall_assets nlohmann_json::nlohmann_json)
add_dependencies(cli_test footfall)
