// What scripts and stored files may rely on. The data beside this file was written by the binary of
// commit a8cd3b8, and is never written again by a later one.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "core/text.h"
#include "support/rig.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

/// The fields of each line of a data file, less its heading.
std::vector<std::vector<std::string>> stored_rows(const std::string& name, char separator) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(project_file("tests/release/" + name));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream fields(line + separator);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, separator);) rows.back().push_back(field);
  }
  return rows;
}

TEST(Release, EveryFlagIsStillThere) {
  const Sandbox box;
  const auto rows = stored_rows("flags.txt", ' ');
  ASSERT_GT(rows.size(), 100);
  for (const auto& row : rows) {
    EXPECT_THAT(box.ok("inkfield " + row[0] + " --help"),
                testing::ContainsRegex("\n +(-[a-z], *)?" + row[1] + "[ ,]"));
  }
}

TEST(Release, EveryKeyKeepsItsDefaultAndItsWords) {
  const std::string reference = Sandbox().ok("inkfield config --keys");
  const auto rows = stored_rows("keys.txt", '|');
  ASSERT_GT(rows.size(), 150);
  for (const auto& row : rows) {
    SCOPED_TRACE(row[0] + " " + row[1]);
    const std::size_t start =
        reference.find(row[0] == "Top level" ? row[0] : "## `" + row[0] + "`");
    const std::string table = reference.substr(start, reference.find("\n## ", start) - start);
    std::string_view line = std::string_view(table).substr(table.find("| `" + row[1] + "` |") + 1);
    take_until(line, "|");
    const std::string kind(take_until(line, "|"));
    std::string fallback(take_until(line, "|"));
    std::erase(fallback, '`');
    // A key that was required may come to have an alternative.
    if (row[0] == "[gcode]" && fallback.empty()) {  // the model now gives the default
      EXPECT_THAT(std::string(take_until(line, "\n")),
                  HasSubstr(std::string(split(row[2], "\"").at(0))));
    } else if (row[2] != "required") {
      EXPECT_EQ(fallback, row[2]);
    }
    for (const std::string_view word : split(row[3], " "))
      EXPECT_THAT(kind, HasSubstr('"' + std::string(word) + '"'));
  }
}

TEST(Release, EveryReportKeepsItsFields) {
  Rig rig("3.0.3");
  rig.box.ok("cp $ROOT/tests/release/small.toml a.toml");
  const auto rows = stored_rows("fields.txt", '|');
  ASSERT_EQ(rows.size(), 10);
  for (const auto& row : rows) {
    const auto report = nlohmann::json::parse(rig.shell("inkfield " + row[0] + " --json").out);
    for (const std::string_view field : split(row[1], " "))
      EXPECT_TRUE(report.contains(nlohmann::json::json_pointer(std::string(field))))
          << row[0] << " lacks " << field;
  }
  EXPECT_THAT(rig.box.read("output/a/manifest.csv"),
              testing::StartsWith("seed,fingerprint,strokes,points,pen_down_mm,pen_up_mm,coverage,"
                                  "peak_coats,plot_seconds,balance,name,number,edition,title"));
}

struct StoredPlot {
  const char* name;
  const char* arguments;
  double left_mm;
  std::size_t strokes_left;
  const char* other_passes;  // flags, each of which changes the strokes
};

class ReleasePlot : public testing::TestWithParam<StoredPlot> {};
INSTANTIATE_TEST_SUITE_P(
    Unfinished, ReleasePlot,
    testing::Values(
        StoredPlot{"Config", "dense.toml", 4875.96, 1559,
                   "paths.join=0 paths.simplify=0 paths.skip_inked=false paths.max_coats=0 "
                   "paths.min_length=0 paths.order=none"},
        StoredPlot{"ForeignSvg", "foreign.svg", 777.5, 18, "paths.join=0.05 paths.order=fast"},
        StoredPlot{"ResizedSvg",
                   "resized.svg --set page.size=a4 --set paths.join=0.05 --set paths.max_coats=3 "
                   "--set paths.order=fast",
                   945.1, 11, "page.orientation=portrait paths.join=0"}),
    [](const auto& test) { return test.param.name; });

/// A journal of version 1 holds a hash of its strokes, so it resumes only on the very same ones.
TEST_P(ReleasePlot, ResumesOnTheStrokesThatItBeganWith) {
  Rig rig("3.0.3");
  rig.box.ok("cp $ROOT/tests/release/plots/* .; cp foreign.svg resized.svg");
  const std::string resume = std::string("plot --resume --yes ") + GetParam().arguments;
  for (const std::string_view other : split(GetParam().other_passes, " "))
    EXPECT_EQ(rig.run(resume + " --dry-run --set " + std::string(other)).code, 2) << other;

  EXPECT_EQ(rig.run(resume + " --for 3s").code, 3);
  const Outcome outcome = rig.run(resume);
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(rig.record().ink.size(), GetParam().strokes_left);
  EXPECT_NEAR(rig.record().ink_mm / GetParam().left_mm, 1, 0.002);
  rig.expect_parked();
}

}  // namespace
}  // namespace inkfield
