#include "formats/painter.h"

#include <new>

#include "core/error.h"

namespace inkfield {

Painter::Painter(cairo_surface_t* surface, double units_per_mm, Point origin)
    : surface_(surface, cairo_surface_destroy),
      context_(cairo_create(surface), cairo_destroy),
      units_per_mm_(units_per_mm),
      origin_(origin) {
  cairo_set_line_cap(context_.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(context_.get(), CAIRO_LINE_JOIN_ROUND);
}

void Painter::fill(Color color) {
  cairo_set_source_rgb(context_.get(), color.red(), color.green(), color.blue());
  cairo_paint(context_.get());
}

void Painter::take(const Pen& pen) {
  cairo_t* const context = context_.get();
  cairo_set_source_rgba(context, pen.color.red(), pen.color.green(), pen.color.blue(), pen.opacity);
  cairo_set_operator(context, pen.opacity < 1 ? CAIRO_OPERATOR_MULTIPLY : CAIRO_OPERATOR_OVER);
  cairo_set_line_width(context, pen.width * units_per_mm_);
}

void Painter::stroke_together(std::span<const Polyline> lines) {
  for (const Polyline& line : lines) {
    cairo_new_sub_path(context_.get());
    // Points are scaled here and not by Cairo, which would write a transform into the file.
    for (const Point mm : line) {
      const Point p = mm * units_per_mm_ - origin_;
      cairo_line_to(context_.get(), p.x, p.y);
    }
  }
  cairo_stroke(context_.get());
}

void Painter::finish() {
  cairo_status_t status = cairo_status(context_.get());
  cairo_surface_finish(surface());
  if (status == CAIRO_STATUS_SUCCESS) status = cairo_surface_status(surface());
  if (status != CAIRO_STATUS_SUCCESS) {
    throw RunError(std::string("Cairo failed: ") + cairo_status_to_string(status));
  }
}

cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned count) noexcept {
  try {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    return CAIRO_STATUS_SUCCESS;
  } catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
  }
}

}  // namespace inkfield
