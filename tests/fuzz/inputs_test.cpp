// Each folder of inputs/ holds a target's starting points, and the inputs that once broke it.

#include <gtest/gtest.h>

#include "core/error.h"
#include "fuzz/targets.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

TEST(FuzzInputs, AreTakenOrRefused) {
  for (const auto& [name, take] : fuzz_targets) {
    int taken = 0;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(
             INKFIELD_ROOT "/tests/fuzz/inputs/" + std::string(name))) {
      SCOPED_TRACE(file);
      try {
        take(project_file(file));
        ++taken;
      } catch (const InputError& error) {
        EXPECT_STRNE(error.what(), "");
      }
    }
    EXPECT_GT(taken, 0) << name;
  }
}

}  // namespace
}  // namespace inkfield
