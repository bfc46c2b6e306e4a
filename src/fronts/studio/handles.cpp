#include "studio/handles.h"

#include <algorithm>

#include "document/value_of.h"
#include "image/target.h"
#include "recipe/scenes.h"
#include "recipe/texts.h"
#include "render/plan.h"
#include "render/world.h"
#include "sim/forces/magnets.h"
#include "sim/starts.h"

namespace inkfield {
namespace {

/// More handles than this would bury the picture.
constexpr std::size_t most_handles = 1000;

/// Adds the handles of things whose coordinates share one transform.
class HandleMaker {
 public:
  HandleMaker(PageJson& handles, const PageTransform& transform)
      : handles_(&handles), transform_(transform) {}

  void add_magnets(const Magnets& given, const Magnets& chosen, const KeyPath& list) {
    const bool needs_pin =
        given.place.empty() ||
        (!std::holds_alternative<double>(given.power.form) &&
         std::ranges::any_of(given.place, [](const auto& m) { return !m.power; }));
    const PageJson common{
        {"list", page_json(list)}, {"needsPin", needs_pin}, {"count", chosen.place.size()}};
    for (std::size_t i = 0; i < chosen.place.size(); ++i) {
      const PlacedMagnet& magnet = chosen.place[i];
      PageJson own = common;
      own["power"] = fixed(magnet.power.value_or(1.0));
      if (magnet.halo) own["looks"]["halo"] = fixed(*magnet.halo);
      if (magnet.capture) own["looks"]["capture"] = fixed(*magnet.capture);
      add_point("magnet", "magnet " + std::to_string(i + 1), list / i / "at", fixed(magnet.at),
                own);
    }
  }

  void add_spawn(const Family& family, const World& world, const KeyPath& path) {
    const Site site = site_of(family.spawn, world, family_stream(world, family.name) / "spawn");
    const std::string label = family.name + "'s start";
    switch (family.spawn.shape) {
      case SpawnShape::line:
        add_point("spawn", label + ", one end", path / "from", site.center - site.half,
                  {{"lineTo", page_json(transform_.to_page(site.center + site.half))}});
        add_point("spawn", label + ", other end", path / "to", site.center + site.half);
        break;
      case SpawnShape::point: add_point("spawn", label, path / "center", site.center); break;
      case SpawnShape::rect: add_rectangle("spawn", label, path, site.center, site.half); break;
      case SpawnShape::disc:
      case SpawnShape::ring: add_circle("spawn", label, path, {site.center, site.half.x}); break;
      default: break;
    }
  }

  void add_shape(const Shape& shape, const Box& on_page, const KeyPath& path) {
    const Point center = fixed(shape.center);
    if (shape.radius) return add_circle("shape", shape.name, path, {center, fixed(*shape.radius)});
    if (shape.size && fixed(shape.rotate) == 0)
      return add_rectangle("shape", shape.name, path, center, fixed(*shape.size) / 2);
    add_point("shape", shape.name, path / "center", center, {{"box", box_json(on_page)}});
    const Value keys = keys_of(shape);
    PageJson sizes = PageJson::array();
    for (const char* const key : {"font_size", "width", "height", "size", "polygon"}) {
      if (keys[key].is_set()) sizes.push_back(size_json(path / key, page_json(keys[key])));
    }
    if (sizes.empty())
      sizes.push_back(size_json(path / "width", on_page.size().x / transform_.mm_per_unit));
    add_sizer("scale", "shape", shape.name, center, transform_.to_world(on_page.high), sizes);
  }

  void add_circle(const std::string& role, const std::string& label, const KeyPath& path,
                  Disc disc) {
    add_point(role, label, path / "center", disc.center,
              {{"radius", disc.radius * transform_.mm_per_unit}});
    add_sizer("scale", role, label, disc.center, disc.center + Point{disc.radius, 0},
              PageJson::array({size_json(path / "radius", disc.radius)}));
  }

  void add_crop(const Box& box, const ImageSettings& image, const KeyPath& path) {
    const Crop& crop = image.crop;
    add({{"type", "crop"},
         {"role", "crop"},
         {"label", "photo"},
         {"path", page_json(path)},
         {"at", page_json(box.center())},
         {"box", box_json(box)},
         {"keep", page_json(value_of(image.keep))},
         {"drop", page_json(value_of(image.drop))},
         {"crop", {crop.left, crop.top, crop.width, crop.height}}});
  }

 private:
  static PageJson box_json(const Box& box) {
    return {box.low.x, box.low.y, box.high.x, box.high.y};
  }
  static PageJson size_json(const KeyPath& path, const PageJson& value) {
    return {{"path", page_json(path)}, {"value", value}};
  }

  void add(PageJson handle) {
    if (handles_->size() < most_handles) handles_->push_back(std::move(handle));
  }

  void add_point(const std::string& role, const std::string& label, const KeyPath& path, Point at,
                 PageJson more = PageJson::object()) {
    more.update({{"type", "point"},
                 {"role", role},
                 {"label", label},
                 {"path", page_json(path)},
                 {"at", page_json(transform_.to_page(at))},
                 {"origin", page_json(transform_.to_page(Point{}))},
                 {"scale", transform_.mm_per_unit}});
    add(std::move(more));
  }

  void add_sizer(const std::string& type, const std::string& role, const std::string& label,
                 Point center, Point at, const PageJson& sizes) {
    add({{"type", type},
         {"role", role},
         {"label", "size of " + label},
         {"sizes", sizes},
         {"at", page_json(transform_.to_page(at))},
         {"origin", page_json(transform_.to_page(center))}});
  }

  void add_rectangle(const std::string& role, const std::string& label, const KeyPath& path,
                     Point center, Point half) {
    add_point(role, label, path / "center", center,
              {{"box",
                box_json({transform_.to_page(center - half), transform_.to_page(center + half)})}});
    add_sizer("stretch", role, label, center, center + half,
              PageJson::array({size_json(path / "size", page_json(half * 2))}));
  }

  PageJson* handles_;
  PageTransform transform_;
};

/// The camera and the light have no knob: a drag on the paper turns them.
void add_turns(PageJson& handles, const Scene& scene, const SceneContext& context,
               const KeyPath& path) {
  const Depth depth =
      pinned({scene.depth.camera, scene.depth.light, {}, {}}, depth_stream(context));
  const auto add = [&](const char* role, const auto& own) {
    if (!own) return;
    handles.push_back({{"type", "turn"},
                       {"role", role},
                       {"label", scene.name},
                       {"path", page_json(path / role)},
                       {"at", {fixed(own->azimuth), fixed(own->elevation)}}});
  };
  add("camera", depth.camera);
  if (scene.depth.is_engraved()) add("light", depth.light);
}

void add_scene(HandleMaker maker, const Scene& scene, const SceneContext& context,
               std::size_t index, const PartNotes& notes, const Progress& progress) {
  const KeyPath path = path_of(as_in_config({index}, notes));
  const World world = world_of(scene, context, progress);
  if (scene.image && scene.image->pixels) {
    maker.add_crop(placed_box(*scene.image->pixels, scene.image->fit, context.page.canvas),
                   *scene.image, path / "image" / "crop");
  }
  for (std::size_t i = 0; i < scene.families.size(); ++i) {
    if (scene.families[i].particles.empty() && !is_toned(scene))
      maker.add_spawn(scene.families[i], world, path / "family" / i / "spawn");
  }
  Forces chosen = scene.forces;
  pin(chosen, world);
  for (std::size_t i = 0; i < chosen.obstacles.size(); ++i) {
    const Obstacle& obstacle = chosen.obstacles[i];
    if (obstacle.shape) continue;
    maker.add_circle("obstacle", "obstacle " + std::to_string(i + 1),
                     path_of(as_in_config({index, "obstacle", i}, notes)),
                     {fixed(obstacle.center), fixed(obstacle.radius)});
  }
  if (scene.forces.magnets && chosen.magnets && (!scene.image || uses_trails(*scene.image)))
    maker.add_magnets(*scene.forces.magnets, *chosen.magnets, path / "magnets" / "place");
}

}  // namespace

PageJson handles_of(const Recipe& recipe, const PartNotes& notes,
                    const std::vector<PageTransform>& transforms, const Progress& progress) {
  PageJson handles = PageJson::array();
  const std::vector<Shape> shapes = pinned(recipe.shapes, stream_of(recipe, recipe.seed));
  const PlacedShapes placed = shapes_of(recipe, progress);
  HandleMaker on_page(handles,
                      {{}, lay_out(recipe.page).canvas.box.center(), zoom_of(recipe.page)});
  for (std::size_t i = 0; i < shapes.size(); ++i)
    on_page.add_shape(shapes[i], placed[i].area->box(), KeyPath{"shape", i});
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    const Scene& scene = recipe.scenes[i];

    if (has_depth(scene)) {
      add_turns(handles, scene, context_of(recipe, i, placed), path_of(as_in_config({i}, notes)));
    } else if (!scene.families.empty()) {
      add_scene({handles, transforms.at(i)}, scene, context_of(recipe, i, placed), i, notes,
                progress);
    }
  }
  return handles;
}

}  // namespace inkfield
