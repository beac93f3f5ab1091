#include "report/json.hpp"

#include <cmath>

#include "report/formats.hpp"
#include "report/numbers.hpp"
#include "study/solving.hpp"

namespace oddsmith {

std::string dumped(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string on_one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json finite_or_null(double number) { return std::isfinite(number) ? Json(number) : Json(); }

void make_room(Json& object, std::size_t fields) {
    if (object.is_null()) object = Json::object();
    object.get_ref<Json::object_t&>().reserve(object.size() + fields);
}

Json number(const Quantity& quantity) {
    const bool is_unknown =
        quantity.guarantee == Guarantee::bounds && quantity.bounds == Interval{-infinity, infinity};
    Json json;
    make_room(json, 3);
    json["approx"] = is_unknown ? Json() : finite_or_null(quantity.approx);
    if (quantity.guarantee == Guarantee::exact) {
        json["exact"] = exact_text(quantity);
    } else if (quantity.guarantee != Guarantee::approximate || quantity.has_likely_error()) {
        json["low"] = finite_or_null(quantity.bounds.low);
        json["high"] = finite_or_null(quantity.bounds.high);
    }
    return json;
}

Json number(const Quantity& quantity, Guarantee guarantee) {
    Json json = number(quantity);
    if (quantity.guarantee != guarantee)
        json.update(number({guarantee, quantity.bounds, quantity.approx, std::nullopt}));
    return json;
}

Json number_or_null(const std::optional<Quantity>& quantity) {
    return quantity ? number(*quantity) : Json();
}

Json numbers(std::span<const Quantity> values) {
    return array_of(values, [](const Quantity& value) { return number(value); });
}

Json numbers(const std::vector<Quantity>& values, Guarantee guarantee) {
    return array_of(values, [&](const Quantity& value) { return number(value, guarantee); });
}

Json json_of(const Literal& value) {
    if (value.is_boolean()) return value.number != 0;
    if (value.kind == Kind::string) return value.text;
    if (value.is_sequence())
        return array_of(value.items, [](const Literal& item) { return json_of(item); });
    if (!value.number) return value.kind ? Json(value.written) : Json();
    if (is_whole(*value.number) && abs(*value.number) <= 0x1p53)
        return *narrowed<std::int64_t>(value.number->get_num());
    const bool is_short_decimal =
        value.written.find('.') != std::string::npos && value.written.size() <= 16;
    return is_short_decimal ? Json(to_double(*value.number)) : Json(value.written);
}

Json json_of(const std::vector<Literal>& values) {
    return array_of(values, [](const Literal& value) { return json_of(value); });
}

Json json_of(const Sights& sights) {
    return array_of(sights, [](const Sight& sight) {
        return sight.choice ? Json::array({*sight.choice, sight.chooser, json_of(sight.value)})
                            : json_of(sight.value);
    });
}

Json object_of(const Settings& settings) {
    Json json = Json::object();
    for (const auto& [name, value] : settings) json[name] = json_of(value);
    return json;
}

void add_guarantee(Json& json, const std::vector<Quantity>& values) {
    json["guarantee"] = name_of(weakest_of(values));
    if (weakest_of(values) == Guarantee::approximate &&
        !std::ranges::any_of(values, &Quantity::has_likely_error))
        json["regret"] = largest_regret(values);
}

Json fields_of(const Answer& answer) {
    constexpr std::size_t most_fields_added = 32;
    Json json;
    make_room(json, answer.fields.size() + most_fields_added);
    json.update(answer.fields);
    for (const auto& add_to : answer.large_fields) add_to(json);
    json["notes"] = answer.notes;
    json["warnings"] = answer.warnings;
    return json;
}

std::string as_json(const Answer& answer) { return dumped(fields_of(answer)); }

}  // namespace oddsmith
