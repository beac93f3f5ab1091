#include "jeopardy/play/luck.hpp"

#include "number/normal.hpp"

namespace oddsmith::jeopardy {

const Luck::Quantiles& Luck::quantiles() {
    static const Quantiles table = [] {
        Quantiles made;
        for (std::size_t i = 0; i < made.size(); ++i)
            made[i] = static_cast<float>(
                normal_quantile((static_cast<double>(i) + 0.5) / static_cast<double>(made.size())));
        return made;
    }();
    return table;
}

}  // namespace oddsmith::jeopardy
