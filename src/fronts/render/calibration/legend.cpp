#include "render/calibration/legend.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/error.h"
#include "core/text.h"
#include "text/lettering.h"

namespace inkfield {

Box test_area(const Page& page, Point least, Point most) {
  const Box& canvas = page.canvas.box;
  const Point size = canvas.size();
  if (size.x < least.x || size.y < least.y) {
    throw InputError(
        fmt::format("this sheet needs a canvas of {:.0f} by {:.0f} mm, and the page's is {:.0f} by "
                    "{:.0f}; set a "
                    "larger page.size or a narrower page.margin",
                    least.x, least.y, size.x, size.y));
  }
  return {canvas.low, canvas.low + Point{std::min(size.x, most.x), std::min(size.y, most.y)}};
}

void add_label(Layer& layer, std::string_view text, Point anchor, double align) {
  std::ranges::move(lettering(text, anchor, legend_letter_mm, align),
                    std::back_inserter(layer.strokes));
}

double add_paragraph(Layer& layer, std::string_view text, const Box& column) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(text, " ")) {
    const std::string longer = lines.empty() ? "" : fmt::format("{} {}", lines.back(), word);
    if (lines.empty() || lettering_width(longer, legend_letter_mm) > column.size().x) {
      lines.emplace_back(word);
    } else {
      lines.back() = longer;
    }
  }
  double y = column.low.y;
  for (const std::string& line : lines) {
    add_label(layer, line, {column.low.x, y + 3});
    y += legend_line_mm;
  }
  return y;
}

std::string short_name(const Pen& pen) {
  return utf8_of(code_points_of(one_line(pen.name)).substr(0, 14));
}

}  // namespace inkfield
