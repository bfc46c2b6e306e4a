#include "text/glyphs.h"

#include <cstdint>
#include <map>

#include "geometry/shapes.h"

namespace inkfield {
namespace {

using Strokes = std::vector<Polyline>;

constexpr double small_height = 14;

/// Parses one line of a Hershey font. After eight characters of header come pairs of numbers, each
/// a letter counted from R. The first pair is the left and right edge, and " R" lifts the pen.
Glyph parse_glyph(std::string_view line) {
  constexpr double baseline = 9;
  const auto number = [&](std::size_t at) { return static_cast<double>(line[at] - 'R'); };
  Glyph glyph{number(9) - number(8), {}};
  for (std::size_t at = 10; at + 1 < line.size(); at += 2) {
    if (at == 10 || line[at] == ' ') glyph.strokes.emplace_back();
    if (line[at] != ' ')
      glyph.strokes.back().push_back({number(at) - number(8), number(at + 1) - baseline});
  }
  return glyph;
}

Glyph with(Glyph glyph, Strokes more, Point at = {}, Point scale = {1, 1}) {
  for (Polyline& stroke : more) {
    for (Point& p : stroke) p = at + Point{p.x * scale.x, p.y * scale.y};
    glyph.strokes.push_back(std::move(stroke));
  }
  return glyph;
}

Polyline ring(Point center, double radius) { return arc({center, radius}, 0, 360, 0.05); }

void add_letters(std::map<char32_t, Glyph>& font) {
  const auto joined = [&](char32_t first, char32_t second, double overlap) {
    const double start = font[first].width - overlap;
    return with({start + font[second].width, font[first].strokes}, font[second].strokes,
                {start, 0});
  };
  const auto upside_down = [&](char32_t c) {
    return with({font[c].width, {}}, font[c].strokes, {font[c].width, -small_height}, {-1, -1});
  };
  font[U'ı'] = {font['i'].width, {font['i'].strokes.back()}};
  font[U'ȷ'] = {font['j'].width, {font['j'].strokes.back()}};
  font[U'ø'] = with(font['o'], {{{3, 1}, {16, -15}}});
  font[U'Ø'] = with(font['O'], {{{3, 1}, {19, -22}}});
  font[U'ł'] = with(font['l'], {{{1, -9}, {7, -13}}});
  font[U'Ł'] = with(font['L'], {{{1, -8}, {10, -14}}});
  font[U'đ'] = with(font['d'], {{{10, -18}, {18, -18}}});
  font[U'Đ'] = font[U'Ð'] = with(font['D'], {{{1, -11}, {10, -11}}});
  font[U'ħ'] = with(font['h'], {{{1, -18}, {9, -18}}});
  font[U'Ħ'] = with(font['H'], {{{1, -17}, {21, -17}}});
  font[U'ð'] = with(font['o'], {{{16, -8}, {15, -13}, {12, -18}, {7, -21}}, {{7, -16}, {15, -20}}});
  font[U'þ'] = with(font['p'], {{{4, -21}, {4, -14}}});
  font[U'Þ'] = with({21, {{{4, -21}, {4, 0}}}}, {font['P'].strokes.back()}, {0, 5});
  font[U'æ'] = joined('a', 'e', 7);
  font[U'œ'] = joined('o', 'e', 6);
  font[U'Œ'] = joined('O', 'E', 7);
  font[U'Æ'] = with({28, {{{1, 0}, {13, -21}}, {{5, -7}, {13, -7}}}}, font['E'].strokes, {9, 0});
  font[U'ß'] = {19,
                {{{4, 0},
                  {4, -16},
                  {5, -19},
                  {7, -21},
                  {11, -21},
                  {13, -19},
                  {13, -16},
                  {11, -13},
                  {9, -12},
                  {13, -10},
                  {15, -8},
                  {16, -5},
                  {15, -2},
                  {12, 0},
                  {8, 0}}}};
  font[U'¿'] = upside_down('?');
  font[U'¡'] = upside_down('!');
  font[U'…'] = joined('.', '.', 2);
  font[U'…'] = joined(U'…', '.', 2);
  font[U'©'] = with({27, {ring({13.5, -10.5}, 10.5)}}, font['C'].strokes, {7.5, -5}, {0.52, 0.52});
  font[U'€'] = with(font['C'], {{{0, -13}, {12, -13}}, {{0, -8}, {11, -8}}});
}

void add_punctuation(std::map<char32_t, Glyph>& font) {
  font[U'‘'] = font['`'];
  font[U'’'] = font['\''];
  font[U'“'] = font[U'”'] = font['"'];
  font[U'„'] = with({font['"'].width, {}}, font['"'].strokes, {0, 18});
  font[U'\u00a0'] = font[U'\u202f'] = font[' '];
  font[U'−'] = font['-'];
  font['-'] = {14, {{{3, -8}, {11, -8}}}};  // Hershey's is a minus sign
  font[U'–'] = {20, {{{2, -8}, {18, -8}}}};
  font[U'—'] = {30, {{{1, -8}, {29, -8}}}};
  font[U'×'] = {20, {{{4, -15}, {16, -3}}, {{16, -15}, {4, -3}}}};
  font[U'·'] = {10, {ring({5, -9}, 0.8)}};
  font[U'°'] = font[U'º'] = {12, {ring({6, -18}, 3)}};
  font[U'«'] = {18, {{{8, -13}, {3, -8}, {8, -3}}, {{15, -13}, {10, -8}, {15, -3}}}};
  font[U'»'] = with({18, {}}, font[U'«'].strokes, {18, 0}, {-1, 1});
}

std::map<char32_t, Glyph> whole_font() {
  std::map<char32_t, Glyph> font;
  std::string_view lines = hershey_simplex;
  for (char32_t c = ' '; c <= '~'; ++c) {
    font[c] = parse_glyph(lines.substr(0, lines.find('\n')));
    lines.remove_prefix(lines.find('\n') + 1);
  }
  add_letters(font);
  add_punctuation(font);
  return font;
}

enum class Seat : std::uint8_t { above, below, foot, shoulder };

struct Accent {
  Seat seat;
  Strokes strokes;  // from where it touches its seat
};

constexpr char32_t caron = 0x30c;
constexpr char32_t cedilla = 0x327;
constexpr char32_t comma_below = 0x326;
constexpr char32_t comma_above = 0x312;
constexpr char32_t comma_beside = 0x315;

std::map<char32_t, Accent> all_accents() {
  return {
      {0x300, {Seat::above, {{{-2, -4}, {1, 0}}}}},
      {0x301, {Seat::above, {{{2, -4}, {-1, 0}}}}},
      {0x302, {Seat::above, {{{-3.5, 0}, {0, -4}, {3.5, 0}}}}},
      {0x303,
       {Seat::above, {{{-5, 0}, {-3.5, -2.5}, {-1.5, -2.5}, {1.5, -0.5}, {3.5, -0.5}, {5, -3}}}}},
      {0x304, {Seat::above, {{{-4, -1}, {4, -1}}}}},
      {0x306, {Seat::above, {{{-4, -4}, {-3, -1}, {0, 0}, {3, -1}, {4, -4}}}}},
      {0x307, {Seat::above, {ring({0, -1.5}, 0.7)}}},
      {0x308, {Seat::above, {ring({-3.2, -1.5}, 0.7), ring({3.2, -1.5}, 0.7)}}},
      {0x309, {Seat::above, {{{-2, -4}, {0, -5}, {2, -4}, {2, -2.5}, {0, -1.5}, {0, 0}}}}},
      {0x30a, {Seat::above, {ring({0, -2}, 2.4)}}},
      {0x30b, {Seat::above, {{{-0.5, -4}, {-3, 0}}, {{4.5, -4}, {2, 0}}}}},
      {caron, {Seat::above, {{{-3.5, -4}, {0, 0}, {3.5, -4}}}}},
      {comma_above, {Seat::above, {{{1, -4}, {-0.5, -2}, {-0.5, 0}}}}},
      {comma_beside, {Seat::shoulder, {{{3.5, -1}, {3.5, 2}, {2.5, 4}}}}},
      {0x31b, {Seat::shoulder, {{{-1, 2}, {2, 1}, {3, -2}}}}},
      {0x323, {Seat::below, {ring({0, 4}, 0.7)}}},
      {comma_below, {Seat::below, {{{0.5, 3}, {0.5, 5}, {-1, 7}}}}},
      {cedilla, {Seat::below, {{{0, 0}, {-0.5, 2.5}, {2, 3.5}, {2, 5.5}, {0, 6.5}, {-2.5, 6}}}}},
      {0x328, {Seat::foot, {{{0, 0}, {-3, 3}, {-3, 5}, {-1.5, 6}, {1, 5.5}}}}},
  };
}

/// Czech, Slovak and Latvian write some marks as commas.
char32_t as_written(char32_t base, char32_t mark) {
  const auto is_any_of = [&](std::u32string_view letters) {
    return letters.find(base) != std::u32string_view::npos;
  };
  if (mark == caron && is_any_of(U"dltL")) return comma_beside;
  if (mark == cedilla && base == 'g') return comma_above;
  return mark == cedilla && is_any_of(U"GKLNRklnr") ? comma_below : mark;
}

Point place_on(const Glyph& glyph, const Glyph& bare, Seat seat) {
  const Box ink = bounds(bare.strokes);
  Box top;
  Box bottom;
  for (const Polyline& stroke : bare.strokes) {
    for (const Point p : stroke) {
      if (p.y <= ink.low.y + 2) top.include(p);
      if (p.y >= ink.high.y - 2) bottom.include(p);
    }
  }
  if (seat == Seat::shoulder) return {top.high.x, ink.low.y};
  if (seat == Seat::foot) return {bottom.high.x - 0.5, ink.high.y};
  if (seat == Seat::below) return {bottom.center().x, ink.high.y};
  return {top.center().x, bounds(glyph.strokes).low.y - 3.5};
}

}  // namespace

std::optional<Glyph> glyph_for(std::u32string_view letter) {
  static const std::map<char32_t, Glyph> font = whole_font();
  static const std::map<char32_t, Accent> accents = all_accents();
  char32_t base = letter.front();
  std::vector<const Accent*> marks;
  for (const char32_t mark : letter.substr(1)) {
    const auto accent = accents.find(as_written(base, mark));
    if (accent == accents.end()) return std::nullopt;
    marks.push_back(&accent->second);
    if (accent->second.seat == Seat::above && base == 'i') base = U'ı';
    if (accent->second.seat == Seat::above && base == 'j') base = U'ȷ';
  }
  const auto bare = font.find(base);
  constexpr std::size_t most_marks = 2;
  if (bare == font.end() || marks.size() > (bare->second.strokes.empty() ? 0 : most_marks))
    return std::nullopt;
  Glyph glyph = bare->second;
  for (const Accent* const mark : marks) {
    glyph = with(glyph, mark->strokes, place_on(glyph, bare->second, mark->seat));
    if (mark->seat == Seat::shoulder && base != 'L') glyph.width += 2;
  }
  return glyph;
}

}  // namespace inkfield
