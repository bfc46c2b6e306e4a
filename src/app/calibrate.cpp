#include "app/calibrate.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "render/calibration/sheets.h"

namespace inkfield {
namespace {

/// Only a config that draws has the pens that its families bring. Any other fault comes up again.
LoadedRecipe load_for_its_pens(const SourceRequest& request, Paths& files) {
  try {
    if (!request.path.empty()) return load_recipe(request.path, request.edits, files);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
  return load_as_given(request.path, request.edits);
}

std::vector<Pen> pens_to_test(std::vector<Pen> pens, const std::optional<std::string>& first) {
  if (pens.empty())
    pens = {{.name = "black", .color{}, .offset{}}, {.name = "red", .color{0xcc2222}, .offset{}}};
  if (!first) return pens;
  const auto chosen = std::ranges::find(pens, *first, &Pen::name);
  if (chosen == pens.end()) {
    throw InputError(
        fmt::format("there is no pen \"{}\"; {}", *first, suggestion(*first, names_in(pens))));
  }
  std::rotate(pens.begin(), chosen, chosen + 1);
  return pens;
}

}  // namespace

WrittenFiles write_test_sheet(const CalibrationRequest& request) {
  const std::vector<std::string> sheets{"pen", "registration"};
  if (!is_among(request.sheet, sheets)) {
    throw InputError(fmt::format("calibrate has no sheet \"{}\"; {}", request.sheet,
                                 suggestion(request.sheet, sheets)));
  }
  Paths files;
  const LoadedRecipe config = load_for_its_pens(request.source, files);
  const std::vector<Pen> pens = pens_to_test(config.recipe.pens, request.pen);
  Recipe own;
  own.title = request.sheet == "pen" ? "Pen test" : "Registration test";
  own.page = config.recipe.page;
  own.page.shape = CanvasShape::rect;
  own.machines = config.recipe.machines;
  const Page page = lay_out(own.page);
  const Drawing sheet = request.sheet == "pen" ? pen_sheet(page, pens.front(), own.machines.plotter)
                                               : registration_sheet(page, pens);
  for (const Layer& layer : sheet.layers) own.pens.push_back(layer.pen);

  const Outputs outputs =
      check_outputs(request.output, fmt::format("calibrate-{}.svg", request.sheet), sheet, files);
  WrittenFiles written =
      write_outputs(outputs, sheet, file_options(own, request.output.dpi), no_progress);
  written.warnings.insert(written.warnings.begin(), config.warnings.begin(), config.warnings.end());
  warn_about_files(written.paths, sheet, own.machines, written.warnings);
  return written;
}

}  // namespace inkfield
