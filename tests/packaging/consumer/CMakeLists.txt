cmake_minimum_required(VERSION 3.13)
project(consumer C)

add_executable(consumer main.c)

if(USE_PKG_CONFIG)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(QUANTITY REQUIRED IMPORTED_TARGET quantity>=1.0)
  target_link_libraries(consumer PRIVATE PkgConfig::QUANTITY)
else()
  find_package(quantity ${WANTED} CONFIG REQUIRED)
  # As when two parts of a project each ask for it.
  find_package(quantity CONFIG REQUIRED)
  target_link_libraries(consumer PRIVATE quantity::quantity)
endif()
