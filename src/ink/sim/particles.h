#pragma once

#include <cstdint>
#include <vector>

#include "core/parallel.h"
#include "geometry/point.h"

namespace inkfield {

enum class Life : std::uint8_t {
  unborn,
  alive,
  ended,
  lost,  // its numbers overflowed, or a formula gave none; it keeps the last finite ones
};

/// Every particle, family after family, with one vector for each attribute of `Family`.
struct Particles {
  std::vector<Range> families;
  std::vector<std::uint8_t> family;
  std::vector<Life> life;
  std::vector<Point> position;
  std::vector<double> z;  // empty, unless they move through space
  std::vector<Point> velocity;
  std::vector<double> birth;  // whole steps, as are the next two
  std::vector<double> lifetime;
  std::vector<double> every;
  std::vector<double> power;
  std::vector<double> mass;
  std::vector<double> turn;
  std::vector<double> damping;
  std::vector<double> max_speed;
  std::vector<double> size;
  std::vector<double> width;
  std::vector<double> fade;
  std::vector<double> pen;  // an index into the world's pens

  [[nodiscard]] std::size_t count() const { return position.size(); }
  [[nodiscard]] bool alive(std::size_t i) const { return life[i] == Life::alive; }

  [[nodiscard]] std::vector<std::uint32_t> living(Range among) const {
    std::vector<std::uint32_t> ids(among.size());
    std::size_t count = 0;
    for (std::size_t i = among.begin; i < among.end; ++i) {
      ids[count] = static_cast<std::uint32_t>(i);
      count += alive(i) ? 1 : 0;
    }
    ids.resize(count);
    return ids;
  }
};

}  // namespace inkfield
