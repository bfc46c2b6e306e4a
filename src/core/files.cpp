#include "core/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code why) {
  throw RunError(fmt::format("cannot write {}: {}", path.string(), why.message()));
}

std::error_code write_through_to_disk(const fs::path& path, std::string_view bytes) {
  std::FILE* const file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return last_error();
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                       std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  std::error_code error = written ? std::error_code{} : last_error();
  if (std::fclose(file) != 0 && !error) error = last_error();
  return error;
}

}  // namespace

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::string read_all(std::istream& in, std::string_view name, std::size_t most_bytes) {
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (in.read(block.data(), block.size()) || in.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
    if (bytes.size() > most_bytes) {
      throw InputError(fmt::format("{} is over the limit of {} MiB", name, most_bytes >> 20U));
    }
  }
  if (!in.eof()) throw InputError(fmt::format("cannot read {}: {}", name, last_error().message()));
  return bytes;
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  return read_all(file, path.string(), most_bytes);
}

void check_writable(const fs::path& path) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw InputError(fmt::format("{} is a folder; name a file in it", path.string()));
  }
  if (!fs::is_directory(folder, ignored)) {
    throw InputError(fmt::format("cannot write {}: there is no folder {}; create it first",
                                 path.string(), folder.string()));
  }
  if (access(folder.c_str(), W_OK) != 0) fail_to_write(path, last_error());
}

void write_file(const fs::path& path, std::string_view bytes) {
  static std::atomic<unsigned> serial = 0;
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);  // a symbolic link stays one
  if (error) fail_to_write(path, error);
  const fs::path temporary =
      target.parent_path() / fmt::format(".inkfield-{}-{}.tmp", getpid(), serial++);
  error = write_through_to_disk(temporary, bytes);
  if (!error) fs::rename(temporary, target, error);
  if (error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    fail_to_write(path, error);
  }
}

}  // namespace inkfield
