// Accented letters, which are built from a face's own and from marks that all faces share.

#include "text/glyphs.h"

#include <utf8proc.h>

#include <cstdint>

#include "geometry/shapes.h"

namespace inkfield {
namespace {

enum class Seat : std::uint8_t { above, below, foot, shoulder };

struct Accent {
  Seat seat;
  std::vector<Polyline> strokes;  // from where it touches its seat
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
      {0x307, {Seat::above, {small_ring({0, -1.5}, 0.7)}}},
      {0x308, {Seat::above, {small_ring({-3.2, -1.5}, 0.7), small_ring({3.2, -1.5}, 0.7)}}},
      {0x309, {Seat::above, {{{-2, -4}, {0, -5}, {2, -4}, {2, -2.5}, {0, -1.5}, {0, 0}}}}},
      {0x30a, {Seat::above, {small_ring({0, -2}, 2.4)}}},
      {0x30b, {Seat::above, {{{-0.5, -4}, {-3, 0}}, {{4.5, -4}, {2, 0}}}}},
      {caron, {Seat::above, {{{-3.5, -4}, {0, 0}, {3.5, -4}}}}},
      {comma_above, {Seat::above, {{{1, -4}, {-0.5, -2}, {-0.5, 0}}}}},
      {comma_beside, {Seat::shoulder, {{{3.5, -1}, {3.5, 2}, {2.5, 4}}}}},
      {0x31b, {Seat::shoulder, {{{-1, 2}, {2, 1}, {3, -2}}}}},
      {0x323, {Seat::below, {small_ring({0, 4}, 0.7)}}},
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

char32_t composed(std::u32string_view letter) {
  std::vector<utf8proc_int32_t> codes(letter.begin(), letter.end());
  return utf8proc_normalize_utf32(codes.data(), std::ssize(codes), UTF8PROC_COMPOSE) == 1
             ? static_cast<char32_t>(codes[0])
             : 0;
}

Polyline small_ring(Point center, double radius) { return arc({center, radius}, 0, 360, 0.05); }

Glyph with_strokes(Glyph glyph, std::vector<Polyline> more, Point at, Point scale) {
  for (Polyline& stroke : more) {
    for (Point& p : stroke) p = at + Point{p.x * scale.x, p.y * scale.y};
    glyph.strokes.push_back(std::move(stroke));
  }
  return glyph;
}

std::optional<Glyph> glyph_for(std::u32string_view letter, const StrokeFace& face) {
  static const std::map<char32_t, Accent> accents = all_accents();
  const Glyphs& font = face.glyphs;
  if (const auto whole = font.find(composed(letter)); whole != font.end()) return whole->second;
  char32_t base = letter.front();
  std::vector<const Accent*> marks;
  for (const char32_t mark : letter.substr(1)) {
    const auto accent = accents.find(as_written(base, mark));
    if (accent == accents.end()) return std::nullopt;
    marks.push_back(&accent->second);
    if (accent->second.seat == Seat::above && (base == 'i' || base == U'і')) base = U'ı';
    if (accent->second.seat == Seat::above && base == 'j') base = U'ȷ';
  }
  const auto bare = font.find(base);
  constexpr std::size_t most_marks = 2;
  if (bare == font.end() || marks.size() > (bare->second.strokes.empty() ? 0 : most_marks))
    return std::nullopt;
  Glyph glyph = bare->second;
  for (const Accent* const mark : marks) {
    Point place = place_on(glyph, bare->second, mark->seat);
    if (mark->seat == Seat::above) place.x += 4 * face.slant;
    glyph = with_strokes(glyph, mark->strokes, place);
    if (mark->seat == Seat::shoulder && base != 'L') glyph.width += 2;
  }
  return glyph;
}

}  // namespace inkfield
