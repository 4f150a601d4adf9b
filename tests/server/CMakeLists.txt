footfall_test(server_test FOLDERS .
  LIBRARIES footfall_server footfall_health_proto footfall_sdk footfall_scene footfall_assets
            nlohmann_json::nlohmann_json)
add_dependencies(server_test footfall footfalld)
