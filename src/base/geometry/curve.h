#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/error.h"

namespace inkfield {

template <class Value>
struct CurveKey {
  double at = 0;
  Value value{};
};

template <class Value>
auto parts(CurveKey<Value>& key) {
  return std::tie(key.at, key.value);
}
template <class Value>
constexpr std::string_view array_form(const CurveKey<Value>& /*tag*/) {
  return "[position, value]";
}

/// A function given by its value at rising positions.
using Curve = std::vector<CurveKey<double>>;

/// The curve's value at `at`: linear between the keys, and constant beyond the ends.
inline double value_at(const Curve& curve, double at) {
  const auto after = std::ranges::upper_bound(curve, at, {}, &CurveKey<double>::at);
  if (after == curve.begin()) return curve.front().value;
  if (after == curve.end()) return curve.back().value;
  const auto before = after - 1;
  const double share = (at - before->at) / (after->at - before->at);
  return before->value + (after->value - before->value) * share;
}

template <class Value>
void check_rising(const std::vector<CurveKey<Value>>& curve, const std::string& key) {
  if (curve.size() < 2) throw KeyError(key, "needs at least two [position, value] pairs");
  for (std::size_t i = 1; i < curve.size(); ++i) {
    if (curve[i].at <= curve[i - 1].at) {
      throw KeyError(key + "[" + std::to_string(i) + "]",
                     "must have a higher position than the pair before it");
    }
  }
}

/// Like `check_rising`, but the positions must also lie from 0 to 1.
template <class Value>
void check_rising_in_unit(const std::vector<CurveKey<Value>>& curve, const std::string& key) {
  check_rising(curve, key);
  if (curve.front().at < 0 || curve.back().at > 1) {
    throw KeyError(key, "must have positions from 0 to 1: the first number of each pair");
  }
}

}  // namespace inkfield
