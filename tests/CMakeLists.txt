find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET PkgConfig::liblo)
  list(FILTER sources EXCLUDE REGEX "/live/osc_test\\.cpp$")
endif()
add_executable(throng_tests ${sources})
add_dependencies(throng_tests throng)
set_target_properties(throng_tests PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(throng_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_tests PRIVATE throng_live throng_httplib Catch2::Catch2 PkgConfig::highway
                                           nlohmann_json::nlohmann_json)
# The time goes in the libraries, so the tests themselves are built for a quick compile.
target_compile_options(throng_tests PRIVATE -O1)
target_compile_definitions(throng_tests PRIVATE THRONG_PROGRAM="$<TARGET_FILE:throng>"
                                                THRONG_SIM_LIBRARY="$<TARGET_FILE:throng_sim>"
                                                THRONG_ROOT="${PROJECT_SOURCE_DIR}")

include(Catch)
catch_discover_tests(throng_tests)
