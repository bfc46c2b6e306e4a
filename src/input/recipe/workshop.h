#pragma once

#include <vector>

#include "drawing/drawing.h"
#include "drawing/page.h"
#include "formats/machines.h"
#include "paths/settings.h"

namespace inkfield {

/// What a drawing is made with, wherever its lines come from.
struct Workshop {
  PageSettings page;
  std::vector<Pen> pens;
  PathSettings paths;
  Machines machines;
};

}  // namespace inkfield
