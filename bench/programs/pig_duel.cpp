// The best chance at Pig against a rival who holds at 20, in doubles, by a program for this game
// alone. It iterates each pair of scores until little changes, and so proves no bound.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using Table = std::vector<std::vector<double>>;

// Fills `totals` with the value at each turn total, and returns the value at none.
template <class AtTotal>
double play_turn(std::vector<double>& totals, int needed, double reached, double bust,
                 const AtTotal& at_total) {
    std::fill_n(totals.begin() + needed, 6, reached);
    for (int turn = needed - 1; turn >= 0; --turn) {
        double roll = bust;
        for (int die = 2; die <= 6; ++die) roll += totals[turn + die];
        totals[turn] = at_total(turn, roll / 6);
    }
    return totals[0];
}

}  // namespace

int main(int count, char** arguments) {
    const int goal = count > 1 ? std::stoi(arguments[1]) : 100;
    Table my_move(goal, std::vector<double>(goal));
    Table their_move = my_move;
    std::vector<double> totals(goal + 6);
    for (int mine = goal - 1; mine >= 0; --mine) {
        for (int theirs = goal - 1; theirs >= 0; --theirs) {
            double& value = my_move[mine][theirs];
            for (double before = -1; std::fabs(value - before) > 1e-14;) {
                before = value;
                their_move[mine][theirs] =
                    play_turn(totals, goal - theirs, 0, value, [&](int turn, double roll) {
                        return turn >= 20 ? my_move[mine][theirs + turn] : roll;
                    });
                value = play_turn(
                    totals, goal - mine, 1, their_move[mine][theirs], [&](int turn, double roll) {
                        return turn > 0 ? std::max(roll, their_move[mine + turn][theirs]) : roll;
                    });
            }
        }
    }
    std::printf("%.15g\n", my_move[0][0]);
}
