#pragma once

#include <concepts>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "atomsmith/describe.h"
#include "atomsmith/matrix.h"

namespace atomsmith::cli {

using Json = nlohmann::ordered_json;

/// What a command has to say: one of the two goes to standard output.
struct Report {
  Json json = Json::object();
  std::string text;
  bool failed = false;
};

/// A described field as JSON. Matrices go to files instead, and are left out.
template <class T>
Json as_json(const T& value) {
  if constexpr (Described<T>) {
    Json object = Json::object();
    read_fields(value, [&](const char* name, const auto& field, const char* /*help*/) {
      if (Json json = as_json(field); !json.is_discarded()) object[name] = std::move(json);
    });
    return object;
  } else if constexpr (Named<T>) {
    return name_of(value);
  } else if constexpr (requires { value.cols(); }) {
    return Json::value_t::discarded;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? as_json(*value) : Json();
  } else if constexpr (requires {
                         requires std::same_as<T, std::vector<typename T::value_type>>;
                       }) {
    Json array = Json::array();
    for (const auto& item : value) array.push_back(as_json(item));
    return array;
  } else {
    return value;
  }
}

}  // namespace atomsmith::cli
