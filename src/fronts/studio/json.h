// The JSON that the server and the page exchange.

#pragma once

#include <exception>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "app/text_edit.h"
#include "geometry/point.h"

namespace inkfield {

using PageJson = nlohmann::json;

/// What JavaScript's numbers cannot hold, such as infinity and the largest seeds, becomes text.
[[nodiscard]] PageJson page_json(const Value& value);
[[nodiscard]] PageJson page_json(const KeyPath& path);
[[nodiscard]] KeyPath path_of(const Part& part);
[[nodiscard]] inline PageJson page_json(Point p) { return {p.x, p.y}; }
[[nodiscard]] inline PageJson page_json(const std::optional<std::string>& text) {
  return text ? PageJson(*text) : PageJson();
}
/// The message, and for an InputError its place.
[[nodiscard]] PageJson page_json(const std::exception& error);

/// Refuses JSON so deeply nested that copying it would overflow the stack.
[[nodiscard]] PageJson parse_page_json(const std::string& text);

/// Unset for null.
[[nodiscard]] std::optional<std::string> optional_text(const PageJson& json);
[[nodiscard]] std::vector<Change> changes_in(const PageJson& list);

/// Bytes that are not UTF-8, as in a file's name, are replaced.
[[nodiscard]] std::string text_of(const PageJson& json);

[[nodiscard]] inline KeyPath operator/(KeyPath path, KeyPath::value_type step) {
  path.push_back(std::move(step));
  return path;
}

}  // namespace inkfield
