// Sequences of 32-bit words: the form in which states and values are stored and compared.
#pragma once

#include <cstdint>
#include <span>

namespace oddsmith {

using Word = std::uint32_t;
using Words = std::span<const Word>;

inline std::uint64_t mix_bits(std::uint64_t bits) {
    const __uint128_t product = static_cast<__uint128_t>(bits) * 0x9E3779B97F4A7C15ULL;
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

// Keys are a few words long and were written just now, one word at a time. Reading them the same
// way keeps the hash inline and lets the loads be served from the pending stores.
inline std::uint64_t hash_words(Words words) {
    std::uint64_t hash = 0x2D358DCCAA6C78A5ULL + words.size();
    std::size_t i = 0;
    for (; i + 1 < words.size(); i += 2)
        hash = mix_bits(hash ^ (words[i] | std::uint64_t{words[i + 1]} << 32));
    return mix_bits(i < words.size() ? hash ^ words[i] : hash);
}

inline bool same_words(Words a, Words b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i)
        if (a[i] != b[i]) return false;
    return true;
}

}  // namespace oddsmith
