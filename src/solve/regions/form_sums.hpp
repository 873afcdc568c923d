// Sums of canonical forms that are kept as lists, since one form for the whole would be huge.
#pragma once

#include "solve/values/measures.hpp"

namespace whowins::solve::regions {

// For one thread.
class FormSums {
public:
    // It keeps the reference.
    explicit FormSums(CanonicalForms& forms) : forms_(forms) {}

    // Keeps the value of the sum: opposites cancel, small forms are added up, and the rest is
    // sorted.
    void tidy(std::vector<Form>& sum);
    // Whether Left wins by moving first, if stops, outcome classes or atomic weights tell.
    std::optional<bool> left_wins(std::span<const Form> sum);
    // About how many moves Left is ahead, in sixteenths.
    int lead(Form form) { return traits(form).lead; }
    // About how many positions it has.
    u32 size(Form form) { return traits(form).size; }

private:
    struct Traits {
        u32 size = 0;  // 0 until it is known.
        int lead = 0;
        Form atomic_weight{};
        bool is_all_small = false;
        std::array<bool, 2> wins = {};  // For each player, moving first.
    };

    const Traits& traits(Form form) {
        const auto id = static_cast<u32>(form);
        return id < traits_.size() && traits_[id].size != 0 ? traits_[id] : find_traits(form);
    }
    const Traits& find_traits(Form form);

    CanonicalForms& forms_;
    AtomicWeights atomic_weights_{forms_};
    Buffer<Traits> traits_;
};

}  // namespace whowins::solve::regions
