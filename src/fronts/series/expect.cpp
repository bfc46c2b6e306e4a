#include "series/expect.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "core/error.h"
#include "core/parallel.h"
#include "core/text.h"
#include "render/render.h"
#include "series/outdated.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// The settings after the fingerprint that can change how a picture looks. Their words are hashed
/// into tokens that people keep, so they must stay as they are.
std::vector<std::string> visible_passes(const PathSettings& paths) {
  std::vector<std::string> settings{fmt::format("paths.min_length = {}", paths.min_length),
                                    fmt::format("paths.max_coats = {}", paths.max_coats),
                                    fmt::format("paths.join = {}", paths.join),
                                    fmt::format("paths.simplify = {}", paths.simplify)};
  if (paths.min_length > 0) {  // these decide which strokes are short
    settings.insert(settings.end(), {fmt::format("paths.keep_dots = {}", paths.keep_dots),
                                     fmt::format("paths.skip_inked = {}", paths.skip_inked),
                                     fmt::format("paths.reverse = {}", paths.reverse)});
  }
  return settings;
}

std::string hash_of_passes(const PathSettings& paths) {
  return hash_of(joined(visible_passes(paths), "\n")).substr(0, 6);
}

/// Folders whose records of a series, or else of an edition, may say how a picture was chosen.
struct Witnesses {
  std::set<fs::path> folders;
  bool of_an_edition = false;
};

/// The likeliest come first: the series whose page names `folder` for its edition, then any series
/// beside `folder` or under output/, then the edition that `folder` holds.
std::vector<Witnesses> witnesses_for(const Folder& folder) {
  constexpr std::string_view ending = "-edition";
  const fs::path own = (absolute(folder.path) / "").lexically_normal().parent_path();
  Witnesses named;
  if (const std::string text = own; text.ends_with(ending))
    named.folders.insert(text.substr(0, text.size() - ending.size()));
  Witnesses near;
  std::error_code ignored;
  for (const fs::path& parent : {own.parent_path(), fs::absolute("output")}) {
    for (const fs::path& path : fs::directory_iterator(parent, ignored)) {
      if (is_directory(Folder{path, {}}.records(), ignored)) near.folders.insert(path);
    }
  }
  return {named, near, {{own}, true}};
}

struct StoredPasses {
  fs::path folder;
  PathSettings paths;
};

std::vector<StoredPasses> stored_passes(const Witnesses& witnesses, const std::string& name,
                                        const std::string& fingerprint) {
  std::vector<StoredPasses> all;
  for (const fs::path& folder : witnesses.folders) {
    for (const Record& record : records_of({folder, {}}, name)) {
      if (record.summary.fingerprint != fingerprint ||
          (record.number > 0) != witnesses.of_an_edition)
        continue;
      if (const auto recipe = recipe_in(record)) all.push_back({folder, recipe->paths});
    }
  }
  return all;
}

std::string fingerprint_of(const Series& series, const Entry& entry, const Progress& progress) {
  std::vector<std::string> ignored;
  return draw_picture(recipe_to_draw(series, entry, ignored, progress, {}), progress).fingerprint;
}

bool loses_short_strokes(const Recipe& recipe, const Progress& progress) {
  return recipe.paths.min_length > 0 && render(recipe, progress).savings.min_length > 0;
}

/// Why a bare fingerprint may have been of another look; empty if it cannot have been.
std::string doubt_about(const Entry& entry, const Recipe& recipe, const std::string& fingerprint,
                        const std::vector<Witnesses>& witnesses, const Progress& progress) {
  const std::vector<std::string> wanted = visible_passes(recipe.paths);
  for (const Witnesses& own : witnesses) {
    const std::vector<StoredPasses> all = stored_passes(own, entry.name, fingerprint);
    for (const auto& [folder, paths] : all) {
      const std::vector<std::string> stored = visible_passes(paths);
      if (stored == wanted) continue;
      const auto [then, now] = std::ranges::mismatch(stored, wanted);
      return fmt::format(
          "{} has drawn this fingerprint with {}, and the config has {}, so this may not be the "
          "picture that was chosen",
          proximate(folder).string(), *then, *now);
    }
    if (!all.empty()) return "";
  }
  if (!loses_short_strokes(recipe, progress)) return "";
  return "paths.min_length removes strokes after the fingerprint, and no series' record says that "
         "the picture was chosen so";
}

struct Verdict {
  std::string complaint;
  std::string token;  // if the fingerprint is right
};

Verdict verdict_on(const Series& series, const Entry& entry, const Folder& folder,
                   const std::vector<Witnesses>& witnesses, const Progress& progress) {
  const Recipe recipe = recipe_for(series, entry);
  const std::optional<Record> record = read_record(folder.record(entry.name));
  const std::string fingerprint = record && is_made_from(*record, recipe)
                                      ? record->summary.fingerprint
                                      : fingerprint_of(series, entry, progress);
  const std::size_t dash = entry.expected.find('-');
  if (!fingerprint.starts_with(entry.expected.substr(0, dash)))
    return {
        "this is not the picture that was expected; has the config changed since it was "
        "chosen?",
        ""};
  Verdict verdict{"", picture_token(fingerprint, recipe.paths)};
  if (dash == std::string::npos) {
    verdict.complaint = doubt_about(entry, recipe, fingerprint, witnesses, progress);
  } else if (entry.expected.substr(dash + 1) != hash_of_passes(recipe.paths)) {
    verdict.complaint =
        "paths.min_length, or another pass that changes strokes, is not as it was when this "
        "picture was chosen";
  }
  return verdict;
}

}  // namespace

std::string picture_token(std::string_view fingerprint, const PathSettings& paths) {
  return fmt::format("{:.6}-{}", fingerprint, hash_of_passes(paths));
}

Unexpected check_expected(const Series& series, const Folder& folder, const Progress& progress) {
  if (series.entries.front().expected.empty()) return {};
  const std::vector<Witnesses> witnesses = witnesses_for(folder);
  const Progress own = progress.stage("comparing");
  std::vector<Verdict> verdicts(series.entries.size());
  std::atomic<std::size_t> done = 0;
  each_in_order(verdicts.size(), [&](std::size_t i) {
    own.check();
    try {
      verdicts[i] = verdict_on(series, series.entries[i], folder, witnesses, own.silent());
    } catch (const InputError& error) {
      verdicts[i].complaint = error.what();
    }
    own.report(++done, verdicts.size());
  });

  Unexpected unexpected;
  std::vector<std::string> tokens;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const auto& [complaint, token] = verdicts[i];
    if (!complaint.empty())
      unexpected.failures.push_back(fmt::format("{}: {}", series.entries[i].name, complaint));
    tokens.push_back(token);
  }
  if (!is_among("", tokens)) unexpected.tokens = joined(tokens, ",");
  return unexpected;
}

}  // namespace inkfield
