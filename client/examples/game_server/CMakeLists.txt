# Copy this folder, and give CMake the place where Footfall is installed as CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.25)
project(GameServer LANGUAGES C CXX)

if(NOT TARGET Footfall::sdk)
  find_package(Footfall 0.1 REQUIRED)
endif()
find_package(Bullet REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

add_executable(game_server connection.cc game.cc level.cc main.cc player.cc soldier.cc)
target_include_directories(game_server SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(game_server PRIVATE Footfall::sdk ${BULLET_LIBRARIES} PkgConfig::enet)
