// Values for free inputs among which there are collections: those of a stress test, at the sizes
// that search turns out to reach.
#pragma once

#include <map>

#include "laws/law/family.hpp"
#include "rules/samples/cases.hpp"
#include "rules/samples/domain.hpp"

namespace whowins::laws {

// A value for each free input. It may break a `require` line.
using Point = std::vector<Value>;

class ShapedStarts {
public:
    // It keeps the reference to the Meter.
    ShapedStarts(const Family& family, Meter& meter);

    // All of them, from the lightest on. Nothing once that takes too long.
    std::optional<Point> next();

    // They are long with small numbers, short with huge ones, and near those with a rare value.
    Point random();
    // One that is longer than those, with numbers up to a few hundred.
    Point longer();

    enum class Fate : u8 { Valued, Known, Refused, TooLarge };
    // What came of the latest one, and its class if it was valued.
    void hear(Fate fate, i64 value = 0);

private:
    // Numbers up to some size, with the lengths that search reaches there.
    struct Regime {
        double numbers;
        double lengths = 0;
        bool has_failed = false;  // Until then, the lengths grow quickly.
    };

    u64 below(u64 limit) { return engine_() % limit; }
    samples::Pick fresh(samples::Spread reach);
    void narrow_letters(const samples::Shape& shape, samples::Pick& pick,
                        std::span<const u64> kept);
    void mutate(const samples::Shape& shape, samples::Pick& pick);

    Meter& meter_;
    samples::InputSpace space_;
    std::vector<samples::Pick> shell_;  // Those of one weight, the next one last.
    u64 weight_ = 0;
    std::mt19937_64 engine_;
    samples::RandomPicks picks_{1};
    samples::RandomPicks numbers_{2};
    std::vector<Regime> regimes_;
    Regime* regime_ = nullptr;  // Of the latest one, unless that is a near miss.
    samples::Pick latest_;
    bool is_altered_ = false;  // Then its fate says nothing of its recipe.
    std::map<i64, std::vector<samples::Pick>> by_class_;
};

}  // namespace whowins::laws
