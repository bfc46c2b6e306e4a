#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace inkfield {

/// Constructs without a value where none is given.
template <class T>
struct UnsetAllocator : std::allocator<T> {
  template <class... Values>
  static void construct(T* place, Values&&... values) {
    if constexpr (sizeof...(Values) == 0) {
      std::uninitialized_default_construct_n(place, 1);
    } else {
      std::construct_at(place, std::forward<Values>(values)...);
    }
  }
};

/// A vector whose `resize` leaves new numbers unset, for threads to fill. Zeroing them first would
/// be one thread's work, and would draw them all into its cache.
template <class T>
using RawList = std::vector<T, UnsetAllocator<T>>;

}  // namespace inkfield
