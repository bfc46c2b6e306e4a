#include "series/series.h"

#include <fmt/format.h>

#include <algorithm>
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
    const std::string first = name_ending(sweeps, variant.values);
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

LoadedRecipe load_variant(const SeriesRequest& request, const std::vector<std::string>& values,
                          const Cache& photos, Series& series) {
  Edits edits = request.edits;
  for (std::size_t i = 0; i < values.size(); ++i)
    edits.push_back(parse_edit(series.swept_keys[i] + "=" + values[i], request.sweeps[i].origin));
  std::vector<std::filesystem::path> files;
  LoadedRecipe loaded =
      load_recipe({.path = request.config, .edits = edits, .cache = photos}, files);
  for (const std::filesystem::path& file : files) {
    if (std::ranges::count(series.inputs, file) == 0) series.inputs.push_back(file);
  }
  return loaded;
}

void load_variants(const SeriesRequest& request, Series& series) {
  const auto rows = crossed(request.sweeps);
  const std::int64_t count = std::ssize(rows) *
                             std::max<std::int64_t>(1, std::ssize(request.seeds)) *
                             request.frames.value_or(Moment{}).count;
  if (count > limits::batch_drawings) {
    throw InputError(
        fmt::format("that makes {} drawings, and the limit is {}", count, limits::batch_drawings));
  }
  series.variants.clear();
  const Cache photos(usual_cache_bytes);
  for (const auto& values : rows) {
    LoadedRecipe loaded = load_variant(request, values, photos, series);
    for (const std::string& warning : loaded.warnings) {
      if (!is_among(warning, series.warnings)) series.warnings.push_back(warning);
    }
    if (auto& caption = loaded.recipe.caption) caption->number = caption->edition = std::nullopt;
    if (request.frames) loaded.recipe.frame = request.frames;
    loaded.recipe.within_seconds = request.within_seconds;
    std::vector<std::string> shown = values;
    for (std::size_t i = 0; i < shown.size(); ++i)
      shown[i] = shown_value(series.swept_keys[i], values[i]);
    series.variants.push_back({std::move(loaded.recipe), std::move(shown)});
  }
}

/// Only the reader knows that a key takes whole numbers, so a range is rounded once it says so.
void load_rounded_variants(SeriesRequest& request, Series& series) {
  for (;;) {
    try {
      load_variants(request, series);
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

void add_entries(const SeriesRequest& request, std::int64_t seed,
                 const std::vector<std::string>& endings, Series& series) {
  const std::string start = fmt::format("{}-{}", series.name, seed);
  if (!request.sweeps.empty() && request.only.empty())
    series.swept_starts.insert(start + endings.front().substr(0, endings.front().find('-') + 1));
  for (std::size_t i = 0; i < series.variants.size(); ++i) {
    const std::string name = start + endings[i];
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
  for (const Sweep& sweep : request.sweeps) {
    if (is_among(sweep.key, series.swept_keys))
      throw InputError(fmt::format("{} is swept twice; list its values once", sweep.key));
    series.swept_keys.push_back(sweep.key);
  }
  load_rounded_variants(request, series);
  if (request.seeds.empty()) request.seeds = {series.variants.front().recipe.seed};
  const std::vector<std::string> endings = name_endings(request.sweeps, series);
  for (const std::int64_t seed : request.seeds) add_entries(request, seed, endings, series);
  if (request.frames) warn_about_frames(*request.frames, series);
  if (!request.only.empty()) series.entries = picked(series.entries, request.only);
  drop_repeats(series, request.is_edition);
  if (!request.expected.empty() && request.expected.size() != series.entries.size()) {
    throw InputError(fmt::format("{} cannot be expected of {}; give one for each, or none",
                                 counted(request.expected.size(), "fingerprint"),
                                 counted(series.entries.size(), "drawing")));
  }
  for (std::size_t i = 0; i < request.expected.size(); ++i)
    series.entries[i].expected = request.expected[i];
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
