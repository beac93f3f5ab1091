#include "rules/runtime/memo.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t words_on_trial = 1 << 17;
constexpr std::size_t most_words = 1 << 21;

}  // namespace

void Memo::add(Words key, Words result) {
    const bool failing = entries_.size() > words_on_trial && hits_ < count_ / 4;
    if (failing || entries_.size() > most_words) {
        *this = Memo();
        worthwhile_ = !failing;
        return;
    }
    if (2 * ++count_ > slots_.size()) {
        for (const std::uint32_t slot :
             std::exchange(slots_, std::vector<std::uint32_t>(2 * slots_.size())))
            if (slot != 0) place(slot);
    }
    entries_.push_back(static_cast<Word>(key.size()));
    const auto slot = static_cast<std::uint32_t>(entries_.size());
    entries_.append(key);
    entries_.append(result);
    place(slot);
}

void Memo::place(std::uint32_t slot) {
    std::uint64_t at = hash_words(key_at(slot));
    while (slots_[at & (slots_.size() - 1)] != 0) ++at;
    slots_[at & (slots_.size() - 1)] = slot;
}

}  // namespace oddsmith
