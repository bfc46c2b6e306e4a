#include "text/stroke_faces.h"

#include <utf8proc.h>

#include <array>
#include <mutex>

#include "core/text.h"
#include "text/font.h"
#include "text/hershey.h"

namespace inkfield {
namespace {

constexpr auto all_faces = std::to_array<BuiltInFace>({
    {"Hershey Sans", "a plain sans", "futural.jhf"},
    {"Hershey Serif", "a serif, with doubled stems", "timesr.jhf"},
    {"Hershey Serif Italic", "its italic", "timesi.jhf"},
    {"Hershey Script", "a joined school script", "scripts.jhf"},
    {"EMS Allure", "a joined formal script", "EMSAllure.svg"},
    {"EMS Felix", "a calligrapher's italic", "EMSFelix.svg"},
    {"EMS Tech", "an architect's handwriting", "EMSTech.svg"},
    {"EMS Nixish", "a light serif", "EMSNixish.svg"},
    {"EMS Readability", "a humanist sans", "EMSReadability.svg"},
});

Glyph without_dot(Glyph glyph) {
  const double middle = bounds(glyph.strokes).center().y;
  if (glyph.strokes.size() > 1)
    std::erase_if(glyph.strokes, [&](const Polyline& own) {
      return length(bounds(own).size()) < 4 && own.front().y < middle;
    });
  return glyph;
}

/// What a face still lacks comes from the plain one, at its own height and slant.
void fill_from_plain(StrokeFace& face) {
  const double small = -bounds(face.glyphs['x'].strokes).low.y / small_height;
  for (const auto& [letter, plain] : plain_face().glyphs) {
    if (face.glyphs.contains(letter)) continue;
    const bool is_small =
        utf8proc_category(static_cast<utf8proc_int32_t>(letter)) == UTF8PROC_CATEGORY_LL;
    const double scale = is_small ? std::max(small, 0.7) : face.capital / capital_height;
    Glyph& own = face.glyphs[letter] =
        with_strokes({plain.width * scale, {}}, plain.strokes, {}, {scale, scale});
    // Hershey's small Greek letters lean already.
    const double slant = is_small && letter >= U'α' && letter <= U'ω'
                             ? std::max(face.slant - 0.25, 0.0)
                             : face.slant;
    for (Polyline& stroke : own.strokes) {
      for (Point& p : stroke) p.x -= slant * (p.y + 5);
    }
  }
}

StrokeFace loaded_face(const BuiltInFace& wanted) {
  const std::string_view file = wanted.file;
  StrokeFace face = file.ends_with(".svg")  ? read_svg_font(std::string(stroke_font_file(file)))
                    : file == "futural.jhf" ? plain_face()
                                            : StrokeFace{hershey_glyphs(file)};
  face.is_rounded = true;
  if (file == "futural.jhf") return face;
  if (file.ends_with(".jhf")) {
    face.slant = file == "timesr.jhf" ? 0 : 0.33;
    face.joins = file == "scripts.jhf";
    face.glyphs['-'] = plain_face().glyphs.at('-');
    add_derived_letters(face);
  }
  if (file == "timesr.jhf") add_serif_alphabets(face.glyphs);
  if (file == "EMSAllure.svg") {
    // Its own diaereses and the loop of its d stray over the next letter.
    for (const char32_t letter : std::u32string_view(U"äëïöüÿ")) face.glyphs.erase(letter);
    face.glyphs.at('d').width += 3.5;
  }
  fill_from_plain(face);
  return face;
}

}  // namespace

std::span<const BuiltInFace> built_in_faces() { return all_faces; }

SharedFace stroke_face_named(std::string_view name) {
  static std::mutex mutex;
  static std::map<std::string_view, SharedFace> loaded;
  for (const BuiltInFace& face : all_faces) {
    if (bare_font_name(face.name) != bare_font_name(name)) continue;
    const std::scoped_lock lock(mutex);
    SharedFace& own = loaded[face.name];
    if (!own) own = std::make_shared<const StrokeFace>(loaded_face(face));
    return own;
  }
  return nullptr;
}

void add_derived_letters(StrokeFace& face) {
  Glyphs& font = face.glyphs;
  const auto has_ink = [&](char32_t letter) {
    return font.contains(letter) && !font[letter].strokes.empty();
  };
  for (const auto& [letter, own] : {std::pair{U'ı', U'i'}, {U'ȷ', U'j'}}) {
    if (has_ink(own)) font.try_emplace(letter, without_dot(font[own]));
  }
  for (const auto& [letter, own, height, rise] : {std::tuple{U'ø', U'o', 0.5, 0.7},
                                                  {U'Ø', U'O', 0.5, 0.6},
                                                  {U'ł', U'l', 0.55, 0.1},
                                                  {U'Ł', U'L', 0.5, 0.12},
                                                  {U'đ', U'd', 0.85, 0.0},
                                                  {U'Đ', U'D', 0.5, 0.0},
                                                  {U'ħ', U'h', 0.85, 0.0}}) {
    if (!has_ink(own)) continue;
    // A bar goes through the stem, or a slash through the bowl.
    const Box box = bounds(font[own].strokes);
    const bool is_slash = rise > 0.5;
    const double stem = own == U'd' ? box.high.x - 2
                        : own == U'l' || is_slash
                            ? box.center().x
                            : box.low.x + 3 + face.slant * box.size().y * height;
    const Point middle{stem, box.high.y - height * box.size().y};
    const Point half{is_slash ? 0.45 * box.size().x : 4, -rise * box.size().y};
    font.try_emplace(letter, with_strokes(font[own], {{middle - half, middle + half}}));
  }
  for (const auto& [letter, first, second] :
       {std::tuple{U'æ', U'a', U'e'}, {U'œ', U'o', U'e'}, {U'Œ', U'O', U'E'}}) {
    if (!has_ink(first) || !has_ink(second)) continue;
    const double start = font[first].width * (face.joins ? 0.85 : 0.7);
    font.try_emplace(letter, with_strokes({start + font[second].width, font[first].strokes},
                                          font[second].strokes, {start, 0}));
  }
  for (const auto& [letter, own] : {std::pair{U'’', U'\''},
                                    {U'‘', U'\''},
                                    {U'“', U'"'},
                                    {U'”', U'"'},
                                    {U'\u00a0', U' '},
                                    {U'\u202f', U' '}}) {
    if (font.contains(own)) font.try_emplace(letter, font[own]);
  }
}

}  // namespace inkfield
