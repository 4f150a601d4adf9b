# These are TypeScript, and live in client/web/test, where the npm packages can be found.
function(footfall_web_test name program)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/client/web
           COMMAND ${PROJECT_SOURCE_DIR}/client/web/run test/${program} test/tap-page.ts --
                   $<TARGET_FILE:footfall>)
  # One at a time: two browsers that draw in software starve each other.
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 RESOURCE_LOCK browser)
endfunction()

if(FOOTFALL_VIEWER)
  footfall_web_test(Browser.BrowserSteersACreature steer.ts)
  footfall_web_test(Browser.OwnerDragsAControlAndFlipsASwitch pose.ts)
  footfall_web_test(Browser.ViewerReplaysAndResumes resume.ts)
  footfall_web_test(Browser.ClientResumesByItself outages.ts)
  footfall_web_test(Browser.ViewerAndDemoOutlastACrash crash.ts)
  footfall_web_test(Browser.NamesStayText guarded.ts)
  footfall_web_test(Browser.PlaybackShowsEachStepOnce playback.ts)
  footfall_web_test(Browser.PhoneShowsTheCreatureAndSteersIt phone.ts)
  footfall_web_test(Browser.SlowMotionKeepsItsPlaceAndSpacePauses replay.ts)
  footfall_web_test(Browser.ViewerTakesUpTheModelsOfARestart restart.ts)
  footfall_web_test(Browser.ClickPicksWhatIsSeenAndWallsHideNothing sight.ts)
  footfall_web_test(Browser.CreaturesStayInTheWorld edge.ts)
  footfall_web_test(Browser.KeysTryEachMove moves.ts)
endif()

# These use the footfall.wasm that Library.Builds/wasm32 leaves, and are skipped when that is.
function(footfall_package_test name program)
  add_test(NAME Web.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package-test ${program} $<TARGET_FILE:footfall>
                   ${ARGN})
  set_tests_properties(Web.${name} PROPERTIES
    TIMEOUT 900 SKIP_RETURN_CODE 77 FIXTURES_REQUIRED library_wasm32 RESOURCE_LOCK browser)
endfunction()

if(FOOTFALL_VIEWER)
  footfall_package_test(BindingsMatchTheHeader core.ts)
  footfall_package_test(AdapterFollowsAnyModel adapter.ts)
  footfall_package_test(AdapterRestsLeapsAndClimbs moves.ts)
  footfall_package_test(ThreeJsModelWalksWithoutAServer tarball.ts)
  footfall_package_test(PlaygroundWalksADroppedModel playground.ts)
  footfall_package_test(PlaygroundShapesAndSavesAGait gait-panel.ts)
  footfall_package_test(GameCarriesItsOwnPackets replication.ts)
  footfall_package_test(WatcherFallsBackToPoses formats.ts)
  footfall_package_test(WatcherAndViewerFollowByPackets packets.ts packets-page.ts)
endif()
