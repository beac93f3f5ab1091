cmake_minimum_required(VERSION 3.22)
project(oddsmith VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "The best way to play a game, what it is worth and how risky it is, from its rules")

option(ODDSMITH_PAGE "Build in the web page, which needs Node.js and cpp-httplib" OFF)
option(ODDSMITH_PYTHON "Build the Python module, which needs nanobind" OFF)
option(ODDSMITH_TESTS "Offer the tests and benchmarks as targets" OFF)
option(ODDSMITH_UNITY "Compile each folder as one: quicker from nothing, slower after an edit" ON)
option(ODDSMITH_ASSERTIONS "Check the engine's invariants as it runs" OFF)
option(ODDSMITH_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_program(ccache ccache)
if(ccache AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these allowances it caches nothing that uses the precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${ccache}")
endif()

# docs/installing.md lists the packages that hold these.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx mpfr)
pkg_check_modules(clp REQUIRED IMPORTED_TARGET clp)
pkg_check_modules(workbooks REQUIRED IMPORTED_TARGET minizip pugixml)
find_package(Eigen3 REQUIRED NO_MODULE)
find_library(cadical_library cadical REQUIRED)
find_library(mpfi_library mpfi REQUIRED)

include(cmake/layers.cmake)
include(cmake/bundle.cmake)

bundle_files(library_modules rules/symbols/modules.hpp "library/*.game")
bundle_files(bundled_games game/library.hpp "games/*.game")
bundle_files(bundled_sheets jeopardy/files/spreadsheet.hpp "data/jeopardy/*.csv")
bundle_files(classic_strategies repeated/bundled.hpp "strategies/classic/*.strategy")
bundle_files(strategies_of_1980 repeated/bundled.hpp "strategies/1980/*.strategy")
bundle_files(stochastic_strategies repeated/bundled.hpp "strategies/stochastic/*.strategy")

add_layer(support USES fmt::fmt Threads::Threads PkgConfig::gmp)
add_layer(number USES ${mpfi_library})
add_layer(rules SOURCES "${PROJECT_BINARY_DIR}/library_modules.cpp")
add_layer(game USES PkgConfig::workbooks SOURCES "${PROJECT_BINARY_DIR}/bundled_games.cpp")
add_layer(graph)
add_layer(solve USES PkgConfig::clp Eigen3::Eigen ${cadical_library})
add_layer(study)
add_layer(report USES nlohmann_json::nlohmann_json)
add_layer(command)
add_layer(questions)
add_layer(jeopardy SOURCES "${PROJECT_BINARY_DIR}/bundled_sheets.cpp")
add_layer(repeated SOURCES
    "${PROJECT_BINARY_DIR}/classic_strategies.cpp"
    "${PROJECT_BINARY_DIR}/strategies_of_1980.cpp"
    "${PROJECT_BINARY_DIR}/stochastic_strategies.cpp")
add_layer(pursuit)
add_layer(ask USES CLI11::CLI11)
target_compile_definitions(oddsmith_ask PUBLIC ODDSMITH_VERSION="${PROJECT_VERSION}")

# The front ends stand side by side on that layer.
add_layer(cli)
add_executable(oddsmith src/cli/main.cpp)
target_link_libraries(oddsmith PRIVATE oddsmith_cli)

if(ODDSMITH_PAGE)
    include(cmake/page.cmake)
endif()
if(ODDSMITH_PYTHON)
    add_subdirectory(python)
endif()
if(NOT SKBUILD)
    include(cmake/library.cmake)
endif()
include(cmake/install.cmake)

if(ODDSMITH_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
