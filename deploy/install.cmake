# Installs what goes with the two programs and the viewer, in the component `programs`.
include(GNUInstallDirs)

set(manual ${CMAKE_INSTALL_DATADIR}/doc/footfall)
install(FILES README.md DESTINATION ${manual} COMPONENT programs)
install(DIRECTORY docs DESTINATION ${manual} COMPONENT programs)
install(DIRECTORY deploy/prometheus deploy/grafana deploy/haproxy
        DESTINATION ${CMAKE_INSTALL_DATADIR}/footfall COMPONENT programs
        PATTERN kustomization.yaml EXCLUDE)
install(FILES deploy/systemd/footfalld.service DESTINATION lib/systemd/system COMPONENT programs)
