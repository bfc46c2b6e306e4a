#pragma once

#include <cairo.h>

#include <memory>
#include <span>
#include <string>

#include "drawing/drawing.h"

namespace inkfield {

/// Owns a Cairo surface, and strokes on it as a pen would.
class Painter {
 public:
  /// Takes over `surface`. `units_per_mm` is the surface's resolution, and `origin` the place on
  /// the page, in its own units, that its top left corner shows.
  Painter(cairo_surface_t* surface, double units_per_mm, Point origin = {});

  void fill(Color color);
  void take(const Pen& pen);
  void stroke(const Polyline& line) { stroke_together({&line, 1}); }
  /// Strokes the lines as one path, in which translucent ink does not build up.
  void stroke_together(std::span<const Polyline> lines);
  /// Completes the surface's output. Cairo reports its errors only here.
  void finish();

  [[nodiscard]] cairo_surface_t* surface() const { return surface_.get(); }
  [[nodiscard]] cairo_t* context() const { return context_.get(); }

 private:
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_;
  double units_per_mm_;
  Point origin_;
};

/// A write function for Cairo's stream surfaces, whose closure is a std::string.
cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned count) noexcept;

}  // namespace inkfield
