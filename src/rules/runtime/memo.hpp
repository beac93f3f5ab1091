// Remembers the results of one pure call site, keyed by its packed inputs. It is only a saving, so
// it gives up where it seldom hits, and forgets everything when it grows large.
#pragma once

#include <vector>

#include "support/flat_vector.hpp"
#include "support/words.hpp"

namespace oddsmith {

class Memo {
public:
    bool is_worthwhile() const { return worthwhile_; }

    // The packed result, or null.
    const Word* find(Words key, std::uint64_t hash) {
        for (std::uint64_t at = hash;; ++at) {
            const std::uint32_t slot = slots_[at & (slots_.size() - 1)];
            if (slot == 0) return nullptr;
            if (same_words(key_at(slot), key)) {
                ++hits_;
                return &entries_[slot + key.size()];
            }
        }
    }

    void add(Words key, Words result);

private:
    Words key_at(std::uint32_t slot) const { return entries_.slice(slot, entries_[slot - 1]); }
    void place(std::uint32_t slot);

    // Each entry is the key's length, the key, then the result. A slot holds where the key starts.
    FlatVector<Word> entries_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(8);
    std::size_t count_ = 0;
    std::size_t hits_ = 0;
    bool worthwhile_ = true;
};

}  // namespace oddsmith
