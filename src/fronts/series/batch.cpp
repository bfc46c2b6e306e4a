#include "series/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <atomic>
#include "core/error.h"
#include "core/files.h"
#include "core/parallel.h"
#include "core/text.h"
#include "formats/thumbnail.h"
#include "recipe/own_machine.h"
#include "recipe/stored.h"
#include "recipe/writer.h"
#include "render/render.h"
#include "series/expect.h"
#include "series/lists.h"
#include "series/outdated.h"
#include "series/shared_lines.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

struct DrawingJob {
  const Entry* entry;
  Finding finding{};
  std::optional<Error> failure{};
  fs::path earlier{};  // where the drawing that it replaces went
};

void run_jobs(std::vector<DrawingJob*> jobs, std::string_view stage, const Progress& progress,
              const std::function<void(DrawingJob&)>& work) {
  const Progress own = progress.stage(stage);
  std::atomic<std::size_t> done = 0;
  each_in_order(jobs.size(), [&](std::size_t i) {
    own.check();
    work(*jobs[i]);
    own.report(++done, jobs.size());
  });
}

[[noreturn]] void refuse_to_change(const Folder& folder, const std::string& name) {
  throw InputError(fmt::format("{} holds an edition, and this run would change it (at {})",
                               folder.path.string(), name),
                   Remedy::other_folder_or_replace);
}

/// A file with no record is somebody's own, or of an edition whose records were left behind.
void make_way(DrawingJob& job, const Folder& folder, const std::string& extension,
              const std::string& bytes, bool may_replace) {
  const fs::path path = folder.file(job.entry->name, extension);
  std::error_code ignored;
  if (!is_regular_file(path, ignored) || has_bytes(path, bytes)) return;
  if (!may_replace)
    throw InputError(fmt::format("{} is there, and is different", path.string()), Remedy::replace);
  job.finding.warnings.push_back(
      fmt::format("no record knew its {}, which went to {}", extension,
                  set_altered_aside(folder, job.entry->name, extension).string()));
}

void draw(DrawingJob& job, const Series& series, const Folder& folder, bool may_replace,
          const Progress& progress, const Cache& cache) {
  const Entry& entry = *job.entry;
  // The record has the recipe as it was asked for, which a later run can compare without drawing.
  const Recipe asked = recipe_for(series, entry);
  const Recipe recipe = recipe_to_draw(series, entry, job.finding.warnings, progress, cache);
  const Rendering rendering = render(recipe, progress, cache);
  FileOptions file = file_options(recipe, folder.dpi);
  file.fingerprint = rendering.fingerprint;
  file.progress = progress;
  Record record{stored_text(asked),
                folder.dpi,
                entry.number,
                series.edition_size(),
                {},
                summary_of(measure(rendering, entry.seed, progress, cache))};
  record.within_seconds = asked.within_seconds;
  const Record earlier = read_record(folder.record(entry.name)).value_or(Record{});
  for (const auto& [extension, hash] : earlier.hashes) {
    if (!is_among(extension, job.finding.sound)) continue;
    record.hashes[extension] = hash;
    if (extension == ".png") record.dpi = earlier.dpi;
  }

  const auto has_gcode = [](const auto& hash) { return is_gcode(hash.first); };
  if (std::ranges::any_of(folder.extensions, is_gcode) ||
      std::ranges::any_of(record.hashes, has_gcode))
    record.machine = own_machine_stamp();

  std::map<std::string, std::string> contents;
  for (const std::string& extension : folder.extensions) {
    if (record.hashes.contains(extension)) continue;
    const fs::path path = folder.file(entry.name, extension);
    const bool is_thumbnail = extension == thumbnail_extension;
    const std::string& bytes = contents[extension] =
        is_thumbnail ? encode_thumbnail(rendering.drawing, progress)
                     : format_of(path).encode(rendering.drawing, file);
    if (!is_thumbnail) {
      warn_about_files({path}, rendering.drawing, file, job.finding.warnings);
      make_way(job, folder, extension, bytes, may_replace);
    }
    record.hashes[extension] = hash_of(bytes);
  }
  // The record comes first, so that there is never a file of ours that it does not own up to.
  write_record(folder.record(entry.name), record);
  for (const auto& [extension, bytes] : contents)
    write_file(folder.file(entry.name, extension), bytes);
  job.finding.summary = record.summary;
  job.finding.warnings.insert(job.finding.warnings.end(), rendering.warnings.begin(),
                              rendering.warnings.end());
}

std::optional<Error> failure_of(const std::string& name, const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Cancelled&) {
    throw;
  } catch (const KeyError& error) {
    return Error(fmt::format("{}: {} {}", name, error.key, error.what()));
  } catch (const Error& error) {
    return Error(name + ": " + error.what(), error.remedy, error.detail);
  } catch (const std::exception& error) {
    return Error(name + ": " + error.what());
  }
}

void remove_lists(const Folder& folder) {
  std::error_code ignored;
  for (const fs::path& list : folder.lists()) remove(list, ignored);
  if (are_our_certificates(folder.certificates())) remove(folder.certificates(), ignored);
}

void set_aside(DrawingJob& job, const Folder& folder) {
  const std::string& name = job.entry->name;
  std::vector<std::string> untouched;
  for (const std::string& extension : job.finding.outdated) {
    if (is_among(extension, job.finding.altered)) {
      set_altered_aside(folder, name, extension);
    } else {
      untouched.push_back(extension);
    }
  }
  if (untouched.empty() && !job.finding.has_other_recipe) return;
  if (const auto record = read_record(folder.record(name)))
    job.earlier = set_drawing_aside(folder, name, *record, untouched);
}

/// The lists stay for as long as they are true, so a run that only adds drawings cannot lose them.
std::vector<std::string> clear_away(std::vector<DrawingJob*> jobs, const Folder& folder,
                                    const Progress& progress) {
  if (std::ranges::any_of(jobs,
                          [](const DrawingJob* job) { return !job->finding.outdated.empty(); }))
    remove_lists(folder);
  run_jobs(jobs, "setting aside", progress, [&](DrawingJob& job) { set_aside(job, folder); });
  std::erase_if(jobs, [](const DrawingJob* job) { return job->earlier.empty(); });
  if (jobs.empty()) return {};
  return {fmt::format("kept {} in {}, {} {}", counted(jobs.size(), "earlier drawing"),
                      folder.outdated().string(), jobs.size() == 1 ? "as" : "such as",
                      jobs.front()->earlier.string())};
}

/// Runs that would give a drawing the same files may share a folder, as shards do.
std::unique_ptr<FolderClaim> claim_folder(const Folder& folder, const Series& series) {
  std::vector<std::string> settings = folder.extensions;
  std::ranges::sort(settings);
  settings.push_back(fmt::format("{} {}", series.name, folder.dpi));
  for (const Variant& variant : series.variants)
    settings.push_back(to_toml(variant.recipe, Comments::none) +
                       fmt::to_string(variant.recipe.within_seconds));
  for (const Entry& entry : series.entries) {
    if (entry.number > 0) settings.push_back(entry.name);
  }
  auto claim =
      std::make_unique<FolderClaim>(folder.path, FolderClaim::Kind::batch, joined(settings, "\n"));
  if (!claim->has_rival()) return claim;
  throw InputError(
      fmt::format("a batch with other settings is drawing into {}, and has not finished",
                  folder.path.string()),
      Remedy::other_folder);
}

std::vector<std::string> settle_leftovers(const Folder& folder, const Series& series, Shard shard,
                                          bool may_replace) {
  auto [dropped, superseded, others] = leftovers_in(folder, series);
  if (!dropped.empty() && !may_replace) refuse_to_change(folder, dropped.front());
  std::ranges::move(superseded, std::back_inserter(dropped));
  std::vector<std::string> warnings;
  if (!dropped.empty() && shard.index == 0) {  // so that no two shards move the same files
    remove_lists(folder);
    for (const std::string& name : dropped) retire(folder, name);
    warnings.push_back(fmt::format("moved {} that this run does not have to {}, such as {}",
                                   counted(dropped.size(), "drawing"), folder.outdated().string(),
                                   std::ranges::min(dropped)));
  }
  if (others.empty()) return warnings;
  warnings.push_back(fmt::format(
      "{} also holds {} from another config, sweep or edition, such as {}; the lists leave "
      "such drawings out",
      folder.path.string(), counted(others.size(), "drawing"), others.front()));
  return warnings;
}

BatchResult refused(const Unexpected& unexpected) {
  BatchResult result;
  result.refusal =
      RunError(fmt::format("{} not as expected, so nothing was drawn or moved",
                           counted(unexpected.failures.size(), "drawing") +
                               (unexpected.failures.size() == 1 ? " is" : " are")),
               unexpected.tokens.empty() ? Remedy::none : Remedy::expect_tokens, unexpected.tokens);
  for (const std::string& failure : unexpected.failures) result.failures.emplace_back(failure);
  return result;
}

/// The series without its added numbers, if the folder holds all of it so. Those prints may have
/// been plotted and numbered by hand.
std::optional<Series> stored_without_numbers(const Series& series, const Folder& folder) {
  if (std::ranges::none_of(series.variants,
                           [](const Variant& own) { return own.numbered_caption.has_value(); }))
    return std::nullopt;
  Series bare = series;
  for (Variant& variant : bare.variants) variant.numbered_caption.reset();
  const bool is_whole = std::ranges::all_of(bare.entries, [&](const Entry& entry) {
    return examine(folder, bare, entry).summary.has_value();
  });
  return is_whole ? std::optional(std::move(bare)) : std::nullopt;
}

BatchResult bring_up_to_date(const Series& series, const Folder& folder, Shard shard,
                             bool may_replace, const Progress& progress) {
  if (!may_replace && !exists(folder.records()) &&
      std::ranges::any_of(folder.lists(), [](const fs::path& list) { return exists(list); })) {
    throw InputError(
        fmt::format("{} has a manifest.csv, index.html or sheet.pdf, but no records of a batch",
                    folder.path.string()),
        Remedy::other_folder_or_replace);
  }
  make_folder(folder);
  BatchResult result;
  result.claim = claim_folder(folder, series);
  std::vector<DrawingJob> jobs;
  for (std::size_t i = shard.index; i < series.entries.size(); i += shard.count)
    jobs.push_back({&series.entries[i]});
  std::vector<DrawingJob*> open(jobs.size());
  std::ranges::transform(jobs, open.begin(), [](DrawingJob& job) { return &job; });
  run_jobs(open, "checking", progress,
           [&](DrawingJob& job) { job.finding = examine(folder, series, *job.entry); });
  std::erase_if(open, [](const DrawingJob* job) { return job->finding.summary.has_value(); });
  for (const DrawingJob* const job : open) {
    if (job->finding.would_change_an_edition && !may_replace)
      refuse_to_change(folder, job->entry->name);
    for (const std::string& extension : folder.extensions)
      check_not_an_input(folder.file(job->entry->name, extension), series.inputs);
  }
  result.warnings = settle_leftovers(folder, series, shard, may_replace);

  result.notes = clear_away(open, folder, progress);
  // Only the values of a sweep and the prints of an edition can share stages, and those follow each
  // other.
  const Cache cache =
      series.variants.size() > 1 || series.is_edition() ? Cache(usual_cache_bytes) : Cache();
  run_jobs(open, "drawing", progress, [&](DrawingJob& job) {
    job.failure = failure_of(
        job.entry->name, [&] { draw(job, series, folder, may_replace, progress.silent(), cache); });
  });
  if (!open.empty() && !result.claim->is_shared()) remove_unused_lines(folder.records());

  result.summaries.resize(series.entries.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::string& name = jobs[i].entry->name;
    result.summaries[shard.index + i * shard.count] = std::move(jobs[i].finding.summary);
    if (const std::optional<Error>& failure = jobs[i].failure) result.failures.push_back(*failure);
    for (const std::string& warning : jobs[i].finding.warnings)
      result.warnings.push_back(fmt::format("{}: {}", name, warning));
  }
  result.kept = jobs.size() - open.size();
  result.drawn = open.size() - result.failures.size();
  return result;
}

}  // namespace

BatchResult draw_batch(const Series& series, const Folder& folder, Shard shard, bool may_replace,
                       const Progress& progress) {
  Unexpected unexpected = check_expected(series, folder, progress);
  if (!unexpected.failures.empty()) return refused(unexpected);
  const auto bare = may_replace ? std::nullopt : stored_without_numbers(series, folder);
  BatchResult result =
      bring_up_to_date(bare ? *bare : series, folder, shard, may_replace, progress);
  result.lacks_numbers = bare.has_value();
  return result;
}

}  // namespace inkfield
