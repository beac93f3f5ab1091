// The pieces that answers in JSON are made of.
#pragma once

#include <nlohmann/json.hpp>

#include "number/quantity.hpp"
#include "study/combinations.hpp"
#include "study/strategies/sights.hpp"

namespace oddsmith {

using Json = nlohmann::ordered_json;

// An object copies all that it holds each time that it grows, so one with large fields needs room.
void make_room(Json& object, std::size_t fields);

std::string dumped(const Json& json);
std::string on_one_line(const Json& json);
Json finite_or_null(double number);
Json number(const Quantity& quantity);
inline Json number(const Rational& exact) { return number(Quantity::exactly(exact)); }

// One guarantee covers several numbers, so an exact one among bounded ones has bounds too.
Json number(const Quantity& quantity, Guarantee guarantee);
Json numbers(std::span<const Quantity> values);
Json numbers(const std::vector<Quantity>& values, Guarantee guarantee);

// JSON's own number, text, truth, null or list where that loses nothing, and otherwise as written.
Json json_of(const Literal& value);
Json json_of(const std::vector<Literal>& values);

// As a strategy has them in `seen`.
Json json_of(const Sights& sights);
Json object_of(const Settings& settings);
Json number_or_null(const std::optional<Quantity>& quantity);
// The weakest among some numbers and, if that is approximate, their largest regret.
void add_guarantee(Json& json, const std::vector<Quantity>& values);

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

template <class Items, class Convert>
Json array_of(const Items& items, const Convert& convert) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

}  // namespace oddsmith
