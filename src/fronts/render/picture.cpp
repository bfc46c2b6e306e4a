#include "render/picture.h"

#include <fmt/format.h>

#include <functional>
#include <map>

#include "compose/layering.h"
#include "compose/shape_ink.h"
#include "core/error.h"
#include "core/text.h"
#include "paths/passes.h"
#include "recipe/texts.h"
#include "render/blanking.h"
#include "render/scene_ink.h"

namespace inkfield {
namespace {

std::string lines_key(const Drawing& drawing, const Progress& progress) {
  std::string key = key_of(fingerprint(drawing, progress), cache_key(drawing.page));
  for (const Layer& layer : drawing.layers) {
    key = key_of(key, layer.strokes.size(), vertex_count(layer.lettering), layer.pen.name,
                 layer.pen.width, layer.pen.coat_width());
  }
  return key;
}

/// What a shape hides. A logo's eyes, counters and slits are closed, or scraps would show in them.
SharedPolygon cover_of(const Shape& shape, const SharedPolygon& area, const Progress& progress) {
  if (!shape.draw) return area;
  const double reach = std::min(0.04 * length(bounds(area->rings()).size()), 8.0);
  Rings closed = grown(grown(area->rings(), reach, progress), -reach, progress);
  append(closed, area->rings());
  return std::make_shared<Polygon>(filled(closed, FillRule::nonzero, progress));
}

/// Builds a picture from the back to the front.
class Composer {
 public:
  Composer(const Recipe& recipe, const PlacedShapes& shapes, const Progress& progress)
      : recipe_(&recipe), progress_(&progress), shapes_(shapes) {
    picture_.drawing = blank_drawing(lay_out(recipe.page), recipe.pens);
  }

  /// `ink_of_scene` is asked for each in turn, so that too many points are refused early.
  Picture draw(const std::function<SceneInk(std::size_t)>& ink_of_scene) && {
    for (std::size_t index = 0; index < recipe_->scenes.size(); ++index) {
      add_scene(index, ink_of_scene(index));
      add_shapes(index);
    }
    add_shapes(recipe_->scenes.size());
    for (const auto& [part, paths] : own_paths_) drop_short(parts_[part], *paths);
    warn_about_shapes();
    gather(picture_.drawing, parts_);
    check_ink_length(picture_.drawing);
    picture_.fingerprint = fingerprint(picture_.drawing, *progress_);
    if (picture_.warnings.empty() && !has_ink(picture_.drawing))
      picture_.warnings.push_back("the drawing is empty: " + why_empty_);
    return std::move(picture_);
  }

 private:
  /// A shape's ink lies with the last scene that is inside it, or else with the back one.
  [[nodiscard]] std::size_t depth_of(const Shape& shape) const {
    if (shape.front || hides_others(shape)) return recipe_->scenes.size();
    std::size_t depth = recipe_->scenes.size() - 1;
    while (depth > 0 && recipe_->scenes[depth].inside != shape.name) --depth;
    return depth;
  }

  void add_shapes(std::size_t depth) {
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      const Shape& shape = recipe_->shapes[i];
      if ((!shape.outline && !shape.hatch) || depth_of(shape) != depth) continue;
      Drawing ink = blank_like(picture_.drawing);
      draw_shape(shape, shapes_[i], ink, *progress_);
      for (std::size_t pen = 0; pen < ink.layers.size(); ++pen)
        append(picture_.drawing.layers[pen].lettering, ink.layers[pen].strokes);
      // No join between two hatch lines may cut across a counter.
      const SharedPolygon rim =
          std::make_shared<Polygon>(grown(shapes_[i].area->rings(), 0.003, *progress_));
      for (Layer& layer : ink.layers) layer.barriers.add(rim);
      warn_of_crossed_texts(i);
      if (hides_others(shape))
        hide_behind(silhouette_of(ink, *cover_of(shape, shapes_[i].area, *progress_),
                                  shape.hides.value_or(0)),
                    progress_->silent(), shape.in_register == true);
      add_part(std::move(ink), true);
      if (has_ink(parts_.back())) {
        drawn_shapes_.emplace(parts_.size() - 1, &shape);
      } else {
        picture_.warnings.push_back(fmt::format(
            "the shape \"{}\" draws nothing on the canvas; its center counts from the "
            "canvas's{}",
            shape.name, shape.hatch ? ", and hatch.spacing must be less than its size" : ""));
      }
    }
  }

  /// A long name, or one on two lines, can reach into the next text of a card.
  void warn_of_crossed_texts(std::size_t index) {
    const Shape& shape = recipe_->shapes[index];
    for (std::size_t i = 0; i < index && shape.text && hides_others(shape); ++i) {
      const auto is_under_it = [&](const Polyline& stroke) {
        return std::ranges::any_of(stroke,
                                   [&](Point p) { return shapes_[index].area->contains(p); });
      };
      if (recipe_->shapes[i].text && hides_others(recipe_->shapes[i]) &&
          std::ranges::any_of(shapes_[i].track, is_under_it))
        picture_.warnings.push_back(fmt::format(
            R"(the texts "{}" and "{}" run into each other; move them apart, or give one a height)",
            shapes_[i].name, shape.name));
    }
  }

  void warn_about_shapes() {
    for (const auto& [part, shape] : drawn_shapes_) {
      if (!has_ink(parts_[part]))
        picture_.warnings.push_back(fmt::format(
            "the shape \"{}\" is all hidden behind a scene or a shape; give it front = true",
            shape->name));
    }
    // Other shapes often run off the canvas on purpose.
    const Box canvas = picture_.drawing.page.canvas.box.grown(0.01);
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      const Shape& shape = recipe_->shapes[i];
      if ((shape.text || shape.draw) && !canvas.encloses(shapes_[i].area->box()))
        picture_.warnings.push_back(fmt::format(
            "the {} of the shape \"{}\" runs off the canvas; make it smaller, or move its center",
            shape.text ? "text" : "logo", shape.name));
    }
  }

  void add_part(Drawing ink, bool may_overhang) {
    if (may_overhang) ink = clip_to(std::move(ink), picture_.drawing.page.canvas, *progress_);
    for (const Layer& layer : ink.layers) points_ += vertex_count(layer.strokes);
    if (points_ > limits::points && !parts_.empty()) {
      throw InputError(
          fmt::format("the drawing has grown past the limit of {} million points; draw less",
                      limits::points / 1'000'000));
    }
    parts_.push_back(std::move(ink));
  }

  void add_scene(std::size_t index, SceneInk scene) {
    const Scene* const own = index > 0 ? &recipe_->scenes[index] : nullptr;
    const SharedPolygon window =
        own != nullptr && own->inside ? shape_named(*own->inside, shapes_).area : nullptr;
    picture_.transforms.push_back(scene.transform);
    const std::string title =
        own != nullptr ? fmt::format("the scene \"{}\"", own->name) : "the scene at the back";
    for (const std::string& warning : scene.warnings)
      picture_.warnings.push_back(own != nullptr ? fmt::format("in {}, {}", title, warning)
                                                 : warning);
    if (!scene.why_empty.empty()) {
      why_empty_ = scene.why_empty;
      if (recipe_->scenes.size() > 1 && scene.warnings.empty())
        picture_.warnings.push_back(fmt::format("{} is empty: {}", title, scene.why_empty));
    }
    if (own != nullptr) {
      drop_short(scene.drawing, own->paths);  // and again once others have hidden some of it
      own_paths_.emplace(parts_.size(), &own->paths);
    }
    if (own != nullptr && own->hiding.margin) {
      const Progress hiding = progress_->stage("hiding");
      hide_behind(silhouette_of(*own, scene, window, hiding), hiding);
    }
    std::ranges::move(scene.targets, std::back_inserter(picture_.targets));
    add_part(std::move(scene.drawing), window != nullptr);
  }

  void hide_behind(const Silhouette& silhouette, const Progress& progress,
                   bool is_in_register = false) {
    // The parts of one logo leave no margin in each other.
    for (std::size_t first = 0, end = 0; first < parts_.size(); first = ++end) {
      const auto is_spared = [&] {
        return is_in_register && drawn_shapes_.contains(end) &&
               drawn_shapes_[end]->in_register == true;
      };
      while (end < parts_.size() && !is_spared()) ++end;
      hide(std::span(parts_).subspan(first, end - first), silhouette, progress);
    }
    if (picture_.targets.empty()) return;
    Rings hidden = grown(silhouette.outline, silhouette.growth_mm, progress);
    if (hidden.empty()) return;
    const Mask mask{std::make_shared<Polygon>(std::move(hidden)), false};
    for (ToneTarget& target : picture_.targets) clear_masked(target.shares, mask, progress);
  }

  const Recipe* recipe_;
  const Progress* progress_;
  PlacedShapes shapes_;
  Picture picture_;
  std::vector<Drawing> parts_;                          // from the back to the front
  std::map<std::size_t, const ScenePaths*> own_paths_;  // of the parts that are a [[scene]]
  std::map<std::size_t, const Shape*> drawn_shapes_;    // by part
  std::size_t points_ = 0;
  std::string why_empty_ = "nothing draws; give a shape an outline or a hatch, or add a force";
};

}  // namespace

Picture draw_picture(const Recipe& given, const Progress& progress, const Cache& cache) {
  const Recipe recipe = blanked(given, progress, cache);
  const PlacedShapes shapes = shapes_of(recipe, progress);
  std::vector<SceneContext> contexts;
  std::vector<std::string> ink_keys;
  for (const Scene& scene : recipe.scenes) {
    contexts.push_back(context_of(recipe, contexts.size(), shapes));
    ink_keys.push_back(ink_key(scene, contexts.back(), recipe.pens));
  }
  const auto ink_of_scene = [&](std::size_t i) {
    return kept_ink_of(recipe.scenes[i], contexts[i], recipe.pens, progress, cache);
  };
  // The back scene's key has the seed and the canvas, which place the shapes.
  std::string key = key_of(joined(ink_keys, ""), cache_key(recipe.shapes));
  if (std::ranges::any_of(recipe.shapes, &Shape::draw)) {
    for (const Pen& pen : recipe.pens) key = key_of(key, pen.color.rgb, recipe.page.color.rgb);
  }
  Picture picture = cache.get(
      key, progress, [&] { return Composer(recipe, shapes, progress).draw(ink_of_scene); });
  picture.key = key;
  // A kept picture may have other looks, which it did not go by.
  set_looks(picture.drawing, blank_drawing(lay_out(recipe.page), recipe.pens));
  return picture;
}

Picture picture_of(Drawing drawing, const ScenePaths& paths, const Progress& progress,
                   const Cache& cache) {
  check_ink_length(drawing);
  if (paths.spacing > 0) {
    const Drawing blank = blank_like(drawing);
    const std::string key = key_of(lines_key(drawing, progress), paths.spacing, paths.close_rings);
    drawing = cache.get(key, progress, [&] {
      return space_evenly(std::move(drawing), paths.spacing, progress.stage("spacing"),
                          paths.close_rings);
    });
    set_looks(drawing, blank);
  }
  Picture picture{std::move(drawing)};
  picture.fingerprint = fingerprint(picture.drawing, progress);
  picture.key = lines_key(picture.drawing, progress);
  return picture;
}

}  // namespace inkfield
