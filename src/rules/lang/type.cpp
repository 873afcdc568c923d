// The fields of a tuple are spelled out in `shape`, four bits to a mark, so that a Type stays a
// plain value. tuple[int, list[str], tuple[bool, set]] is
//
//   | int | list | str | tuple | bool | set | close | end ...
#include "rules/lang/type.hpp"

#include <algorithm>
#include <cassert>

#include "base/text.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

// A base type is its number plus one.
constexpr u8 kEnd = 0;
constexpr u8 kList = 14;
constexpr u8 kClose = 15;
constexpr size_t kMarksInWord = 16;
static_assert(kMaxTupleMarks == kMarksInWord * std::tuple_size_v<decltype(Type::shape)>);

constexpr u8 mark_of(Type::Base base) { return static_cast<u8>(base) + 1; }

u8 mark_at(const Type& tuple, size_t at) {
    return at < kMaxTupleMarks ? tuple.shape[at / kMarksInWord] >> (at % kMarksInWord * 4) & 15
                               : kEnd;
}

void put_mark(Type& tuple, size_t& at, u64 mark) {
    if (at < kMaxTupleMarks) tuple.shape[at / kMarksInWord] |= mark << (at % kMarksInWord * 4);
    ++at;
}

Type take_field(const Type& tuple, size_t& at) {
    Type field;
    for (; mark_at(tuple, at) == kList; ++at) ++field.lists;
    field.base = static_cast<Type::Base>(mark_at(tuple, at++) - 1);
    size_t size = 0;
    for (int open = field.base == Type::Base::Tuple ? 1 : 0; open > 0;) {
        const u8 mark = mark_at(tuple, at++);
        open += mark == mark_of(Type::Base::Tuple) ? 1 : mark == kClose ? -1 : 0;
        if (open > 0) put_mark(field, size, mark);
    }
    return field;
}

std::optional<Type> common_tuple(const Type& a, const Type& b) {
    std::vector<Type> fields = a.fields();
    const std::vector<Type> others = b.fields();
    if (fields.size() != others.size()) return {};
    for (size_t i = 0; i < fields.size(); ++i) {
        const std::optional<Type> field = common_type(fields[i], others[i]);
        if (!field) return {};
        fields[i] = *field;
    }
    std::optional<Type> tuple = Type::tuple_of(fields);
    if (tuple) tuple->lists = a.lists;
    return tuple;
}

}  // namespace

std::optional<Type> Type::tuple_of(const std::vector<Type>& fields) {
    Type tuple{Base::Tuple};
    size_t size = 0;
    for (const Type& field : fields) {
        for (int i = 0; i < field.lists; ++i) put_mark(tuple, size, kList);
        put_mark(tuple, size, mark_of(field.base));
        if (field.base != Base::Tuple) continue;
        for (size_t at = 0; mark_at(field, at) != kEnd; ++at)
            put_mark(tuple, size, mark_at(field, at));
        put_mark(tuple, size, kClose);
    }
    return size <= kMaxTupleMarks ? std::optional(tuple) : std::nullopt;
}

std::vector<Type> Type::fields() const {
    std::vector<Type> all;
    for (size_t at = 0; mark_at(*this, at) != kEnd;) all.push_back(take_field(*this, at));
    return all;
}

bool Type::has_only_number_fields() const {
    size_t at = 0;
    while (mark_at(*this, at) == mark_of(Base::Int) || mark_at(*this, at) == mark_of(Base::Bool))
        ++at;
    return mark_at(*this, at) == kEnd;
}

bool Type::has_order() const {
    const std::vector<Type> all = fields();
    return base != Base::Set && base != Base::Bag &&
           std::all_of(all.begin(), all.end(), [](const Type& field) { return field.has_order(); });
}

Type Type::element() const {
    assert(!is_number());
    if (lists == 0) return base == Base::Str ? kStr : kInt;
    return *this == kEmptyList ? kInt : Type{base, lists - 1, shape, letters};
}

Type Type::element(i64 index) const {
    assert(index >= 0 || !is_tuple());
    if (!is_tuple()) return element();
    size_t at = 0;
    for (; index > 0; --index) take_field(*this, at);
    return take_field(*this, at);
}

std::string Type::name() const {
    constexpr std::array kNames = {"int", "bool", "str", "set", "", "bag"};
    if (*this == kEmptyList) return "list";
    if (lists > 0) return "list[" + element().name() + "]";
    if (base != Base::Tuple) return kNames.at(static_cast<size_t>(base));
    std::vector<std::string> names;
    for (const Type& field : fields()) names.push_back(field.name());
    return "tuple[" + join(names, ", ") + "]";
}

std::string Type::with_article() const { return (*this == kInt ? "an " : "a ") + name(); }

std::optional<Type> common_type(Type a, Type b) {
    if (a.base == Type::Base::Unknown && a.lists <= b.lists) return b;
    if (b.base == Type::Base::Unknown && b.lists <= a.lists) return a;
    if (a.lists != b.lists) return {};
    if (a == b) return a.letters.is_so ? a : b;
    if (a.base == Type::Base::Tuple && b.base == a.base) return common_tuple(a, b);
    if (Type{a.base}.is_number() && Type{b.base}.is_number()) return Type{kInt.base, a.lists};
    return {};
}

}  // namespace whowins::rules
