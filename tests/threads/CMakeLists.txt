# For ThreadSanitizer, nothing here may start gRPC or TBB: it cannot see their locks.
footfall_test(threads_test FOLDERS .
  LIBRARIES footfall_scenario footfall_scene footfall_sdk footfall_server)
