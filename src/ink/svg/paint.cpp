#include "svg/paint.h"

#include <algorithm>

#include "core/limits.h"
#include "svg/measures.h"

namespace inkfield {
namespace {

constexpr Paint unknown_paint{{}, Paint::Kind::unknown};

/// An empty text is black.
Paint plain_paint(std::string_view text, const Style& style) {
  if (is_keyword(text, "none")) return no_paint;
  if (is_keyword(text, "currentcolor")) text = style[Property::color];
  if (text.empty()) return {};
  const std::optional<CssColor> color = parse_css_color(text);
  return color ? Paint{*color} : unknown_paint;
}

bool is_stop(pugi::xml_node node) { return local_name(node.name()) == "stop"; }

Paint mean_of(const Gradient& gradient) {
  if (gradient.stops.empty()) return no_paint;
  ColorSum sum;
  GradientStop last{0, gradient.stops.front().color};
  bool varies = false;
  for (const GradientStop& stop : gradient.stops) {
    sum.add(last.color, (stop.offset - last.offset) / 2);
    sum.add(stop.color, (stop.offset - last.offset) / 2);
    varies = varies || last.color.color != stop.color.color || last.color.alpha != stop.color.alpha;
    last = stop;
  }
  sum.add(last.color, 1 - last.offset);
  return varies ? Paint{sum.mean(), Paint::Kind::gradient, &gradient} : Paint{sum.mean()};
}

}  // namespace

Paint PaintResolver::paint_of(Property property, const Style& style, const ContextPaints& context) {
  std::string_view text = style[property];
  if (text.empty() && property == Property::stroke) return no_paint;
  if (text == "context-fill") return context.fill;
  if (text == "context-stroke") return context.stroke;
  if (!text.starts_with("url(")) return plain_paint(text, style);

  const pugi::xml_node server = document_->references.take_url(text);
  const std::string_view name = local_name(server.name());
  if (name == "pattern") return unknown_paint;
  if (!name.ends_with("Gradient")) return text.empty() ? no_paint : plain_paint(text, style);
  const auto [found, is_new] = gradients_.try_emplace(server);
  auto& [gradient, mean] = found->second;
  if (is_new) {
    gradient = read_gradient(server);
    mean = mean_of(gradient);
  }
  return mean;
}

Gradient PaintResolver::read_gradient(pugi::xml_node element) {
  Gradient gradient;
  for (; !element.empty() && std::ssize(gradient.chain) < limits::svg_depth;
       element = document_->references.target_of(element))
    gradient.chain.push_back(element);
  const auto owner = std::ranges::find_if(
      gradient.chain, [](pugi::xml_node link) { return !link.find_child(is_stop).empty(); });
  if (owner == gradient.chain.end()) return gradient;
  double offset = 0;
  for (const pugi::xml_node stop : owner->children()) {
    if (!is_stop(stop)) continue;
    const Style& style = document_->own_style_of(stop);
    CssColor own = plain_paint(style[Property::stop_color], style);
    own.alpha *= style.opacity_of(Property::stop_opacity);
    offset = std::clamp(length_in(stop.attribute("offset").value(), 1).value_or(0), offset, 1.0);
    gradient.stops.push_back({offset, own});
  }
  return gradient;
}

}  // namespace inkfield
