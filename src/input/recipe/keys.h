// The keys of a whole recipe. Walking them is slow to compile, so other folders mostly call the
// functions of `recipe/texts.h`.

#pragma once

#include <iterator>

#include "migrations/recipe_1.h"
#include "recipe/recipe.h"
#include "recipe/svg_keys.h"
#include "sim/forces/keys.h"

namespace inkfield {

void describe_simulation(auto& table, Scene& s) {
  table.key("image", s.image, anything.prominent(), "a photograph for the trails to draw");
  describe(table, s.depth);
  table.key("simulation", s.simulation, anything.prominent(), "time, scale and edges");
  describe(table, s.forces);
  table.key("family", s.families, anything.prominent(),
            "particles; with none, the first force brings its own");
}

void describe(auto& table, Scene& s) {
  table.key("name", s.name, anything.required(), "what an edit of `scene.NAME.key` calls it");
  table.key("seed", s.seed, at_least(0),
            "if unset, it follows from the config's seed and the scene's name");
  table.key("inside", s.inside, name_of(Refers::shape).prominent(), "the shape that is its canvas");
  describe_hiding(table, s.hiding, "clean paper round its silhouette, in the scenes behind",
                  !s.inside && s.depth.solids.empty(), true);
  describe_simulation(table, s);
  table.key("paths", s.paths, anything.prominent(), "what is done to its trails");
}

void describe_paths(auto& table, ScenePaths& scene, PathSettings& passes, std::string_view help) {
  PathsTable both{scene, passes};
  table.key("paths", both, anything.prominent(), help);
  scene = both.scene;
  passes = both.passes;
}

void describe(auto& table, Recipe& r) {
  table.key("version", r.version, between(1, newest_recipe_version),
            "of the recipe format; defaults never change within one");
  table.key("seed", r.seed, at_least(0), "picks the picture");
  table.key("title", r.title, anything.prominent(), "the picture's name");
  table.key(
      "params", r.params, anything.prominent(),
      "your own names for formulas; each is a number or a distribution, drawn once from the seed");
  table.key("page", r.page, anything, "the sheet, and the canvas on it");
  table.key("pen", r.pens, anything, "plotted in this order; with none, each family gets its own");
  table.key("shape", r.shapes, anything,
            "an area on the page, to draw, mask, spawn in or flow round");
  describe_simulation(table, r.scenes[0]);
  describe_paths(table, r.scenes[0].paths, r.paths, "what is done to the trails");

  std::vector<Scene> in_front(std::make_move_iterator(r.scenes.begin() + 1),
                              std::make_move_iterator(r.scenes.end()));
  r.scenes.resize(1);
  table.key("scene", in_front, anything,
            "a simulation in front of those before it. It takes `[scene.image]`, "
            "`[scene.terrain]`, `[[scene.solid]]`, `[scene.camera]`, `[scene.light]`, "
            "`[scene.simulation]`, any force, `[[scene.family]]`, and in `[scene.paths]` the keys "
            "`fit`, `fit_share`, `spacing`, `close_rings`, `min_length` and `keep_dots`");
  std::ranges::move(in_front, std::back_inserter(r.scenes));

  table.key("caption", r.caption, anything, "a line of text in the bottom margin");
  table.key("frame", r.frame, anything, "one moment of an animation; a batch of frames sets it");
  table.key("svg", r.svg, anything, "how an SVG is read that is given this config");
  describe(table, r.machines);
}

void describe(auto& table, SvgImageKeys& i) {
  table.key("embed", i.embed, anything, "false takes the photos out of the SVG's recipe");
}

void describe(auto& table, SvgKeys& s) {
  table.key("page", s.page, anything.prominent(), "the sheet, and the canvas on it");
  table.key("pen", s.pens, anything, "one for each of the SVG's layers or colours");
  table.key("svg", s.svg, anything.prominent(), "how the SVG is read");
  describe_paths(table, s.layout, s.paths, "what is done to its lines");
  describe(table, s.machines);
  table.key("image", s.image, anything, "the photos in an SVG that inkfield wrote");
}

}  // namespace inkfield
