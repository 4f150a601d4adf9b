# These are TypeScript, and live in client/web/test, where the npm packages can be found.
function(footfall_web_test name program)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/client/web
           COMMAND ${PROJECT_SOURCE_DIR}/client/web/run test/${program} -- $<TARGET_FILE:footfall>)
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
endif()
