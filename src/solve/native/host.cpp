#include "solve/native/host.hpp"

#include <algorithm>

#include "base/number_theory.hpp"
#include "rules/lang/limits.hpp"
#include "solve/runtime/graphs.hpp"
#include "solve/runtime/subsets.hpp"

namespace whowins::solve {
namespace {

static_assert(rt::kMaxLength == kMaxLength && rt::kMaxSubsets == kMaxSubsets &&
              rt::kLongSlice == PrefixSums::kLongSlice);

constexpr size_t kFirstArenaBytes = 1 << 12;
constexpr i64 kNativeFuel = 8 * Meter::kFuel;

template <class T>
rt::List list_of(const T& cells) {
    return {cells.data(), std::ssize(cells)};
}

int compare_lists(rt::List a, rt::List b, int depth) {
    if (depth == 1) return rt::compare<rt::Numbers>(a, b);
    for (i64 i = 0; i < a.size && i < b.size; ++i) {
        if (rt::repeats(a, i) && rt::repeats(b, i)) continue;
        const int order =
            compare_lists(rt::cells<rt::List>(a)[i], rt::cells<rt::List>(b)[i], depth - 1);
        if (order != 0) return order;
    }
    return rt::compare<i64>(a.size, b.size);
}

}  // namespace

NativeHost::NativeHost(std::shared_ptr<const Module> module, const Program& program,
                       const Constants& constants, Meter& meter, bool prefix_sums)
    : module_(std::move(module)),
      evaluator_(program, constants, meter, prefix_sums),
      meter_(meter),
      arena_(kFirstArenaBytes),
      onces_(program.onces) {
    for (size_t slot = 0; slot < constants.size(); ++slot) {
        constants_.push_back(convert(constants[slot], program.constants[slot]));
    }
    for (const ExprPtr& literal : module_->imports.literals)
        literals_.push_back(convert(literal->value, literal->type));
}

NativeHost::Native NativeHost::convert(const Value& value, Type type) {
    meter_.spend();
    if (type.is_number()) return {.number = value.number()};
    if (type == kSet) {
        u64 bits = 0;
        std::vector<i64>& rest = numbers_.emplace_back();
        for (const i64 member : value.numbers()) {
            if (member >= 0 && member < 64) {
                bits |= u64{1} << member;
            } else {
                rest.push_back(member);
            }
        }
        return {.set = {bits, list_of(rest)}};
    }
    if (type.holds_numbers()) return {.list = list_of(value.numbers())};
    if (type.is_tuple()) {
        std::vector<rt::Set>& boxes = sets_.emplace_back();
        for (const Type& field : type.fields()) {
            const Native inner = convert(value.items()[boxes.size()], field);
            boxes.push_back(field.is_number() ? rt::boxed(inner.number)
                            : field == kSet   ? inner.set
                                              : rt::boxed(inner.list));
        }
        return {.list = list_of(boxes)};
    }
    if (type.element() == kSet) {
        std::vector<rt::Set>& sets = sets_.emplace_back();
        for (const Value& item : value.items()) sets.push_back(convert(item, kSet).set);
        return {.list = list_of(sets)};
    }
    std::vector<rt::List>& lists = lists_.emplace_back();
    for (const Value& item : value.items()) lists.push_back(convert(item, type.element()).list);
    return {.list = list_of(lists)};
}

void NativeHost::run(FunctionRef<void(rt::Arena)> entry) {
    for (;;) {
        try {
            entry({arena_.begin(), arena_.end()});
            return;
        } catch (const ArenaFull& full) {
            const u64 needed = arena_.size() + full.bytes;
            arena_ = {};
            meter_.budget().need_room(needed);
            arena_.resize(std::clamp(meter_.budget().room(), needed, 2 * needed));
        }
    }
}

i64 NativeHost::refuel() {
    meter_.check();
    return kNativeFuel;
}

const void* NativeHost::once(int slot) {
    std::optional<Native>& kept = onces_[slot];
    if (!kept) {
        const Expr& expr = *module_->imports.onces[slot];
        try {
            kept = convert(evaluator_.value(expr), expr.type);  // The evaluator keeps the value.
        } catch (const PlayError&) {
            fail();
        }
    }
    return &*kept;
}

rt::LinkTable* NativeHost::link_table(int index) {
    while (index >= std::ssize(link_tables_))
        link_tables_.push_back(std::make_unique<rt::LinkTable>());
    return link_tables_[index].get();
}

i64 NativeHost::total(rt::List numbers) {
    const i128 sum = evaluator_.total({rt::cells<i64>(numbers), static_cast<size_t>(numbers.size)});
    if (!fits_int(sum)) fail();
    return static_cast<i64>(sum);
}

bool NativeHost::is_prime(i64 n) { return whowins::is_prime(n); }

rt::List NativeHost::divisors(i64 n) {
    if (n < 1) fail();
    return list_of(divisors_.divisors_of(n, meter_));
}

rt::List NativeHost::primes(i64 n) {
    if (n > primes_up_to_) {
        if (primes_at_most(n) > kMaxLength) fail();
        primes_up_to_ = n + std::min(n, primes_up_to_) / 2;
        meter_.budget().need_room(primes_at_most(primes_up_to_) * sizeof(i64));
        primes_ = whowins::primes(primes_up_to_, meter_);
    }
    return {primes_.data(), std::upper_bound(primes_.begin(), primes_.end(), n) - primes_.begin()};
}

rt::Walk NativeHost::divisor_walk(i64 first, i64 last, i64 x, i64 origin, i64 largest) {
    const auto numbers = divisors_.walk(first, last, x, origin, largest, meter_);
    return numbers ? rt::Walk{0, 1, numbers->size(), numbers->data()} : rt::Walk{};
}

rt::Walk NativeHost::multiple_walk(i64 first, i64 last, i64 x, i64 largest) {
    const Progression numbers = rules::multiple_walk(first, last, x, largest);
    return {numbers.first, numbers.step, static_cast<u64>(std::min<i128>(numbers.count, ~u64{0})),
            nullptr};
}

void NativeHost::sort(i64* numbers, i64 count) {
    std::sort(numbers, numbers + count, [&](i64 a, i64 b) {
        meter_.spend();
        return a < b;
    });
}

void NativeHost::sort(rt::List* lists, i64 count, int depth) {
    std::sort(lists, lists + count, [&](rt::List a, rt::List b) {
        meter_.spend();
        return compare_lists(a, b, depth) < 0;
    });
}

}  // namespace whowins::solve
