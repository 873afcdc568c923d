#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "base/layers.hpp"

namespace whowins::rules {

// A base type inside `lists` layers of list[...].
struct Type {
    // Unknown is the element of `[]`, which fits wherever a list does.
    enum class Base : u8 { Int, Bool, Str, Set, Unknown, Bag, Tuple };

    Base base = Base::Int;
    int lists = 0;
    std::array<u64, 4> shape = {};  // The fields of a Tuple, as type.cpp packs them.

    // A set of letters is a set of their code points. Only the checker tells it from any other.
    struct Letters {
        bool is_so = false;
        bool operator==(const Letters&) const { return true; }
        std::strong_ordering operator<=>(const Letters&) const {
            return std::strong_ordering::equal;
        }
    } letters = {};

    // Nothing if they are past the limit.
    static std::optional<Type> tuple_of(const std::vector<Type>& fields);

    auto operator<=>(const Type&) const = default;

    bool is_list() const { return lists > 0; }
    bool is_tuple() const { return lists == 0 && base == Base::Tuple; }
    // An int or a bool, which counts as 1 or 0.
    bool is_number() const { return lists == 0 && (base == Base::Int || base == Base::Bool); }
    // Whether its elements are stored as numbers: characters, members, or those of a list or a
    // tuple that has nothing but numbers.
    bool holds_numbers() const {
        if (lists == 0) return base != Base::Tuple || has_only_number_fields();
        return lists == 1 && (base == Base::Int || base == Base::Bool || base == Base::Unknown);
    }
    // Whether its values can be sorted: there is no set or bag in them.
    bool has_order() const;
    Type list_of() const { return {base, lists + 1, shape, letters}; }
    // What a walk over it gives.
    Type element() const;
    // The same for any collection, a tuple included.
    Type element(i64 index) const;
    // Of the tuple that is its base.
    std::vector<Type> fields() const;
    bool has_only_number_fields() const;
    std::string name() const;
    // "an int", "a list[str]".
    std::string with_article() const;
};

inline constexpr Type kInt{Type::Base::Int};
inline constexpr Type kBool{Type::Base::Bool};
inline constexpr Type kStr{Type::Base::Str};
inline constexpr Type kSet{Type::Base::Set};
inline constexpr Type kLetterSet{Type::Base::Set, 0, {}, {true}};
inline constexpr Type kBag{Type::Base::Bag};
inline constexpr Type kIntList{Type::Base::Int, 1};
inline constexpr Type kEmptyList{Type::Base::Unknown, 1};

// The least type that holds the values of both. Values keep their representation in it.
std::optional<Type> common_type(Type a, Type b);

inline bool fits(Type value, Type place) { return common_type(value, place) == place; }

}  // namespace whowins::rules
