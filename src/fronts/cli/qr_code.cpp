// No QR library is in both Debian and conda-forge. One size serves: version 5, level L, mask 0.

#include "cli/qr_code.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace inkfield {
namespace {

constexpr int side = 37;
constexpr std::size_t data_bytes = 108;
constexpr std::size_t check_bytes = 26;

/// In the field of 256 elements that QR codes use.
unsigned product_of(unsigned a, unsigned b) {
  unsigned product = 0;
  for (; b != 0; b >>= 1U, a = a << 1U ^ ((a & 0x80U) != 0 ? 0x11dU : 0U))
    product ^= (b & 1U) != 0 ? a : 0;
  return product;
}

/// The text in byte mode, its padding, and then its Reed-Solomon remainder.
std::vector<unsigned> codewords_of(std::string_view text) {
  std::vector<unsigned> words{0x40};
  for (const char c : static_cast<char>(text.size()) + std::string(text)) {
    const unsigned byte = static_cast<unsigned char>(c);
    words.back() |= byte >> 4U;
    words.push_back(byte << 4U & 0xffU);
  }
  for (bool is_first = true; words.size() < data_bytes; is_first = !is_first)
    words.push_back(is_first ? 0xec : 0x11);
  std::vector<unsigned> divisor{1};
  for (unsigned root = 1; divisor.size() <= check_bytes; root = product_of(root, 2)) {
    divisor.push_back(0);
    for (std::size_t i = divisor.size() - 1; i > 0; --i)
      divisor[i] ^= product_of(divisor[i - 1], root);
  }
  std::vector<unsigned> rest = words;
  rest.resize(data_bytes + check_bytes);
  for (std::size_t i = 0; i < data_bytes; ++i) {
    for (std::size_t k = 1; k < divisor.size(); ++k) rest[i + k] ^= product_of(divisor[k], rest[i]);
  }
  std::ranges::copy(words, rest.begin());
  return rest;
}

class QrSquare {
 public:
  QrSquare() {
    for (int i = 0; i < side; ++i) {
      set(6, i, i % 2 == 0);
      set(i, 6, i % 2 == 0);
    }
    for (const auto& [x, y] : {std::pair{3, 3}, {side - 4, 3}, {3, side - 4}})
      set_rings(x, y, 4, 0b01011);
    set_rings(side - 7, side - 7, 2, 0b101);
    set_format();
  }

  /// The bits go up and down in columns of two, from the bottom right.
  void fill(const std::vector<unsigned>& words) {
    std::size_t bit = 0;
    bool goes_up = true;
    for (int right = side - 1; right > 0; right -= right == 8 ? 3 : 2, goes_up = !goes_up) {
      for (int step = 0; step < 2 * side; ++step) {
        const int x = right - step % 2;
        const int y = goes_up ? side - 1 - step / 2 : step / 2;
        if (at(x, y) != ' ') continue;
        const bool is_set = bit < 8 * words.size() && (words[bit / 8] >> (7 - bit % 8) & 1U) != 0;
        set(x, y, is_set != ((x + y) % 2 == 0));
        ++bit;
      }
    }
  }

  [[nodiscard]] char at(int x, int y) const { return holds(x, y) ? cells_[place_of(x, y)] : '0'; }

 private:
  static bool holds(int x, int y) { return std::min(x, y) >= 0 && std::max(x, y) < side; }
  static std::size_t place_of(int x, int y) {
    return static_cast<std::size_t>(y) * side + static_cast<std::size_t>(x);
  }

  void set(int x, int y, bool is_dark) {
    if (holds(x, y)) cells_[place_of(x, y)] = is_dark ? '1' : '0';
  }

  /// A bit of `dark` for each ring, from the middle out.
  void set_rings(int middle_x, int middle_y, int reach, unsigned dark) {
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x)
        set(middle_x + x, middle_y + y,
            (dark >> static_cast<unsigned>(std::max(std::abs(x), std::abs(y))) & 1U) != 0);
    }
  }

  void set_format() {
    constexpr unsigned level_and_mask = 0x77c4;
    for (int i = 0; i < 15; ++i) {
      const bool is_dark = (level_and_mask >> static_cast<unsigned>(i) & 1U) != 0;
      if (i < 8) {
        set(8, i < 6 ? i : i + 1, is_dark);
        set(side - 1 - i, 8, is_dark);
      } else {
        set(i == 8 ? 7 : 14 - i, 8, is_dark);
        set(8, side - 15 + i, is_dark);
      }
    }
    set(8, side - 8, true);
  }

  std::string cells_ = std::string(std::size_t{side} * side, ' ');
};

}  // namespace

std::string qr_code(std::string_view text) {
  if (text.size() > data_bytes - 2) return "";
  QrSquare square;
  square.fill(codewords_of(text));
  constexpr int margin = 4;
  constexpr std::array blocks{" ", "▀", "▄", "█"};
  std::string lines;
  for (int y = -margin; y < side + margin; y += 2) {
    lines += "\x1b[30;107m";
    for (int x = -margin; x < side + margin; ++x)
      lines +=
          blocks.at((square.at(x, y) == '1' ? 1U : 0U) + (square.at(x, y + 1) == '1' ? 2U : 0U));
    lines += "\x1b[0m\n";
  }
  return lines;
}

}  // namespace inkfield
