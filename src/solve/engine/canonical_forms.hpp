// The values of short partizan games in normal play, after Conway. ByteGames that behave alike in
// every sum have one canonical form, so the forms of the parts of a sum decide who wins it.
//
// Each form is stored once, so equal games have equal ids. A number plus a nimber is stored as just
// those two, and its options are made when they are asked for.
//
// Player 0 is Left, who likes positive games, and player 1 is Right.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "solve/engine/dyadic.hpp"
#include "solve/engine/pair_map.hpp"

namespace whowins::solve {

// Names a form in one store. Form{} is the game 0 in all of them.
enum class Form : u32 {};

// For one thread, though any number may call its const members while no one calls the others.
// These spend from the Meter and may throw FormLimitError. No exception harms the store.
class CanonicalForms {
public:
    // How many moves a form may have in a row before it is down to a number plus a nimber. This
    // bounds every recursion.
    static constexpr u32 kMaxDepth = 1000;

    // number + *nimber
    struct Simple {
        Dyadic number;
        u32 nimber = 0;

        std::string name() const;
    };

    explicit CanonicalForms(Meter& meter);

    // The game with these options.
    Form make(std::span<const Form> left, std::span<const Form> right);
    Form make(Simple value);
    Form number(i64 whole) { return make({Dyadic(whole), 0}); }
    Form nimber(i64 heap);

    Form add(Form a, Form b);
    Form negate(Form form);
    bool less_or_equal(Form a, Form b) { return is_as_good(0, b, a); }

    // Whether the player wins by moving first.
    bool wins(int player, Form form) { return !is_as_good(1 - player, form, Form{}); }
    // The same for a sum, at less cost than adding it up.
    bool wins(int player, std::span<const Form> sum);

    // Nothing unless it is a number plus a nimber.
    std::optional<Simple> as_simple(Form form) const;
    // Empty if it is simple. Valid until the next form is made.
    std::span<const Form> stored_options(Form form, int player) const;

    // Such as "0", "1/2", "*2", "1*", "up" or "{1|-1}". A long one is cut short with "...".
    std::string name(Form form) const;
    size_t size() const { return nodes_.size(); }

private:
    // The number that play stops at when Left, or Right, begins.
    using Stops = std::array<Dyadic, 2>;
    using Sides = std::array<std::vector<Form>, 2>;

    struct Node {
        Stops stops;
        u64 first = 0;  // Its options are options_[first..], Left's before Right's.
        std::array<u32, 2> counts = {};
        u32 nimber = 0;  // The largest in it.
        u32 depth = 0;   // 0 if it is simple.
        // For each player, 2 * the number of the draft that it was last compared with + the result.
        std::array<u32, 2> against_draft = {};
    };

    // A game that is being simplified, and is known not to be a number.
    struct Draft {
        Sides options;
        Stops stops;
    };

    const Node& node(Form form) const { return nodes_[static_cast<u32>(form)]; }
    bool is_simple(Form form) const { return node(form).depth == 0; }
    bool is_number(Form form) const { return is_simple(form) && node(form).nimber == 0; }
    u32 option_count(Form form, int player) const;
    Form option(Form form, int player, u32 index);

    // Whether the player likes `a` at least as much as `b`, in every sum.
    bool is_as_good(int player, Form a, Form b);
    bool is_draft_as_good(int player, Form other);
    Form nearer_star(Form form, u32 largest_nimber);

    void drop_dominated(int player, std::vector<Form>& options);
    std::optional<Dyadic::Bound> bound_from(int player, std::span<const Form> options);
    std::optional<Form> as_star(const Sides& options);
    bool bypass_reversible(int player, std::vector<Form>& options);
    void begin_draft(const Stops& stops);

    Form intern(Sides& options, const Stops& stops);
    Form intern(Node wanted, std::span<const Form> left, std::span<const Form> right);
    size_t probe(const Buffer<u32>& slots, const Node& wanted, std::span<const Form> left,
                 std::span<const Form> right) const;
    void grow();

    const std::string& name(Form form, std::map<Form, std::string>& names) const;
    std::optional<std::string> arrow_name(Form form) const;

    Meter& meter_;
    Buffer<Node> nodes_;
    Buffer<Form> options_;
    Buffer<u32> slots_;  // An id + 1, or 0.
    PairMap at_least_;
    PairMap sums_;
    PairMap negatives_;

    // What make() works on.
    Draft draft_;
    u32 draft_number_ = 0;
    Sides simplified_;
    std::vector<Form> kept_;
};

}  // namespace whowins::solve
