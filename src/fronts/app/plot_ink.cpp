#include "app/plot_ink.h"

#include <fmt/format.h>
#include <algorithm>
#include <utility>
#include "app/unfinished.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/units.h"
#include "document/toml.h"
#include "migrations/journal_1.h"
#include "plotter/estimate.h"
#include "plotter/pen_match.h"
#include "recipe/check.h"
#include "recipe/own_machine.h"

namespace inkfield {
namespace {

/// Whether an edit only says how ink is put down, and so may differ when a plot is resumed.
bool is_for_the_machine(const Edit& edit) {
  if (edit.key == "plotter.rotate") return false;
  if (reaches_into(edit, "pen")) {
    return is_among(edit.key.substr(edit.key.rfind('.') + 1),
                    std::vector<std::string>{"speed", "height", "offset", "delay", "pause", "color",
                                             "opacity", "refill"});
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
  if (request.within_seconds > 0)
    texts.push_back("within " + duration_text(request.within_seconds));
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
  throw InputError(journal_path_of(request.source).string() + " is the journal of another drawing",
                   Remedy::resume_as_begun, stored ? joined(stored->edits, "; ") : "?");
}

std::optional<Journal> journal_for(const PlotRequest& request) {
  const std::string name = journal_path_of(request.source);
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
  MachineProfile machine = machine_in_use(source.file.machines);
  machine.bed.may_turn_page = ink.is_turned;  // the sheet has not moved
  return {std::move(ink), machine, true, {}, warnings};
}

ChosenInk rendered_ink(const PlotRequest& request, Source source, std::string source_hash,
                       const Progress& progress) {
  if (request.pen) (void)spans_of_pen(source.blank, *request.pen);  // nobody should wait to hear it
  const PathSettings passes = source.paths();
  const MachineProfile machine = machine_in_use(source.file.machines);
  Rendering rendering = draw(source, progress);
  const bool turned = is_turned(rendering.drawing.page, machine.bed);
  source.warnings.insert(source.warnings.end(), rendering.warnings.begin(),
                         rendering.warnings.end());
  return {{std::move(rendering.drawing), turned, std::move(source_hash),
           stroke_edits(request.source), source.seed, rendering.fingerprint, rendering.savings},
          machine,
          false,
          {},
          source.warnings,
          passes};
}

/// A journal of version 1 holds no strokes, and only the first release's way gives them again.
ChosenInk remade_ink(const SourceRequest& request, const Progress& progress) {
  Paths files;
  PlotInk ink{{}, false, {}, stroke_edits(request)};
  Workshop workshop;
  std::variant<PlottedPicture, PlottedSvg> plotted;
  if (names_an_svg(request)) {
    files.push_back(request.path);
    ConfigRequest stored{
        .path = request.path, .is_stored = true, .edits = workshop_of(request, files).tables};
    stored.text =
        read_svg_metadata(read_file(request.path, limits::svg_bytes), request.path).recipe;
    std::ranges::copy(request.edits, std::back_inserter(stored.edits));
    std::erase_if(stored.edits, [](const Edit& edit) {
      return !edit.key.starts_with("plotter") && !edit.key.starts_with("gcode");
    });
    workshop = load_workshop(stored, files).workshop;
    plotted = PlottedSvg{request.path, request.edits, workshop.pens};
  } else {
    const Recipe recipe = recipe_of(load_source(request, progress, files));
    Picture picture = draw_picture(recipe, progress);
    workshop = recipe;
    ink.seed = recipe.seed;
    ink.fingerprint = picture.fingerprint;
    plotted = PlottedPicture{std::move(picture.drawing), recipe.paths, caption_of(recipe)};
  }
  const MachineProfile machine = machine_in_use(workshop.machines);
  Plottable strokes = strokes_of_journal_1(
      std::move(plotted), lift_cost_mm(profile_of(workshop.machines.plotter)), progress);
  ink.drawing = std::move(strokes.drawing);
  ink.savings = strokes.savings;
  ink.is_turned = is_turned(ink.drawing.page, machine.bed);
  ink.source_hash = hash_of_files(request, files);
  if (ink.fingerprint.empty()) ink.fingerprint = fingerprint(ink.drawing);
  return {std::move(ink), machine};
}

/// Takes strokes that were made again for those of a journal, if they are the very same.
ChosenInk as_in_journal(ChosenInk chosen, const Journal& journal, const PlotRequest& request) {
  if (journal_key(chosen.ink) != journal.key) refuse_other_drawing(request, journal.ink);
  chosen.is_in_journal = journal.ink.has_value();
  chosen.passes.reset();
  chosen.left_earlier = journal.left;
  return chosen;
}

}  // namespace

ChosenInk choose_ink(const PlotRequest& request, const Progress& progress) {
  std::optional<Journal> journal = journal_for(request);
  if (journal && !journal->ink)
    return as_in_journal(remade_ink(request.source, progress), *journal, request);
  Source source = load_source(request.source, progress);
  const std::string source_hash = hash_of_files(request.source, source.files);
  if (!journal) return rendered_ink(request, std::move(source), source_hash, progress);

  std::optional<PlotInk>& stored = journal->ink;
  const bool was_edited = stored && stored->source_hash != source_hash;
  const bool carries_on = request.resume || request.has_stretch();
  if (stored && has_same_flags(request.source, source, *stored) && (carries_on || !was_edited)) {
    ChosenInk chosen = stored_ink(std::move(*stored), source);
    chosen.left_earlier = journal->left;
    chosen.has_old_strokes = was_edited;
    return chosen;
  }

  // Only a render can tell whether other words ask for the same strokes.
  return as_in_journal(rendered_ink(request, std::move(source), source_hash, progress), *journal,
                       request);
}

}  // namespace inkfield
