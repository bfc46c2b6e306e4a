#include "text/lettering.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include "core/text.h"
#include "text/glyphs.h"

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

std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> glyphs;
  for (const std::u32string& letter : letters_of(text))
    glyphs.push_back(glyph_for(letter).value_or(glyph_for(U"?").value_or(Glyph{})));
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

std::optional<std::string> undrawable_in(std::string_view text) {
  for (const std::u32string& letter : letters_of(text)) {
    if (!glyph_for(letter)) return name_of_letter(letter);
  }
  return std::nullopt;
}

double lettering_width(std::string_view text, double height, double spacing) {
  const std::vector<Glyph> glyphs = glyphs_of(text);
  double width = 0;
  for (const Glyph& glyph : glyphs) width += glyph.width;
  return width * height / capital_height + spacing * static_cast<double>(glyphs.size());
}

std::vector<Polyline> lettering(std::string_view text, Point anchor, double height, double align,
                                double spacing) {
  const double scale = height / capital_height;
  anchor.x -= align * lettering_width(text, height, spacing);
  std::vector<Polyline> strokes;
  for (Glyph& glyph : glyphs_of(text)) {
    for (Polyline& stroke : glyph.strokes) {
      for (Point& p : stroke) p = anchor + p * scale;
      strokes.push_back(std::move(stroke));
    }
    anchor.x += glyph.width * scale + spacing;
  }
  return strokes;
}

}  // namespace inkfield
