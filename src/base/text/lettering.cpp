#include "text/lettering.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <iterator>
#include <set>

#include "core/packing.h"
#include "core/text.h"
#include "text/joining.h"

namespace inkfield {
namespace {

/// Splits text into letters, each a character with its combining marks, however its accents were
/// typed.
std::vector<std::u32string> letters_of(std::string_view text) {
  std::vector<utf8proc_int32_t> codes(4 * text.size());
  const utf8proc_ssize_t count =
      utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(std::to_address(text.begin())),
                         std::ssize(text), codes.data(), std::ssize(codes), UTF8PROC_DECOMPOSE);
  if (count < 0) return {U"\ufffd"};
  codes.resize(static_cast<std::size_t>(count));
  std::vector<std::u32string> letters;
  for (const utf8proc_int32_t code : codes) {
    if (letters.empty() || utf8proc_category(code) != UTF8PROC_CATEGORY_MN) letters.emplace_back();
    letters.back() += static_cast<char32_t>(code);
  }
  return letters;
}

/// Each is as wide as the way to the next.
std::vector<Glyph> glyphs_of(std::string_view text, const StrokeFace& face) {
  std::vector<Glyph> glyphs;
  char32_t last = 0;
  for (const std::u32string& letter : letters_of(text)) {
    if (const auto pair = face.kerning.find({last, letter.front()}); pair != face.kerning.end())
      glyphs.back().width += pair->second;
    glyphs.push_back(glyph_for(letter, face).value_or(glyph_for(U"?", face).value_or(Glyph{})));
    last = letter.front();
  }
  return glyphs;
}

std::string name_of_letter(const std::u32string& letter) {
  std::vector<utf8proc_int32_t> codes(letter.begin(), letter.end());
  codes.resize(static_cast<std::size_t>(
      utf8proc_normalize_utf32(codes.data(), std::ssize(codes), UTF8PROC_COMPOSE)));
  std::string text;
  std::vector<std::string> numbers;
  for (const utf8proc_int32_t code : codes) {
    text += utf8_of(std::u32string(1, static_cast<char32_t>(code)));
    numbers.push_back(fmt::format("U+{:04X}", code));
  }
  return fmt::format("\"{}\" ({})", one_line(text), joined(numbers, " "));
}

}  // namespace

std::optional<std::string> undrawable_in(std::string_view text, const StrokeFace& face) {
  for (const std::u32string& letter : letters_of(text)) {
    if (!glyph_for(letter, face)) return name_of_letter(letter);
  }
  return std::nullopt;
}

double lettering_width(std::string_view text, double height, double spacing,
                       const StrokeFace& face) {
  const std::vector<Glyph> glyphs = glyphs_of(text, face);
  double width = 0;
  for (const Glyph& glyph : glyphs) width += glyph.width;
  return width * height / face.capital + spacing * static_cast<double>(glyphs.size());
}

std::vector<Polyline> lettering(std::string_view text, Point anchor, double height, double align,
                                double spacing, const StrokeFace& face) {
  const double scale = height / face.capital;
  anchor.x -= align * lettering_width(text, height, spacing, face);
  std::vector<Polyline> strokes;
  ScriptWriter script(scale, anchor.y);
  for (Glyph& glyph : glyphs_of(text, face)) {
    for (Polyline& stroke : glyph.strokes) {
      if (face.is_rounded) stroke = with_round_corners(stroke, 2.5);
      for (Point& p : stroke) p = anchor + p * scale;
    }
    if (face.joins) {
      script.add(std::move(glyph.strokes));
    } else {
      std::ranges::move(glyph.strokes, std::back_inserter(strokes));
    }
    anchor.x += glyph.width * scale + spacing;
  }
  return face.joins ? script.finish() : strokes;
}

// The numbers are thousandths: the capitals' height, whether it joins, and then for each glyph its
// character, its width, and the counts of its strokes and of their points, each before those.
std::string glyphs_text(const StrokeFace& face, std::string_view text) {
  std::vector<std::int64_t> numbers;
  const auto add = [&](auto... values) {
    (numbers.push_back(std::llround(1000 * static_cast<double>(values))), ...);
  };
  add(face.capital, face.joins);
  const std::vector<std::u32string> letters = letters_of(text);
  for (const std::u32string& letter : std::set(letters.begin(), letters.end())) {
    const std::optional<Glyph> glyph = glyph_for(letter, face);
    if (!glyph) continue;
    add(composed(letter), glyph->width, glyph->strokes.size());
    for (const Polyline& stroke : glyph->strokes) {
      add(stroke.size());
      for (const Point p : stroke) add(p.x, p.y);
    }
  }
  return packed(numbers);
}

SharedFace face_in(std::string_view glyphs) {
  const std::vector<std::int64_t> numbers = unpacked(glyphs);
  std::size_t taken = 0;
  const auto take = [&] {
    return ++taken <= numbers.size()
               ? std::clamp(static_cast<double>(numbers[taken - 1]) / 1000, -1e7, 1e7)
               : 0;
  };
  auto face = std::make_shared<StrokeFace>();
  face->capital = take();
  face->joins = take() != 0;
  while (taken < numbers.size()) {
    Glyph& glyph = face->glyphs[static_cast<char32_t>(std::abs(take()))];
    glyph.width = take();
    for (auto strokes = static_cast<int>(take()); strokes > 0 && taken < numbers.size();
         --strokes) {
      Polyline& stroke = glyph.strokes.emplace_back();
      for (auto points = static_cast<int>(take()); points > 0 && taken < numbers.size(); --points)
        stroke.push_back({take(), take()});
      if (stroke.size() < 2 || length(stroke) > 1000 * em_height) return nullptr;
    }
  }
  return taken == numbers.size() && face->capital >= 1 ? face : nullptr;
}

}  // namespace inkfield
