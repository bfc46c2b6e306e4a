#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/parallel.h"
#include "core/raw_list.h"

namespace inkfield {

struct CellPoint {
  float x;
  float y;
  std::uint32_t id;
  std::uint32_t cell;
};

/// Points in the order of their cells, and within a cell in the order that they came in.
///
/// Threads that write into the same cache lines hold each other up. So the points are cut into
/// equal shares, and the cells into equal bands. Each share is packed into one parcel for each
/// band, and each band is sorted from its own parcels. The order does not depend on the number of
/// shares and bands.
struct CellOrder {
  /// A kernel may load this many floats beyond the last point.
  static constexpr std::size_t padding = 16;

  struct alignas(64) Parcel {
    std::vector<CellPoint> points;
    std::uint32_t first_slot = 0;
  };

  RawList<std::uint32_t> cell_starts;  // and the end of the last
  RawList<float> x;
  RawList<float> y;
  RawList<std::uint32_t> ids;
  /// Each point's index in all the parcels laid end to end. A result that is kept by slot goes
  /// back to its share the way that its point came.
  RawList<std::uint32_t> slots;

  std::vector<std::vector<Parcel>> shares;  // each with a parcel for each band
};

/// Sorts `points` into `order` in parallel, reusing its memory. Each point's cell is below `cells`.
void sort_by_cell(std::span<const CellPoint> points, std::size_t cells, CellOrder& order);

/// Calls `work(id, slot)` for each point, with one thread for each share.
void each_slot(const CellOrder& order, const auto& work) {
  each_in_parallel(order.shares.size(), 1, [&](std::size_t share) {
    for (const CellOrder::Parcel& parcel : order.shares[share]) {
      std::size_t slot = parcel.first_slot;
      for (const CellPoint& point : parcel.points) work(point.id, slot++);
    }
  });
}

}  // namespace inkfield
