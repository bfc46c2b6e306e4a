// The rules of docs/architecture.md, checked on the source.

#include <gmock/gmock.h>
#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <regex>
#include <sstream>
#include "support/sandbox.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// Each may use only those before it.
const std::vector<std::string> folder_order{
    "base/core",      "base/geometry",  "base/text",      "base/drawing",   "base/image",
    "base/formula",   "base/random",    "ink/shape",      "ink/ribbon",     "ink/sim",
    "ink/tone",       "ink/depth",      "ink/svg",        "ink/compose",    "passes/paths",
    "output/machine", "output/formats", "output/plotter", "input/document", "input/migrations",
    "input/recipe",   "fronts/render",  "fronts/report",  "fronts/series",  "fronts/app",
    "fronts/studio",  "fronts/cli"};

/// The only files that may call a migration: the loaders of configs and of SVGs' keys, which get it
/// through this header, and the journal's reader.
const std::vector<std::string> migration_users{"recipe/keys.h", "app/plot_ink.cpp"};

constexpr std::string_view runs_another_program =
    "core/system.cpp";  // whose flags and streams it names

/// Pairs that the order would allow, and the design does not: a file's path, and an included one,
/// start so.
constexpr auto barred_includes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"tone/", "sim/"},
    {"svg/", "sim/"},
    {"svg/", "geometry/hatch"},
    {"svg/", "geometry/covers"},
    {"compose/", "sim/"},
    {"formats/", "compose/"},
    {"document/", "sim/"},
    {"paths/", "sim/"},
    {"paths/", "random/"},
    {"formats/", "sim/"},
    {"plotter/", "sim/"},
    {"plotter/plot", "plotter/ebb/"},
    {"plotter/plot", "plotter/grbl/"},
    {"plotter/journal", "plotter/ebb/"},
    {"plotter/journal", "plotter/grbl/"},
    {"plotter/job", "plotter/ebb/"},
    {"plotter/job", "plotter/grbl/"},
    {"report/", "plotter/ebb/"},
    {"report/", "plotter/grbl/"},
    {"app/", "plotter/ebb/"},
    {"app/", "plotter/grbl/"},
    {"studio/", "plotter/ebb/"},
    {"studio/", "plotter/grbl/"},
    {"cli/", "plotter/ebb/"},
    {"cli/", "plotter/grbl/"},
});

/// `path` is as an include spells it, without its group.
std::ptrdiff_t rank_of(const std::string& path) {
  const std::string folder = "/" + path.substr(0, path.find('/'));
  return std::ranges::find_if(folder_order,
                              [&](const std::string& own) { return own.ends_with(folder); }) -
         folder_order.begin();
}

bool may_include(const std::string& path, const std::string& included) {
  if (included.starts_with("migrations/") && !path.starts_with("migrations/"))
    return std::ranges::count(migration_users, path) > 0;
  return rank_of(included) <= rank_of(path) &&
         std::ranges::none_of(barred_includes, [&](const auto& pair) {
           return path.starts_with(pair.first) && included.starts_with(pair.second);
         });
}

/// The lines of the file at `path`, within its group, that break a rule.
std::vector<std::string> breaches_in(const std::string& path, const std::string& text) {
  static const std::regex printing(
      R"(<iostream>|\b(w?(cout|cerr|clog)|stdout|stderr|STDOUT_FILENO|STDERR_FILENO)\b|\b(v?f?printf|f?puts|putchar|perror|print|println|exit|_Exit|abort)\()");
  static const std::regex text_or_comment(R"("([^"\\]|\\.)*"|//.*)");
  static const std::regex flag_in_text(R"(^([^/"]|"[^"]*")*"[^"]*(--[a-z]| -o\b))");
  std::vector<std::string> breaches;
  if (rank_of(path) == std::ssize(folder_order))
    breaches.push_back(path + " is in no known folder");
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const bool is_breach =
        line.starts_with("#include \"")
            ? !may_include(path, line.substr(line.find('"') + 1))
            : !path.starts_with("cli/") && path != runs_another_program &&
                  (std::regex_search(std::regex_replace(line, text_or_comment, ""), printing) ||
                   std::regex_search(line, flag_in_text));
    if (is_breach) breaches.push_back((path + ": ").append(line));
  }
  return breaches;
}

/// The text of each C++ file, by its path within src/.
std::map<std::string, std::string> source_files() {
  const fs::path sources = fs::path(INKFIELD_ROOT) / "src";
  std::map<std::string, std::string> files;
  for (const fs::path& file : fs::recursive_directory_iterator(sources)) {
    if (file.extension() != ".cpp" && file.extension() != ".h" && file.extension() != ".in")
      continue;
    const std::string path = file.lexically_relative(sources);
    files[path] = project_file("src/" + path);
  }
  EXPECT_GT(files.size(), 200);
  return files;
}

TEST(Folders, UseOnlyThoseAboveThemAndOnlyTheCommandLinePrintsOrNamesAFlag) {
  for (const auto& [path, text] : source_files()) {
    const std::size_t slash = path.find('/');
    EXPECT_THAT(folder_order, testing::Contains(path.substr(0, path.find('/', slash + 1))));
    EXPECT_THAT(breaches_in(path.substr(slash + 1), text), testing::IsEmpty());
  }
}

TEST(Folders, GiveNoTwoClassesOneName) {
  const std::regex definition(R"(^(?:enum class|class|struct) (\w+)(?: final)? [:{])");
  std::map<std::string, std::string> homes;
  for (const auto& [path, text] : source_files()) {
    std::istringstream lines(text);
    std::smatch match;
    for (std::string line; std::getline(lines, line);) {
      if (!std::regex_search(line, match, definition)) continue;
      EXPECT_TRUE(homes.emplace(match[1], path).second)
          << match[1] << " is in " << path << " and " << homes[match[1]];
    }
  }
}

TEST(Folders, TheCheckSeesEachKindOfBreach) {
  for (const auto& [path, line] : {std::pair{"geometry/a.h", "#include \"drawing/page.h\""},
                                   {"app/a.cpp", "#include \"cli/console.h\""},
                                   {"sim/a.cpp", "#include \"../cli/console.h\""},
                                   {"plotter/plot.cpp", "#include \"plotter/ebb/board.h\""},
                                   {"app/a.cpp", "std::cerr << 1;"},
                                   {"sim/a.cpp", "fmt::print(\"a\");"},
                                   {"app/a.cpp", "fail(\"add --force\");"},
                                   {"render/a.cpp", "#include \"migrations/journal_1.h\""},
                                   {"misc/a.cpp", ""}}) {
    EXPECT_EQ(breaches_in(path, line).size(), 1) << path << line;
  }
  EXPECT_THAT(breaches_in("app/a.cpp", "fingerprint(\"stdout\");  // not to stderr"),
              testing::IsEmpty());
}

TEST(Folders, AreInTheManualInThatOrder) {
  const std::string manual = project_file("docs/architecture.md");
  std::size_t at = 0;
  for (const std::string& folder : folder_order) {
    at = manual.find("`" + folder.substr(folder.find('/') + 1) + "/`", at);
    ASSERT_NE(at, std::string::npos) << folder;
  }
}

}  // namespace

}  // namespace inkfield
