#include "solve/board/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "analysis/unproved.hpp"
#include "base/text.hpp"

namespace whowins::solve::board {
namespace {

// After this many rounds of new values, the range of a number is doubled in each.
constexpr int kPatientRounds = 3;

void add_values(std::vector<Value>& values, const std::vector<Value>& more) {
    values.insert(values.end(), more.begin(), more.end());
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

[[noreturn]] void refuse(const std::string& name) {
    throw Unproved{fmt::format("a cell of {} takes more than {} values", name, kMaxValues)};
}

int index_in(const std::vector<Value>& values, const Value& value) {
    const auto at = std::lower_bound(values.begin(), values.end(), value);
    return at != values.end() && *at == value ? static_cast<int>(at - values.begin()) : -1;
}

}  // namespace

CellLayout::CellLayout(const Program& program, const Position& start) {
    for (size_t slot = 0; slot < program.state.size(); ++slot) {
        state_.push_back(place_for(start.state[slot], program.state[slot]));
        const auto shown =
            std::find_if(program.shown.begin(), program.shown.end(), [&](const Shown& known) {
                return known.value->op == Op::State && known.value->slot == static_cast<int>(slot);
            });
        names_.push_back(shown != program.shown.end() ? quote(shown->name) : "the state");
    }
}

void CellLayout::count_place() {
    if (++places_ > kMaxPlaces)
        throw Unproved{fmt::format("a position has more than {} cells", kMaxPlaces)};
}

CellLayout::Place CellLayout::place_for(const Value& start, const Type& type) {
    count_place();
    Place place;
    place.type = type;
    place.start = start;
    if (type.is_number() || type == kBag || (type == kStr && start.size() <= 1)) {
        place.values = {start};
        return place;
    }
    place.kind = type == kSet ? Place::Kind::Set : Place::Kind::Row;
    for (i64 i = 0; i < start.size(); ++i) {
        const Value element = start.element(i, type);
        place.parts.push_back(type == kSet ? place_for(Value(1), kBool)
                                           : place_for(element, type.element(i)));
        if (type == kSet) place.parts.back().member = element.number();
    }
    return place;
}

std::vector<int> CellLayout::arities() const {
    std::vector<int> arities;
    arities.reserve(values_.size());
    for (const std::vector<Value>& values : values_) arities.push_back(std::ssize(values));
    return arities;
}

int CellLayout::code_of(int cell, const Value& value) const {
    return index_in(values_[cell], value);
}

std::vector<CellLayout::Spot> CellLayout::spots() const {
    constexpr i128 kFarColumn = kMaxPlaces;
    std::vector<Spot> spots;
    int row = 0;
    int column = 0;
    const auto add = [&](const auto& self, const Place& place) -> void {
        if (place.kind == Place::Kind::One && place.cell >= 0 &&
            (origins_.empty() || origins_[place.cell].colour != 2))
            spots.push_back({row, column});
        if (place.kind == Place::Kind::One) ++column;
        const int first = column;
        for (const Place& part : place.parts) {
            if (place.kind == Place::Kind::Set)
                column = first + static_cast<int>(std::min(
                                     i128{part.member} - place.parts[0].member, kFarColumn));
            self(self, part);
        }
    };
    for (const Place& variable : state_) {
        const bool has_rows = variable.kind == Place::Kind::Row && !variable.parts.empty() &&
                              !variable.parts[0].type.is_number() && variable.type != kStr;
        for (const Place& line : has_rows ? std::span(variable.parts) : std::span(&variable, 1)) {
            column = 0;
            add(add, line);
            ++row;
        }
    }
    if (spots.empty()) return spots;
    const Spot least{spots[0].row, std::ranges::min(spots, {}, &Spot::column).column};
    for (Spot& spot : spots) spot = {spot.row - least.row, spot.column - least.column};
    return spots;
}

Ref CellLayout::identity(int cell, Diagrams& diagrams) const {
    std::vector<Ref> leaves;
    leaves.reserve(values_[cell].size());
    for (const Value& value : values_[cell]) leaves.push_back(diagrams.leaf(value));
    return diagrams.node(cell, leaves);
}

std::vector<Symbolic> CellLayout::state(Symbolics& symbolics) const {
    std::vector<Symbolic> state;
    state.reserve(state_.size());
    for (const Place& place : state_) state.push_back(value_of(place, symbolics));
    return state;
}

Symbolic CellLayout::value_of(const Place& place, Symbolics& symbolics) const {
    if (place.kind == Place::Kind::One) {
        if (place.cell < 0) return plain(place.values[0]);
        return symbolics.of(identity(place.cell, symbolics.diagrams()));
    }
    Items items;
    for (const Place& part : place.parts) {
        const Symbolic value = value_of(part, symbolics);
        items.push_back(place.kind == Place::Kind::Row
                            ? Item{kTrue, value}
                            : Item{symbolics.number(value), plain(part.member)});
    }
    return Symbolics::of(std::move(items));
}

std::vector<Ref> CellLayout::follow(const std::vector<Symbolic>& before,
                                    const std::vector<Symbolic>& after, Ref played,
                                    Symbolics& symbolics) {
    std::vector<Ref> left(values_.size(), kNone);
    for (following_ = 0; following_ < state_.size(); ++following_)
        follow(state_[following_], before[following_], after[following_], played, symbolics, left);
    return left;
}

void CellLayout::follow(Place& place, const Symbolic& before, const Symbolic& after, Ref played,
                        Symbolics& symbolics, std::vector<Ref>& left) {
    Diagrams& diagrams = symbolics.diagrams();
    diagrams.allowance().spend(2);
    if (after.items ? after.items == before.items
                    : !before.items && after.whole == before.whole && after.value == before.value) {
        return;
    }
    if (place.kind == Place::Kind::One) {
        const Ref value = symbolics.whole(after, place.type);
        if (place.cell >= 0) left[place.cell] = value;
        for (const Ref leaf : diagrams.leaves_of(diagrams.choose(played, value, kNone))) {
            diagrams.allowance().spend(4);
            if (index_in(place.values, diagrams.value(leaf)) < 0)
                place.lacking.push_back(diagrams.value(leaf));
        }
        if (place.lacking.size() <= 2 * kMaxValues) return;
        add_values(place.lacking, {});
        if (place.lacking.size() > kMaxValues && place.growths < kPatientRounds)
            refuse(names_[following_]);
        return;
    }
    const std::shared_ptr<const Items> old = symbolics.items(before, place.type);
    const std::shared_ptr<const Items> now = symbolics.items(after, place.type);
    if (place.kind == Place::Kind::Set) {
        const auto follow_member = [&](Ref was, Ref is, i64 member) {
            const auto part =
                std::partition_point(place.parts.begin(), place.parts.end(),
                                     [&](const Place& known) { return known.member < member; });
            if (part != place.parts.end() && part->member == member) {
                follow(*part, symbolics.of(was), symbolics.of(is), played, symbolics, left);
            } else if (diagrams.both(played, is) != kFalse) {
                place.lacking.emplace_back(member);
            }
        };
        auto was = old->begin();
        for (const Item& item : *now) {
            for (; was != old->end() && was->value.value < item.value.value; ++was)
                follow_member(was->present, kFalse, was->value.value.number());
            const bool stays = was != old->end() && was->value.value == item.value.value;
            follow_member(stays ? (was++)->present : kFalse, item.present,
                          item.value.value.number());
        }
        for (; was != old->end(); ++was)
            follow_member(was->present, kFalse, was->value.value.number());
        return;
    }
    std::vector<const Item*> kept;
    for (const Item& item : *now) {
        const Ref there = diagrams.both(played, item.present);
        if (there != kFalse) kept.push_back(&item);
        if (there != kFalse && there != played) place.changes_length = true;
    }
    if (kept.size() != place.parts.size()) place.changes_length = true;
    for (size_t i = 0; i < kept.size() && !place.changes_length; ++i)
        follow(place.parts[i], (*old)[i].value, kept[i]->value, played, symbolics, left);
}

// Values that play never reaches do no harm, and spare a counter a round for each of its values.
void CellLayout::extend_range(Place& place, const Value& least, const Value& greatest) {
    const i128 low = place.values.front().number();
    const i128 high = place.values.back().number();
    const i128 more = std::min(high - low + 1, kMaxValues - (high - low + 1));
    const bool falls = place.values.front() < least;
    if (more < 0 || (!falls && place.values.back() <= greatest)) return;
    const i128 first = !falls ? low : low >= 0 ? std::max<i128>(low - more, 0) : low - more;
    const i128 last = falls ? high : high + more;
    if (!fits_int(first) || !fits_int(last)) return;
    place.values.clear();
    for (i128 n = first; n <= last; ++n) place.values.emplace_back(static_cast<i64>(n));
}

bool CellLayout::widen(Place& place, const std::string& name, std::vector<Place*>& cells) {
    const std::vector<Value> lacking = std::exchange(place.lacking, {});
    bool grew = !lacking.empty();
    if (std::exchange(place.changes_length, false)) {
        place.kind = Place::Kind::One;
        place.parts.clear();
        place.values = {place.start};
        return true;
    }
    if (place.kind == Place::Kind::Set) {
        std::vector<Value> members;
        add_values(members, lacking);
        for (const Value& member : members) {
            Place& part = place.parts.emplace_back(place_for(Value(0), kBool));
            part.member = member.number();
            part.values.emplace_back(1);
        }
        std::sort(place.parts.begin(), place.parts.end(),
                  [](const Place& a, const Place& b) { return a.member < b.member; });
    } else if (grew) {
        const bool is_counter = place.type == kInt && ++place.growths > kPatientRounds;
        if (is_counter && places_ <= 2) throw Unproved{"the state is no more than two numbers"};
        std::vector<Value> values = place.values;
        add_values(values, lacking);
        if (values.size() <= kMaxValues) {
            const Value least = place.values.front();
            const Value greatest = place.values.back();
            place.values = std::move(values);
            if (is_counter) extend_range(place, least, greatest);
        } else if (is_counter) {
            grew = false;
        } else {
            refuse(name);
        }
    }
    for (Place& part : place.parts) grew = widen(part, name, cells) || grew;
    if (place.values.size() > 1) cells.push_back(&place);
    return grew;
}

bool CellLayout::widen() {
    bool grew = false;
    values_.clear();
    for (size_t slot = 0; slot < state_.size(); ++slot) {
        std::vector<Place*> cells;
        grew = widen(state_[slot], names_[slot], cells) || grew;
        // The cells of a variable get the same values, so that one can stand in another's place.
        std::vector<Value> all;
        for (const Place* cell : cells) add_values(all, cell->values);
        const bool are_alike = all.size() <= kMaxValues &&
                               std::all_of(cells.begin(), cells.end(), [&](const Place* cell) {
                                   return cell->type == cells[0]->type;
                               });
        for (Place* cell : cells) {
            if (are_alike) cell->values = all;
            cell->cell = static_cast<int>(values_.size());
            values_.push_back(cell->values);
        }
    }
    return grew;
}

bool CellLayout::read(const Place& place, const Value& value, std::vector<int>& codes) const {
    if (place.kind == Place::Kind::One) {
        const int code = index_in(place.values, value);
        if (place.cell >= 0) codes[place.cell] = code;
        return code >= 0;
    }
    i64 taken = 0;
    for (const Place& part : place.parts) {
        if (place.kind == Place::Kind::Row) {
            if (taken == value.size() || !read(part, value.element(taken, place.type), codes))
                return false;
            ++taken;
            continue;
        }
        const bool has = taken < value.size() && value.numbers()[taken] == part.member;
        if (has) ++taken;
        if (!read(part, Value(has ? 1 : 0), codes)) return false;
    }
    return taken == value.size();
}

std::optional<std::vector<int>> CellLayout::codes_of(const Position& position) const {
    std::vector<int> codes(std::max(values_.size(), origins_.size()));
    for (size_t slot = 0; slot < state_.size(); ++slot) {
        if (!read(state_[slot], position.state[slot], codes)) return {};
    }
    if (origins_.empty()) return codes;
    std::vector<int> joined(values_.size());
    for (size_t i = 0; i < codes.size(); ++i) {
        const auto [cell, colour] = origins_[i];
        if (codes[i] == 0) continue;
        if (joined[cell] != 0) return {};
        joined[cell] = colour == 0 ? codes[i] : colour;
    }
    return joined;
}

Value CellLayout::write(const Place& place, const std::vector<int>& codes) const {
    if (place.kind == Place::Kind::One) return place.values[place.cell < 0 ? 0 : codes[place.cell]];
    Value collection;
    for (const Place& part : place.parts) {
        const Value value = write(part, codes);
        if (place.kind == Place::Kind::Row) {
            collection = appended(std::move(collection), value, place.type);
        } else if (value.number() != 0) {
            collection = appended(std::move(collection), Value(part.member), kSet);
        }
    }
    return collection;
}

std::vector<Value> CellLayout::state_of(const std::vector<int>& codes) const {
    std::vector<int> apart = origins_.empty() ? codes : std::vector<int>();
    for (const auto [cell, colour] : origins_)
        apart.push_back(colour == 0 ? codes[cell] : static_cast<int>(codes[cell] == colour));
    std::vector<Value> state;
    state.reserve(state_.size());
    for (const Place& place : state_) state.push_back(write(place, apart));
    return state;
}

void CellLayout::add_twins(const Place& first, const Place& second, Twins& twins) {
    if (first.kind != second.kind) return;
    if (first.values.size() == 2 && second.values.size() == 2)
        twins.emplace_back(first.cell, second.cell);
    for (size_t i = 0; i < first.parts.size(); ++i) {
        const auto other =
            first.kind == Place::Kind::Set
                ? std::ranges::find(second.parts, first.parts[i].member, &Place::member)
                : second.parts.begin() + std::min(i, second.parts.size());
        if (other != second.parts.end()) add_twins(first.parts[i], *other, twins);
    }
}

std::vector<CellLayout::Twins> CellLayout::twins() const {
    std::vector<Twins> found;
    const auto add = [&](const Place& first, const Place& second) {
        if (first.type != second.type || first.kind == Place::Kind::One) return;
        add_twins(first, second, found.emplace_back());
        if (found.back().empty()) found.pop_back();
    };
    for (auto variable = state_.begin(); variable != state_.end(); ++variable) {
        if (variable->parts.size() == 2) add(variable->parts[0], variable->parts[1]);
        for (auto later = variable + 1; later != state_.end(); ++later) add(*variable, *later);
    }
    return found;
}

CellLayout CellLayout::joined(const Twins& twins, bool takes_turns) const {
    CellLayout made = *this;
    made.takes_turns_ = takes_turns;
    made.origins_.resize(values_.size());
    made.values_.clear();
    for (const auto& [first, second] : twins) {
        made.origins_[first].colour = 1;
        made.origins_[second].colour = 2;
    }
    for (size_t cell = 0; cell < values_.size(); ++cell) {
        Origin& origin = made.origins_[cell];
        if (origin.colour == 2) continue;
        origin.cell = made.cells();
        made.values_.push_back(origin.colour == 0 ? values_[cell]
                                                  : std::vector{Value(0), Value(1), Value(2)});
    }
    for (const auto& [first, second] : twins)
        made.origins_[second].cell = made.origins_[first].cell;
    return made;
}

}  // namespace whowins::solve::board
