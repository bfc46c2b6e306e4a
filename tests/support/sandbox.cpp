#include "support/sandbox.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "core/files.h"
#include "core/limits.h"

namespace inkfield {

namespace fs = std::filesystem;

Sandbox::Sandbox() {
  std::string pattern = fs::temp_directory_path() / "inkfield-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  root_ = pattern;
  fs::create_directory(root_ / "work");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

Outcome Sandbox::run(const std::string& shell_command) const {
  setenv("BOX", root_.c_str(), 1);
  setenv("ROOT", INKFIELD_ROOT, 1);
  setenv("BIN", fs::path(INKFIELD_BINARY).parent_path().c_str(), 1);
  const std::string script =
      R"(cd "$BOX/work" && PATH="$BIN:$PATH" XDG_CONFIG_HOME="$BOX/config" && { )" + shell_command +
      "\n} </dev/null >../out 2>../err";
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

std::string Sandbox::ok(const std::string& shell_command) const {
  const Outcome outcome = run(shell_command);
  EXPECT_EQ(outcome.code, 0) << shell_command << "\n" << outcome.err;
  return outcome.out;
}

fs::path Sandbox::path(const std::string& name) const { return root_ / "work" / name; }

void Sandbox::write(const std::string& name, std::string_view text) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << text;
}

std::string Sandbox::read(const std::string& name) const {
  return read_file(path(name), limits::svg_bytes);
}

std::vector<std::string> Sandbox::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(path(""))) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path("")));
  }
  std::ranges::sort(names);
  return names;
}

std::string project_file(const std::string& name) {
  return read_file(fs::path(INKFIELD_ROOT) / name, limits::svg_bytes);
}

}  // namespace inkfield
