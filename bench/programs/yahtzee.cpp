// The best mean at Yahtzee without bonuses, in doubles, by a program for this game alone. The
// argument is how many boxes are in play, counting back from the last.
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace {

using Counts = std::array<int, 6>;

struct Hand {
    Counts counts{};
    int dice = 0;
    std::array<std::size_t, 6> with_one_more{};
    std::array<int, 13> scores{};
};

std::array<int, 13> scores_of(const Counts& counts) {
    std::array<int, 13> scores{};
    int run = 0;
    int longest = 0;
    for (int face = 0; face < 6; ++face) {
        scores[face] = (face + 1) * counts[face];
        run = counts[face] > 0 ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    const int total = std::accumulate(scores.begin(), scores.end(), 0);
    const int most = std::ranges::max(counts);
    scores[6] = most >= 3 ? total : 0;
    scores[7] = most >= 4 ? total : 0;
    scores[8] = most == 3 && std::ranges::count(counts, 2) == 1 ? 25 : 0;
    scores[9] = longest >= 4 ? 30 : 0;
    scores[10] = longest == 5 ? 40 : 0;
    scores[11] = most == 5 ? 50 : 0;
    scores[12] = total;
    return scores;
}

// Every hand of up to five dice, the smaller ones first.
std::vector<Hand> all_hands() {
    std::vector<Hand> hands(1);
    std::map<Counts, std::size_t> numbers;
    for (std::size_t i = 0; hands[i].dice < 5; ++i) {
        for (int face = 0; face < 6; ++face) {
            Counts counts = hands[i].counts;
            ++counts[face];
            if (numbers.emplace(counts, hands.size()).second)
                hands.push_back({counts, hands[i].dice + 1, {}, scores_of(counts)});
            hands[i].with_one_more[face] = numbers[counts];
        }
    }
    return hands;
}

// Given the values of full hands, finds those of throwing the missing dice.
void throw_missing(const std::vector<Hand>& hands, std::vector<double>& values) {
    for (std::size_t i = hands.size() - 252; i-- > 0;) {
        values[i] = 0;
        for (const std::size_t more : hands[i].with_one_more) values[i] += values[more] / 6;
    }
}

void keep_best(const std::vector<Hand>& hands, std::vector<double>& values) {
    for (std::size_t i = 0; hands[i].dice < 5; ++i)
        for (const std::size_t more : hands[i].with_one_more)
            values[more] = std::max(values[more], values[i]);
}

}  // namespace

int main(int count, char** arguments) {
    const int boxes = count > 1 ? std::stoi(arguments[1]) : 13;
    const std::vector<Hand> hands = all_hands();
    std::vector<double> by_free_boxes(std::size_t{1} << boxes);
    std::vector<double> values(hands.size());
    for (std::size_t free = 1; free < by_free_boxes.size(); ++free) {
        for (std::size_t i = hands.size() - 252; i < hands.size(); ++i) {
            values[i] = 0;
            for (int box = 0; box < boxes; ++box)
                if ((free >> box & 1) != 0)
                    values[i] =
                        std::max(values[i], hands[i].scores[12 - box] +
                                                by_free_boxes[free ^ std::size_t{1} << box]);
        }
        for (int rethrow = 0; rethrow < 2; ++rethrow) {
            throw_missing(hands, values);
            keep_best(hands, values);
        }
        throw_missing(hands, values);
        by_free_boxes[free] = values[0];
    }
    std::printf("%.15g\n", by_free_boxes.back());
}
