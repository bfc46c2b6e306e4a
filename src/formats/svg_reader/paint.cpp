#include "formats/svg_reader/paint.h"

#include <algorithm>

#include "core/limits.h"
#include "formats/svg_reader/measures.h"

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

/// Sums colours by their weights and alphas.
struct ColorSum {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 0;

  void add(CssColor paint, double weight) {
    red += weight * paint.alpha * paint.color.red();
    green += weight * paint.alpha * paint.color.green();
    blue += weight * paint.alpha * paint.color.blue();
    alpha += weight * paint.alpha;
  }
};

}  // namespace

Paint Palette::paint_of(Property property, const Style& style, const ContextPaints& context) {
  std::string_view text = style[property];
  if (text.empty() && property == Property::stroke) return no_paint;
  if (text == "context-fill") return context.fill;
  if (text == "context-stroke") return context.stroke;
  if (!text.starts_with("url(")) return plain_paint(text, style);

  const pugi::xml_node server = document_->references.take_url(text);
  const std::string_view name = local_name(server.name());
  if (name == "pattern") return unknown_paint;
  if (!name.ends_with("Gradient")) return text.empty() ? no_paint : plain_paint(text, style);
  if (!gradients_.contains(server)) gradients_[server] = mean_of(server);
  return gradients_[server];
}

Paint Palette::mean_of(pugi::xml_node gradient) {
  for (int link = 0; link < limits::svg_depth && gradient.find_child(is_stop).empty(); ++link)
    gradient = document_->references.target_of(gradient);
  ColorSum sum;
  std::optional<CssColor> last;
  double offset = 0;
  bool varies = false;
  for (const pugi::xml_node stop : gradient.children()) {
    if (!is_stop(stop)) continue;
    const Style& style = document_->own_style_of(stop);
    CssColor own = plain_paint(style[Property::stop_color], style);
    own.alpha *= style.opacity_of(Property::stop_opacity);
    const double next =
        std::clamp(length_in(stop.attribute("offset").value(), 1).value_or(0), offset, 1.0);
    const CssColor before = last.value_or(own);
    sum.add(before, (next - offset) / 2);
    sum.add(own, (next - offset) / 2);
    varies = varies || before.color != own.color || before.alpha != own.alpha;
    last = own;
    offset = next;
  }
  if (last) sum.add(*last, 1 - offset);
  if (sum.alpha == 0) return no_paint;
  return {{color_of(sum.red / sum.alpha, sum.green / sum.alpha, sum.blue / sum.alpha),
           std::min(sum.alpha, 1.0)},
          varies ? Paint::Kind::gradient : Paint::Kind::plain};
}

}  // namespace inkfield
