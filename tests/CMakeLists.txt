find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/fuzz/main\\.cpp$")
if(NOT TARGET PkgConfig::liblo)
  list(FILTER sources EXCLUDE REGEX "/live/osc_test\\.cpp$")
endif()
add_executable(throng_tests ${sources})
add_dependencies(throng_tests throng)
set_target_properties(throng_tests PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(throng_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_tests PRIVATE throng_live throng_httplib Catch2::Catch2 PkgConfig::highway
                                           nlohmann_json::nlohmann_json)
target_precompile_headers(throng_tests PRIVATE support/catch.h)
set_source_files_properties(support/main.cpp render/troupe_test.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_property(SOURCE render/troupe_test.cpp PROPERTY COMPILE_OPTIONS ${THRONG_ONE_INSTRUCTION_SET})
# The time goes in the libraries, so the tests themselves are built for a quick compile.
target_compile_options(throng_tests PRIVATE -O1)
target_compile_definitions(throng_tests PRIVATE THRONG_PROGRAM="$<TARGET_FILE:throng>"
                                                THRONG_SIM_LIBRARY="$<TARGET_FILE:throng_sim>"
                                                THRONG_ROOT="${PROJECT_SOURCE_DIR}")

# It links only where THRONG_SANITIZE is on; elsewhere it is here to be linted.
add_executable(throng_fuzz EXCLUDE_FROM_ALL fuzz/main.cpp fuzz/readers.cpp)
target_include_directories(throng_fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_fuzz PRIVATE throng_job nlohmann_json::nlohmann_json)
target_link_options(throng_fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(throng_fuzz PRIVATE THRONG_ROOT="${PROJECT_SOURCE_DIR}")
set_target_properties(throng_fuzz PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(throng_fuzz throng_images)

include(Catch)
catch_discover_tests(throng_tests)
