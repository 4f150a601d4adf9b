function(footfall_script_test name script)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

footfall_script_test(Operation.EveryAlertFiresAndClears alerts-test)
footfall_script_test(Operation.EveryAlertHasItsParagraph runbook-test)
footfall_script_test(Operation.EveryDashboardPanelHasData dashboard-test)
footfall_script_test(Fleet.BalancerKeepsNodesWhoseStoreIsFull balancer-test)
footfall_script_test(Installing.ServiceJoinsAFleetThroughTheTunnel node-test)
footfall_script_test(Installing.ManualCompilesAgainstTheInstall manual-test)
footfall_script_test(Installing.CoreConfiguresAlone core-test)
if(FOOTFALL_VIEWER)
  footfall_script_test(Installing.PackageWorksAwayFromTheCheckout package-test)
endif()

# It names the decoder's file and not its target, so no other library of Footfall's can come along.
add_executable(decoder_only user/decoder_only.cc)
set_target_properties(decoder_only PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(decoder_only PRIVATE
  $<TARGET_FILE:footfall_decoder> footfall_options Eigen3::Eigen absl::statusor absl::str_format)
add_test(NAME Installing.DecoderLinksWithoutTheSimulation COMMAND decoder_only)
