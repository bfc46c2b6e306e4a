#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  setenv("RC_PARAMS", "seed=1 max_success=300", 0);  // property tests repeat, unless told otherwise
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
