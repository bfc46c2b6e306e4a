#include "random/stream.h"

#include <xxhash.h>

namespace inkfield {
namespace {

std::uint32_t low_half(std::uint64_t word) { return static_cast<std::uint32_t>(word); }
std::uint32_t high_half(std::uint64_t word) { return static_cast<std::uint32_t>(word >> 32U); }
std::uint64_t whole(std::uint64_t high, std::uint64_t low) { return high << 32U | low; }

/// Philox 4x32 with ten rounds, from Salmon and others, "Parallel random numbers: as easy as 1, 2,
/// 3" (2011).
std::array<std::uint32_t, 4> philox(std::array<std::uint32_t, 4> words,
                                    std::array<std::uint32_t, 2> key) {
  for (int round = 0; round < 10; ++round) {
    const std::uint64_t first = std::uint64_t{0xd2511f53} * words[0];
    const std::uint64_t second = std::uint64_t{0xcd9e8d57} * words[2];
    words = {high_half(second) ^ words[1] ^ key[0], low_half(second),
             high_half(first) ^ words[3] ^ key[1], low_half(first)};
    key = {key[0] + 0x9e3779b9U, key[1] + 0xbb67ae85U};
  }
  return words;
}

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
  const auto words = philox({low_half(index), round, low_half(path_), high_half(path_)},
                            {low_half(seed_), high_half(seed_)});
  return {whole(words[0], words[1]), whole(words[2], words[3])};
}

std::array<double, 2> Stream::pair(std::size_t index, std::uint32_t round) const {
  const auto [first, second] = bits(index, round);
  return {between_zero_and_one(first), between_zero_and_one(second)};
}

}  // namespace inkfield
