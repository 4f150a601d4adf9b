function(footfall_godot_test name script)
  add_test(NAME Godot.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(Godot.${name} PROPERTIES
    TIMEOUT 600 SKIP_RETURN_CODE 77 FIXTURES_REQUIRED godot_project)
endfunction()

footfall_godot_test(ZipInstallsInAnEmptyProject install-test)
set_tests_properties(Godot.ZipInstallsInAnEmptyProject PROPERTIES
  FIXTURES_SETUP godot_project FIXTURES_REQUIRED "library_linux-x64;library_windows-x64")

foreach(name GodotModelWalksWithOneNode GodotSignalsStepsAndHits GodotPlaysOverItsAnimationTree
             GodotGoesBeyondWalking GodotSampleRuns)
  footfall_godot_test(${name} script-test ${name})
  footfall_godot_test(${name}/Jolt script-test ${name} --jolt)
endforeach()
if(FOOTFALL_VIEWER)  # A gateway does not start without the viewer's files.
  footfall_godot_test(GodotPlayersSeeOnePose gateway-test GodotPlayersSeeOnePose)
endif()
footfall_godot_test(GodotSampleHostsAndJoins script-test GodotSampleHostsAndJoins)
set(name GodotRendersBetweenTicks)
footfall_godot_test(${name} script-test ${name} --fixed-fps 144)
footfall_godot_test(${name}/Jolt script-test ${name} --jolt --fixed-fps 144)
set(name GodotNodeSurvivesTheEditor)
footfall_godot_test(${name} script-test ${name} --editor)
footfall_godot_test(${name}/AsAGame script-test ${name})
