#pragma once

#include <array>
#include <cstdint>

#include "core/keys.h"

namespace inkfield {

enum class Order : std::uint8_t { fast, best, none };
constexpr auto names(Order /*tag*/) { return std::array{"fast", "best", "none"}; }

/// What is done to one scene's trails, before the fingerprint. Lengths are in mm.
struct ScenePaths {
  bool fit = false;
  double fit_share = 1;
  double spacing = 0;
  bool close_rings = true;
  // The scene at the back leaves these two to the passes.
  double min_length = 0;
  bool keep_dots = true;
};

/// The passes that make a picture plottable. Lengths are in mm, and zero turns a pass off.
struct PathSettings {
  double join = 0.05;
  double simplify = 0.02;
  bool skip_inked = false;
  int max_coats = 12;
  double min_length = 0;
  bool keep_dots = true;
  Order order = Order::fast;
  bool reverse = true;
  bool bridge = false;
  // These two have no keys.
  int bridge_coats = 12;     // the limit that bridges hold when `max_coats` is off
  bool keeps_seams = false;  // ordering leaves the start of a closed stroke where it is

  [[nodiscard]] int coats_for_bridges() const { return max_coats > 0 ? max_coats : bridge_coats; }
};

/// Settings under which no pass changes anything.
constexpr PathSettings no_passes{.join = 0, .simplify = 0, .max_coats = 0, .order = Order::none};
/// Settings under which a drawing changes only where it would harm the paper.
constexpr PathSettings only_ink_limit{.join = 0, .simplify = 0, .order = Order::none};

void describe_layout(auto& table, ScenePaths& p) {
  table.key("fit", p.fit, anything.prominent(), "scale and centre the trails to fill the canvas");
  table.key("fit_share", p.fit_share, between(0.01, 1).only(p.fit, "with fit"),
            "the share of the particles that must fit; the furthest strays may run off the canvas");
  table.key("spacing", p.spacing, between(0, 100).length().useful(0, 4).prominent(),
            "end a stroke where it runs this close alongside another");
  table.key(
      "close_rings", p.close_rings, anything.only(p.spacing > 0, "with spacing"),
      "draw on through the nick where a line comes round to its own start; false in version 1");
}

void describe_min_length(auto& table, auto& p) {
  table.key("min_length", p.min_length, at_least(0).length().useful(0, 20).prominent(),
            "drop shorter strokes");
  table.key("keep_dots", p.keep_dots, anything.only(p.min_length > 0, "with min_length"),
            "a stroke as small as a dot stays all the same");
}

void describe(auto& table, PathSettings& p) {
  table.key("join", p.join, between(0, 100).length().useful(0, 1),
            "draw through gaps up to this long; 0 joins nothing");
  table.key("simplify", p.simplify, between(0, 100).length().useful(0, 0.3),
            "how far a stroke may move to save points");
  table.key("skip_inked", p.skip_inked, anything,
            "leave out what the same pen has covered, where that saves time");
  table.key("max_coats", p.max_coats, between(0, 1000).useful(0, 30),
            "the most ink on any spot; 0 turns the limit off");
  describe_min_length(table, p);
  table.key("order", p.order, anything, "how hard to look for a short way between the strokes");
  table.key("reverse", p.reverse, anything, "strokes may be drawn backwards");
  table.key(
      "bridge", p.bridge, anything,
      "draw on to the next stroke over the same pen's ink, where that is quicker than a lift");
}

void describe(auto& table, ScenePaths& p) {
  describe_layout(table, p);
  describe_min_length(table, p);
}

/// The [paths] of a config's top level, which speaks both of the scene at the back and of the
/// passes.
struct PathsTable {
  ScenePaths scene;
  PathSettings passes;
};

void describe(auto& table, PathsTable& p) {
  describe_layout(table, p.scene);
  describe(table, p.passes);
}

}  // namespace inkfield
