#include "fuzz/targets.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "compose/read_svg.h"
#include "formula/program.h"
#include "machine/gcode_line.h"
#include "plotter/ebb/replies.h"
#include "plotter/grbl/replies.h"
#include "plotter/journal.h"
#include "random/params.h"
#include "recipe/load.h"
#include "recipe/scenes.h"
#include "recipe/writer.h"
#include "render/render.h"
#include "sim/forces/magnets.h"

namespace inkfield {
namespace {

void insist(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

void expect_on_canvas(const Drawing& drawing) {
  for (const Layer& layer : drawing.layers) {
    for (const Polyline& stroke : layer.strokes) {
      insist(stroke.size() >= 2, "a stroke has under two points");
      for (const Point p : stroke) insist(drawing.page.canvas.contains(p), "ink is off the canvas");
    }
  }
}

/// A config that is accepted is also written, read back, and drawn in little.
void take_config(std::string_view bytes) {
  Recipe recipe = parse_recipe(bytes, "config").recipe;
  const std::string written = to_toml(recipe, Comments::none);
  insist(to_toml(parse_recipe(written, "recipe").recipe, Comments::none) == written,
         "a recipe does not read back");
  for (Scene& scene : recipe.scenes) {
    scene.simulation.steps = std::min(scene.simulation.steps, 4);
    scene.simulation.warmup = std::min(scene.simulation.warmup, 1);
    for (Family& family : scene.families) family.count = std::min(family.count, 6);
    if (auto& magnets = scene.forces.magnets) magnets->count = std::min(magnets->count, 6);
    scene.paths.spacing = 0;
    if (scene.image) scene.image->tone = false;
  }
  expect_on_canvas(draw_picture(recipe).drawing);
}

/// A formula that is accepted is also run, and must give a particle the same in any lane.
void take_formula(std::string_view bytes) {
  Formula formula;
  try {
    formula = parse_formula(bytes);
  } catch (const FormulaError& error) {
    insist(error.offset <= bytes.size(), "a mistake lies past the end");
    throw;
  }
  FormulaScope scope = formula_scope({}, 1);
  scope.image = [](Point p) { return p.x; };
  scope.distance_to = [&](const std::string&) { return scope.image; };
  for (const FormulaNode& node : *formula.nodes) scope.params[node.name] = 0.7;
  FormulaInput input{.count = 11};
  for (FormulaLanes& variable : input.lanes) variable.fill(static_cast<double>(bytes.size()) / 7);
  std::array<FormulaLanes, 1> results{};
  FormulaProgram(std::array{formula}, scope, [](std::size_t, std::uint32_t) {
    return 0.25;
  }).run(input, results);
  const FormulaLanes& values = results[0];
  insist(values[0] == values[10] || (std::isnan(values[0]) && std::isnan(values[10])),
         "two lanes differ");
}

/// An SVG is read as it stands, or with what its length picks of the settings and a fit.
void take_svg(std::string_view bytes) {
  const auto picks = [&](unsigned bit) { return (bytes.size() >> bit) % 2 == 1; };
  SvgSettings settings;
  if (picks(0)) {
    settings.hide = picks(1);
    settings.fills = picks(2) ? SvgFills::both : SvgFills::outline;
    settings.hatch.spacing = 5;
    settings.text = picks(3) ? SvgText::outline : SvgText::stroke;
    settings.pens = picks(4) ? SvgPens::groups : SvgPens::automatic;
  }
  const SvgFile file(std::string(bytes), "svg", settings, no_progress);
  const bool fits = picks(0) && picks(5);
  if (!fits) file.check_size();
  const Point size = fits ? Point{50, 50} : file.size();
  const Drawing drawing = file.draw({{size, {{{}, size}}}, fits}).drawing;
  expect_on_canvas(clip_to(drawing, drawing.page.canvas));
  for (std::size_t i = 0; i < drawing.layers.size(); ++i)
    insist(parse_label(label_of(drawing, i)).codes == drawing.layers[i].pen.codes, "a label lies");
}

void take_reply(std::string_view bytes) {
  if (const auto firmware = firmware_in(bytes))
    insist(firmware_in("Firmware Version " + to_text(*firmware)) == firmware, "a version changes");
  for (const char* const query : {"QG", "QS", "QU,2", "PI,E,0"})
    insist(2 * numbers_in(bytes, query).size() <= bytes.size() + 1, "numbers come from nowhere");
  const GrblReply reply = parse_grbl_reply(bytes);
  const GrblStatus& status = reply.status;
  insist(
      (reply.kind == GrblReply::Kind::status) == (status.machine_position || status.work_position),
      "a status has no position");
  for (const auto& position : {status.machine_position, status.work_position, status.work_offset})
    insist(!position || std::isfinite(length(position->place) + position->z),
           "a position is no number");
  insist(std::ranges::none_of(reply.text, [](char c) { return c >= 0 && c < ' '; }),
         "a reply would steer the terminal");
  const GcodeLine line = parse_gcode_line(bytes);
  insist(parse_gcode_line(to_text(line)).words.size() == line.words.size(),
         "a line does not read back");
}

void take_journal(std::string_view bytes) {
  const Journal journal = parse_journal(bytes, "journal");
  const Drawing rendered{{{100, 100}, {{{}, {100, 100}}}},
                         {{{}, {{{0, 0}, {90, 0}, {90, 9}}, {{5, 5}, {5, 6}}}}}};
  const Drawing& drawing = journal.ink ? journal.ink->drawing : rendered;
  const Spans left = overlap(journal.left, spans_of(drawing));
  expect_on_canvas(drawing_of(pen_runs(drawing, left), {drawing.page.size, drawing.page.whole()}));
}

}  // namespace

const std::array<FuzzTarget, 5> fuzz_targets{{{"config", take_config},
                                              {"formula", take_formula},
                                              {"svg", take_svg},
                                              {"replies", take_reply},
                                              {"journal", take_journal}}};

}  // namespace inkfield
