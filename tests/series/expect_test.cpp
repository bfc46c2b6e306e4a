// `--expect` lets only the chosen pictures through, and touches nothing otherwise.

#include <gmock/gmock.h>

#include "series/batch_box.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

struct ExpectBox : BatchBox {
  [[nodiscard]] std::string fingerprint(const std::string& flags) const {
    return nlohmann::json::parse(ok("inkfield stats a.toml --json " + flags))["fingerprint"];
  }

  [[nodiscard]] Outcome edition(const std::string& expected, const std::string& flags) const {
    return run("inkfield batch a.toml --format svg --seeds 3 --edition --force --expect " +
               expected + " " + flags);
  }
};

TEST(Expect, LeavesTheFolderAsItWasIfOnePictureIsAnother) {
  const ExpectBox box;
  EXPECT_EQ(box.batch("--seeds 3,4,5 --edition -o e"), 3);
  const std::string before = box.sums("e");
  const std::string edit = " --set magnets.count=2";
  const std::string batch = "inkfield batch a.toml --seeds 3,4 --edition --force --json --expect " +
                            box.fingerprint("--seed 3" + edit) + "," + box.fingerprint("--seed 4") +
                            edit;
  for (const char* const flags : {" -o e", " -o e --shard 1/2", " -o new"}) {
    const Outcome outcome = box.run(batch + flags);
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out,
                HasSubstr(R"("drawn":0,"up_to_date":0,"failures":["a-4: this is not)"));
    EXPECT_EQ(box.sums("e"), before) << flags;
  }
  EXPECT_FALSE(exists(box.path("new")));
}

TEST(Expect, ThePagesTokenCoversThePassesThatChangeTheLook) {
  const ExpectBox box;
  EXPECT_EQ(box.batch("--seeds 3 -o d"), 1);
  const std::string token =
      box.ok(R"(grep -o '"token":"[^"]*' d/index.html | cut -c10- | tr -d '\n'; rm -r d)");
  // People keep tokens, so the default passes must always hash to this.
  EXPECT_EQ(token, box.fingerprint("--seed 3").substr(0, 6) + "-c36c2f");
  for (const std::string change : {"min_length=9", "max_coats=1", "join=5", "simplify=2"})
    EXPECT_EQ(box.edition(token, "--set paths." + change).code, 1) << change;
  for (const std::string change : {"paths.order=best", "paths.skip_inked=true", "title=x"})
    EXPECT_EQ(box.edition(token, "--set " + change).code, 0) << change;
}

TEST(Expect, ABareFingerprintGoesByTheRecordsOfItsSeries) {
  for (const auto& [series, edition] : std::vector<std::pair<std::string, std::string>>{
           {"", ""}, {"-o in/d", "-o in/d-edition"}, {"-o d", "-o e"}, {"", "-o in/e"}}) {
    SCOPED_TRACE(edition);
    const ExpectBox box;
    const std::string start = box.fingerprint("--seed 3").substr(0, 3);
    EXPECT_EQ(box.batch("--seeds 3 --set paths.min_length=9 " + series), 1);
    for (int round = 0; round < 2; ++round) {
      EXPECT_THAT(box.edition(start, edition).err,
                  HasSubstr("with paths.min_length = 9, and the config has paths.min_length = 0"));
      EXPECT_EQ(box.edition(start, edition + " --set paths.min_length=12").code, 1);
      EXPECT_EQ(box.edition(start, edition + " --set paths.min_length=9").code, 0);
      // In the second round the chosen picture has been set aside.
      box.ok("inkfield batch a.toml --seeds 3 --set magnets.count=2 " + series);
    }
  }
}

TEST(Expect, SaysWhatToTypeWhenNothingCanTell) {
  const ExpectBox box;
  const std::string bare = box.fingerprint("--seed 3");
  const std::string shorter = "--set paths.min_length=40";
  EXPECT_EQ(box.edition(bare, "-o none-removed --set paths.min_length=0.001").code, 0);
  const Outcome unknown = box.edition(bare, shorter);
  ASSERT_EQ(unknown.code, 1);
  const std::string token = unknown.err.substr(unknown.err.rfind("--expect ") + 9, 13);
  EXPECT_EQ(box.edition(token, shorter).code, 0);

  // A series that has had both cannot tell either.
  box.ok("inkfield batch a.toml --seeds 3 && inkfield batch a.toml --seeds 3 " + shorter);
  const Outcome unsure = box.edition(bare, shorter);
  EXPECT_EQ(unsure.code, 1);
  EXPECT_THAT(unsure.err, HasSubstr("--expect " + token));
}

}  // namespace
}  // namespace inkfield
