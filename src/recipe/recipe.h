#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "drawing/caption.h"
#include "drawing/drawing.h"
#include "drawing/page.h"
#include "formats/machines.h"
#include "formats/svg_reader/settings.h"
#include "image/settings.h"
#include "paths/settings.h"
#include "shape/settings.h"
#include "sim/family.h"
#include "sim/forces/all.h"
#include "sim/moment.h"
#include "sim/settings.h"

namespace inkfield {

constexpr int newest_recipe_version = 1;

/// One simulation, and what makes ink of its trails.
struct Scene {
  std::optional<ImageSettings> image;
  SimulationSettings simulation;
  Forces forces;
  std::vector<Family> families;
  PathSettings paths;
};

/// A [[scene]]. Of its `paths`, only the keys of `ScenePaths` count.
struct NamedScene : Scene {
  std::string name;
  std::optional<std::int64_t> seed;
  std::optional<std::string> inside;
  Hiding hiding;
};

/// Everything that decides a picture: a config with its defaults filled in. Its own forces and
/// families, if it has any, are the scene at the back.
struct Recipe : Scene {
  int version = 1;
  std::int64_t seed = 1;
  std::string title;
  PageSettings page;
  std::vector<Pen> pens;
  std::vector<Shape> shapes;
  std::vector<NamedScene> scenes;
  std::optional<CaptionSettings> caption;
  std::optional<Moment> frame;
  std::optional<SvgSettings> svg;
  Machines machines;
};

void describe_simulation(auto& table, Scene& s) {
  table.key("image", s.image, anything.prominent(), "a photograph for the trails to draw");
  table.key("simulation", s.simulation, anything.prominent(), "time, scale and edges");
  describe(table, s.forces);
  table.key("family", s.families, anything.prominent(),
            "particles; with none, the first force brings its own");
}

void describe(auto& table, NamedScene& s) {
  table.key("name", s.name, anything.required(), "what `--set scene.NAME.key` calls it");
  table.key("seed", s.seed, at_least(0),
            "if unset, it follows from the sheet's seed and the scene's name");
  table.key("inside", s.inside, name_of(Refers::shape).prominent(), "the shape that is its canvas");
  describe_hiding(table, s.hiding, "clean paper round its silhouette, in the scenes behind",
                  !s.inside);
  describe_simulation(table, s);
  ScenePaths own{s.paths};
  table.key("paths", own, anything.prominent(), "what is done to its trails");
  s.paths = own.all;
}

void describe(auto& table, Recipe& r) {
  table.key("version", r.version, between(1, newest_recipe_version),
            "of the recipe format; defaults never change within one");
  table.key("seed", r.seed, at_least(0), "picks the picture");
  table.key("title", r.title, anything.prominent(), "the picture's name");
  table.key("page", r.page, anything, "the sheet, and the canvas on it");
  table.key("pen", r.pens, anything, "plotted in this order; with none, each family gets its own");
  table.key("shape", r.shapes, anything,
            "an area on the page, to draw, mask, spawn in or flow round");
  describe_simulation(table, r);
  table.key("paths", r.paths, anything.prominent(), "what is done to the trails");
  table.key("scene", r.scenes, anything,
            "a simulation in front of those before it. It takes `[scene.image]`, "
            "`[scene.simulation]`, any force, `[[scene.family]]`, and in `[scene.paths]` the keys "
            "`fit`, `fit_share`, `spacing`, `close_rings`, `min_length` and `keep_dots`");
  table.key("caption", r.caption, anything, "a line of text in the bottom margin");
  table.key("frame", r.frame, anything, "one moment of an animation; `batch --frames` sets it");
  table.key("svg", r.svg, anything, "how an SVG is read that is given this config with `--config`");
  describe(table, r.machines);
}

/// Whether a scene's trails are chosen to draw a photo.
inline bool is_toned(const Scene& scene) { return scene.image && scene.image->tone; }

}  // namespace inkfield
