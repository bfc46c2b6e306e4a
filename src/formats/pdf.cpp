#include "formats/pdf.h"

#include <cairo-pdf.h>

#include "core/units.h"
#include "formats/painter.h"

namespace inkfield {

std::string encode_pdf(const Drawing& drawing, const FileOptions& options) {
  options.progress("writing PDF", 0);
  std::string bytes;
  const Point size = drawing.page.size * pt_per_mm;
  Painter painter(cairo_pdf_surface_create_for_stream(append_to_string, &bytes, size.x, size.y),
                  pt_per_mm);
  // Cairo leaves out a date that it cannot parse; without one it would write the present time.
  cairo_pdf_surface_set_metadata(painter.surface(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  cairo_pdf_surface_set_metadata(painter.surface(), CAIRO_PDF_METADATA_CREATOR, "inkfield");
  if (!options.title.empty()) {
    cairo_pdf_surface_set_metadata(painter.surface(), CAIRO_PDF_METADATA_TITLE,
                                   options.title.c_str());
  }
  for (const Layer& layer : drawing.layers) {
    painter.take(layer.pen);
    for (const Polyline& stroke : layer.strokes) painter.stroke(stroke);
  }
  painter.finish();
  return bytes;
}

}  // namespace inkfield
