#include "sim/cell_sort.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace inkfield {
namespace {

using Parcel = CellOrder::Parcel;

constexpr std::size_t least_in_a_share = 6000;
constexpr std::size_t most_shares = 32;

void pack(std::span<const CellPoint> share, std::uint32_t cells_in_band,
          std::span<Parcel> parcels) {
  if (parcels.size() == 1) {
    parcels[0].points.assign(share.begin(), share.end());
    return;
  }
  const std::size_t usual = share.size() / parcels.size() * 5 / 4;
  for (Parcel& parcel : parcels) {
    // Spare memory is freed, or every band that a crowd has crossed would keep enough for it all.
    if (parcel.points.capacity() > 2 * std::max(usual, parcel.points.size())) parcel = {};
    // One sweep takes the memory back from its last reader's cache far sooner than the scattered
    // writes below would.
    std::ranges::fill(parcel.points, CellPoint{});
    parcel.points.clear();
    parcel.points.reserve(usual);
  }
  for (const CellPoint& point : share) parcels[point.cell / cells_in_band].points.push_back(point);
}

/// Sorts one band's points into their cells, by counting sort.
void sort_band(std::size_t band, std::size_t cells_in_band, CellOrder& order) {
  // The next free place in each cell, which ends as the start of the cell after it.
  std::uint32_t* const next = &order.cell_starts[1];
  const std::span own(next + band * cells_in_band, cells_in_band);
  std::ranges::fill(own, 0);
  std::uint32_t in_earlier_bands = 0;
  for (const std::vector<Parcel>& parcels : order.shares) {
    in_earlier_bands += parcels[band].first_slot - parcels[0].first_slot;
    for (const CellPoint& point : parcels[band].points) ++next[point.cell];
  }
  std::exclusive_scan(own.begin(), own.end(), own.begin(), in_earlier_bands);
  for (const std::vector<Parcel>& parcels : order.shares) {
    std::uint32_t slot = parcels[band].first_slot;
    for (const CellPoint point : parcels[band].points) {
      const std::uint32_t place = next[point.cell]++;
      order.x[place] = point.x;
      order.y[place] = point.y;
      order.ids[place] = point.id;
      order.slots[place] = slot++;
    }
  }
}

}  // namespace

void sort_by_cell(std::span<const CellPoint> points, std::size_t cells, CellOrder& order) {
  const std::size_t count = points.size();
  // The number of shares is a power of two, as the number of cores mostly is.
  const std::size_t shares =
      std::bit_floor(std::clamp<std::size_t>(count / least_in_a_share, 1, most_shares));
  const std::size_t bands = shares;
  const auto cells_in_band = static_cast<std::uint32_t>((cells + bands - 1) / bands);
  order.shares.resize(shares);
  each_in_parallel(shares, 1, [&](std::size_t share) {
    const Range own{count * share / shares, count * (share + 1) / shares};
    order.shares[share].resize(bands);
    pack(points.subspan(own.begin, own.size()), cells_in_band, order.shares[share]);
  });

  std::uint32_t slot = 0;
  for (std::vector<Parcel>& parcels : order.shares) {
    for (Parcel& parcel : parcels) {
      parcel.first_slot = slot;
      slot += static_cast<std::uint32_t>(parcel.points.size());
    }
  }

  order.cell_starts.resize(bands * cells_in_band + 1);
  order.cell_starts[0] = 0;
  for (RawList<float>* const coordinates : {&order.x, &order.y}) {
    coordinates->resize(count + CellOrder::padding);
    std::ranges::fill(std::span(*coordinates).last(CellOrder::padding), 0);
  }
  order.ids.resize(count);
  order.slots.resize(count);
  each_in_parallel(bands, 1, [&](std::size_t band) { sort_band(band, cells_in_band, order); });
}

}  // namespace inkfield
