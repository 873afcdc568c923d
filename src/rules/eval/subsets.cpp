// subsets(xs) and subsets(xs, size). A subset is the ascending list of the places that it picks.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "rules/eval/evaluator.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

// Whether there are more than `limit` subsets. For a bag it counts only some of those without
// repeats, so the answer may be no where it should be yes.
bool are_too_many(const Value& items, bool is_bag, std::optional<i64> size, i64 limit) {
    i64 different = items.size();
    for (i64 i = 1; is_bag && i < items.size(); ++i)
        different -= items.numbers()[i] == items.numbers()[i - 1] ? 1 : 0;
    if (!size) return i128{1} << std::min<i64>(different, 64) > limit;
    if (*size < 0) return false;
    i128 count = 1;
    for (i64 i = 0; i < std::min({*size, items.size() - *size, different / 2}) && count <= limit;
         ++i)
        count = count * (different - i) / (i + 1);
    return count > limit;
}

// False after the last of this size. In a bag, a place moves on to the next different member.
bool advance(std::vector<i64>& places, const Value& items, bool is_bag) {
    for (auto place = places.end(); place != places.begin();) {
        --place;
        const std::span<const i64> members = items.numbers();
        const i64 next = is_bag
                             ? std::upper_bound(members.begin(), members.end(), members[*place]) -
                                   members.begin()
                             : *place + 1;
        if (next + (places.end() - place) > items.size()) continue;
        std::iota(place, places.end(), next);
        return true;
    }
    return false;
}

}  // namespace

bool Evaluator::walk_subsets(const Expr& source, i64 limit, Visit visit) {
    const Expr& collection = source.arg(0);
    const Value items = value(collection);
    const std::optional<i64> only =
        source.args.size() > 1 ? std::optional(number(source.arg(1))) : std::nullopt;
    const bool is_bag = collection.type == kBag;
    if (are_too_many(items, is_bag, only, limit)) {
        program_.source->fail<LengthError>(
            source.span,
            fmt::format("the subsets of {} pass the limit of {}", counted(items.size(), "element"),
                        show_count(limit)),
            "use fewer elements, or walk only those of one size, as in 'for s in subsets(xs, 2)'");
    }
    const i64 largest = std::min(only.value_or(kMaxInt), items.size());
    for (i64 size = std::max<i64>(only.value_or(0), 0); size <= largest; ++size) {
        std::vector<i64> places(size);
        std::iota(places.begin(), places.end(), 0);
        do {
            meter_.spend();
            Collections::Builder subset(collections_, collection);
            for (const i64 place : places) subset.add_all(items.window(place, place + 1));
            if (!visit(subset.finish())) return false;
        } while (advance(places, items, is_bag));
    }
    return true;
}

}  // namespace whowins::rules
