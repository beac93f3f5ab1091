#include <gtest/gtest.h>

#include "number/random.hpp"
#include "number/real.hpp"
#include "number/sample.hpp"
#include "report/numbers.hpp"
#include "report/phrases.hpp"

namespace oddsmith {
namespace {

double of_any_size(RandomStream& random) {
    const int spread = random.next() % 4 == 0 ? 2000 : 60;
    return std::ldexp(random.uniform() - 0.5,
                      static_cast<int>(random.next() % spread) - spread / 2);
}

TEST(Interval, SumHoldsTheExactSum) {
    RandomStream random(1, 0);
    for (int trial = 0; trial < 20'000; ++trial) {
        const double a = of_any_size(random);
        const double b = of_any_size(random);
        ASSERT_TRUE((Interval::point(a) + Interval::point(b)).contains(Rational(a) + b))
            << a << " " << b;
    }
    EXPECT_TRUE((Interval::point(1.5) + Interval::point(2)).is_point());
    EXPECT_FALSE((Interval::point(1.7e308) + Interval::point(1.7e308)).is_infinite());
}

TEST(Interval, AroundAFractionIsTheNearestDoubles) {
    RandomStream random(3, 0);
    const auto whole = [&] { return integer_of(1 + (random.next() >> (4 + random.next() % 60))); };
    for (int trial = 0; trial < 20'000; ++trial) {
        const Rational number = Rational(whole()) / whole() * (trial % 2 == 0 ? 1 : -1);
        const Interval tight = Interval::around(number);
        if (tight.is_point()) {
            ASSERT_EQ(Rational(tight.low), number);
        } else {
            ASSERT_TRUE(Rational(tight.low) < number && number < Rational(tight.high)) << trial;
            ASSERT_EQ(std::nextafter(tight.low, infinity), tight.high);
        }
    }
}

TEST(Quantity, WhatIsMadeFromAnEstimateIsAnEstimate) {
    const Quantity sampled = Quantity::estimated(2, {1, 4});
    for (const Quantity& other : {Quantity::exactly(3), Quantity::within({2.5, 3.5}), sampled}) {
        for (const Quantity& made : {sampled + other, other + sampled, sampled - other,
                                     other - sampled, sampled * other, other * sampled})
            EXPECT_EQ(made.guarantee, Guarantee::estimate);
        EXPECT_EQ((sampled + other).approx, 2 + other.approx);
    }
}

TEST(Quantity, AnApproximateChanceIsShownAsAFigure) {
    EXPECT_EQ(probability_figure(Quantity::approximately(0.25, 1e-9)), percentage(0.25));
}

TEST(Interval, WeightedMeanHoldsTheExactMean) {
    RandomStream random(2, 0);
    for (int trial = 0; trial < 5'000; ++trial) {
        std::vector<Rational> weights(1 + random.next() % 20);
        Rational total = 0;
        for (Rational& weight : weights)
            total += weight = Rational(std::fabs(of_any_size(random))) + Rational(0x1p-1070) / 3;
        WeightedMean mean;
        Rational exact = 0;
        for (const Rational& weight : weights) {
            const double value = of_any_size(random);
            mean.add(to_double(weight / total), Interval::point(value));
            exact += weight / total * value;
        }
        ASSERT_TRUE(mean.result().contains(exact)) << trial;
    }
}

TEST(Real, BoundsIrrationalValuesAndRefusesUndefinedOnes) {
    EXPECT_TRUE(Real(7).log().exp().bounds().contains(7));
    EXPECT_TRUE(is_tight(Real(2).power(Real(Rational(1, 2))).bounds()));
    EXPECT_EQ(Real(0).log().bounds(), Interval::point(-infinity));
    EXPECT_EQ(Real::within({-2, 3}).power(Real(2)).bounds(), (Interval{0, 9}));
    EXPECT_THROW(Real(-1).log(), std::domain_error);
    EXPECT_THROW(Real::within({-1, 1}).reciprocal(), std::domain_error);
}

TEST(RandomStream, IsPhilox) {
    // The known answer for a zero counter and key, from the Random123 distribution.
    EXPECT_EQ(RandomStream(0, 0).next(), 0x16554d9eca36314cULL);
}

TEST(Sample, IntervalsCoverTheMeanNineteenTimesInTwenty) {
    for (const bool is_binary : {false, true}) {
        int covered = 0;
        for (std::uint64_t trial = 0; trial < 2000; ++trial) {
            RandomStream random(3, trial);
            Sample sample;
            for (int part = 0; part < 4; ++part) {
                std::vector<double> values(50);
                for (double& value : values)
                    value = is_binary ? std::floor(random.uniform() + 0.25) : random.uniform() / 2;
                sample.merge(Sample(values));
            }
            covered += sample.mean().bounds.contains(Rational(1, 4)) ? 1 : 0;
            ASSERT_FALSE(sample.is_heavy_tailed());
        }
        EXPECT_NEAR(covered, 1900, 40);
    }
}

TEST(Text, BoundsAreRoundedOutwardsAndOnlyCertaintyIsAHundredPercent) {
    EXPECT_EQ(short_text(Quantity::within({0.99999999999, infinity})), "at least 0.9999999999");
    EXPECT_EQ(short_text(Quantity::within({-infinity, 1234.00000000001})), "at most 1,234.000001");
    EXPECT_EQ(percentage(0.999999), "over 99.99%");
    EXPECT_EQ(percentage(1e-7), "1e-05%");
}

}  // namespace
}  // namespace oddsmith
