// The cut is the shortest outline, where an edge of the photo counts as short, that leaves each
// pixel on the side whose colours and strokes it is nearest to. It is found from coarse to fine.

#include <algorithm>
#include <cmath>

#include "core/maths.h"
#include "image/arrival.h"
#include "image/cutout.h"
#include "image/distance.h"

namespace inkfield {
namespace {

using Channels = std::array<Grid, 3>;

/// How often each colour is seen on one side, a little blurred.
class ColorOdds {
 public:
  ColorOdds(const Channels& photo, const Grid& weights) : counts_(side * side * side) {
    double sum = 1e-9;
    for (std::size_t i = 0; i < weights.values.size(); ++i) {
      counts_[bin_of(photo, i)] += weights.values[i];
      sum += weights.values[i];
    }
    for (const std::size_t stride : {side * side, side, std::size_t{1}}) {
      const std::vector<double> sharp = counts_;
      for (std::size_t i = stride; i + stride < sharp.size(); ++i)
        counts_[i] = 0.6 * sharp[i] + 0.2 * (sharp[i - stride] + sharp[i + stride]);
    }
    for (double& count : counts_) count = portable::log(count / sum + 2e-5);
  }

  [[nodiscard]] double log_odds(const Channels& photo, std::size_t i) const {
    return counts_[bin_of(photo, i)];
  }

 private:
  static constexpr std::size_t side = 26;  // with an empty bin at each end

  static std::size_t bin_of(const Channels& photo, std::size_t i) {
    std::size_t bin = 0;
    for (const Grid& channel : photo)
      bin = bin * side + 1 + static_cast<std::size_t>(channel.values[i] * (side - 2.01F));
    return bin;
  }

  std::vector<double> counts_;
};

/// How much the colour changes from each cell to the next, against the mean of that.
Grid contrast_in(const Channels& photo, const Progress& progress) {
  const Grid& cells = photo[0];
  Grid contrast = grid_like(cells, progress, [&](std::size_t x, std::size_t y) {
    float sum = 0;
    for (const Grid& channel : photo) {
      const float across = channel.row(y)[std::min(x + 1, cells.columns - 1)] - channel.row(y)[x];
      const float down = channel.row(std::min(y + 1, cells.rows - 1))[x] - channel.row(y)[x];
      sum += across * across + down * down;
    }
    return std::sqrt(sum);
  });
  const auto mean = static_cast<float>(mean_of(contrast) + 0.004);
  for (float& value : contrast.values) value /= mean;
  return contrast;
}

/// The primal-dual steps of Chambolle and Pock. `kept` starts as a guess, and `leaning` is by how
/// much each cell would rather be kept.
void settle_cut(Grid& kept, const Grid& leaning, const Grid& contrast, int steps,
                const Progress& progress) {
  constexpr float rate = 0.35F;
  const std::size_t columns = kept.columns;
  const std::size_t count = kept.values.size();
  std::vector<float> ahead(kept.values.begin(), kept.values.end());
  // These start a row early, so that each cell has one to its left and one above it.
  std::vector<float> across(count + columns);
  std::vector<float> down(count + columns);
  for (int step = 0; step < steps; ++step) {
    progress.check();
    for (std::size_t first = 0; first < count; first += columns) {
      const std::size_t below = first + columns < count ? columns : 0;
      for (std::size_t i = first; i < first + columns; ++i) {
        const float x =
            across[i + columns] + rate * (ahead[std::min(i + 1, first + columns - 1)] - ahead[i]);
        const float y = down[i + columns] + rate * (ahead[i + below] - ahead[i]);
        const float price = 0.04F + 1 / (1 + contrast.values[i] * contrast.values[i]);
        const float share = price / std::max(price, std::sqrt(x * x + y * y));
        across[i + columns] = x * share;
        down[i + columns] = y * share;
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const float outflow =
          across[i + columns] - across[i + columns - 1] + down[i + columns] - down[i];
      const float next =
          std::clamp(kept.values[i] + rate * (outflow + leaning.values[i]), 0.0F, 1.0F);
      ahead[i] = 2 * next - std::exchange(kept.values[i], next);
    }
  }
}

/// One side of the cut, at one size.
struct CutSide {
  CutSide(const std::vector<Polyline>& strokes, const Grid& contrast, const Progress& progress)
      : away(resampled(distances_to(strokes, contrast.box, contrast.cell_size().x, progress),
                       contrast.box, contrast.columns, contrast.rows, progress)),
        arrival(arrival_times(grid_like(contrast, progress,
                                        [&](std::size_t x, std::size_t y) {
                                          const float own = contrast.row(y)[x];
                                          return 0.15F + own * own;
                                        }),
                              strokes, progress)) {}

  Grid away;     // from its strokes
  Grid arrival;  // the same, where each edge on the way counts for far
};

/// The top edge, and each side as far down as a subject's shoulders may be.
Polyline rim_clear_of(const std::vector<Polyline>& keep) {
  const Box subject = bounds(keep);
  return {{0.01, subject.low.x > 0.35 ? 0.95 : 0.6},
          {0.01, 0.01},
          {0.99, 0.01},
          {0.99, subject.high.x < 0.65 ? 0.95 : 0.6}};
}

std::vector<Polyline> in_box(std::vector<Polyline> strokes, const Box& box) {
  std::erase_if(strokes, [](const Polyline& stroke) { return stroke.empty(); });
  for (Polyline& stroke : strokes) {
    for (Point& p : stroke) p = box.nearest({p.x * box.high.x, p.y * box.high.y});
    stroke.push_back(stroke.back() + Point{1e-6, 0});
  }
  return strokes;
}

/// How much each cell's colour counts for one side: fully under its strokes, and elsewhere as far
/// as it is nearer to those, and was on that side in the last cut. `kept` is null before the first.
Grid sample_weights(std::size_t side, const Grid& away, float brush, const Grid& nearer,
                    const Grid* kept, const Progress& progress) {
  return grid_like(nearer, progress, [&](std::size_t x, std::size_t y) {
    if (away.row(y)[x] < brush) return 1.0F;
    const float sure = std::max(side == 0 ? nearer.row(y)[x] : -nearer.row(y)[x], 0.0F);
    if (kept == nullptr) return 0.3F * sure * sure;
    return 0.3F * (side == 0 ? kept->row(y)[x] : 1 - kept->row(y)[x]) * (0.1F + sure);
  });
}

}  // namespace

Grid cut_between(const Photo& photo, const std::vector<Polyline>& keep,
                 const std::vector<Polyline>& drop, const Progress& progress) {
  const auto longer = static_cast<double>(std::max(photo.width, photo.height));
  const Box box{
      {}, Point{static_cast<double>(photo.width), static_cast<double>(photo.height)} / longer};
  // A side with no strokes is guessed: a subject is in the middle, and stands on the bottom edge.
  const std::array<bool, 2> is_given{!in_box(keep, box).empty(), !in_box(drop, box).empty()};
  const std::array strokes{
      in_box(is_given[0] ? keep : std::vector<Polyline>{{{0.5, 0.3}, {0.5, 0.8}}}, box),
      in_box(is_given[1] ? drop : std::vector<Polyline>{rim_clear_of(keep)}, box)};

  Grid kept;
  for (const auto& [cells, steps] :
       {std::pair{100.0, 400}, {100, 300}, {200, 200}, {400, 80}, {800, 30}}) {
    const Grid layout = zero_grid(box, 1 / std::min(cells, longer));
    Channels colors;
    for (std::size_t c = 0; c < 3; ++c)
      colors[c] = resampled(channel_of(photo, c % photo.channels, box), box, layout.columns,
                            layout.rows, progress);
    const Grid contrast = contrast_in(colors, progress);
    const std::array sides{CutSide(strokes[0], contrast, progress),
                           CutSide(strokes[1], contrast, progress)};
    const auto brush = static_cast<float>(std::max(0.008, 0.75 * layout.cell_size().x));
    const Grid nearer = grid_like(layout, progress, [&](std::size_t x, std::size_t y) {
      const float to_keep = sides[0].arrival.row(y)[x];
      const float to_drop = sides[1].arrival.row(y)[x];
      return (to_drop - to_keep) / (to_drop + to_keep + 1e-6F);
    });
    const bool is_first = kept.values.empty();
    kept = is_first ? layout : resampled(kept, box, layout.columns, layout.rows, progress);
    const auto odds_on = [&](std::size_t side) {
      return ColorOdds(colors, sample_weights(side, sides[side].away, brush, nearer,
                                              is_first ? nullptr : &kept, progress));
    };
    const std::array odds{odds_on(0), odds_on(1)};
    const auto weight = static_cast<float>(std::sqrt(100 / cells));
    const Grid leaning = grid_like(layout, progress, [&](std::size_t x, std::size_t y) {
      if (is_given[1] && sides[1].away.row(y)[x] < brush) return -9.0F;
      if (is_given[0] && sides[0].away.row(y)[x] < brush) return 9.0F;
      const std::size_t i = y * layout.columns + x;
      const double by_color =
          std::clamp(odds[0].log_odds(colors, i) - odds[1].log_odds(colors, i), -4.0, 4.0);
      return weight * (0.04F * static_cast<float>(by_color) + 0.25F * nearer.values[i]);
    });
    settle_cut(kept, leaning, contrast, steps, progress);
  }
  for (float& share : kept.values) share = std::clamp(4 * share - 1.5F, 0.0F, 1.0F);
  kept = blurred(kept, 0.8 * kept.cell_size().x, progress);
  Grid shares({{}, {1, 1}}, kept.columns, kept.rows);
  shares.values = std::move(kept.values);
  return shares;
}

}  // namespace inkfield
