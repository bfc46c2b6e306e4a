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
#include "recipe/writer.h"
#include "render/render.h"
#include "series/expect.h"
#include "series/outdated.h"
#include "series/shared_lines.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

struct Job {
  const Entry* entry;
  Finding finding{};
  std::string failure{};
  fs::path earlier{};  // where the drawing that it replaces went
};

void run_jobs(std::vector<Job*> jobs, std::string_view stage, const Progress& progress,
              const std::function<void(Job&)>& work) {
  const Progress own = progress.stage(stage);
  std::atomic<std::size_t> done = 0;
  each_in_order(jobs.size(), [&](std::size_t i) {
    own.check();
    work(*jobs[i]);
    own.report(++done, jobs.size());
  });
}

[[noreturn]] void refuse_to_change(const Folder& folder, const std::string& name) {
  throw InputError(fmt::format(
      "{} holds an edition, and this run would change it (at {}); choose another folder with -o, "
      "or add --force",
      folder.path.string(), name));
}

/// A file with no record is somebody's own, or of an edition whose records were left behind.
void make_way(Job& job, const Folder& folder, const std::string& extension,
              const std::string& bytes, bool may_replace) {
  const fs::path path = folder.file(job.entry->name, extension);
  std::error_code ignored;
  if (!is_regular_file(path, ignored) || has_bytes(path, bytes)) return;
  if (!may_replace)
    throw InputError(
        fmt::format("{} is there, and is different; --force replaces it", path.string()));
  job.finding.warnings.push_back(
      fmt::format("no record knew its {}, which went to {}", extension,
                  set_altered_aside(folder, job.entry->name, extension).string()));
}

void draw(Job& job, const Series& series, const Folder& folder, bool may_replace,
          const Progress& progress) {
  const Entry& entry = *job.entry;
  const Recipe recipe = recipe_for(series, entry);
  const Rendering rendering = render(recipe, progress);
  FileOptions file = file_options(recipe, folder.dpi);
  file.fingerprint = rendering.fingerprint;
  file.progress = progress;
  Record record{file.recipe,  folder.dpi,
                entry.number, series.edition_size(),
                {},           summary_of(measure(rendering, entry.seed, progress))};
  const Record earlier = read_record(folder.record(entry.name)).value_or(Record{});
  for (const auto& [extension, hash] : earlier.hashes) {
    if (!is_among(extension, job.finding.sound)) continue;
    record.hashes[extension] = hash;
    if (extension == ".png") record.dpi = earlier.dpi;
  }

  if (job.finding.predates_true_limit) {  // the record speaks for the files that stay
    record.has_true_limit = false;
    record.summary = earlier.summary;
  }
  std::map<std::string, std::string> contents;
  for (const std::string& extension : folder.extensions) {
    if (record.hashes.contains(extension)) continue;
    const fs::path path = folder.file(entry.name, extension);
    const bool is_thumbnail = extension == thumbnail_extension;
    const std::string& bytes = contents[extension] =
        is_thumbnail ? encode_thumbnail(rendering.drawing, progress)
                     : format_of(path).encode(rendering.drawing, file);
    if (!is_thumbnail) {
      warn_about_files({path}, rendering.drawing, file.machines, job.finding.warnings);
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

void remove_lists(const Folder& folder) {
  std::error_code ignored;
  for (const fs::path& list : folder.lists()) remove(list, ignored);
}

void set_aside(Job& job, const Folder& folder) {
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
std::vector<std::string> clear_away(std::vector<Job*> jobs, const Folder& folder,
                                    const Progress& progress) {
  if (std::ranges::any_of(jobs, [](const Job* job) { return !job->finding.outdated.empty(); }))
    remove_lists(folder);
  run_jobs(jobs, "setting aside", progress, [&](Job& job) { set_aside(job, folder); });
  std::erase_if(jobs, [](const Job* job) { return job->earlier.empty(); });
  if (jobs.empty()) return {};
  return {fmt::format("kept {} in {}, {} {}", counted(jobs.size(), "earlier drawing"),
                      folder.outdated().string(), jobs.size() == 1 ? "as" : "such as",
                      jobs.front()->earlier.string())};
}

/// Runs that would give a drawing the same files may share a folder, as shards do.
std::unique_ptr<FolderClaim> claim_folder(const Folder& folder, const Series& series) {
  std::vector<std::string> settings = folder.extensions;
  std::ranges::sort(settings);
  settings.push_back(fmt::format("{} {} {}", series.name, folder.dpi, folder.wants_true_limit));
  for (const Variant& variant : series.variants)
    settings.push_back(to_toml(variant.recipe, Comments::none));
  for (const Entry& entry : series.entries) {
    if (entry.number > 0) settings.push_back(entry.name);
  }
  auto claim =
      std::make_unique<FolderClaim>(folder.path, FolderClaim::Kind::batch, joined(settings, "\n"));
  if (!claim->has_rival()) return claim;
  throw InputError(
      fmt::format("a batch with other settings is drawing into {}; let it finish, or choose "
                  "another folder with -o",
                  folder.path.string()));
}

void warn_of_early_drawings(const std::vector<Job>& jobs, const Series& series,
                            std::vector<std::string>& warnings) {
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(jobs, [](const Job& job) { return job.finding.predates_true_limit; }));
  if (count == 0) return;
  warnings.push_back(
      fmt::format("the true ink limit is newer than {} here, so some spots may get more coats than "
                  "paths.max_coats; to redraw what predates it, add --redraw{}",
                  counted(count, "drawing"), series.is_edition() ? " --force" : ""));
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
  warnings.push_back(
      fmt::format("{} also holds {} from another config or edition, such as {}; the lists leave "
                  "such drawings out",
                  folder.path.string(), counted(others.size(), "drawing"), others.front()));
  return warnings;
}

BatchResult refused(Unexpected unexpected) {
  BatchResult result;
  result.refusal = fmt::format("--expect fails for {}, so nothing was drawn or moved",
                               counted(unexpected.failures.size(), "drawing"));
  if (!unexpected.tokens.empty())
    result.refusal +=
        "; to take the pictures as the config draws them, give --expect " + unexpected.tokens;
  result.failures = std::move(unexpected.failures);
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
    throw InputError(fmt::format(
        "{} has a manifest.csv, index.html or sheet.pdf, but no records of a batch; choose "
        "another folder with -o, or add --force",
        folder.path.string()));
  }
  make_folder(folder);
  BatchResult result;
  result.claim = claim_folder(folder, series);
  std::vector<Job> jobs;
  for (std::size_t i = shard.index; i < series.entries.size(); i += shard.count)
    jobs.push_back({&series.entries[i]});
  std::vector<Job*> open(jobs.size());
  std::ranges::transform(jobs, open.begin(), [](Job& job) { return &job; });
  run_jobs(open, "checking", progress,
           [&](Job& job) { job.finding = examine(folder, series, *job.entry); });
  std::erase_if(open, [](const Job* job) { return job->finding.summary.has_value(); });
  for (const Job* const job : open) {
    if (job->finding.would_change_an_edition && !may_replace)
      refuse_to_change(folder, job->entry->name);
    for (const std::string& extension : folder.extensions)
      check_not_an_input(folder.file(job->entry->name, extension), series.inputs);
  }
  result.warnings = settle_leftovers(folder, series, shard, may_replace);
  warn_of_early_drawings(jobs, series, result.warnings);

  result.notes = clear_away(open, folder, progress);
  run_jobs(open, "drawing", progress, [&](Job& job) {
    try {
      draw(job, series, folder, may_replace, progress.silent());
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      job.failure = error.what();
    }
  });

  if (!open.empty() && !result.claim->is_shared()) remove_unused_lines(folder.records());

  result.summaries.resize(series.entries.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::string& name = jobs[i].entry->name;
    result.summaries[shard.index + i * shard.count] = std::move(jobs[i].finding.summary);
    if (!jobs[i].failure.empty())
      result.failures.push_back(fmt::format("{}: {}", name, jobs[i].failure));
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
  if (!unexpected.failures.empty()) return refused(std::move(unexpected));
  const auto bare = may_replace ? std::nullopt : stored_without_numbers(series, folder);
  BatchResult result =
      bring_up_to_date(bare ? *bare : series, folder, shard, may_replace, progress);
  if (bare)
    result.warnings.emplace_back(
        "this edition was drawn without numbers; to draw it again with them, add --force");
  return result;
}

}  // namespace inkfield
