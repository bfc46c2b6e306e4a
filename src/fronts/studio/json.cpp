#include "studio/json.h"

#include <cmath>

#include "core/error.h"
#include "document/toml.h"
#include "studio/remedies.h"

namespace inkfield {

PageJson page_json(const Value& value) {
  if (const auto* const table = value.as<Value::Table>()) {
    PageJson object = PageJson::object();
    for (const Value::Member& member : table->members) object[member.key] = page_json(member.value);
    return object;
  }
  if (const auto* const list = value.as<Value::List>()) {
    PageJson array = PageJson::array();
    for (const Value& entry : *list) array.push_back(page_json(entry));
    return array;
  }
  if (const auto* const text = value.as<std::string>()) return *text;
  if (const auto* const flag = value.as<bool>()) return *flag;
  const std::optional<double> number = value.number();
  if (!number) return nullptr;
  const bool fits = value.is<double>() ? std::isfinite(*number) : std::abs(*number) < 0x1p53;
  return fits ? PageJson(*number) : PageJson(to_toml(value));
}

PageJson page_json(const KeyPath& path) {
  PageJson steps = PageJson::array();
  for (const auto& step : path) std::visit([&](const auto& key) { steps.push_back(key); }, step);
  return steps;
}

KeyPath path_of(const Part& part) {
  KeyPath path = part.scene > 0 ? KeyPath{"scene", part.scene - 1} : KeyPath{};
  if (!part.key.empty()) path.emplace_back(part.key);
  if (part.index) path.emplace_back(*part.index);
  return path;
}

PageJson page_json(const std::exception& error) {
  const auto* const input = dynamic_cast<const InputError*>(&error);
  const Location where = input != nullptr ? input->where : Location{};
  return {{"message", page_words(error)},
          {"file", where.file},
          {"line", where.line},
          {"key", where.key},

          {"isSyntax", dynamic_cast<const SyntaxError*>(&error) != nullptr}};
}

PageJson parse_page_json(const std::string& text) {
  constexpr int deepest = 16;
  return PageJson::parse(text, [](int depth, PageJson::parse_event_t /*event*/, PageJson& /*it*/) {
    if (depth > deepest) throw InputError("the JSON is nested too deeply");
    return true;
  });
}

std::optional<std::string> optional_text(const PageJson& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<std::string>());
}

std::vector<Change> changes_in(const PageJson& list) {
  std::vector<Change> changes;
  for (const PageJson& given : list) {
    Change& change = changes.emplace_back();
    if (given.at("path").size() > limits::key_depth) throw InputError("the key is too long");
    for (const PageJson& step : given.at("path")) {
      if (step.is_string()) {
        change.path.emplace_back(step.get<std::string>());
      } else {
        change.path.emplace_back(step.get<std::size_t>());
      }
    }
    if (given.contains("toml")) {
      change.value = parse_argument_value(given.at("toml").get<std::string>(),
                                          {std::make_shared<const std::string>("the value")});
    } else {
      change.kind = given.value("pin", false)    ? Change::Kind::pin
                    : given.value("copy", false) ? Change::Kind::copy
                    : given.value("swap", false) ? Change::Kind::swap
                                                 : Change::Kind::remove;
    }
  }
  return changes;
}

std::string text_of(const PageJson& json) {
  return json.dump(-1, ' ', false, PageJson::error_handler_t::replace);
}

}  // namespace inkfield
