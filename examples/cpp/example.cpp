#include <iostream>
#include <oddsmith/oddsmith.hpp>

namespace api = oddsmith::api;

int main() {
    const api::Answer cards = api::ask({"solve", "money-cards"});
    std::cout << "The Money Cards are worth " << cards.value[0].approx << " (" << cards.guarantee
              << ")\n";

    api::Options options;
    options.files["best.game"] = "dice = param(1)\npay(max(roll(6) for _ in range(dice)))\n";
    const api::Answer best = api::ask({"solve", "best.game", "--set", "dice=2"}, options);
    std::cout << "The best of two dice is worth " << best.value[0].exact << "\n";

    try {
        options.files["slip.game"] = "die = roll(6)\npay(dye)\n";
        api::ask({"solve", "slip.game"}, options);
    } catch (const api::Error& error) {
        std::cout << "There is a mistake on line " << error.location.value().line << ":\n"
                  << error.what();
    }
}
