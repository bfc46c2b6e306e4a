#include "app/calibrate.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "recipe/own_machine.h"
#include "render/calibration/test_pages.h"

namespace inkfield {
namespace {

/// Only a config that draws has the pens that its families bring. Any other fault comes up again.
Workshop load_for_its_pens(const SourceRequest& request, Paths& files,
                           std::vector<std::string>& warnings) {
  const ConfigRequest config{.path = request.config.empty() ? request.path : request.config,
                             .text = request.text,
                             .edits = request.edits};
  try {
    LoadedRecipe loaded = load_recipe(config, files);
    warnings = std::move(loaded.warnings);
    return std::move(loaded.recipe);
  } catch (const InputError&) {
    LoadedWorkshop loaded = load_workshop(config, files);
    warnings = std::move(loaded.warnings);
    return std::move(loaded.workshop);
  }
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

WrittenFiles write_test_page(const CalibrationRequest& request) {
  const std::vector<std::string> tests{"pen", "registration"};
  if (!is_among(request.test, tests)) {
    throw InputError(fmt::format("calibrate has no sheet \"{}\"; {}", request.test,
                                 suggestion(request.test, tests)));
  }
  Paths files;
  std::vector<std::string> warnings;
  Workshop own = load_for_its_pens(request.source, files, warnings);
  const std::vector<Pen> pens = pens_to_test(std::exchange(own.pens, {}), request.pen);
  own.page.shape = CanvasShape::rect;
  own.paths = {};
  const Page page = lay_out(own.page);
  const bool is_pen_test = request.test == "pen";
  const Drawing drawing = is_pen_test
                              ? pen_test_page(page, pens.front(), machine_in_use(own.machines))
                              : registration_page(page, pens);
  for (const Layer& layer : drawing.layers) own.pens.push_back(layer.pen);

  const Outputs outputs =
      check_outputs(request.output, fmt::format("calibrate-{}.svg", request.test), drawing, files);
  const std::string title = is_pen_test ? "Pen test" : "Registration test";
  WrittenFiles written = write_outputs(outputs, drawing, file_options(own, title), no_progress);
  written.warnings.insert(written.warnings.begin(), warnings.begin(), warnings.end());
  warn_about_files(written.paths, drawing, file_options(own, title), written.warnings);
  return written;
}

}  // namespace inkfield
