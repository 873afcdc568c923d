// The values of short partizan games in normal play, after Conway. Games that behave alike in
// every sum have one canonical form, so the forms of the parts of a sum decide who wins it.
//
// Player 0 is Left, who likes positive games, and player 1 is Right.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "solve/values/form_store.hpp"
#include "solve/values/pair_map.hpp"

namespace whowins::solve {

// Calculates with the forms of a store. Each thread needs one of its own, but for the const
// members. These spend from the Meter and may throw FormLimitError. No exception harms the store.
class CanonicalForms {
public:
    // How many moves a form may have in a row before it is down to a number plus a nimber. This
    // bounds every recursion.
    static constexpr u32 kMaxDepth = 1000;

    // number + *nimber
    struct Simple {
        Dyadic number;
        u32 nimber = 0;
    };

    explicit CanonicalForms(Meter& meter)
        : CanonicalForms(std::make_shared<FormStore>(meter), meter) {}
    CanonicalForms(std::shared_ptr<FormStore> store, Meter& meter);

    const std::shared_ptr<FormStore>& store() const { return store_; }
    Meter& meter() const { return meter_; }

    // The game with these options.
    Form make(std::span<const Form> left, std::span<const Form> right);
    Form make(Simple value);
    Form number(i64 whole) { return make({Dyadic(whole), 0}); }
    Form nimber(i64 heap);
    // A form of another store, in this one.
    Form copy_of(const FormStore& from, Form form);

    Form add(Form a, Form b);
    Form negate(Form form);

    // Whether the player likes `a` at least as much as `b`, in every sum.
    bool is_as_good(int player, Form a, Form b);
    bool less_or_equal(Form a, Form b) { return is_as_good(0, b, a); }
    // Whether the player wins by moving first.
    bool wins(int player, Form form) { return !is_as_good(1 - player, form, Form{}); }
    // The same for a sum, at less cost than adding it up.
    bool wins(int player, std::span<const Form> sum);

    __attribute__((always_inline)) const FormStore::Node& node(Form form) const {
        return nodes_[form];
    }
    bool is_number(Form form) const { return is_simple(form) && node(form).nimber == 0; }
    // Nothing unless it is a number plus a nimber.
    std::optional<Simple> as_simple(Form form) const;
    // Empty if it is simple.
    std::span<const Form> stored_options(Form form, int player) const {
        return node(form).options_of(player);
    }
    // The options of a simple form are made when they are asked for.
    u32 option_count(Form form, int player) const;
    Form option(Form form, int player, u32 index);

private:
    using Stops = FormStore::Stops;
    using Sides = std::array<std::vector<Form>, 2>;

    // A game that is being simplified, and is known not to be a number.
    struct Draft {
        Sides options;
        Stops stops;
    };

    // What make() gave for some options, of which each side had no more than fit here.
    struct Made {
        static constexpr size_t kMostOfSide = 3;

        std::array<u32, 2 * kMostOfSide> options;  // Each id + 1, or 0.
        u32 form;                                  // Its id + 1, or 0.
    };

    bool is_simple(Form form) const { return node(form).depth == 0; }
    bool is_draft_as_good(int player, Form other);
    Form nearer_star(Form form, u32 largest_nimber);

    void drop_dominated(int player, std::vector<Form>& options);
    std::optional<Dyadic::Bound> bound_from(int player, std::span<const Form> options);
    std::optional<Form> as_star(const Sides& options);
    bool bypass_reversible(int player, std::vector<Form>& options);
    void begin_draft(const Stops& stops);
    Form simplify();

    Form intern(Sides& options, const Stops& stops);
    Form copy_of(const FormStore& from, Form form, std::unordered_map<Form, Form>& copies);

    std::shared_ptr<FormStore> store_;
    FormStore& nodes_;
    Meter& meter_;
    PairMap at_least_;
    PairMap sums_;
    Buffer<Form> negatives_;  // By id; 0 if it is not known.

    // What make() works on.
    Buffer<Made> made_;  // By a hash. It grows with the number of calls, and forgets.
    u64 calls_ = 0;
    Draft draft_;
    u32 draft_number_ = 0;
    // By id and player, 2 * the number of the draft that it was last compared with + the result.
    Buffer<std::array<u32, 2>> against_draft_;
    Sides simplified_;
    std::vector<Form> kept_;
};

}  // namespace whowins::solve
