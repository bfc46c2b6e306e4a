#include "series/shared_lines.h"

#include <set>
#include <vector>
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace inkfield {
namespace {

constexpr std::size_t longest_own_line = 4000;
constexpr std::string_view reference_start = "# shared ";
constexpr std::string_view shared_extension = ".shared";

std::filesystem::path shared_file(const std::filesystem::path& folder, std::string_view hash) {
  return folder / (file_safe(hash, 16) + std::string(shared_extension));
}

/// Joins what `change` makes of each line. Lines keep their ends.
std::string each_line_changed(std::string_view text, const auto& change) {
  std::string changed;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    changed += change(line);
    text.remove_prefix(line.size());
  }
  return changed;
}

}  // namespace

std::string with_lines_shared(std::string_view recipe, const std::filesystem::path& folder) {
  return each_line_changed(recipe, [&](std::string_view line) {
    if (line.size() <= longest_own_line) return std::string(line);
    const std::string hash = hash_of(line);
    const std::filesystem::path file = shared_file(folder, hash);
    if (!is_regular_file(file) || read_file(file, limits::config_bytes) != line)
      write_file(file, line);
    return std::string(reference_start) + hash + "\n";
  });
}

std::string with_lines_restored(std::string_view recipe, const std::filesystem::path& folder) {
  return each_line_changed(recipe, [&](std::string_view line) {
    if (!line.starts_with(reference_start)) return std::string(line);
    const std::filesystem::path file = shared_file(folder, line.substr(reference_start.size()));
    return is_regular_file(file) ? read_file(file, limits::config_bytes) : std::string(line);
  });
}

void remove_unused_lines(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> unused;
  std::vector<std::filesystem::path> records;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
    if (path.extension() == shared_extension) unused.insert(path);
    if (path.extension() == ".json" && is_regular_file(path)) records.push_back(path);
  }
  for (std::size_t i = 0; i < records.size() && !unused.empty(); ++i) {
    const std::string text = read_file(records[i], limits::svg_bytes);
    std::erase_if(unused, [&](const std::filesystem::path& path) {
      return text.find(std::string(reference_start) + path.stem().string()) != std::string::npos;
    });
  }
  std::error_code ignored;
  for (const std::filesystem::path& path : unused) remove(path, ignored);
}

}  // namespace inkfield
