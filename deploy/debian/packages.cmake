# Tells CPack how to make two Debian packages: footfall and libfootfall-dev. See deploy/package.

# A plain install leaves these out: it must neither write outside its prefix nor replace settings.
install(FILES deploy/systemd/footfalld.default DESTINATION /etc/default RENAME footfalld
        COMPONENT programs_debian EXCLUDE_FROM_ALL)
install(FILES docs/LICENSE DESTINATION share/doc/footfall RENAME copyright
        COMPONENT programs_debian EXCLUDE_FROM_ALL)
install(FILES docs/LICENSE DESTINATION share/doc/libfootfall-dev RENAME copyright
        COMPONENT sdk_debian EXCLUDE_FROM_ALL)
# These are compiled into the programs, so no dependency brings their licences along.
foreach(package libcli11-dev libeigen3-dev libxxhash-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/footfall/licences
          RENAME ${package} COMPONENT programs_debian EXCLUDE_FROM_ALL)
endforeach()
install(FILES /usr/share/doc/libxxhash-dev/copyright DESTINATION share/doc/libfootfall-dev/licences
        RENAME libxxhash-dev COMPONENT sdk_debian EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Footfall authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME footfall)
set(CPACK_DEBIAN_MAIN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_MAIN_DESCRIPTION
    "The server, the command line, the viewer, the manual, and files for monitoring and HAProxy.")
set(CPACK_DEBIAN_MAIN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "adduser, init-system-helpers")
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "haproxy, openssl, prometheus, redis-server")
set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_LIST_DIR}/)

# Apart, so that a server needs no compiler's files. It depends on what FootfallConfig.cmake finds.
set(CPACK_DEBIAN_DEV_PACKAGE_NAME libfootfall-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The C++ SDK: static libraries, headers, protos and a CMake package.")
string(JOIN ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
       libabsl-dev libeigen3-dev libgrpc++-dev libhwy-dev libprotobuf-dev
       libprotoc-dev protobuf-compiler protobuf-compiler-grpc)

set(CPACK_COMPONENT_PROGRAMS_GROUP main)
set(CPACK_COMPONENT_PROGRAMS_DEBIAN_GROUP main)
set(CPACK_COMPONENT_SDK_GROUP dev)
set(CPACK_COMPONENT_SDK_DEBIAN_GROUP dev)
set(CPACK_COMPONENTS_ALL programs programs_debian sdk sdk_debian)
include(CPack)
