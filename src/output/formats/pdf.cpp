#include "formats/pdf.h"

#include <cairo-pdf.h>

#include "core/units.h"
#include "formats/painter.h"

namespace inkfield {

cairo_surface_t* pdf_surface(cairo_write_func_t write, void* closure, Point page_mm,
                             const std::string& title) {
  const Point size = page_mm * pt_per_mm;
  cairo_surface_t* const surface =
      cairo_pdf_surface_create_for_stream(write, closure, size.x, size.y);
  // Cairo leaves out a date that it cannot parse; without one it would write the present time.
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "inkfield");
  if (!title.empty())
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title.c_str());
  return surface;
}

std::string encode_pdf(const Drawing& drawing, const FileOptions& options) {
  const Progress progress = options.progress.stage("writing PDF");
  std::string bytes;
  Painter painter(pdf_surface(append_to_string, &bytes, drawing.page.size, options.title),
                  pt_per_mm);
  if (options.machines.pdf.paper) painter.fill(drawing.page.paper);
  for (const Layer& layer : drawing.layers) {
    painter.take(layer.pen);
    for (const Polyline& stroke : layer.strokes) {
      progress.check();
      painter.stroke(stroke);
    }
  }
  painter.finish();
  return bytes;
}

}  // namespace inkfield
