// Settings as data and as keys for a Cache, for code that need not compile every declaration.

#pragma once

#include <string>
#include <vector>

#include "document/value.h"
#include "recipe/scenes.h"
#include "recipe/svg_keys.h"

namespace inkfield {

[[nodiscard]] Value keys_of(const Recipe& recipe);
[[nodiscard]] Value keys_of(const SvgKeys& keys);
[[nodiscard]] Value keys_of(const Pen& pen);
[[nodiscard]] Value keys_of(const Family& family);
[[nodiscard]] Value keys_of(const Shape& shape);

// Each of these changes with whatever in its settings can have an effect.

/// It takes in only the shapes that the scene names.
[[nodiscard]] std::string cache_key(Scene scene, const SceneContext& context);
[[nodiscard]] std::string cache_key(const std::vector<Shape>& shapes);
[[nodiscard]] std::string cache_key(const PathSettings& passes);
[[nodiscard]] std::string cache_key(const SvgSettings& settings);
/// The paper's colour is left out.
[[nodiscard]] std::string cache_key(const Page& page);

/// Whether a field or a formula moves its particles.
[[nodiscard]] bool has_formulas(const Scene& scene);

}  // namespace inkfield
