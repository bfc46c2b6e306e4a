#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/sandbox.h"

namespace inkfield {
namespace {

using nlohmann::json;

void expect_same_state(const json& state, const json& expected) {
  for (const auto& [field, value] : expected.items()) {
    if (value.is_number()) {
      EXPECT_NEAR(state.at(field).get<double>(), value.get<double>(), 0.002) << field;
      continue;
    }
    ASSERT_EQ(state.at(field).size(), value.size());
    for (std::size_t i = 0; i < value.size(); ++i) expect_same_state(state.at(field)[i], value[i]);
  }
}

// Each config in tests/cases has its right final state beside it.
TEST(Cases, EndInTheirKnownStates) {
  const Sandbox box;
  int cases = 0;
  for (const auto& entry : std::filesystem::directory_iterator(INKFIELD_ROOT "/tests/cases")) {
    if (entry.path().extension() != ".toml") continue;
    const std::string name = "tests/cases/" + entry.path().stem().string();
    SCOPED_TRACE(name);
    expect_same_state(json::parse(box.ok("inkfield simulate \"$ROOT\"/" + name + ".toml")),
                      json::parse(project_file(name + ".json")));
    ++cases;
  }
  EXPECT_EQ(cases, 15);
}

}  // namespace
}  // namespace inkfield
