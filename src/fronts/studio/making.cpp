#include "studio/making.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "app/batch.h"
#include "app/calibrate.h"
#include "app/layout.h"
#include "app/pictures.h"
#include "app/tile.h"
#include "core/files.h"
#include "core/text.h"
#include "series/csv.h"
#include "studio/remedies.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// What each kind of batch adds to its folder's name.
const std::map<std::string, std::string> batch_endings{
    {"series", ""}, {"edition", "-edition"}, {"cards", "-cards"}};
constexpr auto runs_ending = "-files";

std::string stem_of(const std::string& name) { return fs::path(name).stem(); }

OutputWork batch_work(const Workspace& workspace, const std::string& kind, const PageJson& asked) {
  const std::string name = asked.at("name");
  // g++ 12 destroys a nested aggregate twice if a later initializer throws, so these are assigned.
  BatchRequest request;
  SeriesRequest& series = request.series;
  series.config = workspace.path_of(name);
  request.command = "inkfield batch " + shell_word(name);
  if (const std::string seeds = asked.value("seeds", ""); !seeds.empty() || kind == "series") {
    if (seeds.find('@') != std::string::npos)
      throw InputError("write the seeds themselves, as in 1..20 or 3,41,97");
    series.seeds = parse_seeds(seeds, "the list of seeds");
  }
  if (kind == "cards") {
    series.data = workspace.path_of(asked.at("list"));
    request.command.clear();  // cards make no edition
  }
  series.is_edition = kind == "edition";
  series.expected = asked.value("expected", std::vector<std::string>{});
  series.copies = std::clamp(asked.value("copies", 1), 1, limits::batch_drawings);
  request.may_replace = series.is_edition && asked.value("mayReplace", false);
  request.folder = workspace.series_folder(stem_of(name) + batch_endings.at(kind));
  return [request](const Progress& progress) {
    const PlannedBatch batch = plan_batch(request);
    const BatchResult result = draw_batch(batch, progress);
    (void)write_lists(batch, result);
    if (result.refusal) throw InputError(page_words(*result.refusal));
    if (!result.failures.empty()) throw InputError(page_words(result.failures.front()));
    std::vector<std::string> warnings = batch.series.warnings;
    warnings.insert(warnings.end(), result.warnings.begin(), result.warnings.end());
    return warnings;
  };
}

/// The SVGs that a batch lists, in its order.
Paths drawings_in(const fs::path& folder) {
  const CsvTable table =
      read_csv(folder / "manifest.csv", [](const std::string& cell) { return cell == "name"; });
  Paths files;
  for (const CsvRow& row : table.rows) {
    const std::string& own = row.cells.at(index_of("name", table.header));
    files.push_back(folder /
                    fs::path(own.substr(own.starts_with('\'') ? 1 : 0) + ".svg").filename());
  }
  return files;
}

Edits sheet_edits(const PageJson& asked) {
  Edits edits{{"page.size", {asked.at("paper").get<std::string>()}}};
  if (const std::string way = asked.value("orientation", ""); !way.empty())
    edits.push_back({"page.orientation", {way}});
  return edits;
}

/// `start` is the path of the run's files, less their extensions.
OutputWork layout_work(const Workspace& workspace, const PageJson& asked,
                       const std::string& start) {
  const std::string name = asked.at("name");
  const std::string of = asked.at("of");
  LayoutRequest request;
  if (of == "picture") {
    const auto copies = std::clamp<std::size_t>(asked.value("copies", 1U), 1, limits::data_rows);
    request.sources.assign(copies, workspace.request_for(name, "").path);
  } else {
    request.sources = drawings_in(workspace.series_folder(stem_of(name) + batch_endings.at(of)));
  }
  request.edits = sheet_edits(asked);
  request.gap = std::max(asked.value("gap", 0.0), 0.0);
  request.has_marks = asked.value("marks", false);
  request.output.paths = {start + ".svg", start + ".png"};
  return [request](const Progress& progress) { return write_layout(request, progress).warnings; };
}

OutputWork run_work(const Workspace& workspace, const std::string& kind, const PageJson& asked,
                    const std::string& start) {
  if (kind == "sheets") return layout_work(workspace, asked, start);
  SourceRequest source = workspace.request_for(asked.at("name"), asked.at("text"));
  OutputRequest output;
  output.paths = {start + ".svg", start + ".png"};
  if (kind == "tiles") {
    source.edits = sheet_edits(asked);
    const TileRequest request{source, std::max(asked.value("overlap", 10.0), 0.0),
                              asked.value("marks", false), output};
    return [request](const Progress& progress) {
      return write_tiles(request, progress).files.warnings;
    };
  }
  if (kind == "test") {
    const CalibrationRequest request{asked.at("test"), source,
                                     optional_text(asked.value("pen", PageJson())), output};
    return [request](const Progress& /*progress*/) { return write_test_page(request).warnings; };
  }
  output.paths = {start + (asked.value("isGif", false) ? ".gif" : ".mp4")};
  output.film_seconds = std::clamp(asked.value("seconds", 12.0), 0.5, limits::film_seconds);
  return [source, output](const Progress& progress) {
    return render_files(load_source(source, progress), output, progress).rendering.warnings;
  };
}

/// By their numbers.
std::map<int, std::string> runs_in(const fs::path& folder) {
  std::map<int, std::string> runs;
  std::error_code missing;
  for (const fs::path& run : fs::directory_iterator(folder, missing)) {
    const std::string name = run.filename();
    if (const auto number = number_in<int>(name.substr(0, name.find('-')))) runs[*number] = name;
  }
  return runs;
}

std::set<std::string> files_in(const fs::path& folder) {
  std::set<std::string> names;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    if (is_regular_file(file) && !file.filename().string().starts_with('.'))
      names.insert(file.filename());
  }
  return names;
}

}  // namespace

OutputWork work_for(const Workspace& workspace, const PageJson& asked) {
  const std::string kind = asked.at("kind");
  if (batch_endings.contains(kind)) return batch_work(workspace, kind, asked);
  if (!is_among(kind, std::vector<std::string>{"sheets", "tiles", "test", "film"}))
    throw InputError(fmt::format("the studio makes no \"{}\"", kind));
  const std::string stem = workspace.path_of(asked.at("name")).stem();
  const fs::path folder = workspace.series_folder(stem + runs_ending);
  const std::map<int, std::string> runs = runs_in(folder);
  const std::string run = fmt::format("{}-{}", runs.empty() ? 1L : runs.rbegin()->first + 1L, kind);
  const OutputWork work =
      run_work(workspace, kind, asked, folder / run / fmt::format("{}-{}", stem, kind));
  return [work, own = folder / run](const Progress& progress) {
    create_directories(own);
    return work(progress);
  };
}

PageJson made_of(const Workspace& workspace, const std::string& name) {
  const std::string stem = workspace.path_of(name).stem();
  PageJson made = PageJson::array();
  for (const auto& [kind, ending] : batch_endings) {
    const fs::path folder = workspace.output_path(stem + ending);
    if (!exists(folder / "index.html")) continue;
    std::vector<std::string> files;
    for (const std::string& file : files_in(folder)) {
      if (extension_of(file) == ".pdf") files.push_back(file);
    }
    if (kind != "series" && exists(folder / "manifest.csv")) {
      for (const fs::path& drawing : drawings_in(folder)) files.push_back(drawing.filename());
    }
    made.push_back(
        {{"kind", kind}, {"folder", {stem + ending}}, {"hasPage", true}, {"files", files}});
  }
  const fs::path folder = workspace.output_path(stem + runs_ending);
  for (const auto& [number, run] : runs_in(folder)) {
    const std::set<std::string> files = files_in(folder / run);
    if (files.empty()) continue;
    made.insert(made.begin(), PageJson{{"kind", run.substr(run.find('-') + 1)},
                                       {"folder", PageJson::array({stem + runs_ending, run})},
                                       {"files", files}});
  }
  return made;
}

void rename_made(const Workspace& workspace, const std::string& from, const std::string& to) {
  for (const char* const ending : {"", "-edition", "-cards", runs_ending}) {
    const fs::path old = workspace.output_path(stem_of(from) + ending);
    const fs::path fresh = workspace.output_path(stem_of(to) + ending);
    if (is_directory(old) && !exists(fresh)) fs::rename(old, fresh);
  }
}

}  // namespace inkfield
