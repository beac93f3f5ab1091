// Results as bytes, to pass between machines that run the same build. They are never stored.
#pragma once

#include <gmpxx.h>

#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "support/error.hpp"

namespace oddsmith {

// One description of a type serves to pack it and to unpack it. A struct that is not plain bytes
// has a function `fields_of`, which ties its fields.
class Parcel {
public:
    Parcel() = default;
    explicit Parcel(std::string bytes) : bytes_(std::move(bytes)), is_unpacking_(true) {}

    const std::string& bytes() const { return bytes_; }

    template <class T>
    void pass(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            pass_bytes(&value, sizeof value);
        } else if constexpr (requires { fields_of(value); }) {
            std::apply([this](auto&... field) { (this->pass(field), ...); }, fields_of(value));
        } else {
            std::apply([this](auto&... item) { (this->pass(item), ...); }, value);
        }
    }

    void pass(std::string& text) {
        text.resize(pass_size(text.size()));
        pass_bytes(text.data(), text.size());
    }

    void pass(mpq_class& number) {
        std::string digits = number.get_str(16);
        pass(digits);
        if (number.set_str(digits, 16) != 0) refuse();
    }

    template <class T>
    void pass(std::vector<T>& items) {
        items.resize(pass_size(items.size()));
        for (T& item : items) pass(item);
    }

    template <class T>
    void pass(std::optional<T>& value) {
        if (pass_size(value ? 1 : 0) != 0) pass(value ? *value : value.emplace());
    }

    template <class Key, class T>
    void pass(std::map<Key, T>& table) {
        std::vector<std::pair<Key, T>> entries(table.begin(), table.end());
        pass(entries);
        table = {entries.begin(), entries.end()};
    }

private:
    [[noreturn]] static void refuse() { throw InputError("a worker's result is damaged"); }

    std::size_t pass_size(std::size_t size) {
        pass(size);
        if (is_unpacking_ && size > bytes_.size()) refuse();
        return size;
    }

    void pass_bytes(void* data, std::size_t size) {
        if (!is_unpacking_) return void(bytes_.append(static_cast<const char*>(data), size));
        if (size > bytes_.size() - unpacked_) refuse();
        std::memcpy(data, bytes_.data() + unpacked_, size);
        unpacked_ += size;
    }

    std::string bytes_;
    bool is_unpacking_ = false;
    std::size_t unpacked_ = 0;
};

template <class T>
std::string parcel_of(T value) {
    Parcel parcel;
    parcel.pass(value);
    return parcel.bytes();
}

}  // namespace oddsmith
