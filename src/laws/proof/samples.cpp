#include "laws/proof/samples.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace whowins::laws {
namespace {

constexpr double kGridStarts = 64;
constexpr size_t kMaxStarts = 260;
constexpr int kStartTries = 3000;
constexpr size_t kPositionsFromStarts = 600;
constexpr size_t kPositionsFromOne = 20;
constexpr i64 kMovesOfPosition = 16;
constexpr size_t kMaxMoves = 30'000;
constexpr size_t kMaxNumbersInMoves = 2'000'000;
constexpr size_t kBroadBelow = 100;
constexpr i64 kTiny = 3;
constexpr i64 kLargestLandmark = i64{1} << 60;
constexpr std::array<i64, 6> kScales = {6, 15, 40, 40, 150, 600};

}  // namespace

Samples::Samples(TermStore& terms, const Model& model)
    : terms_(terms),
      model_(model),
      variables_(model.variables()),
      start_(model.start.value, terms.meter()),
      open_(model.open, terms.meter()),
      required_(terms.all(model.requirements), terms.meter()),
      random_(variables_.size()) {
    for (const Term& variable : model.state) changing_.emplace_back(variable, variable);
    for (const FreeList& free : model.lists) {
        variables_.insert(variables_.end(), free.cells.begin(), free.cells.end());
        for (i64 i = 0; i < kCellsOfList && free.is_state; ++i) {
            const Term index = terms.number(i);
            changing_.emplace_back(free.cells[i],
                                   terms.choose(terms.less(index, free.length),
                                                terms.element(free.list, index), terms.number(0)));
        }
    }
    for (const auto& [variable, value] : model.initial) initial_.emplace_back(value, terms.meter());
    for (const ModelMove& option : model.options) options_.push_back(tapes_for(option));
    for (i64 number = -kTiny; number <= kTiny; ++number) round_numbers_.insert(number);
    for (const Term& term : subterms(model.rule_terms())) {
        if (!is_literal(term) || !term->type.is_number() || term->number() < -kLargestLandmark ||
            term->number() > kLargestLandmark)
            continue;
        const i64 number = term->number();
        round_numbers_.insert({number - 1, number, number + 1, -number - 1, -number, 1 - number});
        if (std::abs(number) > kTiny) landmarks_.push_back(number);
    }
    find_starts();
    room_ = kPositionsFromStarts;
    play_on();
}

Samples::Tapes Samples::tapes_for(const ModelMove& option) {
    Meter& meter = terms_.meter();
    Tapes tapes{{}, {}, Tape(option.legal, meter)};
    for (const Unknown& pick : option.picks)
        tapes.bounds.emplace_back(TermList{pick.least, pick.most}, meter);
    for (const Sequel& sequel : option.sequels) {
        for (const Bindings& part : sequel.parts) {
            TermList roots = {sequel.when};
            for (const auto& [variable, value] : changing_)
                roots.push_back(terms_.substitute(value, part));
            tapes.parts.emplace_back(roots, meter);
        }
    }
    return tapes;
}

i64 Samples::random(i64 least, i64 most) {
    const u128 count = static_cast<i128>(most) - least + 1;
    return static_cast<i64>(least + static_cast<i128>(random_() % count));
}

std::optional<i64> Samples::round_up(i64 needed) const {
    const auto found = round_numbers_.lower_bound(needed);
    return found == round_numbers_.end() ? std::nullopt : std::optional(*found);
}

// Patterns break near the numbers that the rules mention.
i64 Samples::random_input(i64 scale) {
    const i64 small = random(0, random(0, 2) == 0 ? kScales[0] : scale);
    if (!landmarks_.empty() && random(0, 4) == 0)
        return landmarks_[random(0, std::ssize(landmarks_) - 1)] + small - random(0, kTiny);
    return random(0, 9) == 0 ? -small : small;
}

void Samples::find_starts() {
    const TermList& inputs = model_.inputs;
    Valuation point(terms_.variables());
    if (inputs.empty()) {
        try_start(point);
        return;
    }
    const i64 side = std::llround(std::pow(kGridStarts, 1.0 / std::ssize(inputs)));
    for (i64 cell = 0; cell < static_cast<i64>(kGridStarts); ++cell) {
        i64 rest = cell;
        for (const Term& input : inputs)
            point[input->slot] = std::exchange(rest, rest / side) % side;
        try_start(point);
    }
    for (int i = 0; i < kStartTries && positions_.size() < kMaxStarts; ++i) {
        for (const Term& input : inputs)
            point[input->slot] = random_input(kScales[i % kScales.size()]);
        try_start(point);
    }
}

// A few different elements, and short lists, are the likeliest to meet the `require` lines.
void Samples::draw_list(const FreeList& free, Valuation& point) {
    const bool is_str = free.whole->type == kStr;
    const i64 first = random(0, 1);
    const i64 scale = random(0, 3) == 0 ? kScales.at(random(0, 2)) : random(1, kTiny);
    std::vector<i64> kinds(random(1, is_str ? 4 : 2 * kCellsOfList));
    for (i64& kind : kinds)
        kind = is_str && !landmarks_.empty() && random(0, 5) > 0
                   ? landmarks_[random(0, std::ssize(landmarks_) - 1)]
                   : (is_str ? 'a' : first) + random(0, scale);
    if (!is_str && random(0, 9) == 0) kinds[0] = -kinds[0];

    const Term& model = model_.lists.front().length;
    const i64 length = point[free.length->slot] =
        free.length != model && random(0, 1) == 0 ? point[model->slot] : random(0, kCellsOfList);
    const auto cells = std::span(point).subspan(free.cells[0]->slot, kCellsOfList);
    for (i64 i = 0; i < kCellsOfList; ++i)
        cells[i] = i < length ? kinds[random(0, std::ssize(kinds) - 1)] : 0;
    if (free.whole->type == kBag || (!is_str && random(0, 4) == 0))
        std::ranges::sort(cells.first(length));
}

void Samples::try_start(Valuation point) {
    for (const FreeList& free : model_.lists) draw_list(free, point);
    for (const Term& input : model_.inputs) {
        if (input->type == kBool) point[input->slot] &= 1;
    }
    for (size_t i = 0; i < initial_.size(); ++i)
        point[model_.initial[i].first->slot] = initial_[i].run(point);
    if (is_start(point)) note(point);
}

Valuation Samples::position_of(const Valuation& point) const {
    Valuation position(point.size());
    for (const Term& variable : variables_) position[variable->slot] = point[variable->slot];
    return position;
}

void Samples::note(const Valuation& point) {
    Valuation position = position_of(point);
    if (std::count(position.begin(), position.end(), kUnknown) == 0 &&
        known_.insert(position).second)
        positions_.push_back(std::move(position));
}

void Samples::add(const Valuation& point) {
    note(point);
    room_ = positions_.size() + kPositionsFromOne;
    play_on();
}

void Samples::add_around(const Valuation& start) {
    note(start);
    for (int i = 0; i < kStartTries && positions_.size() < kMaxStarts; ++i) {
        Valuation near = start;
        for (const Term& input : model_.inputs) {
            const i64 scale = kScales[i % kScales.size()] * random(0, 1);
            near[input->slot] = compute(Op::Add, start[input->slot], random(-scale, scale));
        }
        try_start(near);
    }
    room_ = kPositionsFromStarts;
    play_on();
}

i128 Samples::size_of(const Valuation& point) const {
    i128 size = 0;
    for (const Term& variable : variables_) size += std::abs(point[variable->slot]);
    return size;
}

void Samples::play_on() {
    while (expanded_ < positions_.size()) expand(Valuation(positions_[expanded_++]));
    std::sort(positions_.begin(), positions_.end(), [&](const Valuation& a, const Valuation& b) {
        return size_of(a) != size_of(b) ? size_of(a) < size_of(b) : a < b;
    });
}

// It goes on from one successor or a few, and from one outside the `require` lines.
void Samples::expand(const Valuation& position) {
    if (!open_.holds(position) || options_.empty()) return;
    const size_t most = std::min(kMaxMoves, kMaxNumbersInMoves / position.size());
    std::vector<Valuation> reached;
    const i64 share = std::max<i64>(kMovesOfPosition / std::ssize(options_), 4);
    for (size_t option = 0; option < options_.size(); ++option) {
        Valuation point = position;
        each_pick(option, point, share, [&] {
            if (!options_[option].legal.holds(point)) return;
            if (moves_.size() < most) moves_.push_back(point);
            follow(option, point, reached);
        });
    }
    for (const Valuation& next : reached) {
        if (transitions_.size() < most) transitions_.push_back({position, next});
    }
    if (reached.empty() || positions_.size() >= room_) return;
    for (int i = 0; i < (positions_.size() < kBroadBelow ? 3 : 1); ++i)
        note(reached[random(0, std::ssize(reached) - 1)]);
    const auto outside = std::find_if(reached.rbegin(), reached.rend(), [&](const Valuation& next) {
        return !required_.holds(next);
    });
    if (outside != reached.rend()) note(*outside);
}

void Samples::follow(size_t option, const Valuation& point, std::vector<Valuation>& reached) {
    for (Tape& part : options_[option].parts) {
        if (!part.holds(point)) continue;
        Valuation next = point;
        for (size_t i = 0; i < changing_.size(); ++i)
            next[changing_[i].first->slot] = part.value(i + 1);
        const auto fits = [&](const FreeList& free) {
            return next[free.length->slot] <= kCellsOfList;
        };
        if (std::count(next.begin(), next.end(), kUnknown) == 0 &&
            std::ranges::all_of(model_.lists, fits))
            reached.push_back(std::move(next));
    }
}

std::vector<Valuation> Samples::successors(const Valuation& point) {
    std::vector<Valuation> reached;
    for (size_t option = 0; option < options_.size() && open_.holds(point); ++option)
        follow(option, point, reached);
    return reached;
}

bool Samples::each_pick(size_t option, Valuation& point, i64 limit, FunctionRef<void()> visit) {
    const double picks = std::max<double>(1, std::ssize(options_[option].bounds));
    return set_picks(option, 0, point, std::max<i64>(2, std::llround(std::pow(limit, 1 / picks))),
                     visit);
}

bool Samples::set_picks(size_t option, size_t index, Valuation& point, i64 limit,
                        FunctionRef<void()> visit) {
    if (index == options_[option].bounds.size()) {
        visit();
        return true;
    }
    Tape& bounds = options_[option].bounds[index];
    const i64 least = bounds.run(point);
    const i64 most = bounds.value(1);
    if (least == kUnknown || most == kUnknown) return false;
    const i128 count = static_cast<i128>(most) - least + 1;
    bool complete = count <= limit;
    for (i64 i = 0; i < std::min<i128>(count, limit); ++i) {
        point[model_.options[option].picks[index].variable->slot] =
            count <= limit || i <= limit / 4 ? least + i
            : i == limit - 1                 ? most
                                             : random(least, most);
        complete = set_picks(option, index + 1, point, limit, visit) && complete;
    }
    return complete;
}

std::optional<Valuation> Samples::example() {
    return find(terms_.both(model_.start.value, terms_.negation(model_.start.error)));
}

std::optional<Valuation> Samples::find(const Term& condition) const {
    if (is_false(condition)) return {};
    Tape tape(condition, terms_.meter());
    const Valuation* best = nullptr;
    for (const std::vector<Valuation>* points : {&positions_, &moves_}) {
        if (points == &moves_ && model_.is_of_position(condition)) break;
        for (const Valuation& point : *points) {
            if ((best == nullptr || size_of(point) < size_of(*best)) && tape.holds(point))
                best = &point;
        }
    }
    return best == nullptr ? std::nullopt : std::optional(*best);
}

}  // namespace whowins::laws
