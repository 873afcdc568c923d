// The part of GMP's C++ interface that whowins uses, on Boost.Multiprecision, which needs no
// WebAssembly build of its own. Both round a quotient towards zero and a right shift down, and take
// a negative number as two's complement in bitwise operations.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <compare>
#include <concepts>
#include <limits>

class mpz_class {
public:
    using Number = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;

    mpz_class() = default;
    mpz_class(Number number) : number_(std::move(number)) {}
    mpz_class(std::integral auto number) : number_(number) {}

    Number* get_mpz_t() { return &number_; }
    const Number* get_mpz_t() const { return &number_; }
    bool fits_slong_p() const {
        return number_ >= std::numeric_limits<long>::min() &&
               number_ <= std::numeric_limits<long>::max();
    }
    // These two need a number that fits.
    long get_si() const { return number_.convert_to<long>(); }
    unsigned long get_ui() const { return abs(number_).convert_to<unsigned long>(); }

#define WHOWINS_OPERATOR(OP)                                               \
    friend mpz_class operator OP(const mpz_class& a, const mpz_class& b) { \
        return a.number_ OP b.number_;                                     \
    }                                                                      \
    mpz_class& operator OP##=(const mpz_class & b) { return *this = *this OP b; }
    WHOWINS_OPERATOR(+)
    WHOWINS_OPERATOR(-)
    WHOWINS_OPERATOR(*)
    WHOWINS_OPERATOR(/)
    WHOWINS_OPERATOR(%)
    WHOWINS_OPERATOR(&)
    WHOWINS_OPERATOR(|)
    WHOWINS_OPERATOR(^)
#undef WHOWINS_OPERATOR

    mpz_class operator-() const { return -number_; }
    mpz_class operator~() const { return -number_ - 1; }
    mpz_class operator<<(unsigned long bits) const { return number_ * (Number(1) << bits); }
    mpz_class operator>>(unsigned long bits) const {
        return number_ < 0 ? ~(~*this >> bits) : mpz_class(number_ >> bits);
    }
    friend bool operator==(const mpz_class& a, const mpz_class& b) {
        return a.number_ == b.number_;
    }
    friend std::strong_ordering operator<=>(const mpz_class& a, const mpz_class& b) {
        return a.number_.compare(b.number_) <=> 0;
    }

    friend mpz_class abs(const mpz_class& a) { return abs(a.number_); }
    friend mpz_class sqrt(const mpz_class& a) { return sqrt(a.number_); }
    friend mpz_class gcd(const mpz_class& a, const mpz_class& b) {
        return gcd(abs(a.number_), abs(b.number_));
    }
    friend mpz_class lcm(const mpz_class& a, const mpz_class& b) {
        return lcm(abs(a.number_), abs(b.number_));
    }

private:
    Number number_;
};

// Only for base 2.
inline size_t mpz_sizeinbase(const mpz_class::Number* a, int) {
    return *a == 0 ? 1 : msb(abs(*a)) + 1;
}

inline size_t mpz_size(const mpz_class::Number* a) { return a->backend().size(); }

inline size_t mpz_popcount(const mpz_class::Number* a) {
    size_t count = 0;
    for (size_t i = 0; i < mpz_size(a); ++i) count += __builtin_popcountll(a->backend().limbs()[i]);
    return count;
}

inline void mpz_fdiv_r(mpz_class::Number* rest, const mpz_class::Number* a,
                       const mpz_class::Number* b) {
    *rest = *a % *b;
    if (*rest != 0 && (*rest < 0) != (*b < 0)) *rest += *b;
}

inline void mpz_fdiv_q(mpz_class::Number* quotient, const mpz_class::Number* a,
                       const mpz_class::Number* b) {
    mpz_class::Number rest;
    mpz_fdiv_r(&rest, a, b);
    *quotient = (*a - rest) / *b;
}

inline void mpz_pow_ui(mpz_class::Number* power, const mpz_class::Number* base,
                       unsigned long exponent) {
    *power = pow(*base, static_cast<unsigned>(exponent));
}

// Always in lowest terms, with a positive denominator.
class mpq_class {
public:
    mpq_class() = default;
    mpq_class(std::integral auto whole) : numerator_(whole) {}
    mpq_class(mpz_class whole) : numerator_(std::move(whole)) {}
    mpq_class(const mpz_class& numerator, const mpz_class& denominator) {
        const mpz_class common = gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
        numerator_ = numerator / common;
        denominator_ = denominator / common;
    }

    const mpz_class& get_num() const { return numerator_; }
    const mpz_class& get_den() const { return denominator_; }

    friend mpq_class operator-(const mpq_class& a, const mpq_class& b) {
        return {a.numerator_ * b.denominator_ - b.numerator_ * a.denominator_,
                a.denominator_ * b.denominator_};
    }
    friend mpq_class operator*(const mpq_class& a, const mpq_class& b) {
        return {a.numerator_ * b.numerator_, a.denominator_ * b.denominator_};
    }
    friend mpq_class operator/(const mpq_class& a, const mpq_class& b) {
        return {a.numerator_ * b.denominator_, a.denominator_ * b.numerator_};
    }
    mpq_class& operator-=(const mpq_class& b) { return *this = *this - b; }
    mpq_class& operator*=(const mpq_class& b) { return *this = *this * b; }

    friend bool operator==(const mpq_class&, const mpq_class&) = default;
    friend std::strong_ordering operator<=>(const mpq_class& a, const mpq_class& b) {
        return (a - b).numerator_ <=> 0;
    }
    friend mpq_class abs(const mpq_class& a) { return {abs(a.numerator_), a.denominator_}; }

private:
    mpz_class numerator_;
    mpz_class denominator_ = 1;
};
