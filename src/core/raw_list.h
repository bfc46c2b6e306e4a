#pragma once

#include <boost/core/noinit_adaptor.hpp>
#include <memory>
#include <vector>

namespace inkfield {

/// A vector whose `resize` leaves new numbers unset, for threads to fill. Zeroing them first would
/// be one thread's work, and would draw them all into its cache.
template <class T>
using RawList = std::vector<T, boost::noinit_adaptor<std::allocator<T>>>;

}  // namespace inkfield
