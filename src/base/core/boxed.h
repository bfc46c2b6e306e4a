#pragma once

#include <any>
#include <optional>
#include <utility>

namespace inkfield {

/// An optional value whose type need only be declared, so that a file which passes it on is not
/// compiled again when that type changes.
template <class T>
class Boxed {
 public:
  explicit operator bool() const { return held_.has_value(); }
  T& operator*() { return std::any_cast<T&>(held_); }
  const T& operator*() const { return std::any_cast<const T&>(held_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

  void reset() { held_.reset(); }
  void put(std::optional<T> value) { held_ = value ? std::any(std::move(*value)) : std::any(); }
  /// Moves the value out, until it is `put` back.
  [[nodiscard]] std::optional<T> take() {
    return *this ? std::optional<T>(std::move(**this)) : std::nullopt;
  }

 private:
  std::any held_;
};

}  // namespace inkfield
