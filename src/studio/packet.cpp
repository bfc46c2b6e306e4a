#include "studio/packet.h"

#include <cstdint>

namespace inkfield {
namespace {

void add_stroke(std::vector<float>& numbers, const Polyline& stroke, double least_step_mm) {
  const std::size_t start = numbers.size();
  numbers.push_back(0);
  const Point* last = nullptr;
  for (const Point& p : stroke) {
    if (last != nullptr && &p != &stroke.back() && distance(*last, p) < least_step_mm) continue;
    numbers.push_back(static_cast<float>(p.x));
    numbers.push_back(static_cast<float>(p.y));
    last = &p;
  }
  const std::size_t points = (numbers.size() - start) / 2;
  numbers[start] = static_cast<float>(points);
}

}  // namespace

std::string packet_of(const Drawing& drawing, PageJson header, double least_step_mm,
                      std::string_view png) {
  const Page& page = drawing.page;
  header.update({{"size", page_json(page.size)},
                 {"center", page_json(page.canvas.box.center())},
                 {"paper", to_hex(page.paper)},
                 {"layers", PageJson::array()}});
  std::vector<float> numbers;
  for (const Layer& layer : drawing.layers) {
    const std::size_t start = numbers.size();
    for (const Polyline& stroke : layer.strokes) add_stroke(numbers, stroke, least_step_mm);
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
