#include "svg/text_run.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "svg/outlines.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

constexpr double capital_share = 0.7;  // of the font's size, as in most fonts

/// The built-in single-stroke font that a text asks for first, if it does.
SharedFace own_face_of(const Style& style) {
  std::string_view families = style[Property::font_family];
  return stroke_face_named(unquoted(take_css_until(families, ",")));
}

bool is_single_stroke(const Walk& walk, const Context& context) {
  return context.purpose == Purpose::picture &&
         (walk.reading->text == SvgText::stroke || own_face_of(context.style));
}

FontRequest font_request_of(const Style& style) {
  FontRequest request;
  for (std::string_view families = style[Property::font_family]; !families.empty();)
    request.families.emplace_back(unquoted(take_css_until(families, ",")));
  const std::string_view weight = style[Property::font_weight];
  request.weight = number_in<int>(weight).value_or(weight.starts_with("bold") ? 700 : 400);
  request.is_italic = style.has(Property::font_style);
  return request;
}

/// How far the letters' baseline lies below the text's, in font sizes, for a typical font.
double baseline_drop(const Style& style) {
  const std::string_view name =
      style[style.has(Property::alignment_baseline) ? Property::alignment_baseline
                                                    : Property::dominant_baseline];
  if (name == "middle") return 0.26;
  if (name == "central") return 0.35;
  if (name == "mathematical") return 0.45;
  if (name == "hanging") return 0.73;
  if (name.ends_with("before-edge")) return 0.91;
  return name.ends_with("after-edge") || name == "ideographic" ? -0.22 : 0;
}

TextRunShape in_single_strokes(Walk& walk, const std::string& text, double spacing,
                               const Context& context) {
  SharedFace chosen = own_face_of(context.style);
  if (!chosen) chosen = stroke_face_named(walk.reading->stroke_font);
  const StrokeFace& face = chosen ? *chosen : plain_face();
  walk.note(
      context, undrawable_in(text, face).has_value(),
      R"(texts drawn with "?" for letters that have no single strokes (svg.text = "outline" has more))");
  const double height = capital_share * context.style.font.own;
  return {lettering(text, {}, height, 0, spacing, face),
          lettering_width(text, height, spacing, face), true};
}

TextRunShape in_outlines(Walk& walk, const std::u32string& letters, double spacing,
                         const Context& context) {
  const Style& style = context.style;
  const MatchedFont& match = walk.fonts.font_for(font_request_of(style), letters.front());
  walk.note(
      context, match.is_substitute,
      walk.part
          ? "texts set in another font, as theirs is not installed (install it, or convert them to "
            "paths)"
          : R"(texts set in another font, as theirs is not installed (install it, or use svg.text = "stroke"))");
  // Glyphs are flattened at their size on the page.
  const double scale = std::max(length(context.to_page.x), length(context.to_page.y));
  try {
    SetLine line =
        set_line(utf8_of(letters), *match.font, spacing / style.font.own, style.font.own * scale);
    for (Polyline& ring : line.rings) {
      for (Point& p : ring) p = Point{p.x - match.slant * p.y, p.y} / scale;
    }
    return {std::move(line.rings), line.width / scale, match.font->is_single_line};
  } catch (const KeyError&) {
    walk.note(context, true, "pieces of text left out, for which no installed font has outlines");
    return {{}, style.font.own * static_cast<double>(letters.size())};
  }
}

/// A run's underline and the like, each as one stroke.
std::vector<Polyline> rules_of(double width, const Style& style) {
  std::vector<Polyline> rules;
  for (const auto& [name, drop] :
       {std::pair{"underline", 0.12}, {"line-through", -0.28}, {"overline", -0.9}}) {
    const double y = (drop + baseline_drop(style)) * style.font.own;
    if (style[Property::text_decoration].find(name) != std::string_view::npos)
      rules.push_back({{0, y}, {width, y}});
  }
  return rules;
}

}  // namespace

bool have_one_font(Walk& walk, char32_t a, char32_t b, const Context& context) {
  if (is_single_stroke(walk, context)) return true;
  const FontRequest request = font_request_of(context.style);
  return walk.fonts.font_for(request, a).font == walk.fonts.font_for(request, b).font;
}

TextRunShape set_run(Walk& walk, const std::u32string& letters, const Context& context) {
  const Style& style = context.style;
  if (style.font.own == 0) return {};
  const double spacing = style.length_of(Property::letter_spacing, style.font.own, 0);
  TextRunShape run = is_single_stroke(walk, context)
                         ? in_single_strokes(walk, utf8_of(letters), spacing, context)
                         : in_outlines(walk, letters, spacing, context);
  if (letters.back() == ' ')
    run.width += style.length_of(Property::word_spacing, style.font.own, 0);
  for (Polyline& line : run.lines) {
    for (Point& p : line) p.y += baseline_drop(style) * style.font.own;
  }
  walk.check_room(static_cast<double>(vertex_count(run.lines)));
  return run;
}

void paint_run(Walk& walk, TextRunShape run, const Transform& to_user, const Context& context) {
  if (!is_visible(context.style) || context.opacity == 0) return;
  const Transform to_page = context.to_page * to_user;
  const auto on_page = [&](std::vector<Polyline> lines) {
    for (Polyline& line : lines) std::ranges::transform(line, line.begin(), to_page);
    std::erase_if(lines, overflows);
    return lines;
  };
  (run.is_single_stroke ? paint_lettering : paint_glyphs)(walk, on_page(std::move(run.lines)),
                                                          context);
  if (context.style.has(Property::text_decoration) && context.purpose == Purpose::picture)
    paint_lettering(walk, on_page(rules_of(run.width, context.style)), context);
}

}  // namespace inkfield
