#include "migrations/journal_1/grid_coats.h"

#include <span>
#include <utility>

namespace inkfield {

namespace {

/// What one visit adds.
struct Deposit {
  std::uint32_t column;
  std::uint32_t row;
  std::uint32_t load;
  float depth;
};

void lay_down(std::span<const Deposit> deposits, Coats& coats) {
  for (const Deposit& deposit : deposits)
    __builtin_prefetch(&coats.cell_loads.at(deposit.column, deposit.row), 1);
  for (const auto& [column, row, load, depth] : deposits) {
    coats.depth.values[coats.depth.index(column, row)] += depth;
    std::uint32_t& cell = coats.cell_loads.at(column, row);
    cell = std::min(cell + load, fullest_load);
  }
}

}  // namespace

Coats measure_coats(const Drawing& drawing, const Progress& progress) {
  const Point page = drawing.page.size;
  Coats coats{SquareMap(page), fine_grid<std::uint32_t>(page)};
  // Laid down in batches, so that the waits for memory overlap. One more segment always fits.
  constexpr std::size_t batch = 1024;
  std::vector<Deposit> deposits(batch +
                                static_cast<std::size_t>(page.x + page.y + 2) * cells_in_mm);
  std::size_t count = 0;
  const auto make_room = [&](Segment /*next*/, double /*start_mm*/) {
    progress.check();
    if (count >= batch) lay_down(std::span(deposits).first(std::exchange(count, 0)), coats);
    return false;
  };
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Layer& layer = drawing.layers[i];
    std::size_t done = 0;
    for (const Polyline& stroke : layer.strokes) {
      shares[i].report(done++, layer.strokes.size());
      walk_cells(stroke, make_room, [&](const Visit& v) {
        deposits[count++] = {static_cast<std::uint32_t>(v.column),
                             static_cast<std::uint32_t>(v.row), load_of(v),
                             static_cast<float>(depth_of(v, layer.pen))};
      });
    }
  }
  lay_down(std::span(deposits).first(count), coats);
  return coats;
}

}  // namespace inkfield
