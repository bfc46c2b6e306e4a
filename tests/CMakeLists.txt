find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_library(ZBAR_LIBRARY zbar REQUIRED)
include(GoogleTest)

add_library(virtual_board STATIC board/mechanism.cpp board/firmware.cpp board/virtual_board.cpp
  board/terminal.cpp board/grbl_firmware.cpp board/grbl_reports.cpp board/grbl_board.cpp)
target_link_libraries(virtual_board PUBLIC inkfield_engine)
target_include_directories(virtual_board PUBLIC .)
add_executable(virtual-board board/main.cpp)
target_link_libraries(virtual-board PRIVATE virtual_board)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp fuzz/targets.cpp)
add_executable(inkfield_tests ${test_sources})
compile_by_folder(inkfield_tests)
target_link_libraries(inkfield_tests PRIVATE virtual_board GTest::gmock rapidcheck "${ZBAR_LIBRARY}")
target_compile_options(inkfield_tests PRIVATE -O1)  # compiles in half the time
target_compile_definitions(inkfield_tests PRIVATE
  INKFIELD_BINARY="$<TARGET_FILE:inkfield>" INKFIELD_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(inkfield_tests inkfield)
gtest_discover_tests(inkfield_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER "-SweepOf*"
  PROPERTIES TIMEOUT 900)
gtest_discover_tests(inkfield_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "SweepOf*"
  PROPERTIES TIMEOUT 900 LABELS sweep)

# Debian's Selenium is for Debian's Python, which need not be the first on the PATH.
find_program(SELENIUM_PYTHON python3 HINTS "${PROJECT_BINARY_DIR}/env/bin" /usr/bin NO_CMAKE_ENVIRONMENT_PATH REQUIRED)
foreach(case page_test.Editing page_test.Saving page_test.Outputs page_test.Plotting
    controls_test.Refusals controls_test.Typing tabs_test.Tabs parts_test.Listing
    parts_test.Adding parts_test.Filing make_test.Making kinds_test.Kinds random_test.OfScenes
    random_test.OfRibbons random_test.OfDepth)
  string(REGEX REPLACE ".*\\." "" part ${case})
  add_test(NAME StudioPage.${part} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/studio"
    COMMAND "${SELENIUM_PYTHON}" -B -m unittest ${case})
  set_tests_properties(StudioPage.${part} PROPERTIES
    TIMEOUT 900 ENVIRONMENT "INKFIELD_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

foreach(part Picking Viewing)
  add_test(NAME SeriesPage.${part} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND "${SELENIUM_PYTHON}" -B -m unittest series.page_test.${part})
  set_tests_properties(SeriesPage.${part} PROPERTIES
    TIMEOUT 900 ENVIRONMENT "INKFIELD_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

if(INKFIELD_SANITIZE)
  target_compile_options(inkfield_tests PRIVATE -fno-sanitize=fuzzer-no-link)  # it only slows them
  add_executable(inkfield_fuzz fuzz/entry.cpp fuzz/targets.cpp)
  target_link_libraries(inkfield_fuzz PRIVATE inkfield_engine -fsanitize=fuzzer)
  target_include_directories(inkfield_fuzz PRIVATE .)
endif()

find_package(benchmark REQUIRED)
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(inkfield_bench ${bench_sources})
compile_by_folder(inkfield_bench)
target_include_directories(inkfield_bench PRIVATE .)
target_link_libraries(inkfield_bench PRIVATE inkfield_engine benchmark::benchmark)

# clang-tidy spends nearly all its time in library headers, so `./run lint` gives it each folder as
# one unit, and all the *_test.cpp as another, which goes first. Its analyzer looks into included
# sources only under the name UnifiedSource. A Highway kernel includes itself, and has to stay a unit
# of its own.
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/src/*.cpp" "${PROJECT_SOURCE_DIR}/tests/*.cpp")
set(folders tests)
foreach(source IN LISTS all_sources)
  file(STRINGS "${PROJECT_SOURCE_DIR}/${source}" is_kernel REGEX "foreach_target")
  if(is_kernel)
    list(APPEND lint_units "${PROJECT_SOURCE_DIR}/${source}")
  else()
    get_filename_component(folder "${source}" DIRECTORY)
    if(source MATCHES "_test.cpp$")
      set(folder tests)
    endif()
    string(MAKE_C_IDENTIFIER "${folder}" folder)
    list(APPEND folders ${folder})
    string(APPEND includes_${folder} "#include \"${PROJECT_SOURCE_DIR}/${source}\"  // NOLINT\n")
  endif()
endforeach()
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  set(unit "${PROJECT_BINARY_DIR}/lint/UnifiedSource-${folder}.cpp")
  file(GENERATE OUTPUT "${unit}" CONTENT "${includes_${folder}}")
  list(APPEND unified_units "${unit}")
endforeach()
add_library(lint_units OBJECT EXCLUDE_FROM_ALL ${unified_units})  # only for its compile commands
target_link_libraries(lint_units PRIVATE inkfield_engine)
target_include_directories(lint_units PRIVATE .)
target_compile_definitions(lint_units PRIVATE INKFIELD_BINARY="x" INKFIELD_ROOT="x" INKFIELD_VERSION="x")
string(JOIN "\n" lint_list ${unified_units} ${lint_units} "")
file(WRITE "${PROJECT_BINARY_DIR}/lint/units.txt" "${lint_list}")
