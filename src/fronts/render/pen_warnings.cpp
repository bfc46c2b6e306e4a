#include "render/pen_warnings.h"

#include <fmt/format.h>
#include <algorithm>

namespace inkfield {
namespace {

/// Whether a pen's colour is lost if its ink can only darken the paper.
bool needs_opaque_ink(Color ink, Color paper) {
  constexpr double clear_difference = 0.2;
  constexpr double dark_paper = 0.35;
  double lighter = 0;
  double darkening = 0;
  for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
    lighter = std::max(lighter, (ink.*channel)() - (paper.*channel)());
    darkening = std::max(darkening, (paper.*channel)() * (1 - (ink.*channel)()));
  }
  return lighter > clear_difference &&
         (darkening < clear_difference || lightness(paper) < dark_paper);
}

}  // namespace

void warn_about_pens(const Drawing& drawing, const std::vector<bool>& may_be_idle,
                     std::vector<std::string>& warnings) {
  if (!has_ink(drawing)) return;  // which has a warning of its own

  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    const Pen& pen = drawing.layers[i].pen;
    if (drawing.layers[i].strokes.empty()) {
      if (!may_be_idle[i])
        warnings.push_back(
            fmt::format("the pen \"{}\" draws nothing; check that something uses it, and that its "
                        "ink falls on the canvas",
                        pen.name));
    } else if (lightness(drawing.page.paper) < 0.2 &&
               std::abs(lightness(pen.color) - lightness(drawing.page.paper)) < 0.12) {
      warnings.push_back(fmt::format(
          "the pen \"{}\" will hardly show on this dark paper; give it a lighter colour",
          pen.name));
    } else if (pen.opacity < 1 && needs_opaque_ink(pen.color, drawing.page.paper)) {
      warnings.push_back(
          fmt::format("the pen \"{}\" is translucent and lighter than the paper, so it will hardly "
                      "show: translucent ink can only darken; give it an opacity of 1",
                      pen.name));
    }
  }
}

}  // namespace inkfield
