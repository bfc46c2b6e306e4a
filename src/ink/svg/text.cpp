// Lays out a `<text>`: its spans, the places of its letters, its anchors and its paths.

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/limits.h"
#include "core/text.h"
#include "geometry/ruler.h"
#include "svg/outlines.h"
#include "svg/text_run.h"

namespace inkfield {
namespace {

constexpr std::array place_names{"x", "y", "dx", "dy", "rotate"};

struct Letter {
  char32_t code = 0;
  std::size_t span = 0;
  std::array<std::optional<double>, place_names.size()> place{};

  [[nodiscard]] std::optional<double> x() const { return place[0]; }
  [[nodiscard]] std::optional<double> y() const { return place[1]; }
  [[nodiscard]] Point step() const { return {place[2].value_or(0), place[3].value_or(0)}; }
  [[nodiscard]] double degrees() const { return place[4].value_or(0); }
};

/// An element of a text, with the letters that it holds itself.
struct TextSpan {
  Context context;
  double drop = 0;  // of its baseline, in user units
  pugi::xml_node text_path{};
  pugi::xml_node stretcher{};  // the innermost element with a `textLength`

  /// Whether that length is met by the gaps between the letters alone.
  [[nodiscard]] bool is_spread() const {
    return !stretcher.empty() &&
           std::string_view(stretcher.attribute("lengthAdjust").value()) != "spacingAndGlyphs";
  }
};

double baseline_shift_of(const Style& style) {
  if (style.is(Property::baseline_shift, "super")) return -0.4 * style.font.own;
  if (style.is(Property::baseline_shift, "sub")) return 0.2 * style.font.own;
  return -style.length_of(Property::baseline_shift, style.font.own, 0);
}

/// Gathers the letters of a text, with its blanks collapsed.
struct TextContent {
  Walk* walk;
  std::vector<TextSpan> spans{};
  std::vector<Letter> letters{};

  void add_element(pugi::xml_node element, TextSpan span) {
    const std::size_t first = letters.size();
    const std::size_t index = spans.size();
    if (!element.attribute("textLength").empty()) span.stretcher = element;
    spans.push_back(span);
    const Style& style = span.context.style;
    for (const pugi::xml_node child : element.children()) {
      const std::string_view name = local_name(child.name());
      if (child.type() != pugi::node_element) add_letters(child.value(), index);
      if ((name != "tspan" && name != "textPath" && name != "a") || !meets_conditions(child))
        continue;
      TextSpan inner = span;
      inner.context.style = walk->document->style_of(child, style);
      inner.context.opacity *= inner.context.style.opacity_of(Property::opacity);
      inner.drop += baseline_shift_of(inner.context.style);
      if (name == "textPath") inner.text_path = child;
      if (!inner.context.style.is(Property::display, "none")) add_element(child, inner);
    }
    place_letters(element, span.context, std::span(letters).subspan(first));
    const std::string_view mode = style[Property::writing_mode];
    walk->note(span.context,
               letters.size() > first && is_drawn(span.context) &&
                   (mode.starts_with("tb") || mode.starts_with("vertical")),
               "vertical texts drawn as level ones");
  }

  [[nodiscard]] bool is_drawn(const Context& context) const {
    return walk->reading->text != SvgText::none || context.purpose != Purpose::picture;
  }

  void add_letters(std::string_view text, std::size_t span) {
    const Style& style = spans[span].context.style;
    const bool keeps_blanks =
        style.is(Property::white_space, "pre") || style.is(Property::white_space, "pre-wrap");
    constexpr double points_to_a_letter = 10;  // at the least
    const auto is_past_ascii = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
    walk->note(spans[span].context,
               std::ranges::count_if(one_line(text), is_past_ascii) <
                   std::ranges::count_if(text, is_past_ascii),
               "texts with letters left out, which are not in UTF-8 (save the file as that)");
    // One letter shows that a text is left out.
    if (!is_drawn(spans[span].context)) text = trimmed(text).empty() ? "" : "a";
    walk->check_room(points_to_a_letter * static_cast<double>(letters.size() + text.size()));
    for (char32_t code : code_points_of(one_line(text))) {
      const auto own = static_cast<utf8proc_int32_t>(code);
      if (style.is(Property::text_transform, "uppercase"))
        code = static_cast<char32_t>(utf8proc_toupper(own));
      if (style.is(Property::text_transform, "lowercase"))
        code = static_cast<char32_t>(utf8proc_tolower(own));
      if (code != ' ' || keeps_blanks || (!letters.empty() && letters.back().code != ' '))
        letters.push_back({code, span});
    }
  }

  /// Gives an element's lists of places to those of its letters that no inner element has placed.
  static void place_letters(pugi::xml_node element, const Context& context, std::span<Letter> own) {
    for (std::size_t kind = 0; kind < place_names.size(); ++kind) {
      const auto words = split(element.attribute(place_names.at(kind)).value(), ", \t\r\n");
      const bool last_repeats = kind + 1 == place_names.size() && !words.empty();
      for (std::size_t i = 0; i < own.size() && (i < words.size() || last_repeats); ++i) {
        std::optional<double>& place = own[i].place.at(kind);
        if (!place)
          place = length_in(words[std::min(i, words.size() - 1)],
                            kind % 2 == 0 ? context.viewport.x : context.viewport.y,
                            context.style.font);
      }
    }
  }
};

/// Sets the letters in runs, and paints each chunk of runs once its anchor can be applied.
class TextSetter {
 public:
  TextSetter(Walk& walk, const std::vector<TextSpan>& spans) : walk_(&walk), spans_(&spans) {}

  void set(std::span<const Letter> letters) {
    while (!letters.empty()) {
      const Letter& first = letters.front();
      const TextSpan& span = (*spans_)[first.span];
      const bool changes_path = !chunk_.empty() && chunk_.front().span->text_path != span.text_path;
      if (first.x() || first.y() || changes_path) paint_chunk();
      pen_ = Point{first.x().value_or(pen_.x), first.y().value_or(pen_.y)} + first.step();
      if (chunk_.empty() && !span.text_path.empty()) pen_ = first.step();
      std::u32string text(1, first.code);
      while (text.size() < letters.size() &&
             goes_on(letters[text.size() - 1], letters[text.size()]) &&
             text.size() < limits::text_characters)
        text += letters[text.size()].code;
      letters = letters.subspan(text.size());
      chunk_.push_back({set_run(*walk_, text, span.context), &span, pen_, first.degrees()});
      pen_.x += chunk_.back().run.width;
      if (letters.empty() || (*spans_)[letters.front().span].stretcher != span.stretcher)
        stretch(span);
    }
    paint_chunk();
  }

 private:
  struct PlacedRun {
    TextRunShape run;
    const TextSpan* span;
    Point at;
    double degrees = 0;
  };

  /// Whether two letters are set together, and so may be kerned or joined.
  [[nodiscard]] bool goes_on(const Letter& last, const Letter& next) const {
    const TextSpan& span = (*spans_)[last.span];
    return last.span == next.span && next.place == Letter{}.place && last.degrees() == 0 &&
           span.text_path.empty() && !span.is_spread() &&
           !(last.code == ' ' && span.context.style.has(Property::word_spacing)) &&
           have_one_font(*walk_, last.code, next.code, span.context);
  }

  /// Gives the last runs the `textLength` of their element, which ends with them.
  void stretch(const TextSpan& span) {
    if (span.stretcher.empty()) return;
    const auto before = std::find_if(chunk_.rbegin(), chunk_.rend(), [&](const PlacedRun& placed) {
      return placed.span->stretcher != span.stretcher;
    });
    const std::span runs(before.base(), chunk_.end());
    const double start = runs.front().at.x;
    const double width = pen_.x - start;
    const double wanted =
        span.context.length_of(span.stretcher, "textLength", span.context.viewport.x);
    const bool is_broken = painted_stretcher_ == span.stretcher;
    walk_->note(span.context, is_broken, "texts in several pieces drawn without their textLength");
    if (is_broken || !(wanted > 0 && width > 0) || (span.is_spread() && runs.size() < 2)) return;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      PlacedRun& placed = runs[i];
      if (span.is_spread()) {
        const double gap = (wanted - width) / static_cast<double>(runs.size() - 1);
        placed.at.x += gap * static_cast<double>(i);
        if (i + 1 < runs.size()) placed.run.width += gap;
        continue;
      }
      placed.at.x = start + (placed.at.x - start) * wanted / width;
      placed.run.width *= wanted / width;
      for (Polyline& line : placed.run.lines) {
        for (Point& p : line) p.x *= wanted / width;
      }
    }
    pen_.x = start + wanted;
  }

  /// The path that a `<textPath>` names, in the text's units.
  [[nodiscard]] Polyline path_of(const TextSpan& span) const {
    const pugi::xml_node path = walk_->document->references.target_of(span.text_path);
    if (!is_shape(local_name(path.name()))) return {};
    const double scale = span.context.to_page.scale();
    Context context = context_within(*walk_, path, span.context);
    context.to_page = scaling(scale);
    context.purpose = Purpose::bounds;
    const std::size_t first = walk_->picture.shapes.size();
    visit(*walk_, path, context);
    Polyline line;
    for (const SvgShape& shape : take_shapes(*walk_, first)) {
      for (const Point p : shape.lines.front()) line.push_back(p / scale);
    }
    return line;
  }

  void paint_chunk() {
    if (chunk_.empty()) return;
    const TextSpan& lead = *chunk_.front().span;
    const Style& style = lead.context.style;
    const double width = chunk_.back().at.x + chunk_.back().run.width - chunk_.front().at.x;
    double share =
        style.is(Property::text_anchor, "end") == style.is(Property::direction, "rtl") ? 0 : 1;
    if (style.is(Property::text_anchor, "middle")) share = 0.5;
    for (PlacedRun& placed : chunk_) placed.at += Point{-share * width, placed.span->drop};
    if (lead.text_path.empty()) {
      for (PlacedRun& placed : chunk_) paint(placed, translation(placed.at));
    } else if (const Polyline path = path_of(lead); path.size() > 1) {
      paint_along(path, lead);
    }
    painted_stretcher_ = chunk_.back().span->stretcher;
    chunk_.clear();
  }

  void paint_along(const Polyline& path, const TextSpan& lead) {
    Ruler ruler(path);
    const double start = lead.context.length_of(lead.text_path, "startOffset", ruler.length());
    for (PlacedRun& placed : chunk_) {
      const double half = placed.run.width / 2;
      const double along = start + placed.at.x + half;
      if (!(along >= 0 && along <= ruler.length())) continue;
      const Ruler::Place place = ruler.at(along);
      paint(placed, translation(place.position) * rotation(place.heading) *
                        translation({-half, placed.at.y}));
    }
  }

  void paint(PlacedRun& placed, const Transform& to_user) {
    paint_run(*walk_, std::move(placed.run), to_user * rotation(direction(placed.degrees)),
              placed.span->context);
  }

  Walk* walk_;
  const std::vector<TextSpan>* spans_;
  std::vector<PlacedRun> chunk_;
  Point pen_;
  pugi::xml_node painted_stretcher_;
};

}  // namespace

void paint_text(Walk& walk, pugi::xml_node text, const Context& context) {
  TextContent content{&walk};
  TextSpan whole{context};
  whole.context.is_text = true;
  content.add_element(text, whole);
  while (!content.letters.empty() && content.letters.back().code == ' ') content.letters.pop_back();
  if (content.is_drawn(context)) {
    TextSetter(walk, content.spans).set(content.letters);
    return;
  }
  const bool shows = std::ranges::any_of(content.letters, [&](const Letter& letter) {
    const Context& own = content.spans[letter.span].context;
    const ContextPaints paints = paints_of(walk, own);
    return letter.code != ' ' && is_visible(own.style) &&
           paints.fill.alpha + paints.stroke.alpha > 0;
  });
  walk.note(context, shows,
            walk.part ? "texts left out (draw = true draws them)"
                      : R"(texts left out, since svg.text is "none")");
}

}  // namespace inkfield
