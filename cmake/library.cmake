# The shared library, which shows only what include/ declares.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(oddsmith_library SHARED src/api/oddsmith.cpp)
add_library(oddsmith::oddsmith ALIAS oddsmith_library)
set_target_properties(oddsmith_library PROPERTIES
    OUTPUT_NAME oddsmith
    EXPORT_NAME oddsmith
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(oddsmith_library PUBLIC cxx_std_20)
target_include_directories(oddsmith_library PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(oddsmith_library PRIVATE oddsmith_ask)
target_link_options(oddsmith_library PRIVATE LINKER:--exclude-libs,ALL)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/oddsmith")
install(TARGETS oddsmith_library EXPORT oddsmith)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT oddsmith NAMESPACE oddsmith:: FILE oddsmith-config.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(oddsmith-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/oddsmith-config-version.cmake" DESTINATION "${package_folder}")
