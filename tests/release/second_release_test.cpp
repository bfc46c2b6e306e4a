// What users stored with release 0.1. The files in 0.1/ were written by the binary of commit
// a4a049c, and are never written again by a later one.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "support/rig.h"
#include "support/served_folder.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

constexpr auto copy_stored_work = "cp -r $ROOT/tests/release/0.1/work/* .";

nlohmann::json stats_of(const Sandbox& box, const std::string& arguments) {
  return nlohmann::json::parse(box.ok("inkfield stats --json " + arguments));
}

/// The lines of a G-code file that lift, lower or set a feed, each once.
std::set<std::string> lifts_and_feeds(const std::string& code) {
  std::set<std::string> words;
  for (const std::string_view line : split(code, "\n")) {
    const std::size_t at = line.find_first_of("ZF");
    if (line.starts_with('G') && at != std::string_view::npos) words.emplace(line.substr(at));
  }
  return words;
}

TEST(SweepOfStoredConfigs, KeepTheirPicturesAndInkedArea) {
  const Sandbox box;
  const std::string table = project_file("tests/release/0.1/pictures.txt");
  const std::vector<std::string_view> lines = split(table, "\n");
  ASSERT_EQ(lines.size(), 31);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    SCOPED_TRACE(line);
    const std::vector<std::string_view> row = split(line, " ");
    const auto report =
        stats_of(box, "$ROOT/tests/release/0.1/configs/" + std::string(row[0]) + ".toml");
    EXPECT_EQ(report["fingerprint"], row[1]);
    EXPECT_NEAR(report["coverage"].get<double>() / std::stod(std::string(row[2])), 1, 0.005);
    EXPECT_LT(report["plot_seconds"].get<double>() / std::stod(std::string(row[3])), 1.05);
  }
}

TEST(SecondRelease, TheRecipesOfItsSvgsKeepTheirFingerprints) {
  const Sandbox box;
  box.ok(copy_stored_work);
  for (const auto& [name, fingerprint] : {std::pair{"photo", "b90e0c9218da5fc5"},
                                          {"lettering", "76f3453879ddaa5d"},
                                          {"idraw", "19677548a954d45b"}}) {
    SCOPED_TRACE(name);
    // The second round reads a recipe that this version wrote.
    box.ok(std::string("cp ") + name + ".svg a.svg");
    for (int round = 0; round < 2; ++round) {
      box.ok("inkfield config a.svg > a.toml; inkfield render a.toml -o a.svg");
      EXPECT_EQ(stats_of(box, "a.toml")["fingerprint"], fingerprint);
    }
  }
}

TEST(SecondRelease, AnIdrawKeepsItsOwnLiftsAndFeeds) {
  const Sandbox box;
  box.ok(copy_stored_work);
  const std::set<std::string> stored = lifts_and_feeds(box.read("idraw.gcode"));
  ASSERT_THAT(stored, testing::Contains("Z0.5 F5000"));
  box.write("child.toml", "extends = 'idraw-printed.toml'\nseed = 2");
  box.write("plain.svg",
            R"(<svg width="400" height="400"><path d="M90 90h99" stroke="red"/></svg>)");
  box.ok(
      "inkfield optimize idraw.svg -o again.svg && sed '/^.hpgl/,/^model/d' idraw-printed.toml "
      ">tidied.toml");
  for (const std::string source : {"idraw.svg", "again.svg", "idraw-printed.toml", "child.toml",
                                   "tidied.toml", "plain.svg --config idraw-printed.toml"}) {
    box.ok("inkfield render -o a.gcode " + source);
    EXPECT_EQ(lifts_and_feeds(box.read("a.gcode")), stored) << source;
  }
}

TEST(SecondRelease, ItsEditionIsUpToDate) {
  const Sandbox box;
  box.ok(copy_stored_work);
  const std::string print = box.read("cards/cards-3.svg");
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(
        box.run("inkfield batch cards.toml --seeds 3,8 --edition --format svg -o cards").err,
        HasSubstr("0 drawn, 2 up to date"));
  }
  EXPECT_EQ(box.read("cards/cards-3.svg"), print);
}

TEST(SecondRelease, ItsUnfinishedPlotResumes) {
  Rig rig("3.0.3");
  rig.box.ok(std::string(copy_stored_work) + "; cp lettering.svg half.svg");
  const Outcome outcome = rig.run("plot half.svg --resume --yes");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("edited")));
  EXPECT_EQ(rig.record().ink.size(), 40);
  EXPECT_NEAR(rig.record().ink_mm, 541.6, 1);
  rig.expect_parked();
}

TEST(SecondRelease, TheStudioOpensItsUnsavedWork) {
  const ServedFolder studio;
  studio.box.ok("cp -r $ROOT/tests/release/0.1/studio/. art");
  const nlohmann::json opened = studio.ask("open", {{"name", "sketch.toml"}});
  EXPECT_THAT(opened["text"].get<std::string>(),
              testing::AllOf(testing::StartsWith("# Zoë asked for more"), HasSubstr("count = 9")));
  EXPECT_EQ(opened["base"], studio.box.read("art/sketch.toml"));
}

}  // namespace
}  // namespace inkfield
