# Gives Footfall::c, which is the shared library where there is one, and Footfall::c_static.
include(${CMAKE_CURRENT_LIST_DIR}/FootfallCTargets.cmake)
if(NOT TARGET Footfall::c)
  add_library(Footfall::c ALIAS Footfall::c_static)
endif()
