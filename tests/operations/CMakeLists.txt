footfall_test(operations_test FOLDERS .
  LIBRARIES footfall_assets footfall_gateway footfall_scene footfall_sdk footfall_server
            footfall_health_proto footfall_test_support nlohmann_json::nlohmann_json SQLite::SQLite3)
add_dependencies(operations_test footfall)
