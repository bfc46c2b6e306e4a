#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <typeinfo>

#include "core/progress.h"
#include "core/text.h"

namespace inkfield {

/// A hash of all that a result depends on.
[[nodiscard]] std::string key_of(const auto&... parts) {
  return hash_of((hash_of(fmt::format("{}", parts)) + ...));
}

/// Keeps the latest results of pure functions, within a bound on their memory. Copies share what is
/// kept, and any thread may use them.
class Cache {
 public:
  /// Makes a Cache that keeps nothing.
  Cache() = default;
  explicit Cache(std::size_t most_bytes);

  /// What `make` returns, or did return for this key. If another thread is making it, this one
  /// waits. A result's size is its `bytes_of`.
  template <class Make>
  [[nodiscard]] auto get(const std::string& key, const Progress& progress, const Make& make) const {
    using Result = decltype(make());
    if (!shelf_) return make();
    return Result(*std::static_pointer_cast<const Result>(
        find_or_make(typeid(Result).name() + key, progress, [&] {
          auto made = std::make_shared<const Result>(make());
          return Kept{made, bytes_of(*made)};
        })));
  }

  [[nodiscard]] bool keeps_results() const { return shelf_ != nullptr; }
  [[nodiscard]] std::size_t kept_bytes() const;

 private:
  struct Kept {
    std::shared_ptr<const void> result;
    std::size_t bytes = 0;
  };
  struct Shelf;

  [[nodiscard]] std::shared_ptr<const void> find_or_make(const std::string& key,
                                                         const Progress& progress,
                                                         const std::function<Kept()>& make) const;

  std::shared_ptr<Shelf> shelf_;
};

/// Room for the stages of a few pictures of a million points.
constexpr std::size_t usual_cache_bytes = std::size_t{256} << 20U;

}  // namespace inkfield
