#include "solve/learning/features.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/piles.hpp"

namespace oddsmith::learning {
namespace {

using Key = std::uint64_t;

constexpr std::size_t most_items = 64;  // of a collection; a larger one gives only its size
constexpr std::size_t longest_tuple = 8;
constexpr std::size_t most_records_in_place = 4;
constexpr std::size_t line_length = 4;
constexpr std::size_t most_features = 400;  // of one value
constexpr int deepest = 4;

// What a key is about. The numbers are part of the saved format.
enum class Aspect : std::uint8_t {
    is,
    amount,
    size,
    item,
    whole,
    count,
    profile,
    sum,
    greatest,
    least,
    span,
    keys,
    part,
    line,
    site,
    mover,
    outcomes,
    likeliest,
    entropy,
    outcome,
    seen,
    first,
    last,
    lately,
    option,
    board,
    side,
};

Key join(Key key, std::uint64_t more) { return mix_bits(std::rotl(key, 23) ^ mix_bits(more + 1)); }
Key join(Key key, Aspect aspect) { return mix_bits(key + 1 + static_cast<Key>(aspect)); }

Key key_of(std::string_view text) {
    Key key = text.size();
    for (const char letter : text) key = key * 1'000'003 + static_cast<unsigned char>(letter);
    return mix_bits(key + 1);
}

Key key_of(Mover mover) { return join(join(0, Aspect::mover), static_cast<Key>(mover)); }

std::uint32_t collection_named(std::string_view name) {
    return static_cast<std::uint32_t>(key_of(name)) | 1;
}

bool is_atom(Value value) {
    return !value.is_object() || value.is(Kind::string) || value.is(Kind::big) ||
           value.object().kind >= Kind::pile;
}

double number_in(Value value) {
    if (value.is_integer()) return static_cast<double>(value.as_integer());
    return value.is_fraction()
               ? static_cast<double>(value.numerator()) / static_cast<double>(value.denominator())
               : to_double(to_rational(value));
}

Key content_of_object(Value value, int depth);
inline Key content_of(Value value, int depth = 0) {
    return value.is_object() ? content_of_object(value, depth) : value.bits();
}

Key content_of_object(Value value, int depth) {
    value = face_of(value);
    if (!value.is_object()) return value.bits();
    const Object& object = value.object();
    auto key = static_cast<Key>(object.kind == Kind::list ? Kind::tuple : object.kind);
    if (object.kind == Kind::big || object.kind >= Kind::pile || depth > deepest) return key;
    if (object.kind == Kind::instance) key = content_of(descriptor_of(value).name());
    const Values items = object.all().subspan(object.kind == Kind::instance ? 1 : 0);
    for (const Value item : items.first(std::min(items.size(), most_items)))
        key = join(key, content_of(item, depth + 1));
    return key;
}

class Describer {
public:
    explicit Describer(Features& into, std::uint32_t collection = 0)
        : into_(into), end_(into.size() + most_features), collection_(collection) {}

    void flag(Key key) { add(key, 1); }
    void amount(Key key, double x) {
        constexpr double largest = 1e30;
        if (x != 0) add(key, static_cast<float>(std::clamp(x, -largest, largest)));
    }

    // A small whole number is a class of its own. Others share one, four to each doubling.
    void number(Key key, double x) {
        constexpr double greatest_alone = 64;
        int exponent = 0;
        const bool is_alone = std::fabs(x) <= greatest_alone && x == static_cast<int>(x);
        const double step =
            is_alone ? x : std::floor(8 * std::frexp(std::clamp(x, -1e300, 1e300), &exponent));
        flag(join(join(key, static_cast<Key>(static_cast<std::int64_t>(step))),
                  is_alone ? 0 : static_cast<Key>(exponent + 2000)));
        amount(join(key, Aspect::amount), x);
    }

    void size(Key key, std::size_t count) {
        const std::uint32_t collection = std::exchange(collection_, 0);
        number(join(key, Aspect::size), static_cast<double>(count));
        if (count > 1) amount(join(key, Aspect::entropy), std::log(static_cast<double>(count)));
        collection_ = collection;
    }

    void value(Key key, Value given, int depth = 0) {
        given = face_of(base_of(given));
        if (into_.size() >= end_) return;
        if (given.is_number() && !given.is_boolean()) return number(key, number_in(given));
        if (is_atom(given) || depth > deepest || given.is(Kind::range))
            return flag(join(join(key, Aspect::is), content_of(given)));
        const Values items = given.object().all();
        switch (given.object().kind) {
        case Kind::dict: return dict(key, items, depth);
        case Kind::bag: return bag(key, items);
        case Kind::set: return set(key, given);
        case Kind::instance:
            flag(join(key, content_of(descriptor_of(given).name())));
            return by_position(key, items.subspan(1), depth);
        default: return row(key, given, depth);
        }
    }

    void rows(Key key, Values items) {
        by_position(key, items, 0);
        grid(key, items);
    }

private:
    [[gnu::always_inline]] void add(Key key, float x) { *into_.extend(1) = {key, x, collection_}; }

    void by_position(Key key, Values items, int depth) {
        for (std::size_t i = 0; i < items.size(); ++i)
            value(join(join(key, Aspect::item), i), items[i], depth + 1);
    }

    void row(Key key, Value whole, int depth) {
        const Values items = whole.object().all();
        if (depth == 0) size(key, items.size());
        if (items.size() > most_items || items.empty()) return;
        const bool is_of_records =
            whole.is(Kind::list) &&
            std::ranges::all_of(items, [](Value item) { return base_of(item).is(Kind::tuple); });
        // In a long list of such things, where each one lies seldom matters.
        if (!is_of_records || items.size() <= most_records_in_place) by_position(key, items, depth);
        if (std::ranges::all_of(items, is_atom)) {
            if (items.size() > 1 && items.size() <= longest_tuple)
                flag(join(join(key, Aspect::whole), content_of(whole)));
            if (depth == 0) tally(key, items);
        } else if (std::ranges::all_of(items, [](Value item) {
                       return base_of(item).is_array() &&
                              base_of(item).object().size <= most_items &&
                              std::ranges::all_of(base_of(item).object().all(), is_atom);
                   })) {
            if (!is_of_records) grid(key, items);
            if (is_of_records && items.size() <= longest_tuple) records(key, items);
        }
    }

    // What is left of some atoms if their order is forgotten.
    void tally(Key key, Values items) {
        if (items.size() < 2) return;
        std::array<Key, most_items> contents;
        Interval range{infinity, -infinity};
        double sum = 0;
        for (std::size_t i = 0; i < items.size(); ++i) {
            contents[i] = content_of(items[i]);
            if (!face_of(items[i]).is_number()) continue;
            const double x = number_in(face_of(items[i]));
            sum += x;
            range = {std::min(range.low, x), std::max(range.high, x)};
        }
        std::ranges::sort(std::span(contents).first(items.size()));
        Key profile = 0;
        for (std::size_t i = 0, first = 0; i < items.size(); ++i) {
            if (i + 1 < items.size() && contents[i + 1] == contents[i]) continue;
            flag(join(join(join(key, Aspect::count), contents[i]), i - first));
            profile += join(0, i - first);
            first = i + 1;
        }
        flag(join(join(key, Aspect::profile), profile));
        if (range.low > range.high) return;
        number(join(key, Aspect::sum), sum);
        number(join(key, Aspect::greatest), range.high);
        number(join(key, Aspect::least), range.low);
        number(join(key, Aspect::span), range.high - range.low);
    }

    // Such as cards, each with a rank and a suit.
    void records(Key key, Values items) {
        std::array<Value, most_items> parts;
        for (std::size_t part = 0; part < longest_tuple; ++part) {
            std::size_t count = 0;
            for (const Value item : items)
                if (part < base_of(item).object().size)
                    parts[count++] = base_of(item).object().items[part];
            tally(join(join(key, Aspect::part), part), Values(parts).first(count));
        }
    }

    // Each straight run of cells is an n-tuple. Rows may be ragged.
    void grid(Key key, Values rows) {
        std::size_t width = 0;
        for (const Value each : rows)
            width = std::max<std::size_t>(width, base_of(each).object().size);
        const auto length = static_cast<int>(std::min(line_length, rows.size()));
        const auto cell = [&](int r, int c) {
            const Values items = base_of(rows[r]).object().all();
            return c >= 0 && c < std::ssize(items) ? content_of(items[c]) + 1 : 0;
        };
        for (const auto& [down, across] : {std::pair(1, 0), {1, 1}, {1, -1}, {0, 1}}) {
            if (across != 0 && length < static_cast<int>(line_length)) continue;
            const int reach = across * (length - 1);
            for (int r = 0; r + down * (length - 1) < std::ssize(rows); ++r) {
                for (int c = std::max(0, -reach);
                     std::cmp_less(c + std::min(reach, 0), width) && into_.size() < end_; ++c) {
                    Key line =
                        join(join(key, Aspect::line), ((r * 128 + c) * 2 + down) * 4 + across + 1);
                    for (int i = 0; i < length; ++i)
                        line = join(line, cell(r + i * down, c + i * across));
                    flag(line);
                }
            }
        }
    }

    void dict(Key key, Values items, int depth) {
        if (depth == 0) size(key, items.size() / 2);
        if (items.size() > 2 * most_items) return;
        std::array<Value, most_items> values;
        Key keys = 0;
        for (std::size_t i = 0; i < items.size(); i += 2) {
            const Key own = join(join(key, Aspect::item), content_of(items[i]));
            keys += own;
            value(own, values[i / 2] = items[i + 1], depth + 1);
        }
        if (items.size() <= 2 * longest_tuple) flag(join(join(key, Aspect::keys), keys));
        const Values held = Values(values).first(items.size() / 2);
        if (depth == 0 && std::ranges::all_of(held, is_atom)) tally(key, held);
    }

    // A whole deck says little that the cards dealt do not.
    void bag(Key key, Values items) {
        std::size_t total = 0;
        for (std::size_t i = 0; i < items.size(); i += 2) {
            total += static_cast<std::size_t>(items[i + 1].as_integer());
            if (items.size() <= most_items)
                number(join(join(key, Aspect::count), content_of(items[i])),
                       number_in(items[i + 1]));
        }
        size(key, total);
    }

    void set(Key key, Value whole) {
        const Values items = whole.object().all();
        size(key, items.size());
        if (items.size() > most_items) return;
        for (const Value item : items) flag(join(join(key, Aspect::count), content_of(item)));
        if (items.size() <= longest_tuple) flag(join(join(key, Aspect::whole), content_of(whole)));
    }

    Features& into_;
    std::size_t end_;
    std::uint32_t collection_;
};

}  // namespace

void describe_variable(std::string_view name, Value value, Features& into) {
    if (value.is_unset()) return;
    Describer(into, is_atom(face_of(base_of(value))) ? 0 : collection_named(name))
        .value(key_of(name), value);
}

void describe_side(std::string_view name, std::size_t side, Value value, Features& into) {
    Describer(into, collection_named(name))
        .value(join(join(key_of(name), Aspect::side), side), value);
}

void describe_rows(std::string_view name, Values rows, bool in_reverse, Features& into) {
    std::array<Value, Board::most_cells> reversed;
    std::ranges::reverse_copy(rows, reversed.begin());
    Describer(into, collection_named(name))
        .rows(key_of(name), in_reverse ? Values(reversed).first(rows.size()) : rows);
}

void describe_board(std::string_view name, const Board& board, Features& into) {
    const Key key = join(key_of(name), Aspect::board);
    Describer out(into, collection_named(name));
    const auto runs = [&](int tall, int wide, std::span<const int> steps) {
        for (int r = 0; r + tall <= board.height; ++r) {
            for (int c = 0; c + wide <= board.width; ++c) {
                Key run = key;
                for (const int step : steps) {
                    const int at = r * board.width + c + step;
                    run = join(run + static_cast<Key>(at), content_of(board.cells[at]));
                }
                out.flag(run);
            }
        }
    };
    const auto lines = [&](int length, int down, int across) {
        std::array<int, line_length> steps;
        for (int i = 0; i < length; ++i)
            steps[i] = i * down * board.width + (across < 0 ? length - 1 - i : i * across);
        runs(down != 0 ? length : 1, across != 0 ? length : 1, std::span(steps).first(length));
    };
    constexpr auto longest = static_cast<int>(line_length);
    lines(1, 0, 0);
    lines(std::min(longest, board.height), 1, 0);
    lines(std::min(longest, board.width), 0, 1);
    lines(longest, 1, 1);
    lines(longest, 1, -1);
    runs(2, 2, std::array{0, 1, board.width, board.width + 1});
}

void describe_site(const Site& site, Features& into) {
    Describer(into).flag(join(join(key_of(site.text), Aspect::site), site.line));
}

void describe_mover(Mover mover, int player, Features& into) {
    Describer(into).flag(join(key_of(mover), static_cast<Key>(player)));
}

void describe_turn(const Turn& turn, bool names_outcomes, Features& into) {
    const std::size_t most_outcomes_named = names_outcomes ? 16 : 0;
    Describer out(into);
    const Key key = key_of(turn.mover);
    out.size(join(key, Aspect::outcomes), turn.options.size());
    if (turn.is_choice() || turn.options.size() > most_items) return;
    for (std::size_t i = 0; i < turn.options.size() && turn.options.size() <= most_outcomes_named;
         ++i)
        out.amount(join(join(key, Aspect::outcome), content_of(turn.options[i])),
                   turn.probabilities[i]);
    if (std::ranges::adjacent_find(turn.probabilities, std::not_equal_to()) ==
        turn.probabilities.end())
        return;
    // Uneven odds may be all that tells two moves apart.
    double entropy = std::log(static_cast<double>(turn.options.size()));
    for (const double p : turn.probabilities)
        if (p > 0) entropy += p * std::log(p);
    out.amount(join(key, Aspect::entropy), entropy);
    out.amount(join(key, Aspect::likeliest), std::ranges::max(turn.probabilities));
}

void describe_history(const PerfectRecallView& game, Memory memory, Features& into) {
    constexpr std::size_t by_position = 6;
    thread_local std::vector<PerfectRecallView::Recollection> seen;  // the latest first
    seen.clear();
    for (; memory != 0 && seen.size() < most_features; memory = game.before(memory))
        if (const auto each = game.recall(memory); each.kind != EventKind::offered)
            seen.push_back(each);
    Describer out(into);
    out.size(join(0, Aspect::seen), seen.size());
    double sum = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const Key source = join(join(content_of(seen[i].name), static_cast<Key>(seen[i].kind)),
                                static_cast<Key>(seen[i].chooser));
        const std::size_t from_start = seen.size() - 1 - i;
        const Key content = content_of(seen[i].value);
        out.flag(join(join(source, Aspect::seen), content));
        if (i < by_position) out.value(join(join(source, Aspect::last), i), seen[i].value, i > 1);
        if (from_start < by_position && memory == 0)
            out.value(join(join(source, Aspect::first), from_start), seen[i].value);
        // Sums of the latest draws, as of the cards in a hand.
        if (seen[i].kind != EventKind::shown || !seen[i].value.is_integer()) continue;
        sum += number_in(seen[i].value);
        if (i < 2 * by_position) out.amount(join(join(0, Aspect::lately), i), sum);
    }
}

SetKeys keys_of_history(const PerfectRecallView& game, Memory memory, std::uint64_t offer) {
    constexpr int moves_recalled = 2;
    SetKeys keys{offer, join(offer, Aspect::lately)};
    for (int moves = 0; memory != 0; memory = game.before(memory)) {
        const PerfectRecallView::Recollection each = game.recall(memory);
        if (each.kind == EventKind::offered) continue;
        const Key own = join(join(content_of(each.name), static_cast<Key>(each.chooser)),
                             content_of(each.value));
        keys[0] = join(keys[0], own);
        if (each.kind == EventKind::picked) ++moves;
        if (each.kind != EventKind::picked || moves <= moves_recalled) keys[1] = join(keys[1], own);
    }
    return keys;
}

SetKeys keys_of_features(std::span<const Feature> features, std::uint64_t offer) {
    for (const Feature& each : features)
        offer = join(offer ^ each.key, std::bit_cast<std::uint32_t>(each.amount));
    return {offer, offer};
}

std::uint64_t key_of_offer(Value name, int player, Values options) {
    Key key = join(join(content_of(name), static_cast<Key>(player)), options.size());
    for (const Value option : options) key = join(key, content_of(option));
    return key;
}

void describe_option(Value name, int player, Value option, Features& into) {
    Describer out(into);
    const Key key = join(content_of(name), Aspect::option);
    out.flag(join(join(key, Aspect::mover), static_cast<Key>(player)));
    out.value(key, option, 1);
}

}  // namespace oddsmith::learning
