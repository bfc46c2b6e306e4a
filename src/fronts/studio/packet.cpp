#include "studio/packet.h"

#include <algorithm>
#include <cstdint>

#include "geometry/thinner.h"

namespace inkfield {
namespace {

void add_stroke(std::vector<float>& numbers, const Polyline& stroke, double tolerance_mm) {
  const std::size_t start = numbers.size();
  numbers.push_back(0);
  const auto add = [&](Point p) {
    numbers.push_back(static_cast<float>(p.x));
    numbers.push_back(static_cast<float>(p.y));
  };
  if (tolerance_mm > 0 && stroke.size() > 2) {
    add(stroke.front());
    Thinner thinner(stroke.front());
    for (const Point p : stroke) {
      if (const auto segment = thinner.add(p, tolerance_mm)) add(segment->to);
    }
    add(stroke.back());
  } else {
    std::ranges::for_each(stroke, add);
  }
  const std::size_t points = (numbers.size() - start) / 2;
  numbers[start] = static_cast<float>(points);
}

}  // namespace

std::string packet_of(const Drawing& drawing, PageJson header, double tolerance_mm,
                      std::string_view png) {
  const Page& page = drawing.page;
  header.update({{"size", page_json(page.size)},
                 {"center", page_json(page.canvas.box.center())},
                 {"paper", to_hex(page.paper)},
                 {"layers", PageJson::array()}});
  std::vector<float> numbers;
  for (const Layer& layer : drawing.layers) {
    const std::size_t start = numbers.size();
    for (const Polyline& stroke : layer.strokes) add_stroke(numbers, stroke, tolerance_mm);
    header["layers"].push_back({{"name", layer.pen.name},
                                {"color", to_hex(layer.pen.color)},
                                {"width", layer.pen.width},
                                {"opacity", layer.pen.opacity},
                                {"floats", numbers.size() - start}});
  }
  std::string text = text_of(header);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(text.size());
  return std::string(reinterpret_cast<const char*>(&size), sizeof size)
      .append(text)
      .append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float))
      .append(png);
}

}  // namespace inkfield
