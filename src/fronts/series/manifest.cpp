#include <fmt/format.h>

#include "core/new_file.h"
#include "core/text.h"
#include "series/lists.h"

namespace inkfield {
namespace {

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string cell(std::string_view text) {
  std::string plain = one_line(text);
  const bool looks_like_formula = trimmed(plain).find_first_of("=+-@") == 0;
  if (looks_like_formula && !number_in<double>(plain)) plain.insert(0, "'");
  if (plain.find_first_of(",;\"") == std::string::npos) return plain;
  std::string quoted = "\"";
  for (const char c : plain) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + "\"";
}

}  // namespace

void write_manifest(const Listing& listing) {
  const Series& series = *listing.series;
  NewFile file(listing.folder->manifest());
  std::vector<std::string> cells{"seed", "fingerprint"};
  cells.insert(cells.end(), figure_names.begin(), figure_names.end());
  cells.insert(cells.end(), {"balance", "name", "number", "edition"});
  if (!is_among("title", series.swept_keys)) cells.emplace_back("title");
  for (const std::string& key : series.swept_keys) cells.push_back(cell(key));
  if (series.has_frames()) cells.emplace_back("frame");
  const bool has_photo = std::ranges::any_of(
      listing.rows, [](const Row& row) { return row.summary->tone_error.has_value(); });
  if (has_photo) cells.insert(cells.end(), {"tone_error", "photo_pens"});
  file.append(joined(cells, ",") + "\n");

  for (const auto& [entry, summary, balance] : listing.rows) {
    const Variant& variant = series.variants[entry->variant];
    cells = {std::to_string(entry->seed), cell(summary->fingerprint)};
    for (const double figure : summary->figures) cells.push_back(fmt::format("{}", figure));
    cells.insert(cells.end(), {fmt::format("{}", balance), cell(entry->name),
                               series.is_edition() ? std::to_string(entry->number) : "",
                               series.is_edition() ? std::to_string(series.entries.size()) : ""});
    if (!is_among("title", series.swept_keys)) cells.push_back(cell(variant.recipe.title));
    for (const std::string& value : variant.values) cells.push_back(cell(value));
    if (series.has_frames()) cells.push_back(std::to_string(entry->frame));
    if (const std::optional<double> error = summary->tone_error; has_photo)
      cells.insert(cells.end(),
                   {error ? fmt::to_string(*error) : "", cell(joined(summary->photo_pens, ", "))});
    file.append(joined(cells, ",") + "\n");
  }
  file.finish();
}

}  // namespace inkfield
