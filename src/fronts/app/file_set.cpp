#include "app/file_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/files.h"
#include "core/limits.h"
#include "core/set_aside.h"
#include "core/text.h"
#include "formats/svg.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

bool keeps_a_list(const FileSet& set) {
  return (set.has_pens || set.has_sheets) && extension_of(set.path) != ".svg";
}

fs::path list_of(const FileSet& set) {
  return set.path.parent_path() /
         fmt::format(".{}.{}", set.path.filename().string(), set.has_pens ? "pens" : "sheets");
}

std::string lines_listed(const FileSet& set) {
  return is_regular_file(list_of(set)) ? read_file(list_of(set), limits::config_bytes) : "";
}

std::string line_for(const fs::path& file, std::string_view bytes) {
  return fmt::format("{} {}\n", hash_of(bytes), file.filename().string());
}

/// Removes "-12" from the start of `text`, and returns the digits. Empty if there are none.
std::string_view take_numbering(std::string_view& text) {
  if (!text.starts_with('-')) return {};
  const std::string_view digits = text.substr(1, text.find_first_not_of("0123456789", 1) - 1);
  if (!digits.empty()) text.remove_prefix(1 + digits.size());
  return digits;
}

/// Whether all sheets before the one with these digits are there, as they are after a layout.
bool follows_other_sheets(const FileSet& set, std::string_view digits) {
  const std::size_t count = number_in<std::size_t>(std::string(digits.size(), '9')).value_or(0);
  std::size_t number = number_in<std::size_t>(digits).value_or(0);
  while (number > 1 && exists(fs::path(sheet_file(set.path, number - 1, count)))) --number;
  return number == 1;
}

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether an SVG has one layer, and `ending` is "-N-NAME" with a name from its label.
bool is_layer_named(std::string_view svg, std::string_view ending) {
  constexpr std::string_view start = "inkscape:label=\"";
  const std::size_t at = svg.find(start);
  if (at == std::string_view::npos || at != svg.rfind(start)) return false;
  if (take_numbering(ending).empty() || !ending.starts_with('-')) return false;
  svg.remove_prefix(at + start.size());
  const std::string label = one_line(take_until(svg, "\""));
  return holds(file_safe_letters(label, label.size()), ending.substr(1));
}

/// Whether inkfield wrote an SVG as a file of such a set. `ending` is what its name adds.
bool is_svg_of(const FileSet& set, std::string_view svg, std::string_view ending) {
  if (!holds(svg, fmt::format("xmlns:inkfield=\"{}\"", svg_namespace))) return false;
  // A sheet's recipe has a page and pens, and no picture.
  const bool is_sheet = holds(svg, "<inkfield:recipe>") && !holds(svg, "[[family]]") &&
                        !holds(svg, "[[shape]]") && !holds(svg, "[[solid]]") &&
                        !holds(svg, "[terrain]") && !holds(svg, "[[scene]]");
  if (!set.has_pens) return is_sheet;
  if (is_layer_named(svg, ending)) return true;
  return set.has_sheets && is_sheet && !take_numbering(ending).empty() &&
         is_layer_named(svg, ending);
}

/// What a file's name adds to the set's, if it is named as the set's files are.
std::optional<std::string> ending_in(const FileSet& set, const fs::path& file) {
  const std::string stem = file.stem();
  if (file.extension() != set.path.extension() || !stem.starts_with(set.path.stem().string()))
    return std::nullopt;
  const std::string ending = stem.substr(set.path.stem().string().size());
  std::string_view rest = ending;
  const std::string_view digits = take_numbering(rest);
  const bool fits = set.has_pens ? !digits.empty() && rest.starts_with('-') : rest.empty();
  return fits ? std::optional(ending) : std::nullopt;
}

/// The files that are named as the set's are, in order, each with its ending.
std::vector<std::pair<fs::path, std::string>> files_named_like(const FileSet& set) {
  const fs::path folder = set.path.parent_path();
  std::vector<std::pair<fs::path, std::string>> files;
  std::error_code ignored;
  for (const fs::path& found : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const std::optional<std::string> ending = ending_in(set, found);
    if (ending && is_regular_file(found, ignored))
      files.emplace_back(folder / found.filename(), *ending);
  }
  std::ranges::sort(files);
  return files;
}

bool is_any_of(const fs::path& file, const auto& paths) {
  std::error_code ignored;
  return std::ranges::any_of(paths,
                             [&](const fs::path& path) { return equivalent(file, path, ignored); });
}

fs::path outdated_place_for(const fs::path& file, std::string_view bytes) {
  return place_to_keep(file.parent_path() / outdated_folder / file.filename(), bytes);
}

}  // namespace

std::string pen_file(fs::path path, std::size_t layer, std::string_view pen) {
  constexpr std::size_t longest_name = 40;
  return path.replace_filename(fmt::format("{}-{}-{}{}", path.stem().string(), layer + 1,
                                           file_safe_letters(pen, longest_name),
                                           path.extension().string()));
}

std::string sheet_file(fs::path path, std::size_t number, std::size_t count) {
  if (count == 1) return path;
  return path.replace_filename(fmt::format("{}-{:0{}}{}", path.stem().string(), number,
                                           std::to_string(count).size(),
                                           path.extension().string()));
}

void own_up_to(const FileSet& set, const fs::path& file, std::string_view bytes) {
  if (keeps_a_list(set)) write_file(list_of(set), lines_listed(set) + line_for(file, bytes));
}

bool is_written_for(const FileSet& set, const fs::path& file) {
  if (!is_regular_file(file)) return false;
  const std::string bytes = read_file(file, limits::svg_bytes);
  return holds(lines_listed(set), line_for(file, bytes)) ||
         is_svg_of(set, bytes, ending_in(set, file).value_or(""));
}

void set_stale_files_aside(const FileSet& set, const Paths& inputs, WrittenFiles& written) {
  if (!set.has_pens && !set.has_sheets) return;
  const std::string listed = lines_listed(set);
  std::string still_listed;
  std::vector<std::pair<fs::path, fs::path>> moves;
  std::vector<std::string> strangers;
  for (const auto& [file, ending] : files_named_like(set)) {
    const bool stays = is_any_of(file, written.paths) || is_any_of(file, inputs);
    if (stays && !keeps_a_list(set)) continue;
    const std::string bytes = read_file(file, limits::svg_bytes);
    const std::string line = line_for(file, bytes);
    const bool is_listed = holds(listed, line);
    const bool is_in_line =
        set.has_pens || ending.empty() || follows_other_sheets(set, ending.substr(1));
    if (stays) {
      if (is_listed) still_listed += line;
    } else if (is_listed || (is_in_line && is_svg_of(set, bytes, ending))) {
      moves.emplace_back(file, outdated_place_for(file, bytes));
    } else if (is_in_line) {
      strangers.push_back(file);
    }
  }

  for (const auto& [file, place] : moves) {
    move_file(file, place);
    written.notes.push_back(
        fmt::format("moved {}, of an earlier run, to {}", file.string(), place.string()));
  }
  if (still_listed != listed) write_file(list_of(set), still_listed);
  if (strangers.empty()) return;
  written.warnings.push_back(
      fmt::format("these are no part of this run, and stay since they may be your own: {}",
                  joined(strangers, ", ")));
}

void keep_earlier_file(const fs::path& path, std::string_view new_bytes, WrittenFiles& written) {
  if (!is_regular_file(path) || has_bytes(path, new_bytes)) return;
  // A copy, so that the path is never without a whole file.
  const std::string bytes = read_file(path, limits::svg_bytes);
  const fs::path place = outdated_place_for(path, bytes);
  if (!exists(place)) write_file(place, bytes);
  written.notes.push_back(
      fmt::format("the earlier {} is kept as {}", path.string(), place.string()));
}

}  // namespace inkfield
