// A gradient, as the steps of flat colour that pens can draw.

#pragma once

#include <vector>

#include "geometry/rings.h"
#include "geometry/tracer.h"
#include "svg/css_color.h"
#include "svg/references.h"

namespace inkfield {

struct GradientStop {
  double offset = 0;  // from 0 to 1, and no less than the one before
  CssColor color;
};

struct Gradient {
  std::vector<pugi::xml_node> chain;  // its element, and those that it takes attributes from
  std::vector<GradientStop> stops;
};

/// Sums colours by their weights and alphas.
struct ColorSum {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 0;

  void add(CssColor paint, double weight);
  /// The weights must sum to 1.
  [[nodiscard]] CssColor mean() const;
};

/// Where a gradient is close to one colour.
struct GradientStep {
  Rings area;  // on the page, by the even-odd rule; empty if it is the only step
  CssColor color;
};

/// An element that a gradient paints.
struct GradientUser {
  Transform to_page;
  Point viewport;
  Box own_box;  // round its outline, in its user units
  Box painted;  // on the page
};

/// Steps that together cover what is painted. Within each, no channel varies by more than `range`,
/// of 1. There are none if the gradient has no extent, or would take too many.
[[nodiscard]] std::vector<GradientStep> steps_of(const Gradient& gradient, const GradientUser& user,
                                                 double range, const Progress& progress);

}  // namespace inkfield
