// The rules of docs/architecture.md, checked on the source.

#include <gmock/gmock.h>
#include <algorithm>
#include <array>
#include <filesystem>
#include <regex>
#include <sstream>
#include "support/sandbox.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// Each may use only those before it.
const std::vector<std::string> folder_order{"core",    "geometry", "text",    "drawing", "image",
                                            "random",  "shape",    "sim",     "tone",    "paths",
                                            "machine", "formats",  "plotter", "recipe",  "render",
                                            "report",  "series",   "app",     "studio",  "cli"};

/// Pairs that the order would allow, and the design does not: a file's path, and an included one,
/// start so.
constexpr auto barred_includes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"tone/", "sim/"},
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

std::ptrdiff_t rank_of(const std::string& path) {
  return std::ranges::find(folder_order, path.substr(0, path.find('/'))) - folder_order.begin();
}

/// The lines of the file at `path`, within src/, that break a rule.
std::vector<std::string> breaches_in(const std::string& path, const std::string& text) {
  static const std::regex printing(
      R"(<iostream>|\b(w?(cout|cerr|clog)|stdout|stderr|STDOUT_FILENO|STDERR_FILENO)\b|\b(v?f?printf|f?puts|putchar|perror|print|println|exit|_Exit|abort)\()");
  static const std::regex text_or_comment(R"("([^"\\]|\\.)*"|//.*)");
  std::vector<std::string> breaches;
  if (rank_of(path) == std::ssize(folder_order))
    breaches.push_back(path + " is in no known folder");
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    bool is_breach = !path.starts_with("cli/") &&
                     std::regex_search(std::regex_replace(line, text_or_comment, ""), printing);
    if (line.starts_with("#include \"")) {
      const std::string included = line.substr(line.find('"') + 1);
      is_breach = rank_of(included) > rank_of(path) ||
                  std::ranges::any_of(barred_includes, [&](const auto& pair) {
                    return path.starts_with(pair.first) && included.starts_with(pair.second);
                  });
    }
    if (is_breach) breaches.push_back((path + ": ").append(line));
  }
  return breaches;
}

TEST(Folders, UseOnlyThoseAboveThemAndOnlyTheCommandLinePrints) {
  const fs::path sources = fs::path(INKFIELD_ROOT) / "src";
  int files = 0;
  for (const fs::path& file : fs::recursive_directory_iterator(sources)) {
    if (file.extension() != ".cpp" && file.extension() != ".h" && file.extension() != ".in")
      continue;
    const std::string path = file.lexically_relative(sources);
    EXPECT_THAT(breaches_in(path, project_file("src/" + path)), testing::IsEmpty());
    ++files;
  }
  EXPECT_GT(files, 200);
}

TEST(Folders, TheCheckSeesEachKindOfBreach) {
  for (const auto& [path, line] : {std::pair{"geometry/a.h", "#include \"drawing/page.h\""},
                                   {"app/a.cpp", "#include \"cli/console.h\""},
                                   {"sim/a.cpp", "#include \"../cli/console.h\""},
                                   {"plotter/plot.cpp", "#include \"plotter/ebb/board.h\""},
                                   {"app/a.cpp", "std::cerr << 1;"},
                                   {"sim/a.cpp", "fmt::print(\"a\");"},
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
    at = manual.find("\n| `" + folder + "/` |", at);
    ASSERT_NE(at, std::string::npos) << folder;
  }
}

}  // namespace

}  // namespace inkfield
