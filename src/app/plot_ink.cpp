#include "app/plot_ink.h"

#include <fmt/format.h>
#include <algorithm>
#include <utility>
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "plotter/pen_match.h"
#include "recipe/toml.h"

namespace inkfield {
namespace {

/// Whether an edit only says how ink is put down, and so may differ when a plot is resumed.
bool is_for_the_machine(const Edit& edit) {
  if (edit.key == "plotter.rotate") return false;
  if (reaches_into(edit, "pen")) {
    return is_among(edit.key.substr(edit.key.rfind('.') + 1),
                    std::vector<std::string>{"speed", "height", "offset", "delay", "pause", "color",
                                             "opacity"});
  }
  return reaches_into(edit, "plotter") || reaches_into(edit, "gcode") ||
         reaches_into(edit, "hpgl") || reaches_into(edit, "pdf");
}

std::vector<std::string> stroke_edits(const SourceRequest& request) {
  std::vector<std::string> texts;
  for (const Edit& edit : all_edits(request)) {
    if (!is_for_the_machine(edit))
      texts.push_back(one_line(edit.key + " = " + to_toml(edit.value)));
  }
  return texts;
}

/// Whether a request's flags are those that made `stored`. Naming its seed changes nothing.
bool has_same_flags(const SourceRequest& request, const Source& source, const PlotInk& stored) {
  const std::string own_seed = fmt::format("seed = {}", stored.seed.value_or(-1));
  std::vector<std::string> earlier = stored.edits;
  std::vector<std::string> now = stroke_edits(request);
  const bool seed_was_named = std::erase(earlier, own_seed) > 0;
  std::erase(now, own_seed);
  return now == earlier && (source.seed == stored.seed || !seed_was_named);
}

[[noreturn]] void refuse_other_drawing(const PlotRequest& request,
                                       const std::optional<PlotInk>& stored) {
  std::string way = "the file, --seed and --set as they were, with --resume";
  if (stored)
    way = stored->edits.empty() ? "--resume, with no --seed and no --set that changes strokes"
                                : fmt::format("--seed and --set as they were ({}), with --resume",
                                              joined(stored->edits, "; "));
  throw InputError(
      fmt::format("{} is the journal of another drawing. To finish that, give {}; to forget it and "
                  "start this one, use --force",
                  journal_path_of(request).string(), way));
}

std::string hash_of_files(const SourceRequest& request, const Paths& files) {
  std::string hashes = request.text ? hash_of(*request.text) : "";
  for (const std::filesystem::path& file : files) {
    if (is_regular_file(file)) hashes += hash_of(read_file(file, limits::svg_bytes));
  }
  return hash_of(hashes);
}

std::optional<Journal> journal_for(const PlotRequest& request) {
  const std::string name = journal_path_of(request);
  const bool is_there = std::filesystem::exists(name);
  if (request.resume && !is_there)
    throw InputError(fmt::format("there is no {}, so no plot of this drawing is unfinished", name));
  if (!is_there || request.forget_journal) return std::nullopt;
  return parse_journal(read_file(name, limits::journal_bytes), name);
}

/// The journal's strokes, with the pens' settings and the machine's as the source has them now.
ChosenInk stored_ink(PlotInk ink, const Source& source) {
  std::vector<std::string> warnings = source.warnings;
  const auto matches = match_layers(ink.drawing.layers, source.blank.layers);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    Layer& layer = ink.drawing.layers[i];
    if (const std::optional<std::size_t> match = matches[i]) {
      layer.pen = source.blank.layers[*match].pen;
      layer.label = source.blank.layers[*match].label;
    } else {
      warnings.push_back(fmt::format(
          "the source no longer has the pen \"{}\", so that keeps the settings that it began with",
          one_line(layer.pen.name)));
    }
  }
  PlotterSettings settings = source.plotter();
  settings.rotate = ink.is_turned;  // the sheet has not moved
  return {std::move(ink), settings, true, {}, warnings};
}

ChosenInk rendered_ink(const PlotRequest& request, Source source, std::string source_hash,
                       const Progress& progress) {
  if (request.pen) (void)spans_of_pen(source.blank, *request.pen);  // nobody should wait to hear it
  const PathSettings passes = source.paths();
  Rendering rendering = draw(source, progress);
  const bool turned = is_turned(rendering.drawing.page, rendering.plotter);
  source.warnings.insert(source.warnings.end(), rendering.warnings.begin(),
                         rendering.warnings.end());
  return {{std::move(rendering.drawing), turned, std::move(source_hash),
           stroke_edits(request.source), source.seed, rendering.fingerprint, rendering.savings},
          rendering.plotter,
          false,
          {},
          source.warnings,
          passes};
}

}  // namespace

std::filesystem::path journal_path_of(const PlotRequest& request) {
  return request.source.path.string() + ".journal";
}

ChosenInk choose_ink(const PlotRequest& request, const Progress& progress) {
  std::optional<Journal> journal = journal_for(request);
  SourceRequest wanted = request.source;
  if (journal && !journal->ink) {
    wanted.corrections = Corrections::off;
    wanted.svg_passes = no_passes;
  }
  Source source = load_source(wanted, progress);
  const std::string source_hash = hash_of_files(wanted, source.files);
  if (!journal) return rendered_ink(request, std::move(source), source_hash, progress);

  std::optional<PlotInk>& stored = journal->ink;
  const bool was_edited = stored && stored->source_hash != source_hash;
  const bool carries_on = request.resume || request.has_stretch();
  if (stored && has_same_flags(request.source, source, *stored) && (carries_on || !was_edited)) {
    ChosenInk chosen = stored_ink(std::move(*stored), source);
    chosen.left_earlier = journal->left;
    if (was_edited) {
      chosen.warnings.push_back(fmt::format(
          "{} was edited after this plot began{}, and its old strokes are drawn, with the new "
          "settings of pens and machine; to draw the new ones, start afresh with --force",
          request.source.path.string(), source.recipe ? "" : ", or has another --config"));
    }
    return chosen;
  }

  // Only a render can tell whether other words ask for the same strokes.
  ChosenInk chosen = rendered_ink(request, std::move(source), source_hash, progress);
  if (journal_key(chosen.ink) != journal->key) refuse_other_drawing(request, stored);
  chosen.is_in_journal = stored.has_value();
  chosen.passes.reset();
  chosen.left_earlier = journal->left;
  return chosen;
}

}  // namespace inkfield
