#include "render/pen_warnings.h"

#include <fmt/format.h>

namespace inkfield {
namespace {

/// From 0 for black to 1 for white, by the weights of Rec. 709.
double lightness(Color color) {
  return 0.2126 * color.red() + 0.7152 * color.green() + 0.0722 * color.blue();
}

}  // namespace

void warn_about_pens(const Drawing& drawing, const std::vector<bool>& may_be_idle,
                     std::vector<std::string>& warnings) {
  if (!has_ink(drawing)) return;  // which has a warning of its own
  constexpr double clearly_lighter = 0.1;
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    const Pen& pen = drawing.layers[i].pen;
    if (drawing.layers[i].strokes.empty()) {
      if (!may_be_idle[i])
        warnings.push_back(
            fmt::format("the pen \"{}\" draws nothing; check that something uses it, and that its "
                        "ink falls on the canvas",
                        pen.name));
    } else if (pen.opacity < 1 &&
               lightness(pen.color) > lightness(drawing.page.paper) + clearly_lighter) {
      warnings.push_back(
          fmt::format("the pen \"{}\" is translucent and lighter than the paper, so it will hardly "
                      "show: translucent ink can only darken; give it an opacity of 1",
                      pen.name));
    }
  }
}

}  // namespace inkfield
