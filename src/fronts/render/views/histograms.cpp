#include "render/views/histograms.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "document/kinds.h"
#include "random/sampler.h"
#include "recipe/keys.h"
#include "recipe/scenes.h"
#include "render/render.h"
#include "render/world.h"
#include "sim/starts.h"

namespace inkfield {
namespace {

constexpr std::size_t draws = 50'000;
constexpr std::size_t bins = 40;

Histogram histogram_of(std::string key, const std::vector<double>& values, Interval range,
                       std::size_t bin_count) {
  const auto count = static_cast<double>(values.size());
  Histogram histogram{std::move(key), range, std::vector<double>(bin_count), {}, 0, 0};
  histogram.mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double variance = 0;
  for (const double value : values) {
    variance += (value - histogram.mean) * (value - histogram.mean) / count;
    const double share =
        range.high > range.low ? (value - range.low) / (range.high - range.low) : 0.5;
    histogram.shares[std::min(static_cast<std::size_t>(share * static_cast<double>(bin_count)),
                              bin_count - 1)] += 1 / count;
  }
  histogram.deviation = std::sqrt(variance);
  return histogram;
}

/// Walks the key declarations, and draws from each distribution that it meets.
class Collector {
 public:
  Collector(const Recipe& recipe, std::size_t most)
      : recipe_(&recipe), shapes_(shapes_of(recipe)), world_(world_of(recipe)), most_(most) {}

  void key(std::string_view name, auto& value, const Allowed& allowed, std::string_view /*help*/) {
    if (allowed.applies) enter(path_.empty() ? std::string(name) : "." + std::string(name), value);
  }

  std::vector<Histogram> found;

 private:
  void enter(const std::string& step, auto& value) {
    if (found.size() >= most_) return;
    path_ += step;
    visit(value);
    path_.resize(path_.size() - step.size());
  }

  template <class T>
  void visit(T& value) {
    if constexpr (Described<T>) {
      describe(*this, value);
    } else if constexpr (Tuple<T>) {
      int index = 0;
      std::apply([&](auto&... part) { (this->enter(fmt::format("[{}]", index++), part), ...); },
                 parts(value));
    }
  }

  template <class T>
  void visit(std::optional<T>& value) {
    if (value) visit(*value);
  }

  template <class T>
  void visit(std::vector<T>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) enter(fmt::format("[{}]", i), values[i]);
  }

  void visit(std::vector<Shape>& shapes) {
    for (Shape& shape : shapes) enter("." + shape.name, shape);
  }

  void visit(std::vector<Scene>& scenes) {
    for (std::size_t i = 0; i < scenes.size(); ++i) {
      world_ = world_of(recipe_->scenes[i + 1], context_of(*recipe_, i + 1, shapes_));
      spawn_ = {};
      enter("." + scenes[i].name, scenes[i]);
    }
  }

  void visit(std::vector<Family>& families) {
    for (Family& family : families) {
      spawn_ = family.spawn;
      site_stream_ = family_stream(world_, family.name) / "spawn";
      enter("." + family.name, family);
    }
  }

  void visit(Distribution& distribution) {
    if (std::holds_alternative<double>(distribution.form)) return;
    const std::vector<double> values = sample(distribution);
    if (values.empty()) return;
    const auto [least, most] = std::ranges::minmax(values);
    const Interval possible = support(distribution);
    const bool is_bell =
        std::holds_alternative<Normal>(distribution.form) || formula_of(distribution) != nullptr;
    found.push_back(histogram_of(
        path_, values,
        is_bell ? Interval{least, most}
                : Interval{std::min(possible.low, least), std::max(possible.high, most)},
        bins));
  }

  void visit(NameChoice& choice) {
    if (!choice.has_curve() && choice.values.size() < 2) return;
    const Interval places{0, static_cast<double>(world_.pens.size()) - 1};
    const std::vector<double> values = sample(as_indices(choice, world_.pens));
    if (values.empty()) return;
    found.push_back(histogram_of(path_, values, places, world_.pens.size()));
    found.back().names = world_.pens;
  }

  [[nodiscard]] std::vector<double> sample(Distribution distribution) const {
    distribution.hold = 0;  // `hold` changes the order of the values, and not their odds
    const auto* lookup = std::get_if<Lookup>(&distribution.form);
    if (formula_of(distribution) == nullptr && (lookup == nullptr || lookup->by == Trait::age)) {
      const Sampler sampler(distribution, world_.random / "inspect");
      std::vector<double> values(draws);
      for (std::size_t i = 0; i < draws; ++i) values[i] = sampler.draw(i);
      return values;
    }
    // How often each value of a trait occurs depends on the family's spawn shape.
    Spawn spawn = spawn_;
    spawn.layout = Layout::random;
    const auto origins = origins_of(starts_of(spawn, draws, world_, site_stream_), world_);
    std::vector<double> values =
        Sampler(distribution, world_.random / "inspect").try_each(origins, no_progress);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values;
  }

  const Recipe* recipe_;
  PlacedShapes shapes_;
  World world_;  // of the scene being walked
  std::size_t most_;
  std::string path_;
  Spawn spawn_;  // of the family being walked; before the families, the canvas
  Stream site_stream_ = world_.random;
};

}  // namespace

Histogram histogram_of(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  return histogram_of("", values,
                      std::isfinite(most - least) ? Interval{least, most} : Interval{0, 0}, bins);
}

std::vector<Histogram> histograms_of(const Recipe& recipe, std::size_t most) {
  Collector collector(recipe, most);
  Recipe walked = recipe;  // which is not whole while its keys are walked
  describe(collector, walked);
  return std::move(collector.found);
}

}  // namespace inkfield
