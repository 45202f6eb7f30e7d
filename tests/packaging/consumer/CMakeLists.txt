cmake_minimum_required(VERSION 3.13)
project(consumer C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(QUANTITY REQUIRED IMPORTED_TARGET quantity>=1.0)

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE PkgConfig::QUANTITY)
