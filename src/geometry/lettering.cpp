#include "geometry/lettering.h"

namespace inkfield {
namespace {

// In the font's units, whose y runs down.
constexpr double baseline = 9;
constexpr double capital_height = 21;

struct Glyph {
  double width = 0;
  std::vector<Polyline> strokes;  // from the left end of the baseline
};

/// After eight characters of header come pairs of numbers, each a letter counted from R. The first
/// pair is the left and right edge, and " R" lifts the pen.
Glyph parse_glyph(std::string_view line) {
  const auto number = [&](std::size_t at) { return static_cast<double>(line[at] - 'R'); };
  Glyph glyph{number(9) - number(8), {}};
  for (std::size_t at = 10; at + 1 < line.size(); at += 2) {
    if (at == 10 || line[at] == ' ') glyph.strokes.emplace_back();
    if (line[at] != ' ')
      glyph.strokes.back().push_back({number(at) - number(8), number(at + 1) - baseline});
  }
  return glyph;
}

std::vector<Glyph> parse_font(std::string_view font) {
  std::vector<Glyph> glyphs;
  for (std::size_t end = font.find('\n'); end != std::string_view::npos; end = font.find('\n')) {
    glyphs.push_back(parse_glyph(font.substr(0, end)));
    font.remove_prefix(end + 1);
  }
  return glyphs;
}

std::vector<const Glyph*> glyphs_of(std::string_view text) {
  static const std::vector<Glyph> font = parse_font(hershey_simplex);
  std::vector<const Glyph*> glyphs;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= 0x80 && byte < 0xc0) continue;  // the rest of a UTF-8 character
    glyphs.push_back(&font.at((byte >= ' ' && byte <= '~' ? byte : '?') - std::size_t{' '}));
  }
  return glyphs;
}

}  // namespace

double lettering_width(std::string_view text, double height) {
  double width = 0;
  for (const Glyph* glyph : glyphs_of(text)) width += glyph->width;
  return width * height / capital_height;
}

std::vector<Polyline> lettering(std::string_view text, Point anchor, double height, double align) {
  const double scale = height / capital_height;
  anchor.x -= align * lettering_width(text, height);
  std::vector<Polyline> strokes;
  for (const Glyph* glyph : glyphs_of(text)) {
    for (Polyline stroke : glyph->strokes) {
      for (Point& p : stroke) p = anchor + p * scale;
      strokes.push_back(std::move(stroke));
    }
    anchor.x += glyph->width * scale;
  }
  return strokes;
}

}  // namespace inkfield
