#pragma once

#include <cstdint>
#include <map>

#include "svg/css_color.h"
#include "svg/document.h"
#include "svg/gradient.h"

namespace inkfield {

/// A fill or a stroke's paint, as one colour. Its alpha is 0 for none.
struct Paint : CssColor {
  enum class Kind : std::uint8_t {
    plain,
    gradient,  // of which this is the mean
    unknown,   // a pattern, or a colour that is not read, for which this is black
  };
  Kind kind = Kind::plain;
  const Gradient* gradient = nullptr;  // for as long as its resolver lives
};

constexpr Paint no_paint{{{}, 0}};

/// The paints of the element that a marker or a `<use>` belongs to.
struct ContextPaints {
  Paint fill = no_paint;
  Paint stroke = no_paint;
};

/// Resolves the paints of one document.
class PaintResolver {
 public:
  explicit PaintResolver(SvgDocument& document) : document_(&document) {}

  /// `property` is the fill or the stroke, whose opacity is not applied.
  [[nodiscard]] Paint paint_of(Property property, const Style& style, const ContextPaints& context);

 private:
  [[nodiscard]] Gradient read_gradient(pugi::xml_node element);

  SvgDocument* document_;
  std::map<pugi::xml_node, std::pair<Gradient, Paint>> gradients_;  // each with its mean
};

}  // namespace inkfield
