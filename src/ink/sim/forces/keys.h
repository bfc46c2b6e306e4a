// The list of all forces. Few files include it, so that a change to one force compiles little.

#pragma once

#include "sim/forces/all.h"
#include "sim/forces/contours.h"
#include "sim/forces/curve_force.h"
#include "sim/forces/field.h"
#include "sim/forces/flock.h"
#include "sim/forces/gravity.h"
#include "sim/forces/magnets.h"
#include "sim/forces/wind.h"

namespace inkfield {

template <class Settings>
void describe_force(auto& table, std::string_view name, Boxed<Settings>& force,
                    std::string_view help) {
  std::optional<Settings> settings = force.take();
  table.key(name, settings, anything.prominent(), help);
  force.put(std::move(settings));
}

/// Forces add up in this order, and the first that is on brings the families if the config has
/// none.
void describe(auto& table, Forces& f) {
  describe_force(table, "curve_force", f.curve_force, "families that attract and repel each other");
  describe_force(table, "gravity", f.gravity, "every mass pulls every other");
  describe_force(table, "flock", f.flock, "boids, with predators and leaders");
  describe_force(table, "magnets", f.magnets, "particles that drift round magnets");
  describe_force(table, "field", f.field, "particles follow formulas of your own");
  describe_force(table, "wind", f.wind, "a steady push, and eddies");
  table.key("obstacle", f.obstacles, anything.prominent(),
            "a circle or a shape that pushes particles away and stays clean");
  describe_force(table, "contours", f.contours,
                 "near a shape's outline, trails turn to run along it");
}

}  // namespace inkfield
