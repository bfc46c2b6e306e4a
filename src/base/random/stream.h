#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

namespace inkfield {

struct FormulaScope;

/// Random numbers that are looked up rather than consumed. Each depends only on the seed, the
/// names that lead to its stream, and its index, so no draw can disturb another.
class Stream {
 public:
  /// The scope is for the formulas that stand in for distributions, and goes to every branch.
  explicit Stream(std::int64_t seed, std::shared_ptr<const FormulaScope> scope = {})
      : seed_(static_cast<std::uint64_t>(seed)), scope_(std::move(scope)) {}

  [[nodiscard]] const FormulaScope& scope() const { return *scope_; }

  /// An independent stream for one purpose or owner: `Stream(seed) / "family" / name / "mass"`.
  [[nodiscard]] Stream operator/(std::string_view name) const;

  /// Two independent numbers, uniform between 0 and 1 and never either.
  /// `round` gives further pairs for the same index.
  [[nodiscard]] std::array<double, 2> pair(std::size_t index, std::uint32_t round = 0) const;
  [[nodiscard]] double uniform(std::size_t index) const { return pair(index)[0]; }

 private:
  [[nodiscard]] std::array<std::uint64_t, 2> bits(std::size_t index, std::uint32_t round) const;

  std::uint64_t seed_;
  std::uint64_t path_ = 0;  // a hash of the names so far
  std::shared_ptr<const FormulaScope> scope_;
};

}  // namespace inkfield
