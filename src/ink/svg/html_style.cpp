#include "svg/html_style.h"

#include <algorithm>

#include "core/text.h"

namespace inkfield {
namespace {

/// Tags, and what browsers declare for them.
constexpr auto tag_defaults = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"html body div section article header footer main table tr li dt dd hr", "display:block"},
    {"head style script title", "display:none"},
    {"p blockquote dl", "display:block;margin:1em 0"},
    {"ul ol", "display:block;margin:1em 0;padding-left:40px"},
    {"center", "display:block;text-align:center"},
    {"pre", "display:block;margin:1em 0;white-space:pre;font-family:monospace"},
    {"h1", "display:block;font-weight:bold;font-size:2em;margin:.67em 0"},
    {"h2", "display:block;font-weight:bold;font-size:1.5em;margin:.83em 0"},
    {"h3", "display:block;font-weight:bold;font-size:1.17em;margin:1em 0"},
    {"h4 h5 h6", "display:block;font-weight:bold;margin:1.33em 0"},
    {"b strong th", "font-weight:bold"},
    {"i em cite var", "font-style:italic"},
    {"code tt kbd samp", "font-family:monospace"},
    {"small sub sup", "font-size:smaller"},
});

std::size_t place_of(Property property) {
  return static_cast<std::size_t>(property) - static_cast<std::size_t>(Property::text_align);
}

std::vector<Declaration> defaults_for(pugi::xml_node element) {
  std::vector<Declaration> declarations;
  const std::string tag = lower_case(local_name(element.name()));
  for (const auto& [tags, css] : tag_defaults) {
    if (std::ranges::count(split(tags, " "), tag) > 0) add_declarations(css, declarations);
  }
  if (tag == "font")
    declarations.push_back({Property::font_family, element.attribute("face").value()});
  declarations.push_back({Property::text_align, element.attribute("align").value()});
  return declarations;
}

HtmlStyle styled(Context context, const std::vector<Declaration>& declarations, HtmlStyle html) {
  for (const auto& [property, value] : {std::pair{Property::fill, "currentcolor"},
                                        {Property::fill_opacity, ""},
                                        {Property::stroke, "none"},
                                        {Property::dominant_baseline, ""}})
    context.style.values.at(static_cast<std::size_t>(property)) = value;
  context.is_text = true;
  html.context = std::make_shared<Context>(std::move(context));
  html.layout = {};
  for (const Declaration& own : declarations) {
    if (own.property > Property::custom && own.value != "inherit")
      html.layout.at(place_of(own.property)) = own.value;
  }
  if (!html[Property::text_align].empty()) html.text_align = html.share_of(Property::text_align);
  if (!html[Property::line_height].empty()) html.line_height = html[Property::line_height];
  return html;
}

}  // namespace

std::string_view HtmlStyle::operator[](Property property) const {
  return property > Property::custom ? layout.at(place_of(property)) : style()[property];
}

std::optional<double> HtmlStyle::length_of(Property property, double whole) const {
  return length_in((*this)[property], whole, style().font);
}

Box HtmlStyle::sides_from(Property top, double whole) const {
  const auto side = [&](int clockwise) {
    return length_of(static_cast<Property>(static_cast<int>(top) + clockwise), whole).value_or(0);
  };
  return {{side(3), side(0)}, {side(1), side(2)}};
}

double HtmlStyle::share_of(Property alignment) const {
  const std::string_view word = (*this)[alignment];
  if (word.ends_with("center")) return 0.5;
  return word.ends_with("end") || word.ends_with("right") ? 1 : 0;
}

double HtmlStyle::line_units() const {
  const double size = style().font.own;
  if (const auto times = number_in<double>(line_height)) return *times * size;
  return length_in(line_height, size, style().font).value_or(1.15 * size);
}

HtmlStyle html_style_within(Walk& walk, pugi::xml_node foreign_object, const Context& context) {
  return styled(context, walk.document->css.declarations_for(foreign_object), {});
}

HtmlStyle html_style_of(Walk& walk, pugi::xml_node element, const HtmlStyle& parent) {
  std::vector<Declaration> declarations = defaults_for(element);
  std::ranges::copy(walk.document->css.declarations_for(element), std::back_inserter(declarations));
  Context context = *parent.context;
  context.style = computed_style(declarations, parent.style());
  context.opacity *= context.style.opacity_of(Property::opacity);
  HtmlStyle html = styled(std::move(context), declarations, parent);
  const std::string_view tag = local_name(element.name());
  if (tag == "sub" || tag == "sup")
    html.drop += (tag == "sub" ? 0.2 : -0.35) * parent.style().font.own;
  return html;
}

}  // namespace inkfield
