// FriBidi orders a line, and HarfBuzz chooses, kerns and draws its glyphs.

#include <fmt/format.h>
#include <fribidi.h>
#include <hb.h>
#include <algorithm>
#include <memory>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "geometry/tracer.h"
#include "text/font.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

struct GlyphTracer {
  Tracer tracer;
  std::vector<bool> ends_straight{};  // for each line
};

/// Notes the kind of the piece that comes next, which may be a line's last.
Tracer& tracer_in(void* data, bool is_straight) {
  auto& [tracer, ends_straight] = *static_cast<GlyphTracer*>(data);
  if (!ends_straight.empty()) ends_straight.back() = is_straight;
  return tracer;
}

/// A font file can hold only closed rings. A single-line font leaves the closing piece to be
/// ignored, or else goes back the way that it came.
void open_ring(Polyline& line, bool ends_straight, double size) {
  if (ends_straight && line.size() > 2) line.pop_back();
  const auto is_on_earlier = [&](Point p) {
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
      if (distance(p, nearest_on({line[i - 1], line[i]}, p)) < 0.002 * size) return true;
    }
    return false;
  };
  while (line.size() > 2 && is_on_earlier(line.back()) &&
         is_on_earlier(mix(line.back(), line[line.size() - 2], 0.5)))
    line.pop_back();
}

/// The cubic's control point beside one end of a quadratic. Each version of HarfBuzz would round
/// this in its own way, and so change the picture.
Point cubic_control(float end_x, float end_y, float control_x, float control_y) {
  constexpr float third = 1.0F / 3;
  return {(end_x + 2 * control_x) * third, (end_y + 2 * control_y) * third};
}

/// Sends a glyph to a Tracer. HarfBuzz closes each ring.
Owned<hb_draw_funcs_t> tracing_functions() {
  Owned<hb_draw_funcs_t> functions(hb_draw_funcs_create(), hb_draw_funcs_destroy);
  hb_draw_funcs_set_move_to_func(
      functions.get(),
      [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
        static_cast<GlyphTracer*>(data)->ends_straight.push_back(false);
        tracer_in(data, false).move_to({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(
      functions.get(),
      [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
        tracer_in(data, true).line_to({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_quadratic_to_func(
      functions.get(),
      [](hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float x1, float y1, float x, float y,
         void*) {
        tracer_in(data, false)
            .cubic_to(cubic_control(state->current_x, state->current_y, x1, y1),
                      cubic_control(x, y, x1, y1), {x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(
      functions.get(),
      [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x1, float y1, float x2, float y2,
         float x, float y, void*) { tracer_in(data, false).cubic_to({x1, y1}, {x2, y2}, {x, y}); },
      nullptr, nullptr);
  return functions;
}

using Characters = std::vector<std::uint32_t>;

/// Characters that are shaped together: of one script, and written one way.
struct TextRun {
  unsigned first = 0;
  int count = 0;
  FriBidiLevel level = 0;  // odd from right to left
  hb_script_t script = HB_SCRIPT_COMMON;
};

/// A line's runs, from left to right.
std::vector<TextRun> runs_in(const Characters& line) {
  std::vector<FriBidiStrIndex> order(line.size());
  std::vector<FriBidiLevel> levels(line.size());
  FriBidiParType base = FRIBIDI_PAR_ON;
  if (line.empty() || fribidi_log2vis(line.data(), static_cast<int>(line.size()), &base, nullptr,
                                      nullptr, order.data(), levels.data()) == 0)
    return {};
  std::vector<TextRun> runs;
  std::vector<std::size_t> run_of;  // for each character
  for (unsigned i = 0; i < line.size(); ++i) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), line[i]);
    if (script == HB_SCRIPT_INHERITED) script = HB_SCRIPT_COMMON;
    if (runs.empty() || runs.back().level != levels[i] ||
        (script != HB_SCRIPT_COMMON && runs.back().script != HB_SCRIPT_COMMON &&
         script != runs.back().script))
      runs.push_back({i, 0, levels[i]});
    if (script != HB_SCRIPT_COMMON) runs.back().script = script;
    ++runs.back().count;
    run_of.push_back(runs.size() - 1);
  }
  std::vector<TextRun> shown;
  for (const FriBidiStrIndex index : order) {
    const TextRun& run = runs[run_of[static_cast<std::size_t>(index)]];
    if (static_cast<unsigned>(index) == run.first) shown.push_back(run);
  }
  return shown;
}

class Typesetter {
 public:
  Typesetter(const Font& font, const TextLayout& layout, double size)
      : blob_(hb_blob_create(font.bytes.data(), static_cast<unsigned>(font.bytes.size()),
                             HB_MEMORY_MODE_READONLY, nullptr, nullptr),
              hb_blob_destroy),
        face_(hb_face_create(blob_.get(), font.face), hb_face_destroy),
        font_(hb_font_create(face_.get()), hb_font_destroy),
        is_single_line_(font.is_single_line),
        layout_(layout),
        size_(size),
        scale_(size / hb_face_get_upem(face_.get())) {
    if (hb_face_get_glyph_count(face_.get()) == 0)
      throw KeyError("font", "is not a TrueType or OpenType font; use its .ttf or .otf file");
  }

  /// Adds a line under those before it.
  void add_line(const Characters& line) {
    const std::size_t first = rings.size();
    pen_.x = 0;
    for (const TextRun& run : runs_in(line)) add_run(line, run);
    const double width = pen_.x - layout_.letter_spacing * size_;
    const double shift = width * static_cast<int>(layout_.align) / 2;
    for (std::size_t i = first; i < rings.size(); ++i) {
      for (Point& p : rings[i]) p.x -= shift;
    }
    pen_.y += layout_.line_spacing * size_;
  }

  /// Where a glyph after the last line would start, were that line aligned left.
  [[nodiscard]] double advance() const { return pen_.x; }

  Rings rings;

 private:
  void add_run(const Characters& line, const TextRun& run) {
    const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_utf32(buffer.get(), line.data(), static_cast<int>(line.size()), run.first,
                        run.count);
    hb_buffer_set_direction(buffer.get(), run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    hb_buffer_set_script(buffer.get(), run.script);
    // A ligature would stay tight among letters that are spaced out.
    const hb_feature_t ligatures{HB_TAG('l', 'i', 'g', 'a'), layout_.letter_spacing == 0 ? 1U : 0U,
                                 HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    hb_shape(font_.get(), buffer.get(), &ligatures, 1);
    unsigned count = 0;
    const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    for (unsigned i = 0; i < count; ++i) {
      const Point offset{1.0 * places[i].x_offset, -1.0 * places[i].y_offset};
      if (!add_glyph(glyphs[i].codepoint, pen_ + offset * scale_)) refuse(line, glyphs[i].cluster);
      pen_.x += places[i].x_advance * scale_;
      if (i + 1 == count || glyphs[i + 1].cluster != glyphs[i].cluster)
        pen_.x += layout_.letter_spacing * size_;
    }
  }

  /// False if the glyph is missing, or is only a bitmap.
  bool add_glyph(hb_codepoint_t glyph, Point origin) {
    GlyphTracer traced{Tracer({{scale_, 0}, {0, -scale_}, origin}, no_progress)};
    Tracer& tracer = traced.tracer;
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font_.get(), glyph, functions_.get(), &traced);
#else
    hb_font_get_glyph_shape(font_.get(), glyph, functions_.get(), &traced);
#endif
    for (std::size_t i = 0;
         is_single_line_ && i < std::min(tracer.lines.size(), traced.ends_straight.size()); ++i)
      open_ring(tracer.lines[i], traced.ends_straight[i], size_);
    append(rings, tracer.lines);
    hb_glyph_extents_t extents{};
    hb_font_get_glyph_extents(font_.get(), glyph, &extents);
    return glyph != 0 && (!tracer.lines.empty() || extents.width == 0);
  }

  /// Names the first character that the font lacks, from the start of a cluster on.
  [[noreturn]] void refuse(const Characters& line, std::size_t cluster) const {
    const auto lacking =
        std::find_if(line.begin() + static_cast<std::ptrdiff_t>(cluster), line.end(), [&](auto c) {
          hb_codepoint_t glyph = 0;
          return hb_font_get_nominal_glyph(font_.get(), c, &glyph) == 0;
        });
    const std::uint32_t character = lacking == line.end() ? line[cluster] : *lacking;
    throw KeyError("text",
                   fmt::format("has \"{}\" (U+{:04X}), for which the font has no outline; "
                               "choose a font that has: fc-list :charset={:x}",
                               utf8_of(std::u32string(1, character)), character, character));
  }

  Owned<hb_blob_t> blob_;
  Owned<hb_face_t> face_;
  Owned<hb_font_t> font_;
  Owned<hb_draw_funcs_t> functions_ = tracing_functions();
  bool is_single_line_;
  TextLayout layout_;
  double size_;
  double scale_;  // of the font's own units
  Point pen_;
};

SetLine set_strokes(std::string_view text, const StrokeFace& face, double align,
                    double letter_spacing, double size) {
  if (const auto letter = undrawable_in(text, face))
    throw KeyError("text",
                   fmt::format("has {}, which the font lacks; choose a font that has it", *letter));
  const double height = size * face.capital / em_height;
  const double width = lettering_width(text, height, letter_spacing * size, face);
  return {lettering(text, {-align * (width - letter_spacing * size), 0}, height, 0,
                    letter_spacing * size, face),
          width};
}

Characters characters_of(std::string_view text) {
  Characters all(text.size());
  all.resize(static_cast<std::size_t>(fribidi_charset_to_unicode(
      FRIBIDI_CHAR_SET_UTF8, text.data(), static_cast<int>(text.size()), all.data())));
  if (all.size() > limits::text_characters) {
    throw KeyError("text", fmt::format("has {} characters; the limit is {}", all.size(),
                                       limits::text_characters));
  }
  return all;
}

}  // namespace

SetLine set_line(std::string_view text, const Font& font, double letter_spacing, double size) {
  if (font.strokes) return set_strokes(text, *font.strokes, 0, letter_spacing, size);
  Typesetter typesetter(font, {.align = Align::left, .letter_spacing = letter_spacing}, size);
  typesetter.add_line(characters_of(text));
  return {std::move(typesetter.rings), typesetter.advance()};
}

Rings text_outlines(std::string_view text, const Font& font, const TextLayout& layout,
                    double size) {
  const Characters all = characters_of(text);
  if (font.strokes) {
    Rings strokes;
    for (double baseline = 0; !text.empty(); baseline += layout.line_spacing * size) {
      for (Polyline& stroke :
           set_strokes(take_until(text, "\n"), *font.strokes, static_cast<int>(layout.align) / 2.0,
                       layout.letter_spacing, size)
               .rings) {
        for (Point& p : stroke) p.y += baseline;
        strokes.push_back(std::move(stroke));
      }
    }
    return strokes;
  }
  Typesetter typesetter(font, layout, size);
  for (auto start = all.begin(); start != all.end();) {
    const auto end = std::find(start, all.end(), '\n');
    typesetter.add_line({start, end});
    start = end == all.end() ? end : end + 1;
  }
  return std::move(typesetter.rings);
}

bool looks_single_line(const Font& font) {
  const auto is_flat = [](const Polyline& ring) {
    double doubled_area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i)
      doubled_area += cross(edge_of(ring, i).from, edge_of(ring, i).to);
    // An outline's L has six corners.
    return std::abs(doubled_area) < 1e-5 || ring.size() <= 4;
  };
  int found = 0;
  int flat = 0;
  for (const char* const letter : {"I", "L", "V", "T", "H", "l", "v", "1", "-", "="}) {
    try {
      const Rings rings = set_line(letter, font, 0, 1).rings;
      found += rings.empty() ? 0 : 1;
      flat += !rings.empty() && std::ranges::all_of(rings, is_flat) ? 1 : 0;
    } catch (const KeyError&) {  // NOLINT(bugprone-empty-catch): the font lacks that one
    }
  }
  return flat >= std::clamp(found, 1, 2);
}

StrokeFace face_for(std::string_view text, const Font& font) {
  if (font.strokes) return *font.strokes;
  StrokeFace face;
  for (const char32_t letter : code_points_of(one_line(text) + "H")) {
    try {
      const SetLine set = set_line(utf8_of({&letter, 1}), font, 0, 10 * em_height);
      face.glyphs[letter] = with_strokes({set.width / 10, {}}, set.rings, {}, {0.1, 0.1});
      if (letter == 'H') face.capital = std::max(-bounds(set.rings).low.y / 10, 1.0);
    } catch (const KeyError&) {
      continue;  // setting the text names what it lacks
    }
  }
  return face;
}

}  // namespace inkfield
