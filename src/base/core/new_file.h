#pragma once

#include <filesystem>
#include <string_view>

namespace inkfield {

/// A file that takes its name only once it is whole and on the disk. However the program ends
/// before that, the earlier file stays as it was. Failures are RunErrors.
class NewFile {
 public:
  explicit NewFile(std::filesystem::path path);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  /// Writes `bytes`. A failure is kept for `finish`, so that this can serve a C library's callback.
  void append(std::string_view bytes) noexcept;
  void finish();

 private:
  [[noreturn]] void fail(int why) const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  bool is_nameless_ = false;
  int error_ = 0;
};

}  // namespace inkfield
