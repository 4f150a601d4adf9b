function(footfall_library_test name script)
  add_test(NAME Library.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(Library.${name} PROPERTIES TIMEOUT 1200 SKIP_RETURN_CODE 77)
endfunction()

footfall_library_test(CoreCallsNoInexactLibm libm-test)
footfall_library_test(SameBitsOnEveryInstructionSet hashes-test)
set_tests_properties(Library.SameBitsOnEveryInstructionSet PROPERTIES FIXTURES_SETUP library_hashes)

# A test that needs build/dist/TARGET requires the fixture library_TARGET.
foreach(target linux-x64 linux-arm64 windows-x64 wasm32)
  footfall_library_test(Builds/${target} build-test ${target})
  set_tests_properties(Library.Builds/${target} PROPERTIES
    FIXTURES_SETUP library_${target} RUN_SERIAL ON)
  footfall_library_test(StandsAlone/${target} symbols-test ${target})
  footfall_library_test(SameBitsOnEveryPlatform/${target} platform-test ${target})
  set_tests_properties(Library.StandsAlone/${target} Library.SameBitsOnEveryPlatform/${target}
    PROPERTIES FIXTURES_REQUIRED "library_hashes;library_${target}")
endforeach()

footfall_library_test(FetchContentNeedsNoGrpc fetch-test)
set_tests_properties(Library.FetchContentNeedsNoGrpc PROPERTIES
  FIXTURES_REQUIRED library_hashes RUN_SERIAL ON)
