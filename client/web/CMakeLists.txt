# The gateway finds the viewer at ../share/footfall/viewer from its own program, built or installed.
set(viewer ${PROJECT_BINARY_DIR}/share/footfall/viewer)
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS
  src/client/* src/scene/* src/viewer/* ${PROJECT_SOURCE_DIR}/proto/*.proto)
add_custom_command(OUTPUT ${viewer}/viewer.js
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-viewer ${viewer}
  COMMAND ${CMAKE_COMMAND} -E touch ${viewer}/viewer.js
  DEPENDS ${viewer_sources} build-viewer package-lock.json
  COMMENT "Bundling the viewer")
add_custom_target(footfall_viewer ALL DEPENDS ${viewer}/viewer.js)
install(DIRECTORY ${viewer} DESTINATION share/footfall COMPONENT programs)
