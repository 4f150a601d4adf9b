# Installs what goes with the two programs and the viewer, in the component `programs`.
include(GNUInstallDirs)

set(manual ${CMAKE_INSTALL_DATADIR}/doc/footfall)
install(FILES README.md DESTINATION ${manual} COMPONENT programs)
install(DIRECTORY docs DESTINATION ${manual} COMPONENT programs)
install(DIRECTORY deploy/prometheus deploy/grafana DESTINATION ${CMAKE_INSTALL_DATADIR}/footfall
        COMPONENT programs)
install(FILES deploy/systemd/footfalld.service DESTINATION lib/systemd/system COMPONENT programs)
