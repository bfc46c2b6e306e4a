#include "recipe/stored.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/text.h"
#include "image/target.h"
#include "recipe/scenes.h"
#include "recipe/writer.h"
#include "shape/traced.h"

namespace inkfield {
namespace {

bool is_upright_rectangle(const Shape& shape) {
  const auto is_zero = [](const Distribution& value) {
    return std::holds_alternative<double>(value.form) && fixed(value) == 0;
  };
  return shape.size && is_zero(shape.rotate) && is_zero(shape.grow);
}

bool overhangs(const ImageSettings& image, const Canvas& canvas) {
  if (!image.pixels || image.fit != ImageFit::cover) return false;
  // The reduced photo's sides are whole pixels, so its shape is off by a little.
  const Box box = placed_box(*image.pixels, image.fit, canvas);
  return !canvas.box.grown(box.size().x / static_cast<double>(image.pixels->width)).encloses(box);
}

/// The pixels are cropped already, and need no hash beside them.
void keep_pixels_or_hash(ImageSettings& image, bool keeps_pixels) {
  if (!image.pixels) return;
  if (keeps_pixels) {
    image.crop = {};
    image.hash.reset();
  } else {
    image.pixels.reset();
  }
}

/// Blanks the name of a shape's logo or font file, and keeps its outlines valid.
void forget_file(Shape& shape) {
  if (!shape.traced || (!shape.svg && !names_a_font_file(shape.font))) return;
  (shape.svg ? *shape.svg : shape.font).clear();
  shape.traced = with_source_hash(*shape.traced, shape);
}

}  // namespace

bool hides_part_of_photo(const Recipe& sheet, std::size_t scene) {
  const Scene& own = scene_at(sheet, scene);
  if (!own.image) return false;
  const Canvas canvas = lay_out(sheet.page).canvas;
  if (!own.image->tone || canvas.round || sheet.frame || !own.forces.obstacles.empty()) return true;
  if (scene > 0 && sheet.scenes[scene - 1].inside) {
    const auto window =
        std::ranges::find(sheet.shapes, sheet.scenes[scene - 1].inside, &Shape::name);
    if (own.image->fit == ImageFit::cover || !is_upright_rectangle(*window)) return true;
  }
  return overhangs(*own.image, canvas) ||
         std::ranges::any_of(own.families, [](const Family& f) { return f.inside || f.outside; }) ||
         std::ranges::any_of(std::span(sheet.scenes).subspan(scene), [](const NamedScene& front) {
           return front.hiding.margin.has_value();
         });
}

std::string stored_text(Recipe recipe) {
  for (std::size_t i = 0; i < scene_count(recipe); ++i) {
    if (std::optional<ImageSettings>& image = scene_at(recipe, i).image)
      keep_pixels_or_hash(*image, image->embed.value_or(!hides_part_of_photo(recipe, i)));
  }
  std::erase_if(recipe.shapes,
                [](const Shape& shape) { return shape.is_traced() && shape.is_idle; });
  for (Shape& shape : recipe.shapes) forget_file(shape);
  return to_toml(std::move(recipe), Comments::none);
}

std::string config_text(Recipe recipe) {
  for (std::size_t i = 0; i < scene_count(recipe); ++i) {
    if (std::optional<ImageSettings>& image = scene_at(recipe, i).image)
      keep_pixels_or_hash(*image, image->embed.value_or(true));
  }
  return to_toml(std::move(recipe), Comments::help);
}

}  // namespace inkfield
