#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

int main(int argc, char** argv) {
  setenv("RC_PARAMS", "seed=1 max_success=300", 0);  // property tests repeat, unless told otherwise
  // No test is to see the developer's own machine, or to keep their computer awake.
  setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
  const char* const path = std::getenv("PATH");
  setenv("PATH",
         (INKFIELD_ROOT "/tests/support/bin:" + std::string(path == nullptr ? "" : path)).c_str(),
         1);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
