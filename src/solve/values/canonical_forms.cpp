// The facts used here are the standard ones of the theory:
//
//   order       G >= H unless some G^R <= H or some H^L >= G
//   stops       G >= H needs both stops of G at least those of H, and follows if the right stop
//               of G is above the left stop of H
//   simplicity  if a number x fits, with no G^L >= x and no G^R <= x, G is the simplest such x
//   avoidance   beside a game that is no number, nobody needs to move in a number
//   far stars   all nimbers beyond the largest in G compare alike with G
#include "solve/values/canonical_forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace whowins::solve {
namespace {

// Comparisons are cheap to redo, so their memo is emptied when it has this many.
constexpr size_t kMaxComparisons = size_t{5} << 20;
constexpr size_t kMostMade = size_t{1} << 16;
// Adding *n to a form that is not simple takes n sums of n options.
constexpr u32 kSmallNimber = 8;

u32 id(Form form) { return static_cast<u32>(form); }

bool prefers(int player, Dyadic a, Dyadic b) { return player == 0 ? a > b : a < b; }

// Whether the player likes a game with stops `a` as much as one with stops `b`, if they tell.
std::optional<bool> by_stops(int player, const std::array<Dyadic, 2>& a,
                             const std::array<Dyadic, 2>& b) {
    if (prefers(player, b[0], a[0]) || prefers(player, b[1], a[1])) return false;
    if (prefers(player, a[1 - player], b[player])) return true;
    return {};
}

void sort_without_repeats(std::vector<Form>& forms) {
    std::sort(forms.begin(), forms.end());
    forms.erase(std::unique(forms.begin(), forms.end()), forms.end());
}

}  // namespace

CanonicalForms::CanonicalForms(std::shared_ptr<FormStore> store, Meter& meter)
    : store_(std::move(store)),
      nodes_(*store_),
      meter_(meter),
      at_least_(meter.budget()),
      sums_(meter.budget()) {}

// Storing.

// It assumes that the options are those of a canonical form that is not simple.
Form CanonicalForms::intern(Sides& options, const Stops& stops) {
    FormStore::Node wanted{.stops = stops};
    for (std::vector<Form>& side : options) {
        std::sort(side.begin(), side.end());
        for (const Form option : side) {
            wanted.nimber = std::max(wanted.nimber, node(option).nimber);
            wanted.depth = std::max(wanted.depth, node(option).depth + 1);
        }
    }
    if (wanted.depth > kMaxDepth)
        throw FormLimitError(fmt::format("is deeper than the limit of {} moves", kMaxDepth));
    return nodes_.intern(wanted, options[0], options[1], meter_);
}

Form CanonicalForms::make(Simple value) {
    return nodes_.intern({.stops = {value.number, value.number}, .nimber = value.nimber}, {}, {},
                         meter_);
}

Form CanonicalForms::nimber(i64 heap) {
    if (heap > FormStore::kMaxId)
        throw FormLimitError("holds a nimber that reaches the limit of 2**31");
    return make({Dyadic(), static_cast<u32>(heap)});
}

std::optional<CanonicalForms::Simple> CanonicalForms::as_simple(Form form) const {
    if (!is_simple(form)) return {};
    return Simple{node(form).stops[0], node(form).nimber};
}

Form CanonicalForms::copy_of(const FormStore& from, Form form) {
    std::unordered_map<Form, Form> copies;
    return &from == &nodes_ ? form : copy_of(from, form, copies);
}

Form CanonicalForms::copy_of(const FormStore& from, Form form,
                             std::unordered_map<Form, Form>& copies) {
    const FormStore::Node& original = from[form];
    meter_.spend();
    if (original.depth == 0) return make({original.stops[0], original.nimber});
    if (const auto known = copies.find(form); known != copies.end()) return known->second;
    Sides options;
    for (const int player : {0, 1}) {
        for (const Form option : original.options_of(player))
            options[player].push_back(copy_of(from, option, copies));
    }
    return copies[form] = intern(options, original.stops);
}

u32 CanonicalForms::option_count(Form form, int player) const {
    if (is_number(form)) return node(form).stops[0].option(player) ? 1 : 0;
    return is_simple(form) ? node(form).nimber : node(form).counts[player];
}

Form CanonicalForms::option(Form form, int player, u32 index) {
    if (!is_simple(form)) return stored_options(form, player)[index];
    const Dyadic number = node(form).stops[0];
    return is_number(form) ? make({*number.option(player), 0}) : make({number, index});
}

// Comparing.

// The least simple form that compares like `form` with games that hold no larger nimber.
Form CanonicalForms::nearer_star(Form form, u32 largest_nimber) {
    if (!is_simple(form) || node(form).nimber <= largest_nimber + 1) return form;
    return make({node(form).stops[0], largest_nimber + 1});
}

bool CanonicalForms::is_as_good(int player, Form a, Form b) {
    if (a == b) return true;
    if (player == 1) std::swap(a, b);
    meter_.spend();
    if (const std::optional<bool> told = by_stops(0, node(a).stops, node(b).stops)) return *told;
    if (is_simple(a) && is_simple(b)) return false;
    a = nearer_star(a, node(b).nimber);
    b = nearer_star(b, node(a).nimber);
    if (const std::optional<u32> known = at_least_.find(id(a), id(b))) return *known != 0;

    // The options of a nimber are tried from 0 up, so the memo keeps the recursion shallow.
    bool holds = true;
    for (u32 i = 0; holds && !is_number(a) && i < option_count(a, 1); ++i)
        holds = !is_as_good(0, b, option(a, 1, i));
    for (u32 i = 0; holds && !is_number(b) && i < option_count(b, 0); ++i)
        holds = !is_as_good(0, option(b, 0, i), a);
    at_least_.insert(id(a), id(b), holds ? 1 : 0);
    return holds;
}

bool CanonicalForms::is_draft_as_good(int player, Form other) {
    meter_.spend();
    if (const std::optional<bool> told = by_stops(player, draft_.stops, node(other).stops))
        return *told;
    if (id(other) >= against_draft_.size()) against_draft_.resize(id(other) + 1);
    if (const u32 known = against_draft_[id(other)][player]; known / 2 == draft_number_)
        return known % 2 != 0;

    bool holds = std::ranges::none_of(draft_.options[1 - player],
                                      [&](Form reply) { return is_as_good(player, other, reply); });
    for (u32 i = 0; holds && !is_number(other) && i < option_count(other, player); ++i)
        holds = !is_draft_as_good(1 - player, option(other, player, i));
    against_draft_[id(other)][player] = 2 * draft_number_ + (holds ? 1 : 0);
    return holds;
}

// Simplifying.

// It leaves them sorted.
void CanonicalForms::drop_dominated(int player, std::vector<Form>& options) {
    if (options.size() < 2) return;
    sort_without_repeats(options);
    // Of the simple ones, those with the best number stay, and none of those is above another.
    kept_.clear();
    for (const Form option : options) {
        if (!is_simple(option)) continue;
        const Dyadic number = node(option).stops[0];
        if (!kept_.empty() && prefers(player, number, node(kept_[0]).stops[0])) kept_.clear();
        if (kept_.empty() || number == node(kept_[0]).stops[0]) kept_.push_back(option);
    }
    for (const Form option : options) {
        if (is_simple(option) ||
            std::ranges::any_of(kept_, [&](Form kept) { return is_as_good(player, kept, option); }))
            continue;
        std::erase_if(kept_, [&](Form kept) { return is_as_good(player, option, kept); });
        kept_.push_back(option);
    }
    std::sort(kept_.begin(), kept_.end());
    options.swap(kept_);
}

// Where the numbers begin that the player likes better than, or cannot compare with, each option.
std::optional<Dyadic::Bound> CanonicalForms::bound_from(int player, std::span<const Form> options) {
    if (options.empty()) return {};
    Dyadic best = node(options[0]).stops[1 - player];
    for (const Form option : options) {
        if (prefers(player, node(option).stops[1 - player], best))
            best = node(option).stops[1 - player];
    }
    const Form number = make({best, 0});
    return Dyadic::Bound{best, std::ranges::none_of(options, [&](Form option) {
                             return is_as_good(player, option, number);
                         })};
}

// Where both players have the same options, all one number plus some nimber, the mex rule holds.
std::optional<Form> CanonicalForms::as_star(const Sides& options) {
    assert(std::ranges::is_sorted(options[0]) && std::ranges::is_sorted(options[1]));
    const std::vector<Form>& side = options[0];
    if (side.empty() || side != options[1] ||
        !std::ranges::all_of(side, [&](Form option) { return is_simple(option); }))
        return {};
    std::vector<bool> is_option(side.size() + 1);
    for (const Form option : side) {
        if (node(option).nimber < side.size()) is_option[node(option).nimber] = true;
    }
    const auto least = std::find(is_option.begin(), is_option.end(), false) - is_option.begin();
    return make({node(side[0]).stops[0], static_cast<u32>(least)});
}

// An option that has a reply no better for the player than the whole game gives way to the
// player's options from that reply. True if there was one.
bool CanonicalForms::bypass_reversible(int player, std::vector<Form>& options) {
    bool changed = false;
    kept_.clear();
    for (const Form move : options) {
        std::optional<Form> through;
        for (u32 i = 0; !through && i < option_count(move, 1 - player); ++i) {
            const Form reply = option(move, 1 - player, i);
            if (is_draft_as_good(player, reply)) through = reply;
        }
        if (!through) kept_.push_back(move);
        for (u32 i = 0; through && i < option_count(*through, player); ++i)
            kept_.push_back(option(*through, player, i));
        changed = changed || through;
    }
    options.swap(kept_);
    return changed;
}

// Simplifying keeps the value, so comparisons with this copy hold to the end.
void CanonicalForms::begin_draft(const Stops& stops) {
    draft_.options = simplified_;
    draft_.stops = stops;
    if (draft_number_++ < FormStore::kMaxId) return;
    against_draft_ = {};
    draft_number_ = 1;
}

Form CanonicalForms::make(std::span<const Form> left, std::span<const Form> right) {
    meter_.spend(std::ssize(left) + std::ssize(right) + 1);
    if (at_least_.size() > kMaxComparisons) at_least_.clear();
    simplified_[0].assign(left.begin(), left.end());
    simplified_[1].assign(right.begin(), right.end());
    for (const int player : {0, 1}) drop_dominated(player, simplified_[player]);
    if (std::max(simplified_[0].size(), simplified_[1].size()) > Made::kMostOfSide)
        return simplify();

    Made wanted = {};
    u64 hash = 0;
    for (const int player : {0, 1}) {
        for (size_t i = 0; i < simplified_[player].size(); ++i) {
            wanted.options[player * Made::kMostOfSide + i] = id(simplified_[player][i]) + 1;
            hash = (hash + id(simplified_[player][i]) + player + 1) * 0x9E3779B97F4A7C15;
        }
    }
    if (++calls_ > 4 * made_.size() && made_.size() < kMostMade)
        made_ = Buffer<Made>(std::max<size_t>(4 * made_.size(), 4));
    Made& made = made_[hash >> 40 & (made_.size() - 1)];
    if (made.form == 0 || made.options != wanted.options) {
        wanted.form = id(simplify()) + 1;
        made = wanted;
    }
    return Form{made.form - 1};
}

// It assumes that no option of `simplified_` is dominated.
Form CanonicalForms::simplify() {
    if (const std::optional<Form> star = as_star(simplified_)) return *star;

    const std::optional<Dyadic::Bound> low = bound_from(0, simplified_[0]);
    const std::optional<Dyadic::Bound> high = bound_from(1, simplified_[1]);
    if (const std::optional<Dyadic> number = Dyadic::simplest(low, high)) return make({*number, 0});

    begin_draft({low->number, high->number});
    for (const int player : {0, 1}) {
        while (bypass_reversible(player, simplified_[player]))
            drop_dominated(player, simplified_[player]);
    }
    if (const std::optional<Form> star = as_star(simplified_)) return *star;
    return intern(simplified_, draft_.stops);
}

// Adding.

Form CanonicalForms::add(Form a, Form b) {
    if (a > b) std::swap(a, b);
    if (a == Form{}) return b;
    meter_.spend();
    if (is_simple(a) && is_simple(b))
        return make({node(a).stops[0] + node(b).stops[0], node(a).nimber ^ node(b).nimber});
    if (const std::optional<u32> known = sums_.find(id(a), id(b))) return Form{*known};

    Sides options;
    for (const int player : {0, 1}) {
        options[player].reserve(option_count(a, player) + option_count(b, player));
        for (u32 i = 0; !is_number(a) && i < option_count(a, player); ++i)
            options[player].push_back(add(option(a, player, i), b));
        for (u32 i = 0; !is_number(b) && i < option_count(b, player); ++i)
            options[player].push_back(add(a, option(b, player, i)));
    }
    // A number only shifts the other form, which stays canonical.
    const Form sum = is_number(a) || is_number(b)
                         ? intern(options, {node(a).stops[0] + node(b).stops[0],
                                            node(a).stops[1] + node(b).stops[1]})
                         : make(options[0], options[1]);
    sums_.insert(id(a), id(b), id(sum));
    return sum;
}

Form CanonicalForms::negate(Form form) {
    if (id(form) < negatives_.size() && negatives_[id(form)] != Form{}) return negatives_[id(form)];
    meter_.spend();
    Sides options;
    for (const int player : {0, 1}) {
        for (const Form option : stored_options(form, player))
            options[1 - player].push_back(negate(option));
    }
    const Stops stops = {-node(form).stops[1], -node(form).stops[0]};
    const Form negative =
        is_simple(form) ? make({stops[0], node(form).nimber}) : intern(options, stops);
    negatives_.resize(std::max<size_t>({negatives_.size(), id(form) + 1, id(negative) + 1}));
    negatives_[id(negative)] = form;
    return negatives_[id(form)] = negative;
}

// The sum is cut in two, and one half compared with the negative of the other.
bool CanonicalForms::wins(int player, std::span<const Form> sum) {
    Form simple{};
    std::vector<Form> others;
    for (const Form form : sum) {
        if (is_simple(form)) {
            simple = add(simple, form);
        } else {
            others.push_back(form);
        }
    }
    std::sort(others.begin(), others.end());
    const size_t with_simple = node(simple).nimber > kSmallNimber ? 0 : others.size() / 2;
    std::array<Form, 2> halves = {simple, Form{}};
    for (size_t i = 0; i < others.size(); ++i) {
        Form& half = halves[i < with_simple ? 0 : 1];
        half = add(half, others[i]);
    }
    return !is_as_good(1 - player, halves[1], negate(halves[0]));
}

}  // namespace whowins::solve
