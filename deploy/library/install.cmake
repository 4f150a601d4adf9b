# Installs the header, the libraries, the licences, and files for CMake and pkg-config. Nothing
# names a path, so the folder can be moved.
include(CMakePackageConfigHelpers)

# What a C compiler does not link by itself.
if(wasi OR APPLE)
  set(runtime c++ c++abi)
elseif(NOT MSVC)
  set(runtime stdc++ m pthread ${system_libraries})
endif()
target_link_libraries(footfall_static INTERFACE "$<INSTALL_INTERFACE:${runtime}>")
list(REMOVE_DUPLICATES runtime)
list(TRANSFORM runtime PREPEND -l OUTPUT_VARIABLE private_flags)
list(APPEND private_flags ${stack_options})
list(JOIN private_flags " " private_flags)

install(FILES ${header} DESTINATION include)
set_target_properties(footfall_static PROPERTIES EXPORT_NAME c_static)
install(TARGETS footfall_static EXPORT FootfallC ARCHIVE DESTINATION lib)
if(wasi)
  install(TARGETS footfall_module RUNTIME DESTINATION lib)
else()
  set_target_properties(footfall_shared PROPERTIES EXPORT_NAME c)
  install(TARGETS footfall_shared EXPORT FootfallC
          LIBRARY DESTINATION lib ARCHIVE DESTINATION lib RUNTIME DESTINATION bin)
endif()
if(WIN32)
  install(FILES ${PROJECT_BINARY_DIR}/footfall.def DESTINATION lib)
endif()

set(package_dir lib/cmake/FootfallC)
install(EXPORT FootfallC NAMESPACE Footfall:: FILE FootfallCTargets.cmake
        DESTINATION ${package_dir})
write_basic_package_version_file(FootfallCConfigVersion.cmake
  VERSION ${Footfall_VERSION} COMPATIBILITY AnyNewerVersion)
install(FILES FootfallCConfig.cmake ${PROJECT_BINARY_DIR}/FootfallCConfigVersion.cmake
        DESTINATION ${package_dir})
configure_file(footfall.pc.in footfall.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/footfall.pc DESTINATION lib/pkgconfig)

install(FILES ${root}docs/LICENSE DESTINATION licences RENAME footfall.txt)
install(FILES ${abseil_dir}/LICENSE DESTINATION licences RENAME abseil.txt)
install(FILES ${highway_dir}/LICENSE DESTINATION licences RENAME highway.txt)
install(FILES ${eigen_dir}/COPYING.MPL2 DESTINATION licences RENAME eigen.txt)
install(FILES ${json_dir}/LICENSE.MIT DESTINATION licences RENAME nlohmann-json.txt)
install(FILES ${xxhash_dir}/LICENSE DESTINATION licences RENAME xxhash.txt)
# A toolchain file names the Debian packages whose runtimes it links in.
foreach(package ${FOOTFALL_RUNTIME_PACKAGES})
  install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
