// Lin and Kernighan's idea: break a link, and keep relinking the loose end to a near one, which
// breaks another, for as long as less has been added than taken away.

#include <algorithm>
#include <deque>
#include <numeric>

#include "paths/route.h"

namespace inkfield {
namespace {

constexpr double least_gain_mm = 1e-4;  // well above the rounding of the stored distances
constexpr std::size_t most_links_exchanged = 40;

class Search {
 public:
  Search(Route& route, std::size_t breadth, const std::function<bool(Exchange)>& accepts)
      : route_(&route), breadth_(breadth), accepts_(&accepts), best_(route.size()) {
    for (End end = 0; end < route.size(); ++end)
      long_link_ += 2 * route.gap(end, route.links[end]) / route.size();
  }

  /// Returns the exchange made by breaking the link at `first`, or an empty one.
  Exchange from(End first) {
    first_ = first;
    refused_ends_ = 0;
    for (const Step& step : steps_) best_[step.loose] = 0;
    steps_.assign(1, {route_->links[first], 0, 1, route_->gap(first, route_->links[first])});
    for (std::uint32_t at = 0; at < steps_.size() && refused_ends_ < route_->patience; ++at) {
      const Step step = steps_[at];
      if (step.gain < best_[step.loose]) continue;  // it has since been reached with more in hand
      for (const auto& [near, gap] : route_->near(step.loose)) {
        if (near == no_end || gap >= step.gain) break;
        if (relink(at, near, step.gain - gap)) return exchange_;
      }
      // A long link may be the best place for the plot to start or finish.
      if (at > 0 || step.gain <= long_link_) continue;
      for (const End outside : {route_->size() - 2, route_->size() - 1}) {
        if (route_->ends->may_link(step.loose, outside) && relink(0, outside, step.gain))
          return exchange_;
      }
    }
    return {};
  }

 private:
  struct Step {
    End loose;
    std::uint32_t parent;
    std::uint32_t links_broken;
    double gain;
  };

  bool relink(std::uint32_t from, End near, double gain) {
    const End loose = route_->links[near];
    gain += route_->gap(near, loose);
    const bool closes =
        gain - route_->gap(loose, first_) > least_gain_mm && loose / 2 != first_ / 2;
    const bool goes_on = steps_.size() < breadth_ && gain > best_[loose] &&
                         steps_[from].links_broken < most_links_exchanged;
    if ((!closes && !goes_on) || is_broken(from, near, loose)) return false;
    if (closes && make_exchange(from, near)) return true;
    if (goes_on) {
      best_[loose] = gain;
      steps_.push_back({loose, from, steps_[from].links_broken + 1, gain});
    }
    return false;
  }

  [[nodiscard]] bool is_broken(std::uint32_t at, End a, End b) const {
    for (;; at = steps_[at].parent) {
      if (steps_[at].loose == a || steps_[at].loose == b) return true;
      if (at == 0) return false;
    }
  }

  bool make_exchange(std::uint32_t at, End near) {
    exchange_ = {route_->links[near], near};
    for (;; at = steps_[at].parent) {
      exchange_.insert(exchange_.end(), {steps_[at].loose, route_->links[steps_[at].loose]});
      if (at == 0) break;
    }
    if (!(*accepts_)(exchange_)) {
      refused_ends_ += exchange_.size();
      return false;
    }
    for (std::size_t i = 1; i < exchange_.size(); i += 2)
      route_->link(exchange_[i], exchange_[(i + 1) % exchange_.size()]);
    return true;
  }

  Route* route_;
  std::size_t breadth_;
  const std::function<bool(Exchange)>* accepts_;
  double long_link_ = 0;  // twice the mean
  End first_ = 0;
  std::size_t refused_ends_ = 0;  // in this search's exchanges
  std::vector<Step> steps_;
  std::vector<double> best_;  // the most gain with which this search has freed each end
  std::vector<End> exchange_;
};

/// A single ring laid out in an array, which tells quickly whether an exchange would split it.
class Tour {
 public:
  Tour(const Route& route, std::size_t moves) : places_(route.size()), moves_left_(moves) {
    for (End entry = 0; order_.size() < route.size(); entry = route.links[other_end(entry)]) {
      order_.insert(order_.end(), {entry, other_end(entry)});
    }
    for (End i = 0; i < route.size(); ++i) places_[order_[i]] = i;
  }

  /// Rearranges the array for an exchange, unless that splits the ring or costs too many moves.
  bool rearrange(Exchange exchange) {
    // The broken links cut the ring into pieces. Sorted by place, ends 2k and 2k + 1 bound piece k.
    const std::size_t count = exchange.size();
    sorted_.resize(count);
    ranks_.resize(count);
    std::iota(sorted_.begin(), sorted_.end(), std::size_t{0});
    std::ranges::sort(sorted_, {}, [&](std::size_t i) { return places_[exchange[i]]; });
    if (places_[exchange[sorted_[0]]] % 2 == 1) std::ranges::rotate(sorted_, sorted_.begin() + 1);
    for (std::size_t rank = 0; rank < count; ++rank) ranks_[sorted_[rank]] = rank;
    const auto place = [&](std::size_t rank) -> std::size_t {
      return places_[exchange[sorted_[rank]]];
    };
    const auto size = [&](std::size_t rank) {
      return (place(rank | 1U) + order_.size() - place(rank & ~std::size_t{1})) % order_.size() + 1;
    };

    // The longest piece stays where it is, and the others follow it.
    std::size_t longest = 0;
    for (std::size_t rank = 2; rank < count; rank += 2)
      longest = size(rank) > size(longest) ? rank : longest;
    entered_.clear();
    for (std::size_t exit = longest + 1;; exit = entered_.back() ^ 1U) {
      const std::size_t i = sorted_[exit];
      const std::size_t entry = ranks_[(i % 2 == 1 ? i + 1 : i + count - 1) % count];
      if (entry == longest) break;
      entered_.push_back(entry);
    }
    const std::size_t moves = order_.size() - size(longest);
    if (entered_.size() + 1 < count / 2 || moves > moves_left_) return false;
    moves_left_ -= moves;

    moved_.clear();
    for (const std::size_t entry : entered_)
      append(place(entry & ~std::size_t{1}), size(entry), entry % 2 == 1);
    std::size_t at = place(longest + 1);
    for (const End end : moved_) {
      at = at + 1 == order_.size() ? 0 : at + 1;
      order_[at] = end;
      places_[end] = static_cast<End>(at);
    }
    return true;
  }

 private:
  void append(std::size_t start, std::size_t size, bool backwards) {
    const auto before_seam =
        std::span(order_).subspan(start, std::min(size, order_.size() - start));
    const auto after_seam = std::span(order_).first(size - before_seam.size());
    for (const auto part : {before_seam, after_seam})
      moved_.insert(moved_.end(), part.begin(), part.end());
    if (backwards) std::reverse(moved_.end() - static_cast<std::ptrdiff_t>(size), moved_.end());
  }

  std::vector<End> order_;  // a stroke's entry at each even place, and its exit after it
  std::vector<End> places_;
  std::size_t moves_left_;
  std::vector<std::size_t> sorted_;
  std::vector<std::size_t> ranks_;
  std::vector<std::size_t> entered_;
  std::vector<End> moved_;
};

}  // namespace

void improve(Route& route, std::size_t breadth, const std::function<bool(Exchange)>& accepts,
             const Progress& progress) {
  constexpr std::size_t most_searches_for_each_end = 20;
  Search search(route, breadth, accepts);
  std::deque<End> waiting(route.size());
  std::iota(waiting.begin(), waiting.end(), End{0});
  std::vector<bool> is_waiting(route.size(), true);
  for (std::size_t left = most_searches_for_each_end * route.size(); left > 0 && !waiting.empty();
       --left) {
    progress.report(route.size() - waiting.size(), route.size());
    const End first = waiting.front();
    waiting.pop_front();
    is_waiting[first] = false;
    for (const End changed : search.from(first)) {
      if (!is_waiting[changed]) waiting.push_back(changed);
      is_waiting[changed] = true;
    }
  }
}

void improve_ring(Route& route, std::size_t breadth, std::size_t moves_for_each_end,
                  const Progress& progress) {
  Tour tour(route, moves_for_each_end * route.size());
  improve(route, breadth, [&](Exchange exchange) { return tour.rearrange(exchange); }, progress);
}

}  // namespace inkfield
