# The shared library, which exports the header's `functions` and nothing else.
footfall_c_library(footfall_shared SHARED)
add_library(Footfall::c ALIAS footfall_shared)

if(WIN32)
  list(JOIN functions "\n" names)
  file(CONFIGURE OUTPUT footfall.def CONTENT "LIBRARY footfall.dll\nEXPORTS\n${names}\n")
  target_sources(footfall_shared PRIVATE ${PROJECT_BINARY_DIR}/footfall.def)
  set_target_properties(footfall_shared PROPERTIES PREFIX "")
  if(MINGW)  # Its C++ runtime is no part of Windows.
    target_link_options(footfall_shared PRIVATE -static)
  endif()
elseif(APPLE)
  target_link_options(footfall_shared PRIVATE
    LINKER:-exported_symbol,_footfall_* LINKER:-dead_strip)
else()
  file(CONFIGURE OUTPUT footfall.map CONTENT "{ global: ${functions}; local: *; };\n")
  target_link_options(footfall_shared PRIVATE
    LINKER:--version-script=${PROJECT_BINARY_DIR}/footfall.map LINKER:--gc-sections
    LINKER:--no-undefined)
endif()
