#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "drawing/caption.h"
#include "drawing/drawing.h"
#include "drawing/page.h"
#include "formats/machines.h"
#include "image/settings.h"
#include "paths/settings.h"
#include "plotter/settings.h"
#include "sim/family.h"
#include "sim/forces/all.h"
#include "sim/settings.h"

namespace inkfield {

constexpr int newest_recipe_version = 1;

/// Everything that decides a picture: a config with its defaults filled in.
struct Recipe {
  int version = 1;
  std::int64_t seed = 1;
  std::string title;
  PageSettings page;
  std::vector<Pen> pens;
  std::optional<ImageSettings> image;
  SimulationSettings simulation;
  Forces forces;
  std::vector<Family> families;
  PathSettings paths;
  std::optional<CaptionSettings> caption;
  PlotterSettings plotter;
  Machines machines;
};

void describe(auto& table, Recipe& r) {
  table.key("version", r.version, between(1, newest_recipe_version),
            "of the recipe format; defaults never change within one");
  table.key("seed", r.seed, at_least(0), "picks the picture");
  table.key("title", r.title, anything, "the picture's name");
  table.key("page", r.page, anything, "the sheet, and the canvas on it");
  table.key("pen", r.pens, anything, "plotted in this order; with none, each family gets its own");
  table.key("image", r.image, anything, "a photograph for the trails to draw");
  table.key("simulation", r.simulation, anything, "time, scale and edges");
  describe(table, r.forces);
  table.key("family", r.families, anything, "particles; with none, the first force brings its own");
  table.key("paths", r.paths, anything, "what is done to the trails");
  table.key("caption", r.caption, anything, "a line of text in the bottom margin");
  table.key("plotter", r.plotter, anything, "the AxiDraw, for plotting and for plot times");
  describe(table, r.machines);
}

/// Whether the recipe's trails are chosen to draw a photo.
inline bool is_toned(const Recipe& recipe) { return recipe.image && recipe.image->tone; }

}  // namespace inkfield
