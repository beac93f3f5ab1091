// An MPFR number that frees itself.
#pragma once

#include <mpfr.h>

#include "number/rational.hpp"

namespace oddsmith {

class BigFloat {
public:
    static constexpr mpfr_prec_t double_precision = 53;
    static constexpr mpfr_prec_t working_precision = 160;

    explicit BigFloat(double number = 0) {
        mpfr_init2(value_, working_precision);
        mpfr_set_d(value_, number, MPFR_RNDN);
    }
    BigFloat(const Rational& number, mpfr_rnd_t rounding,
             mpfr_prec_t precision = working_precision) {
        mpfr_init2(value_, precision);
        mpfr_set_q(value_, number.get_mpq_t(), rounding);
    }
    BigFloat(const BigFloat& other) : BigFloat() { mpfr_set(value_, other.value_, MPFR_RNDN); }
    BigFloat& operator=(const BigFloat& other) {
        if (this != &other) mpfr_set(value_, other.value_, MPFR_RNDN);
        return *this;
    }
    ~BigFloat() { mpfr_clear(value_); }

    mpfr_ptr get() { return value_; }
    mpfr_srcptr get() const { return value_; }
    double to_double(mpfr_rnd_t rounding) const { return mpfr_get_d(value_, rounding); }
    int sign() const { return mpfr_cmp_si(value_, 0); }
    bool is_nan() const { return mpfr_nan_p(value_) != 0; }

    friend bool operator<(const BigFloat& a, const BigFloat& b) {
        return mpfr_less_p(a.value_, b.value_) != 0;
    }

private:
    mpfr_t value_;
};

}  // namespace oddsmith
