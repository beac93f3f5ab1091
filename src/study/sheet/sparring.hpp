// Rivals to try cheat sheets against.
//
// An equilibrium alone will not do: it never brings up some positions, and it makes many moves
// equally good that a watchful rival would punish. So the rivals start from it, with a little
// random play, and add their best reply to each sheet that is found.

#pragma once

#include "study/solved.hpp"

namespace oddsmith {

class Sparring {
public:
    Sparring() = default;
    Sparring(const Sparring&) = delete;
    Sparring& operator=(const Sparring&) = delete;
    virtual ~Sparring() = default;

    // For the seat, its best reply to the rivals as they now are.
    virtual Mixes mixes(State state) const = 0;
    // Takes the option that a sheet plays at each of the seat's choices.
    virtual void learn_from(const std::vector<KeptState>& states,
                            std::span<const std::uint32_t> options) = 0;
};

// The solution must outlive them.
std::unique_ptr<Sparring> sparring_partners(const Solved& solved, int seat, Watch& watch);

}  // namespace oddsmith
