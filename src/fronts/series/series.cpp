#include "series/series.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "recipe/load.h"
#include "render/blanking.h"
#include "render/within.h"
#include "series/data.h"
#include "series/numbering.h"
#include "series/private_paths.h"

namespace inkfield {
namespace {

std::string last_part_of(const std::string& key) { return key.substr(key.rfind('.') + 1); }

/// A value is free text, and must neither steer a file anywhere nor pass for another value.
std::string name_ending(const std::vector<Sweep>& sweeps, const std::vector<std::string>& values) {
  constexpr std::size_t longest = 80;
  std::string ending;
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const std::size_t zeros = std::max(sweeps[i].digits, values[i].size()) - values[i].size();
    ending +=
        fmt::format("_{}-{}{}", last_part_of(sweeps[i].key), std::string(zeros, '0'), values[i]);
  }
  const std::string plain = lower_case(file_safe(ending, longest));
  return plain == ending ? plain : fmt::format("{}-{:.8}", plain, hash_of(ending));
}

/// One for each variant. Values may repeat, as two guests may have one name.
std::vector<std::string> name_endings(const std::vector<Sweep>& sweeps, const Series& series) {
  std::vector<std::string> endings;
  std::set<std::string> taken;
  for (const Variant& variant : series.variants) {
    const std::vector<std::string> swept(variant.values.end() - std::ssize(sweeps),
                                         variant.values.end());
    const std::string first = variant.row + name_ending(sweeps, swept);
    std::string ending = first;
    for (int copy = 2; !taken.insert(ending).second; ++copy)
      ending = fmt::format("{}_copy-{}", first, copy);
    endings.push_back(ending);
  }
  return endings;
}

std::vector<std::vector<std::string>> crossed(const std::vector<Sweep>& sweeps) {
  std::vector<std::vector<std::string>> rows(1);
  for (const Sweep& sweep : sweeps) {
    if (rows.size() * sweep.values.size() > limits::batch_variants) {
      throw InputError(
          fmt::format("the sweeps make over {} combinations; use fewer", limits::batch_variants));
    }
    for (const auto& row : std::exchange(rows, {})) {
      for (const std::string& value : sweep.values) {
        rows.push_back(row);
        rows.back().push_back(value);
      }
    }
  }
  return rows;
}

void add_variant(const SeriesRequest& request, const DataRow& row,
                 const std::vector<std::string>& values, const Cache& photos, Series& series) {
  Edits edits = request.edits;
  std::ranges::copy(row.edits, std::back_inserter(edits));
  std::vector<std::string> shown = row.cells;
  for (std::string& cell : shown)
    cell =
        cell.starts_with('/') && std::filesystem::exists(cell) ? shown_value("file", cell) : cell;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto& [key, all, is_range, digits, is_from_file, origin] = request.sweeps[i];
    edits.push_back(is_from_file ? edit_from_file(key, values[i], origin)
                                 : parse_edit(key + "=" + values[i], origin));
    shown.push_back(is_from_file && !values[i].starts_with('/') ? values[i]
                                                                : shown_value(key, values[i]));
  }
  std::vector<std::filesystem::path> files;
  LoadedRecipe loaded =
      load_recipe({.path = request.config, .edits = edits, .cache = photos}, files);
  for (const std::filesystem::path& file : files) {
    if (std::ranges::count(series.inputs, file) == 0) series.inputs.push_back(file);
  }
  for (const std::string& warning : loaded.warnings) {
    if (!is_among(warning, series.warnings)) series.warnings.push_back(warning);
  }
  if (auto& caption = loaded.recipe.caption) caption->number = caption->edition = std::nullopt;
  if (request.frames) loaded.recipe.frame = request.frames;
  loaded.recipe.within_seconds = request.within_seconds;
  series.variants.push_back({std::move(loaded.recipe), std::move(shown)});
}

std::string row_ending(const DataList& data, std::size_t index) {
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(data.rows.size()).size());
  const std::string label = file_safe_letters(one_line(data.rows[index].label), 60);
  return fmt::format("_row-{:0{}}{}{}", index + 1, digits, label.empty() ? "" : "-", label);
}

void load_variants(const SeriesRequest& request, const DataList& data, Series& series) {
  const auto combinations = crossed(request.sweeps);
  const std::int64_t variants = std::ssize(combinations) * std::ssize(data.rows);
  const std::int64_t count =
      variants * std::max<std::int64_t>(1, data.sets_seed ? 1 : std::ssize(request.seeds)) *
      request.frames.value_or(Moment{}).count;
  if (count > limits::batch_drawings / request.copies)
    throw InputError(fmt::format("that makes {} drawings, and the limit is {}",
                                 count * request.copies, limits::batch_drawings));
  if (std::cmp_greater(variants, limits::data_rows))
    throw InputError(
        fmt::format("the rows and sweeps make over {} combinations; use fewer", limits::data_rows));
  series.variants.clear();
  const Cache photos(usual_cache_bytes);
  constexpr std::size_t most_faults = 10;
  std::vector<std::string> faults;
  for (std::size_t i = 0; i < data.rows.size() && faults.size() < most_faults; ++i) {
    try {
      for (const auto& values : combinations) {
        add_variant(request, data.rows[i], values, photos, series);
        if (!request.data.empty()) series.variants.back().row = row_ending(data, i);
      }
    } catch (const InputError& error) {
      // A fault in the config's own lines would show in every row.
      const std::string& origin = data.rows[i].origin;
      if (origin.empty() || (i == 0 && !error.where.argument.starts_with(origin))) throw;
      faults.push_back(error.where.argument.starts_with(origin) ? error.what()
                                                                : origin + ": " + error.what());
    }
  }
  if (!faults.empty()) throw InputError(joined(faults, "\n"));
}

/// Only the reader knows that a key takes whole numbers, so a range is rounded once it says so.
void load_rounded_variants(SeriesRequest& request, const DataList& data, Series& series) {
  for (;;) {
    try {
      load_variants(request, data, series);
      return;
    } catch (const FractionError& error) {
      const auto sweep = std::ranges::find_if(request.sweeps, [&](const Sweep& own) {
        return own.is_range && error.where.argument.starts_with(own.origin + " " + own.key + "=");
      });
      if (sweep == request.sweeps.end()) throw;
      const std::size_t steps = sweep->values.size();
      *sweep = with_whole_values(*sweep);
      if (sweep->values.size() < steps)
        series.warnings.push_back(
            fmt::format("{} takes whole numbers, so its {} steps make only {}", sweep->key, steps,
                        sweep->values.size()));
    }
  }
}

/// With no `common_seed`, each row has its own, which must not decide how the files sort.
void add_entries(const SeriesRequest& request, std::optional<std::int64_t> common_seed,
                 const std::vector<std::string>& endings, Series& series) {
  const std::string start =
      common_seed ? fmt::format("{}-{}", series.name, *common_seed) : series.name;
  if (!endings.front().empty() && request.only.empty())
    series.swept_starts.insert(start + endings.front().substr(0, endings.front().find('-') + 1));
  for (std::size_t i = 0; i < series.variants.size(); ++i) {
    const std::string name = start + endings[i];
    const std::int64_t seed = common_seed.value_or(series.variants[i].recipe.seed);
    if (!request.frames) series.entries.push_back({name, seed, i});
    const int count = request.frames ? request.frames->count : 0;
    const std::size_t digits = std::max<std::size_t>(3, std::to_string(count).size());
    for (int frame = 1; frame <= count; ++frame)
      series.entries.push_back(
          {fmt::format("{}_frame-{:0{}}", name, frame, digits), seed, i, 0, {}, frame});
  }
}

void warn_about_frames(const Moment& frames, Series& series) {
  const Recipe& recipe = series.variants.front().recipe;
  int most_steps = 0;
  bool chooses_lines = false;
  for (const Scene& scene : recipe.scenes) {
    if (scene.families.empty()) continue;
    most_steps = std::max(most_steps, scene.simulation.steps);
    chooses_lines = chooses_lines || is_toned(scene) || scene.paths.spacing > 0;
  }
  if (frames.count > std::max(most_steps, 1)) {
    series.warnings.push_back(fmt::format("{} share {}, so some are alike",
                                          counted(static_cast<std::size_t>(frames.count), "frame"),
                                          counted(static_cast<std::size_t>(most_steps), "step")));
  }
  if (chooses_lines) {
    series.warnings.emplace_back(
        "paths.spacing and a photo's tone choose each frame's lines anew, so those will flicker");
  }
}

std::vector<Entry> picked(const std::vector<Entry>& all, const std::vector<std::string>& names) {
  std::map<std::string_view, const Entry*> by_name;
  for (const Entry& entry : all) by_name[entry.name] = &entry;
  std::vector<Entry> picks;
  for (const std::string& name : names) {
    if (!by_name.contains(name)) {
      throw InputError(fmt::format("the seeds and sweeps make no \"{}\"; the first is {}", name,
                                   all.front().name));
    }
    picks.push_back(*by_name[name]);
  }
  return picks;
}

std::vector<Entry> with_copies(const std::vector<Entry>& entries, int copies) {
  std::vector<Entry> prints;
  for (const Entry& entry : entries) {
    for (int copy = 1; copy <= copies; ++copy)
      prints.emplace_back(entry).name += fmt::format(
          "_print-{:0{}}", copy, std::max<std::size_t>(2, std::to_string(copies).size()));
  }
  return prints;
}

void drop_repeats(Series& series, bool is_edition) {
  std::set<std::string> seen;
  for (Entry& entry : std::exchange(series.entries, {})) {
    if (seen.insert(entry.name).second) {
      entry.number = is_edition ? static_cast<int>(seen.size()) : 0;
      series.entries.push_back(std::move(entry));
    } else if (is_edition) {
      throw InputError(fmt::format("{} is in the edition twice; name each seed once", entry.name));
    }
  }
}

}  // namespace

Series plan_series(SeriesRequest request) {
  Series series;
  series.name = request.config.stem();
  DataList data;
  if (!request.data.empty()) data = read_data(request.data, request.config, request.edits);
  if (data.sets_seed && !request.seeds.empty() && request.only.empty())
    throw InputError(
        fmt::format("{} gives each row its seed, so name no others", request.data.string()));
  series.has_whole_list = !request.data.empty() && request.seeds.empty() && request.only.empty();
  series.warnings = data.warnings;
  if (!request.data.empty()) series.inputs.push_back(request.data);
  for (const std::string& column : data.columns) series.swept_keys.push_back("data." + column);
  for (const Sweep& sweep : request.sweeps) {
    if (is_among(sweep.key, series.swept_keys))
      throw InputError(fmt::format("{} is swept twice; list its values once", sweep.key));
    series.swept_keys.push_back(sweep.key);
  }
  load_rounded_variants(request, data, series);
  if (request.seeds.empty()) request.seeds = {series.variants.front().recipe.seed};
  const std::vector<std::string> endings = name_endings(request.sweeps, series);
  if (data.sets_seed) add_entries(request, std::nullopt, endings, series);
  for (std::size_t i = 0; i < request.seeds.size() && !data.sets_seed; ++i)
    add_entries(request, request.seeds[i], endings, series);
  if (request.frames) warn_about_frames(*request.frames, series);
  if (!request.only.empty()) series.entries = picked(series.entries, request.only);
  const auto copies = static_cast<std::size_t>(request.copies);
  if (copies > 1) series.entries = with_copies(series.entries, request.copies);
  drop_repeats(series, request.is_edition);
  if (!request.expected.empty() && request.expected.size() * copies != series.entries.size()) {
    throw InputError(fmt::format("{} cannot be expected of {}; give one for each, or none",
                                 counted(request.expected.size(), "fingerprint"),
                                 counted(series.entries.size() / copies, "drawing")));
  }
  for (std::size_t i = 0; i < request.expected.size() * copies; ++i)
    series.entries[i].expected = request.expected[i / copies];
  if (request.is_edition) {
    for (Variant& variant : series.variants)
      variant.numbered_caption = caption_with_number(variant.recipe, series.edition_size());
  }
  return series;
}

Recipe recipe_for(const Series& series, const Entry& entry) {
  const Variant& variant = series.variants[entry.variant];
  Recipe recipe = variant.recipe;
  if (variant.numbered_caption) recipe.caption = variant.numbered_caption;
  recipe.seed = entry.seed;
  if (recipe.frame && entry.frame > 0) recipe.frame->number = entry.frame;
  if (recipe.caption && entry.number > 0) {
    recipe.caption->number = entry.number;
    recipe.caption->edition = series.edition_size();
  }
  return recipe;
}

Recipe recipe_to_draw(const Series& series, const Entry& entry, std::vector<std::string>& warnings,
                      const Progress& progress, const Cache& cache) {
  Recipe recipe = recipe_for(series, entry);
  auto numbered = std::exchange(recipe.caption, series.variants[entry.variant].recipe.caption);
  recipe = fitted_in_time(std::move(recipe), warnings, progress, cache);
  recipe.caption = std::move(numbered);
  return blanked(std::move(recipe), progress, cache);
}

std::string title_of(const Series& series) {
  const std::string& title = series.variants.front().recipe.title;
  return one_line(title.empty() ? series.name : title);
}

std::string label_of(const Series& series, const Entry& entry) {
  std::string label =
      entry.number > 0 ? fmt::format("{}/{}  ", entry.number, series.entries.size()) : "";
  label += fmt::format("seed {}", entry.seed);
  for (std::size_t i = 0; i < series.swept_keys.size(); ++i) {
    label += fmt::format("  {} {}", last_part_of(series.swept_keys[i]),
                         series.variants[entry.variant].values[i]);
  }
  if (entry.frame > 0) label += fmt::format("  frame {}", entry.frame);
  return one_line(label);
}

}  // namespace inkfield
