#pragma once

#include "core/keys.h"

namespace inkfield {

struct PathSettings {
  bool fit = false;
  double fit_share = 1;
};

void describe(auto& table, PathSettings& p) {
  table.key("fit", p.fit, anything, "scale and centre the trails to fill the canvas");
  table.key("fit_share", p.fit_share, between(0.01, 1),
            "the share of the particles that must fit; the furthest strays may run off the canvas");
}

}  // namespace inkfield
