#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.h"

namespace inkfield {
namespace {

using nlohmann::json;

json reply_to(const std::string& request, const std::string& flags = "") {
  const Sandbox box;
  box.write("request.json", request);
  const std::string reply = box.ok("inkfield simulate request.json " + flags);
  EXPECT_EQ(box.ok("inkfield simulate - < request.json " + flags), reply);
  return json::parse(reply);
}

TEST(Request, DefaultsToAClusterOnTheGrid) {
  const json reply = reply_to("{}");
  EXPECT_EQ(reply["particles"].size(), 64);
  EXPECT_EQ(reply["steps_computed"], 100);
  EXPECT_EQ(
      reply,
      reply_to(
          R"({"preset": "cluster", "method": "grid", "dt": 0.01, "G": 1, "particles": [{}], "seed": null})"));
  EXPECT_NE(reply, reply_to("{}", "--seed 2"));
  EXPECT_EQ(reply_to(R"({"preset": "binary", "count": 2, "steps": 9, "method": "direct"})")
                ["interactions_computed"],
            2 * 10);
}

TEST(Request, TakesOneLeapfrogStepAsWorkedByHand) {
  const json reply =
      reply_to(R"({"steps": 1, "dt": 1, "softening": 0, "method": "direct", "particles": [
      {"x": 0, "y": 0, "vx": 0, "vy": 0, "mass": 8}, {"x": 2, "y": 0, "vx": 0, "vy": 0, "mass": 0}]})");
  // a = 2 at first, so it falls by 1; there a = 8, and v = (2 + 8) / 2.
  EXPECT_EQ(reply["particles"][1],
            json::parse(R"({"x": 1, "y": 0, "vx": -5, "vy": 0, "mass": 0})"));
}

TEST(Request, FaultsExitTwoAndNameTheField) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"({"particles": [{"x": 0, "y": 0, "vx": 0, "vy": 0}]})", R"(particles[0] needs "mass")"},
      {R"({"particles": [null]})", "particles[0] must be a table"},
      {R"({"dt": null})", "dt must be a number"},
      {R"({"particles": []})", "particles is empty"},
      {R"({"steps": -5})", "steps must be a whole number from 1"},
      {R"({"count": 1})", "count must be a whole number from 2"},
      {R"({"count": 2e6, "steps": 1e6})", "steps with 2000000 particles is over the limit"},
      {R"({"seed": 18446744073709551615})", "seed must be"},
      {R"({"preset": "solr"})", R"(preset cannot be "solr"; did you mean "solar"?)"},
      {R"({"dt": "fast"})", "dt must be a number"},
      {R"({"stpes": 3})", R"(did you mean "steps"?)"},
      {"{\n\"steps\": 3,}", "broken JSON: parse error at line 2"},
      {R"({"G": 1e999})", "broken JSON"},
      {"", "broken JSON"},
      {"[]", "a request is a JSON object"},
      {"{\"x\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}",
       "nested more than 32"},
  };
  const Sandbox box;
  for (const auto& [request, message] : faults) {
    box.write("request.json", request);
    const Outcome outcome = box.run("inkfield simulate request.json");
    EXPECT_EQ(outcome.code, 2) << message;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace inkfield
