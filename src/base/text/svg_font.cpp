#include <pugixml.hpp>

#include "core/error.h"
#include "core/text.h"
#include "geometry/svg_syntax.h"
#include "text/joining.h"
#include "text/stroke_faces.h"

namespace inkfield {
namespace {

constexpr std::size_t most_kerned_pairs = 1'000'000;

/// The characters on one side of a kerning pair, which are listed as such or by their glyphs'
/// names.
std::u32string kerned_letters(pugi::xml_node pair, const std::string& side,
                              const std::map<std::string, char32_t, std::less<>>& names) {
  std::u32string letters;
  const std::string listed = one_line(pair.attribute(("u" + side).c_str()).value());
  for (const std::string_view word : split(listed, listed == "," ? "" : ",")) {
    if (const std::u32string own = code_points_of(word); own.size() == 1) letters += own;
  }
  for (const std::string_view name : split(pair.attribute(("g" + side).c_str()).value(), ", \n")) {
    if (const auto own = names.find(name); own != names.end()) letters += own->second;
  }
  return letters;
}

/// By the stem of its l.
double slant_of(const Glyphs& font) {
  const auto letter = font.find('l');
  if (letter == font.end()) return 0;
  Point stem;
  for (const Polyline& stroke : letter->second.strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const Point step = stroke[i] - stroke[i - 1];
      if (std::abs(step.y) > std::abs(step.x)) stem += step.y < 0 ? step : step * -1;
    }
  }
  return stem.y < 0 ? std::clamp(-stem.x / stem.y, 0.0, 0.4) : 0;
}

}  // namespace

StrokeFace read_svg_font(std::string bytes) {
  pugi::xml_document document;
  if (!document.load_buffer_inplace(bytes.data(), bytes.size()))
    throw KeyError("font", "is an SVG that is cut off or damaged; download it again");
  const pugi::xml_node font = document.find_node(
      [](pugi::xml_node node) { return std::string_view(node.name()) == "font"; });
  const double scale =
      em_height / std::max(font.child("font-face").attribute("units-per-em").as_double(1000), 1e-3);
  const double usual_width = font.attribute("horiz-adv-x").as_double();
  StrokeFace face{
      {{' ', {usual_width > 0 ? std::min(scale * usual_width, em_height) : em_height / 3, {}}}}};
  std::map<std::string, char32_t, std::less<>> names;
  for (const pugi::xml_node node : font.children("glyph")) {
    const std::u32string letter = code_points_of(one_line(node.attribute("unicode").value()));
    if (letter.size() != 1) continue;  // a ligature
    // Curves are followed closely enough for letters of 300 mm.
    Tracer tracer({{10 * scale, 0}, {0, -10 * scale}, {}}, no_progress);
    (void)trace_path_data(node.attribute("d").value(), tracer);
    const double width = scale * node.attribute("horiz-adv-x").as_double(usual_width);
    if (!(std::abs(width) < 100 * em_height) ||
        !(tracer.lines.empty() ||
          Box{{}, {}}.grown(1000 * em_height).encloses(bounds(tracer.lines))))
      throw KeyError("font", "has a glyph that is far larger than its units-per-em");
    std::erase_if(tracer.lines, [](const Polyline& line) { return line.size() < 2; });
    face.glyphs[letter[0]] = with_strokes({width, {}}, tracer.lines, {}, {0.1, 0.1});
    names[node.attribute("glyph-name").value()] = letter[0];
  }
  if (names.empty())
    throw KeyError("font", "is an SVG, but no SVG font: it has no <font> with glyphs");
  for (const pugi::xml_node pair : font.children("hkern")) {
    const std::u32string seconds = kerned_letters(pair, "2", names);
    for (const char32_t first : kerned_letters(pair, "1", names)) {
      for (std::size_t i = 0; i < seconds.size() && face.kerning.size() < most_kerned_pairs; ++i)
        face.kerning[{first, seconds[i]}] =
            std::clamp(-scale * pair.attribute("k").as_double(), -em_height, em_height);
    }
  }
  if (const auto capital = face.glyphs.find('H'); capital != face.glyphs.end())
    face.capital = std::max(-bounds(capital->second.strokes).low.y, 1.0);
  face.slant = slant_of(face.glyphs);
  face.joins = has_joined_letters(face.glyphs);
  add_derived_letters(face);
  return face;
}

}  // namespace inkfield
