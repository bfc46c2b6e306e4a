#include "series/record.h"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "machine/profile.h"
#include "recipe/load.h"
#include "recipe/stored.h"
#include "series/shared_lines.h"

namespace inkfield {
namespace {

constexpr int record_version = 1;

}  // namespace

double Summary::figure(std::string_view name) const {
  return figures.at(
      static_cast<std::size_t>(std::ranges::find(figure_names, name) - figure_names.begin()));
}

Summary summary_of(const Report& report) {
  const Figures all = rounded(report.all);
  Summary summary{report.fingerprint,
                  {static_cast<double>(all.strokes), static_cast<double>(all.points),
                   all.pen_down_mm, all.pen_up_mm, all.coverage, all.peak_coats, all.plot_seconds},
                  {}};
  summary.tone_error = all.tone_error;
  summary.photo_pens = photo_pens_in(report);
  for (const auto& [pen, figures] : report.pens)
    summary.pen_coverage.push_back(rounded(figures).coverage);
  return summary;
}

bool is_gcode(std::string_view extension) { return extension == ".gcode" || extension == ".nc"; }

std::optional<Record> read_record(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) return std::nullopt;
  try {
    const auto json = nlohmann::json::parse(std::ifstream(path));
    if (json.at("version").get<double>() > record_version)
      throw InputError(path.string() + " was written by a newer inkfield; update this one");
    Record record{with_lines_restored(json.at("recipe").get<std::string>(), path.parent_path()),
                  json.at("dpi"),
                  json.at("number"),
                  json.at("edition"),
                  json.at("hashes"),
                  {json.at("fingerprint"), {}, json.at("pen_coverage")}};
    record.machine = json.value("machine", "");
    record.within_seconds = json.value("within_seconds", 0.0);
    record.summary.photo_pens = json.value("photo_pens", std::vector<std::string>{});
    if (json.contains("tone_error"))
      record.summary.tone_error = json.at("tone_error").get<double>();
    for (std::size_t i = 0; i < figure_names.size(); ++i)
      record.summary.figures.at(i) = json.at(std::string(figure_names.at(i)));
    return record;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

void write_record(const std::filesystem::path& path, const Record& record) {
  nlohmann::json json{{"version", record_version},
                      {"recipe", with_lines_shared(record.recipe, path.parent_path())},
                      {"dpi", record.dpi},
                      {"number", record.number},
                      {"edition", record.edition},
                      {"hashes", record.hashes},
                      {"fingerprint", record.summary.fingerprint},
                      {"pen_coverage", record.summary.pen_coverage}};
  for (std::size_t i = 0; i < figure_names.size(); ++i)
    json[std::string(figure_names.at(i))] = record.summary.figures.at(i);
  if (!record.machine.empty()) json["machine"] = record.machine;
  if (record.within_seconds > 0) json["within_seconds"] = record.within_seconds;
  if (record.summary.tone_error) {
    json["tone_error"] = *record.summary.tone_error;
    json["photo_pens"] = record.summary.photo_pens;
  }
  write_file(path, json.dump(1) + "\n");
}

std::optional<Recipe> recipe_in(const Record& record) {
  try {
    return parse_recipe(record.recipe, "").recipe;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string comparable_text(Recipe recipe) {
  // Earlier releases spelled every machine key out, so it cannot count which of them were given.
  recipe.machines.given.clear();
  recipe.machines.plotter.gcode = with_model_lifts(recipe.machines.plotter);
  return stored_text(std::move(recipe));
}

bool is_made_from(const Record& record, const Recipe& recipe) {
  if (record.within_seconds != recipe.within_seconds) return false;
  if (record.recipe == stored_text(recipe)) return true;
  // Another release may spell the same recipe in other words.
  std::optional<Recipe> stored = recipe_in(record);
  if (!stored || stored->scenes.size() != recipe.scenes.size()) return false;
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    std::optional<ImageSettings>& image = stored->scenes[i].image;
    const std::optional<ImageSettings>& own = recipe.scenes[i].image;
    if (image && own && !own->embed && image->embed == !hides_part_of_photo(recipe, i))
      image->embed.reset();
  }
  return comparable_text(*stored) == comparable_text(recipe);
}

bool is_as_recorded(const std::filesystem::path& file, const Record& record,
                    const std::string& extension) {
  const auto hash = record.hashes.find(extension);
  return hash != record.hashes.end() && is_regular_file(file) &&
         hash->second == hash_of(read_file(file, limits::svg_bytes));
}

}  // namespace inkfield
