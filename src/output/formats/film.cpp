#include "formats/film.h"

#include <utility>
#include "core/units.h"
#include "formats/film_writer.h"
#include "formats/painter.h"
#include "geometry/ruler.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

constexpr double lift_mm = 8;  // the line that a pen draws in about the time of a lift

Painter painter_on(Image& image, double dpi) {
  const auto width = static_cast<int>(image.width);
  return {cairo_image_surface_create_for_data(image.row(0), CAIRO_FORMAT_RGB24, width,
                                              static_cast<int>(image.height), 4 * width),
          dpi / mm_per_inch};
}

/// Inks a drawing bit by bit.
class SlowPen {
 public:
  SlowPen(const Drawing& drawing, double dpi)
      : drawing_(&drawing),
        dpi_(dpi),
        sheet_(rasterise(blank_like(drawing), dpi)),
        painter_(painter_on(sheet_, dpi)) {}

  /// Goes on for so many mm, of which each lift takes its share.
  void draw_on(double mm) {
    while (mm > 0 && layer_ < drawing_->layers.size()) {
      const Layer& layer = drawing_->layers[layer_];
      if (stroke_ == layer.strokes.size()) {
        ++layer_;
        stroke_ = 0;
        continue;
      }
      Ruler& ruler = ruler_ ? *ruler_ : ruler_.emplace(layer.strokes[stroke_]);
      const double from = std::max(along_, 0.0);
      const double step = std::min(mm, ruler.length() - along_);
      along_ += step;
      painter_.take(layer.pen);
      if (along_ > from)
        painter_.stroke(
            ruler.slice(from, std::min(along_, ruler.length()), drawing_->page.whole()));
      tip_ = ruler.at(std::clamp(along_, 0.0, ruler.length())).position;
      color_ = layer.pen.color;
      if (std::exchange(mm, mm - step) == step) break;
      ++stroke_;
      ruler_.reset();
      along_ = -lift_mm;
    }
  }

  /// The sheet so far, with a ring where the pen is.
  [[nodiscard]] const Image& frame() {
    cairo_surface_flush(painter_.surface());
    frame_ = sheet_;
    Painter over = painter_on(frame_, dpi_);
    const double radius = length(drawing_->page.size) / 170;
    for (const auto& [color, width] :
         {std::pair{drawing_->page.paper, radius}, {color_, radius / 3}}) {
      over.take({{}, color, width, 1, {}});
      over.stroke(arc({tip_, radius}, 0, 360, radius / 50));
    }
    over.finish();
    return frame_;
  }

 private:
  const Drawing* drawing_;
  double dpi_;
  Image sheet_;
  Painter painter_;
  Image frame_;
  std::size_t layer_ = 0;
  std::size_t stroke_ = 0;
  std::optional<Ruler> ruler_;  // of that stroke
  double along_ = -lift_mm;     // below 0 while the pen is on its way there
  Point tip_;
  Color color_;
};

}  // namespace

void write_film(const std::filesystem::path& path, const Drawing& drawing, double seconds,
                const Progress& progress) {
  FilmWriter film(path, drawing);
  const double dpi = film.dpi_for(drawing.page);
  const int frames = film.frames_in(seconds);
  const int moving = frames - film.frames_in(std::min(0.15 * seconds, 2.0));
  double whole_mm = ink_length(drawing);
  for (const Layer& layer : drawing.layers)
    whole_mm += lift_mm * static_cast<double>(layer.strokes.size());
  const Image finished = rasterise(drawing, dpi, progress.silent());
  SlowPen pen(drawing, dpi);
  for (int frame = 0; frame < frames; ++frame) {
    progress.report(1.0 * frame / frames);
    if (frame < moving) pen.draw_on(whole_mm / (moving + 1));
    film.add(frame < moving ? pen.frame() : finished);
  }
  film.finish();
}

}  // namespace inkfield
