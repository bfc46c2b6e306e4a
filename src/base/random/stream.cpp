#include "random/stream.h"

#include <Random123/philox.h>
#include <xxhash.h>

namespace inkfield {
namespace {

std::uint32_t low_half(std::uint64_t word) { return static_cast<std::uint32_t>(word); }
std::uint32_t high_half(std::uint64_t word) { return static_cast<std::uint32_t>(word >> 32U); }
std::uint64_t whole(std::uint64_t high, std::uint64_t low) { return high << 32U | low; }

double between_zero_and_one(std::uint64_t bits) {
  return (static_cast<double>(bits >> 12U) + 0.5) * 0x1p-52;
}

}  // namespace

Stream Stream::operator/(std::string_view name) const {
  Stream branch = *this;
  branch.path_ = XXH64(name.data(), name.size(), path_);
  return branch;
}

std::array<std::uint64_t, 2> Stream::bits(std::size_t index, std::uint32_t round) const {
  const auto words =
      r123::Philox4x32{}({{low_half(index), round, low_half(path_), high_half(path_)}},
                         {{low_half(seed_), high_half(seed_)}});
  return {whole(words[0], words[1]), whole(words[2], words[3])};
}

std::array<double, 2> Stream::pair(std::size_t index, std::uint32_t round) const {
  const auto [first, second] = bits(index, round);
  return {between_zero_and_one(first), between_zero_and_one(second)};
}

}  // namespace inkfield
