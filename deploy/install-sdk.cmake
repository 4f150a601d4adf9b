# Installs the component `sdk`: the libraries, their public headers, the protos, and a package that
# gives Footfall::sdk and Footfall::core. Nothing in it names a path, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(Footfall::core ALIAS footfall_core)

# Adds `library` to the package, with each of the project's own that it links.
function(footfall_export library)
  get_target_property(name ${library} EXPORT_NAME)
  if(name)
    return()
  endif()
  string(REGEX REPLACE "^footfall_" "" name ${library})
  set_property(TARGET ${library} PROPERTY EXPORT_NAME ${name})
  foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
    get_target_property(folders ${library} ${property})
    if(folders)
      set_property(TARGET ${library} PROPERTY ${property} "$<BUILD_INTERFACE:${folders}>")
    endif()
  endforeach()
  install(TARGETS ${library} EXPORT FootfallTargets COMPONENT sdk
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/footfall)

  get_target_property(links ${library} INTERFACE_LINK_LIBRARIES)
  string(REGEX MATCHALL "footfall_[a-z_]+" links "${links}")
  foreach(link ${links})
    footfall_export(${link})
  endforeach()
endfunction()

footfall_export(footfall_sdk)
footfall_export(footfall_core)

install(CODE "set(source_dir \"${PROJECT_SOURCE_DIR}\")
              set(include_dir \"${CMAKE_INSTALL_INCLUDEDIR}/footfall\")" COMPONENT sdk)
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/install-headers.cmake COMPONENT sdk)
install(DIRECTORY proto/footfall DESTINATION ${CMAKE_INSTALL_DATADIR}/footfall/proto COMPONENT sdk)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Footfall)
configure_package_config_file(
  ${CMAKE_CURRENT_LIST_DIR}/FootfallConfig.cmake.in package/FootfallConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(package/FootfallConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir} COMPONENT sdk)
install(EXPORT FootfallTargets NAMESPACE Footfall:: DESTINATION ${package_dir} COMPONENT sdk)
