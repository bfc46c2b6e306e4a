#include "app/fonts.h"

#include "geometry/rings.h"
#include "text/lettering.h"

namespace inkfield {

std::vector<std::pair<std::string, std::string>> font_list() {
  std::vector<std::pair<std::string, std::string>> fonts;
  for (const BuiltInFace& face : built_in_faces()) fonts.emplace_back(face.name, face.about);
  fonts.emplace_back(default_font, "outlines, to hatch or to fill with trails; a shape's default");
  fonts.emplace_back("DejaVu Serif Bold", "outlines, with serifs");
  return fonts;
}

WrittenFiles write_font_samples(const OutputRequest& request) {
  const Workshop workshop{
      {.orientation = Orientation::portrait}, {{"ink", {0}, 0.25, 1, {}}}, {}, {}};
  Drawing sheet = blank_drawing(lay_out(workshop.page), workshop.pens);
  const Outputs outputs = check_outputs(request, "fonts.png", sheet, {});
  const Box& canvas = sheet.page.canvas.box;
  std::vector<Polyline>& strokes = sheet.layers[0].strokes;
  Point start = canvas.low;
  for (const BuiltInFace& own : built_in_faces()) {
    append(strokes, lettering(own.name, start + Point{0, 3}, 2));
    const SharedFace face = stroke_face_named(own.name);
    for (const auto& [text, height, drop] :
         {std::tuple{"Dear Zoë, please join us at 7:30", 6.0, 13.0},
          {"Łucja & Søren, François, Nguyễn, Ελένης, Юлія Щербак", 3.6, 22.5}}) {
      const double fitted = std::min(height, canvas.size().x / lettering_width(text, 1, 0, *face));
      append(strokes, lettering(text, start + Point{0, drop}, fitted, 0, 0, *face));
    }
    start.y += canvas.size().y / static_cast<double>(built_in_faces().size());
  }
  return write_outputs(outputs, sheet, file_options(workshop, "Fonts"), no_progress);
}

}  // namespace inkfield
