#include "text/hershey.h"

#include "geometry/svg_syntax.h"
#include "text/stroke_faces.h"

namespace inkfield {
namespace {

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

/// Gives each of `letters` the glyph that stands in `from` for the same place of `keys`.
void borrow(Glyphs& font, std::u32string_view letters, Glyphs from, std::u32string_view keys) {
  for (std::size_t i = 0; i < letters.size(); ++i) font[letters[i]] = from[keys[i]];
}

Glyph drawn_glyph(double width, std::string_view path) {
  Tracer tracer({}, no_progress);
  (void)trace_path_data(path, tracer);
  return {width, tracer.lines};
}

void add_letters(Glyphs& font) {
  const auto joined = [&](char32_t first, char32_t second, double overlap) {
    const double start = font[first].width - overlap;
    return with_strokes({start + font[second].width, font[first].strokes}, font[second].strokes,
                        {start, 0});
  };
  const auto upside_down = [&](char32_t c) {
    return with_strokes({font[c].width, {}}, font[c].strokes, {font[c].width, -small_height},
                        {-1, -1});
  };
  font[U'ı'] = {font['i'].width, {font['i'].strokes.back()}};
  font[U'ȷ'] = {font['j'].width, {font['j'].strokes.back()}};
  font[U'ø'] = with_strokes(font['o'], {{{3, 1}, {16, -15}}});
  font[U'Ø'] = with_strokes(font['O'], {{{3, 1}, {19, -22}}});
  font[U'ł'] = with_strokes(font['l'], {{{1, -9}, {7, -13}}});
  font[U'Ł'] = with_strokes(font['L'], {{{1, -8}, {10, -14}}});
  font[U'đ'] = with_strokes(font['d'], {{{10, -18}, {18, -18}}});
  font[U'Đ'] = font[U'Ð'] = with_strokes(font['D'], {{{1, -11}, {10, -11}}});
  font[U'ħ'] = with_strokes(font['h'], {{{1, -18}, {9, -18}}});
  font[U'Ħ'] = with_strokes(font['H'], {{{1, -17}, {21, -17}}});
  font[U'ð'] =
      with_strokes(font['o'], {{{16, -8}, {15, -13}, {12, -18}, {7, -21}}, {{7, -16}, {15, -20}}});
  font[U'þ'] = with_strokes(font['p'], {{{4, -21}, {4, -14}}});
  font[U'Þ'] = with_strokes({21, {{{4, -21}, {4, 0}}}}, {font['P'].strokes.back()}, {0, 5});
  font[U'æ'] = joined('a', 'e', 7);
  font[U'œ'] = joined('o', 'e', 6);
  font[U'Œ'] = joined('O', 'E', 7);
  font[U'Æ'] =
      with_strokes({28, {{{1, 0}, {13, -21}}, {{5, -7}, {13, -7}}}}, font['E'].strokes, {9, 0});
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
  font[U'©'] = with_strokes({27, {small_ring({13.5, -10.5}, 10.5)}}, font['C'].strokes, {7.5, -5},
                            {0.52, 0.52});
  font[U'€'] = with_strokes(font['C'], {{{0, -13}, {12, -13}}, {{0, -8}, {11, -8}}});
}

void add_punctuation(Glyphs& font) {
  font[U'‘'] = font['`'];
  font[U'’'] = font['\''];
  font[U'“'] = font[U'”'] = font['"'];
  font[U'„'] = with_strokes({font['"'].width, {}}, font['"'].strokes, {0, 18});
  font[U'\u00a0'] = font[U'\u202f'] = font[' '];
  font[U'−'] = font['-'];
  font['-'] = {14, {{{3, -8}, {11, -8}}}};  // Hershey's is a minus sign
  font[U'–'] = {20, {{{2, -8}, {18, -8}}}};
  font[U'—'] = {30, {{{1, -8}, {29, -8}}}};
  font[U'×'] = {20, {{{4, -15}, {16, -3}}, {{16, -15}, {4, -3}}}};
  font[U'·'] = {10, {small_ring({5, -9}, 0.8)}};
  font[U'°'] = font[U'º'] = {12, {small_ring({6, -18}, 3)}};
  font[U'«'] = {18, {{{8, -13}, {3, -8}, {8, -3}}, {{15, -13}, {10, -8}, {15, -3}}}};
  font[U'»'] = with_strokes({18, {}}, font[U'«'].strokes, {18, 0}, {-1, 1});
}

void add_greek(Glyphs& font, std::string_view file) {
  borrow(font, U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρστυφχψω", hershey_glyphs(file),
         U"ABCDEFGHIJKLMNOPQRSTUVWXabcdefghijklmnopqrstuvwx");
  font[U'ς'] = drawn_glyph(16, "M15-12l-2-2H9L6-13 4-10 3-7l1 3 2 2 4 2 1 2-1 3-3 1");
}

/// Hershey's Cyrillic has serifs, so this one is our own. Most small letters are small capitals.
void add_cyrillic(Glyphs& font) {
  borrow(font, U"АВЕКМНОРСТХГПФІЈЅаеорсухіјѕћЋ", font, U"ABEKMHOPCTXΓΠΦIJSaeopcyxijsħĦ");
  const std::string belly = "l3 1 1 1 1 2v3l-1 2-1 1-3 1";
  for (const auto& [letter, width, path] :
       std::initializer_list<std::tuple<char32_t, double, std::string>>{
           {U'Б', 21, "M16-21H4V0M4-11h9" + belly + "H4"},
           {U'Д', 24, "M2 4V0h20v4M4 0l2-4 1-6 1-11h11V0"},
           {U'Ж', 28, "M14-21V0M3-21l11 11 11-11M2 0l10-12M26 0 16-12"},
           {U'З', 20, "M3-17l2-3 3-1h4l3 1 1 3-1 3-2 2-4 1h3l3 1 2 3v2l-2 4-3 1H8L5-1 3-4"},
           {U'И', 22, "M4-21V0l14-21V0"},
           {U'Л', 21, "M2 0l2-1 2-4 1-6v-10h10V0"},
           {U'У', 20, "M2-21l9 15M18-21 10-4 8-1 6 0H4"},
           {U'Ц', 23, "M4-21V0h17v4M18-21V0"},
           {U'Ч', 21, "M3-21v8l1 3 3 2h4l6-2M17-21V0"},
           {U'Ш', 28, "M4-21V0h20v-21M14-21V0"},
           {U'Щ', 29, "M4-21V0h23v4M14-21V0M24-21V0"},
           {U'Ъ', 24, "M1-21h6V0M7-11h9" + belly + "H7"},
           {U'Ы', 26, "M4-21V0M4-11h8" + belly + "H4M22-21V0"},
           {U'Ь', 20, "M4-21V0M4-11h8" + belly + "H4"},
           {U'Љ', 32, "M2 0l2-1 2-4 1-6v-10h9V0M16-11h8" + belly + "h-8"},
           {U'Њ', 32, "M4-21V0M16-21V0M4-11h20" + belly + "h-8"},
           {U'Џ', 22, "M4-21V0h14v-21M11 0v5"},
           {U'Ђ', 24, "M1-21h15M7-21V0M7-12h9l3 1 2 3v3l-2 4-3 1"},
           {U'Ґ', 17, "M4 0v-21h12v-4"},
           {U'Ю', 31, "M4-21V0M4-11h6"}}) {
    font[letter] = drawn_glyph(width, path);
  }
  const auto mirrored = [](const Glyph& own) {
    return with_strokes({own.width, {}}, own.strokes, {own.width, 0}, {-1, 1});
  };
  font[U'Ю'] = with_strokes(font[U'Ю'], font['O'].strokes, {7, 0});
  font[U'Є'] = with_strokes(font['C'], {{{3, -11}, {13, -11}}});
  font[U'Э'] = mirrored(font[U'Є']);
  font[U'Я'] = mirrored(font['R']);
  const std::u32string_view capitals = U"ВГДЖЗИКЛМНПТЦЧШЩЪЫЬЭЮЯЄҐЉЊЏ";
  for (std::size_t i = 0;
       const char32_t letter : std::u32string_view(U"вгджзиклмнптцчшщъыьэюяєґљњџ")) {
    const Glyph& capital = font[capitals[i++]];
    font[letter] = with_strokes({0.8 * capital.width + 1, {}}, capital.strokes, {0.5, 0},
                                {0.8, small_height / capital_height});
  }
  font[U'б'] =
      with_strokes(font['o'], {{{3, -7}, {4, -15}, {6, -19}, {9, -20}, {13, -20.5}, {15, -22}}});
  font[U'ф'] = with_strokes({24, {{{12, -21}, {12, 7}}}}, font['o'].strokes, {-1.3, 0}, {1.4, 1});
  font[U'ђ'] = with_strokes(font[U'ħ'], {{{15, 0}, {15, 3}, {14, 6}, {12, 7}}});
}

}  // namespace

std::string_view stroke_font_file(std::string_view name) {
  return std::ranges::find(stroke_font_files(), name, &EmbeddedFile::name)->bytes;
}

Glyphs hershey_glyphs(std::string_view file) {
  Glyphs font;
  std::string_view lines = stroke_font_file(file);
  for (char32_t c = ' '; c <= '~'; ++c) {
    font[c] = parse_glyph(lines.substr(0, lines.find('\n')));
    lines.remove_prefix(lines.find('\n') + 1);
  }
  return font;
}

void add_serif_alphabets(Glyphs& font) {
  add_greek(font, "greekc.jhf");
  borrow(font, U"АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзиклмнопрстуфхцчшщъыьюя",
         hershey_glyphs("cyrillic.jhf"),
         U"ABVGD[HZIKLMNOPRSTYFX`JQW]$_CU^abvgd{hziklmnoprstyfx%jqw|&~u}");
  borrow(font, U"ІЈЅіјѕ", font, U"IJSijs");
  const Glyph& capital = font[U'Э'];  // the file has no small one
  font[U'э'] = with_strokes({0.85 * capital.width, {}}, capital.strokes, {},
                            {0.85, small_height / capital_height});
}

const StrokeFace& plain_face() {
  static const StrokeFace face = [] {
    Glyphs font = hershey_glyphs("futural.jhf");
    add_letters(font);
    add_punctuation(font);
    add_greek(font, "greeks.jhf");
    add_cyrillic(font);
    return StrokeFace{font};
  }();
  return face;
}

}  // namespace inkfield
