#pragma once

#include "app/outputs.h"
#include "render/tiles.h"

namespace inkfield {

struct TileRequest {
  SourceRequest source;  // whose edits to `page` are for the sheets
  double overlap = 10;   // mm
  bool has_marks = false;
  OutputRequest output{};
};

struct WrittenTiles {
  TileGrid grid;
  WrittenFiles files;  // the last is the map
};

[[nodiscard]] WrittenTiles write_tiles(TileRequest request, const Progress& progress);

}  // namespace inkfield
