#include "solve/board/diagrams.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/unproved.hpp"

namespace whowins::solve::board {
namespace {

constexpr size_t kFirstSlots = 256;
// With more nodes than this, each look at one misses the cache.
constexpr size_t kCachedNodes = size_t{1} << 17;
// What a look into a std::unordered_map or a std::map costs.
constexpr i64 kMapUnits = 6;

u64 mixed(u64 hash, u64 more) { return (hash ^ hash >> 32 ^ more) * 0x9E3779B97F4A7C15; }

// Rows may be shared, so a value that takes little memory can take hours to compare.
void count_elements(const Value& value, i64& count) {
    constexpr i64 kMostElements = 1 << 20;
    count += value.size();
    if (count > kMostElements) throw Unproved{"a list is too long to be written out"};
    for (const Value& item : value.items()) count_elements(item, count);
}

}  // namespace

Diagrams::Diagrams(std::vector<int> arities, WorkLimit& allowance)
    : arities_(std::move(arities)),
      allowance_(allowance),
      unique_(kFirstSlots),
      choices_(kFirstSlots) {
    numbers_[0] = new_leaf(Value(0));
    numbers_[1] = new_leaf(Value(1));
    new_leaf({});
}

bool Diagrams::Before::operator()(const Value& a, const Value& b) const {
    if (a.items().empty() && b.items().empty()) return a < b;
    if (a.items().size() != b.items().size()) return a.items().size() < b.items().size();
    if (a.items().data() == b.items().data()) return false;
    return std::lexicographical_compare(a.items().begin(), a.items().end(), b.items().begin(),
                                        b.items().end(), *this);
}

Ref Diagrams::new_leaf(const Value& value) {
    allowance_.spend(kMapUnits + value.size());
    nodes_.push_back({kNoCell, static_cast<u32>(values_.size())});
    values_.push_back(value);
    return nodes_.size() - 1;
}

Ref Diagrams::leaf(const Value& value) {
    if (value.size() == 0 && static_cast<u64>(value.number()) < 2) return value.number();
    i64 elements = 0;
    count_elements(value, elements);
    allowance_.spend(value.size() == 0 ? 1 : 2 * kMapUnits + elements / 8);
    Ref& known = value.size() == 0 ? numbers_[value.number()] : collections_[value];
    if (known == 0) known = new_leaf(value);
    return known;
}

size_t Diagrams::slot_for(int cell, std::span<const Ref> children) const {
    u64 hash = cell;
    for (const Ref child : children) hash = mixed(hash, child);
    for (size_t at = hash >> 32;; ++at) {
        const Ref known = unique_[at &= unique_.size() - 1];
        if (known == 0 ||
            (nodes_[known].cell == cell &&
             std::equal(children.begin(), children.end(), &children_[nodes_[known].first])))
            return at;
    }
}

Ref Diagrams::node(int cell, std::span<const Ref> children) {
    assert(nodes_[children.front()].cell > cell);
    allowance_.spend((nodes_.size() > kCachedNodes ? 16 : 2) + std::ssize(children) / 4);
    if (std::all_of(children.begin(), children.end(), [&](Ref ref) { return ref == children[0]; }))
        return children[0];
    if (2 * nodes_.size() > unique_.size()) {
        unique_.assign(std::bit_ceil(6 * nodes_.size()), 0);
        choices_.assign(unique_.size(), {});
        for (Ref f = 0; f < nodes_.size(); ++f) {
            const auto [its_cell, first] = nodes_[f];
            if (its_cell == kNoCell) continue;
            unique_[slot_for(its_cell, {&children_[first], size_t(arities_[its_cell])})] = f;
        }
    }
    Ref& known = unique_[slot_for(cell, children)];
    if (known == 0) {
        allowance_.spend(2 + std::ssize(children) / 4);
        known = nodes_.size();
        nodes_.push_back({cell, static_cast<u32>(children_.size())});
        children_.insert(children_.end(), children.begin(), children.end());
    }
    return known;
}

template <class Make>
Ref Diagrams::build(int cell, const Make& make) {
    const size_t first = unfinished_.size();
    for (int code = 0; code < arities_[cell]; ++code) {
        const Ref child = make(code);
        unfinished_.push_back(child);
    }
    const Ref made = node(cell, std::span(unfinished_).subspan(first));
    unfinished_.resize(first);
    return made;
}

Ref Diagrams::literal(int cell, const Codes& codes) {
    return build(cell, [&](int code) { return codes[code] ? kTrue : kFalse; });
}

Ref Diagrams::choose(Ref condition, Ref then, Ref otherwise) {
    if (condition == kTrue || then == otherwise) return then;
    if (condition == kFalse) return otherwise;
    if (then == condition) then = kTrue;
    if (otherwise == condition) otherwise = kFalse;
    if (then == kTrue && otherwise == kFalse) return condition;
    const u64 hash = mixed(mixed(mixed(0, condition), then), otherwise) >> 32;
    if (const Choice& known = choices_[hash & (choices_.size() - 1)];
        known.condition == condition && known.then == then && known.otherwise == otherwise) {
        return known.result;
    }
    const int top = std::min({cell(condition), cell(then), cell(otherwise)});
    allowance_.spend(1 + arities_[top] / 2);
    const Ref result = build(top, [&](int code) {
        return choose(child(condition, top, code), child(then, top, code),
                      child(otherwise, top, code));
    });
    choices_[hash & (choices_.size() - 1)] = {condition, then, otherwise, result};
    return result;
}

Ref Diagrams::map(Ref f, FunctionRef<Ref(Ref)> change) {
    return combine(f, kNone, [&](Ref leaf, Ref) { return change(leaf); });
}

Ref Diagrams::combine(Ref f, Ref g, FunctionRef<Ref(Ref, Ref)> change) {
    std::unordered_map<u64, Ref> memo;
    return combine(f, g, change, memo);
}

// Leaves are not remembered: working one out again costs about as much as looking it up.
Ref Diagrams::combine(Ref f, Ref g, FunctionRef<Ref(Ref, Ref)> change,
                      std::unordered_map<u64, Ref>& memo) {
    allowance_.spend();
    const int top = std::min(cell(f), cell(g));
    if (top == kNoCell) return change(f, g);
    const u64 key = u64{f} << 32 | g;
    if (const auto known = memo.find(key); known != memo.end()) return known->second;
    allowance_.spend(kMapUnits);
    return memo[key] = build(top, [&](int code) {
               return combine(child(f, top, code), child(g, top, code), change, memo);
           });
}

Ref Diagrams::is(Ref f, Ref leaf) {
    return map(f, [&](Ref found) { return found == leaf ? kTrue : kFalse; });
}

Ref Diagrams::simplified(Ref f, Ref care) {
    std::unordered_map<u64, Ref> memo;
    return simplified(f, care, memo);
}

Ref Diagrams::simplified(Ref f, Ref care, std::unordered_map<u64, Ref>& memo) {
    if (is_leaf(f) || is_leaf(care)) return f;
    const u64 key = u64{f} << 32 | care;
    if (const auto known = memo.find(key); known != memo.end()) return known->second;
    const int top = std::min(cell(f), cell(care));
    allowance_.spend(kMapUnits + arities_[top]);
    if (cell(f) != top) {
        Ref anywhere = kFalse;
        for (int code = 0; code < arities_[top]; ++code)
            anywhere = either(anywhere, child(care, top, code));
        return memo[key] = simplified(f, anywhere, memo);
    }
    int cared = 0;
    while (child(care, top, cared) == kFalse) ++cared;
    return memo[key] = build(top, [&](int code) {
               if (child(care, top, code) == kFalse) code = cared;
               return simplified(child(f, top, code), child(care, top, code), memo);
           });
}

Ref Diagrams::renamed(Ref f, const std::vector<int>& to, std::unordered_map<Ref, Ref>& memo) {
    if (is_leaf(f)) return f;
    if (const auto known = memo.find(f); known != memo.end()) return known->second;
    const int from = cell(f);
    allowance_.spend(kMapUnits + arities_[from]);
    std::vector<Ref> children(arities_[from]);
    for (int code = 0; code < arities_[from]; ++code)
        children[code] = renamed(child(f, from, code), to, memo);
    if (std::all_of(children.begin(), children.end(), [&](Ref g) { return cell(g) > to[from]; }))
        return memo[f] = node(to[from], children);
    std::map<Ref, Codes> ways;
    for (int code = 0; code < arities_[from]; ++code) ways[children[code]].set(code);
    Ref result = children[0];
    for (const auto& [next, codes] : ways) {
        if (next != children[0]) result = choose(literal(to[from], codes), next, result);
    }
    return memo[f] = result;
}

void Diagrams::collect(Ref f, std::vector<Ref>& found) {
    if (std::exchange(marks_[f], mark_) == mark_) return;
    if (!is_leaf(f)) {
        allowance_.spend(1 + arities_[cell(f)] / 4);
        for (int code = 0; code < arities_[cell(f)]; ++code)
            collect(child(f, cell(f), code), found);
    }
    found.push_back(f);
}

std::vector<Ref> Diagrams::nodes_of(Ref f) {
    allowance_.spend(3);
    marks_.resize(nodes_.size());
    ++mark_;
    std::vector<Ref> found;
    collect(f, found);
    return found;
}

std::vector<Ref> Diagrams::leaves_of(Ref f) {
    std::vector<Ref> found = nodes_of(f);
    std::erase_if(found, [&](Ref node) { return node == kNone || !is_leaf(node); });
    return found;
}

std::vector<int> Diagrams::cells_of(Ref f) {
    std::vector<int> cells;
    for (const Ref node : nodes_of(f)) {
        if (!is_leaf(node)) cells.push_back(cell(node));
    }
    std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

}  // namespace whowins::solve::board
