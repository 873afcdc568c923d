// Compiled rules as a Game: a position comes in as bytes, and the moves go out as bytes.
#pragma once

#include "solve/runtime/sets.hpp"

namespace whowins::rt {

template <class... Fields>
List decode_fields(TupleOf<Fields...> /*tag*/, Runtime& r, const char*& in);
template <class... Fields>
void encode_fields(TupleOf<Fields...> /*tag*/, Runtime& r, char*& out, List tuple);

template <class Tag>
inline ValueOf<Tag> decode(Runtime& r, const char*& in) {
    if constexpr (Kind<Tag>::kIsList) {
        using Element = typename Kind<Tag>::Element;
        const auto size = static_cast<i64>(take_word(in));
        auto* out = r.allocate<ValueOf<Element>>(size);
        for (i64 i = 0; i < size; ++i) out[i] = decode<Element>(r, in);
        return {out, size};
    } else if constexpr (kIsTuple<Tag>) {
        return decode_fields(Tag{}, r, in);
    } else if constexpr (__is_same(Tag, Set)) {
        const u64 bits = take_word(in);
        return {bits, decode<Numbers>(r, in)};
    } else {
        return take_int(in);
    }
}

// Writes above the top of the arena, where `out` points.
template <class Tag>
inline void encode(Runtime& r, char*& out, ValueOf<Tag> value) {
    if constexpr (Kind<Tag>::kIsList) {
        using Element = typename Kind<Tag>::Element;
        r.need(out - r.mark() + (__is_same(Element, i64) ? value.size + 1 : 1) * kMaxWordBytes);
        r.spend(value.size);
        put_word(out, value.size);
        for (i64 i = 0; i < value.size; ++i) {
            if constexpr (__is_same(Element, i64)) {
                put_int(out, cells<i64>(value)[i]);
            } else {
                encode<Element>(r, out, cells<ValueOf<Element>>(value)[i]);
            }
        }
    } else if constexpr (kIsTuple<Tag>) {
        encode_fields(Tag{}, r, out, value);
    } else if constexpr (__is_same(Tag, Set)) {
        r.need(out - r.mark() + kMaxWordBytes);
        put_word(out, value.bits);
        encode<Numbers>(r, out, value.rest);
    } else {
        r.need(out - r.mark() + kMaxWordBytes);
        put_int(out, value);
    }
}

template <class... Fields>
List decode_fields(TupleOf<Fields...> /*tag*/, Runtime& r, const char*& in) {
    const auto size = static_cast<i64>(take_word(in));
    Set* const boxes = r.allocate<Set>(size);
    Set* next = boxes;
    ((*next++ = boxed(decode<Fields>(r, in))), ...);
    return {boxes, size};
}

template <class... Fields>
void encode_fields(TupleOf<Fields...> /*tag*/, Runtime& r, char*& out, List tuple) {
    r.need(out - r.mark() + kMaxWordBytes);
    put_word(out, tuple.size);
    i64 i = 0;
    (encode<Fields>(r, out, field<ValueOf<Fields>>(tuple, i++)), ...);
}

// The position's ending. If it has none, its moves are visited.
template <class Rules>
Result expand(Host& host, Arena arena, Bytes position, StepVisitor& visitor) {
    using State = typename Rules::State;
    Rules rules(host, arena);
    const State from = rules.read(position.data);
    const Result ending = rules.ending(from);
    if (ending != Result::Continue) return ending;
    rules.moves(from, [&](const Step<State>& step) {
        auto* parts = rules.template allocate<Bytes>(step.count);
        char* out = rules.mark();
        for (i64 i = 0; i < step.count; ++i) {
            const char* first = out;
            rules.write(out, step.parts[i]);
            parts[i] = {first, static_cast<u64>(out - first)};
        }
        return visitor.visit({step.result, step.again, step.score, parts, step.count});
    });
    return Result::Continue;
}

}  // namespace whowins::rt
