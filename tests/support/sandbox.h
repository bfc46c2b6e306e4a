#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

/// An empty folder to run commands in, with `inkfield` on the PATH and the checkout in $ROOT.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] Outcome run(const std::string& shell_command) const;
  /// The stdout of a command that is expected to succeed.
  std::string ok(const std::string& shell_command) const;  // NOLINT(*-nodiscard)

  void write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::filesystem::path path(const std::string& name) const;
  /// Every file, hidden ones too, in order.
  [[nodiscard]] std::vector<std::string> files() const;

 private:
  std::filesystem::path root_;
};

/// The text of a file in the checkout.
[[nodiscard]] std::string project_file(const std::string& name);

}  // namespace inkfield
