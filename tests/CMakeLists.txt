find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(inkfield_tests ${test_sources})
target_link_libraries(inkfield_tests PRIVATE inkfield_engine GTest::gmock rapidcheck)
target_include_directories(inkfield_tests PRIVATE .)
target_compile_options(inkfield_tests PRIVATE -O1)  # compiles in half the time
target_compile_definitions(inkfield_tests PRIVATE
  INKFIELD_BINARY="$<TARGET_FILE:inkfield>" INKFIELD_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(inkfield_tests inkfield)
gtest_discover_tests(inkfield_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
