#include "core/files.h"

#include <fmt/format.h>
#include <unistd.h>
#include <utf8proc.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/error.h"
#include "core/new_file.h"
#include "core/text.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

void check_size(std::string_view name, std::uintmax_t bytes, std::size_t most_bytes) {
  if (bytes > most_bytes)
    throw InputError(fmt::format("{} is over the limit of {} MiB", name, most_bytes >> 20U));
}

}  // namespace

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::string read_all(std::istream& in, std::string_view name, std::size_t most_bytes) {
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (in.read(block.data(), block.size()) || in.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
    check_size(name, bytes.size(), most_bytes);
  }
  if (!in.eof()) throw InputError(fmt::format("cannot read {}: {}", name, last_error().message()));
  return bytes;
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  std::error_code has_no_size;
  const std::uintmax_t size = fs::file_size(path, has_no_size);
  if (!has_no_size) check_size(path.string(), size, most_bytes);
  std::ifstream file(path, std::ios::binary);
  return read_all(file, path.string(), most_bytes);
}

std::string read_text(const fs::path& path, std::size_t most_bytes) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string text = read_file(path, most_bytes);
  if (text.find('\0') != std::string::npos)
    throw InputError({path.string(), 1},
                     "this is not UTF-8 text, but UTF-16 or binary; save the file as UTF-8");
  return text.erase(0, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string file_safe(std::string_view text, std::size_t longest) {
  std::string safe(text.substr(0, longest));
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const bool is_decimal_point =
        safe[i] == '.' && i > 0 && safe[i - 1] >= '0' && safe[i - 1] <= '9';
    if (std::isalnum(static_cast<unsigned char>(safe[i])) == 0 && safe[i] != '-' &&
        !is_decimal_point)
      safe[i] = '_';
  }
  return safe;
}

std::string file_safe_letters(std::string_view text, std::size_t longest) {
  const std::string plain = file_safe(text, text.size());
  std::string safe;
  std::size_t at = 0;
  for (const char32_t code : code_points_of(text)) {
    const std::string letter = utf8_of({&code, 1});
    if (at + letter.size() > std::min(longest, plain.size())) break;
    const utf8proc_category_t kind = utf8proc_category(static_cast<utf8proc_int32_t>(code));
    // The categories of letters, marks and digits come first.
    const bool is_letter = kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_ND;
    safe += is_letter ? letter : plain.substr(at, letter.size());
    at += letter.size();
  }
  return safe;
}

bool leads_into(const fs::path& path, const fs::path& folder) {
  std::error_code unreachable;
  const fs::path way = weakly_canonical(absolute(path), unreachable).lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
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
  std::error_code fault;  // such as a name that is too long
  const bool is_there = fs::exists(path, fault);
  if (fault) throw RunError(fmt::format("cannot write {}: {}", path.string(), fault.message()));
  if (is_there && !fs::is_regular_file(path, ignored))
    throw InputError(fmt::format("{} is not a plain file; write to another name", path.string()));
  if (access(folder.c_str(), W_OK) != 0 || (is_there && access(path.c_str(), W_OK) != 0))
    throw RunError(fmt::format("cannot write {}: {}", path.string(), last_error().message()));
}

void check_not_an_input(const fs::path& path, const std::vector<fs::path>& inputs) {
  std::error_code ignored;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(path, input, ignored))
      throw InputError(
          fmt::format("{} is an input of this run; write to another name", path.string()));
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  NewFile file(path);
  file.append(bytes);
  file.finish();
}

}  // namespace inkfield
