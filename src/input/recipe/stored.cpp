#include "recipe/stored.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/files.h"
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

/// Whether a family's trails may never reach some of the canvas.
bool leaves_parts_bare(const ImageSettings& image, const Family& family) {
  if (!uses_trails(image) || (image.style == PhotoStyle::trails && image.follow > 0)) return false;
  const SpawnShape shape = family.spawn.shape;
  return !family.particles.empty() ||
         (shape != SpawnShape::canvas && shape != SpawnShape::rect && shape != SpawnShape::image);
}

/// The pixels are cropped already, and need no hash beside them.
void keep_pixels_or_hash(ImageSettings& image, bool keeps_pixels) {
  if (!image.pixels) return;
  if (keeps_pixels) {
    image.crop = {};
    image.hash.reset();
    image.keep.reset();
    image.drop.reset();
  } else {
    image.pixels.reset();
    // Its outline would show who was there. Strokes make it again, and a mask must be named again.
    if (image.cutout && !image.keep && !image.drop)
      image.mask = std::string(lost_mask_prefix) + hash_of(to_text(*image.cutout));
    image.cutout.reset();
  }
}

/// Blanks the name of a shape's logo, font or route, and keeps its outlines valid.
void forget_file(Shape& shape) {
  if (!shape.traced || (shape.text && !names_a_font_file(shape.font))) return;
  (shape.route ? *shape.route : shape.svg ? *shape.svg : shape.font).clear();
  shape.traced = with_source_hash(*shape.traced, shape);
}

/// What was in them is embedded, and a map's name may say where it lies.
void forget_files(Depth& depth) {
  for (Solid& solid : depth.solids) solid.mesh.reset();
  if (!depth.terrain) return;
  depth.terrain->file.reset();
  depth.terrain->route.reset();
}

}  // namespace

bool hides_part_of_photo(const Recipe& recipe, std::size_t scene) {
  const Scene& own = recipe.scenes[scene];
  if (!own.image) return false;
  const Canvas canvas = lay_out(recipe.page).canvas;
  if (!own.image->tone || own.image->vignette > 0 || canvas.round || recipe.frame ||
      !own.forces.obstacles.empty())
    return true;
  if (own.inside) {
    const auto window = std::ranges::find(recipe.shapes, own.inside, &Shape::name);
    if (own.image->fit == ImageFit::cover || !is_upright_rectangle(*window)) return true;
  }
  const auto is_confined = [&](const Family& family) {
    return family.inside || family.outside || leaves_parts_bare(*own.image, family);
  };
  return overhangs(*own.image, canvas) || std::ranges::any_of(own.families, is_confined) ||
         std::ranges::any_of(recipe.shapes,
                             [](const Shape& s) { return s.hatch || hides_others(s); }) ||
         std::ranges::any_of(std::span(recipe.scenes).subspan(scene + 1),
                             [](const Scene& front) { return front.hiding.margin.has_value(); });
}

bool can_blank_photo(const Recipe& recipe, std::size_t scene) {
  const Scene& own = recipe.scenes[scene];
  if (!own.image || !own.image->blank_hidden || !own.image->tone || recipe.frame ||
      own.families.empty() || (own.paths.fit && !own.forces.obstacles.empty()))
    return false;
  const Family& first = own.families.front();
  std::vector<std::string> kept_clear =
      first.outside ? as_list(*first.outside) : std::vector<std::string>{};
  for (const Obstacle& obstacle : own.forces.obstacles) {
    if (obstacle.shape) std::ranges::copy(as_list(*obstacle.shape), std::back_inserter(kept_clear));
  }
  // The photo's lines run on under any other hatching, and only half show.
  const auto veils_it = [&](const Shape& shape) {
    const bool is_clear_round_it = hides_others(shape) && (scene == 0 || shape.front);
    return (shape.hatch || hides_others(shape)) && !is_clear_round_it &&
           !is_among(shape.name, kept_clear);
  };
  const auto has_its_own_part = [&](const Family& family) {
    return leaves_parts_bare(*own.image, family) ||
           (&family != &first && (family.inside || family.outside));
  };
  return std::ranges::none_of(recipe.shapes, veils_it) &&
         std::ranges::none_of(own.families, has_its_own_part);
}

std::string stored_text(const Workshop& workshop, const std::string& title) {
  return to_toml(workshop, title, Comments::none);
}

std::string stored_text(Recipe recipe) {
  if (!has_picture(recipe)) return stored_text(recipe, recipe.title);
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    forget_files(recipe.scenes[i].depth);
    if (std::optional<ImageSettings>& image = recipe.scenes[i].image)
      keep_pixels_or_hash(
          *image, image->embed.value_or(image->is_blanked || !hides_part_of_photo(recipe, i)));
  }
  std::erase_if(recipe.shapes,
                [](const Shape& shape) { return shape.is_traced() && shape.is_idle; });
  for (Shape& shape : recipe.shapes) forget_file(shape);
  if (recipe.caption && recipe.caption->glyphs) recipe.caption->font.reset();
  return to_toml(std::move(recipe), Comments::none);
}

std::string config_text(Recipe recipe) {
  if (!has_picture(recipe)) return to_toml(recipe, recipe.title, Comments::help);
  for (Scene& scene : recipe.scenes) {
    forget_files(scene.depth);
    if (scene.image) keep_pixels_or_hash(*scene.image, scene.image->embed.value_or(true));
  }
  return to_toml(std::move(recipe), Comments::help);
}

}  // namespace inkfield
