#include "solve/values/form_game.hpp"

#include <bit>
#include <cmath>
#include <set>
#include <variant>

#include "solve/engine/turn_byte.hpp"
#include "solve/runtime/codec.hpp"
#include "solve/values/notation.hpp"

namespace whowins::solve {
namespace {

using Simple = CanonicalForms::Simple;

std::variant<Form, Simple> read(Key position, bool partizan) {
    const char* in = without_turn(position, partizan).data();
    const u64 tag = rt::take_word(in);
    if (tag == 0) return static_cast<Form>(rt::take_word(in));
    const i64 whole = rt::take_int(in);
    return Simple{Dyadic(whole, __builtin_bswap64(rt::take_word(in))), static_cast<u32>(tag - 1)};
}

}  // namespace

Key FormGame::write(Simple value, int turn) {
    char* out = bytes_.data();
    if (partizan_) *out++ = turn_byte(turn);
    rt::put_word(out, u64{value.nimber} + 1);
    rt::put_int(out, value.number.whole());
    rt::put_word(out, __builtin_bswap64(value.number.fraction()));  // Its low bytes are mostly 0.
    return {bytes_.data(), out};
}

Key FormGame::write(Form form, int turn) {
    if (const std::optional<Simple> value = forms_.as_simple(form)) return write(*value, turn);
    char* out = bytes_.data();
    if (partizan_) *out++ = turn_byte(turn);
    rt::put_word(out, 0);
    rt::put_word(out, static_cast<u32>(form));
    return {bytes_.data(), out};
}

std::string FormGame::key_for(Form form, int turn) { return std::string(write(form, turn)); }

double FormGame::count_positions(Form form) const {
    std::set<Form> seen = {form};
    double longest_tail = 0;
    for (std::vector<Form> open = {form}; !open.empty();) {
        meter_.spend();
        const Form next = open.back();
        open.pop_back();
        if (const std::optional<Simple> value = forms_.as_simple(next)) {
            const double moves = std::abs(static_cast<double>(value->number.whole())) + 64 -
                                 std::countr_zero(value->number.fraction());
            longest_tail = std::max(longest_tail, value->nimber + moves);
        }
        for (const int player : {0, 1}) {
            for (const Form option : forms_.stored_options(next, player)) {
                if (seen.insert(option).second) open.push_back(option);
            }
        }
    }
    return static_cast<double>(seen.size()) + longest_tail;
}

Result FormGame::expand(Key position, Visit visit) {
    const int turn = turn_of(position, partizan_);
    const auto offer = [&](auto option) {
        meter_.spend();
        const rt::Bytes next = bytes_of(write(option, 1 - turn));
        return visit({Result::Continue, false, 0, &next, 1});
    };
    const std::variant<Form, Simple> here = read(position, partizan_);
    if (const Form* form = std::get_if<Form>(&here)) {
        for (const Form option : forms_.stored_options(*form, turn)) {
            if (!offer(option)) break;
        }
        return Result::Continue;
    }
    const auto [number, nimber] = std::get<Simple>(here);
    for (u32 smaller = 0; smaller < nimber; ++smaller) {
        if (!offer(Simple{number, smaller})) break;
    }
    if (const std::optional<Dyadic> option = number.option(turn); option && nimber == 0)
        offer(Simple{*option, 0});
    return Result::Continue;
}

std::string FormGame::show(Key position) {
    const std::variant<Form, Simple> here = read(position, partizan_);
    const Form* form = std::get_if<Form>(&here);
    CanonicalForms own(forms_.store(), meter_);
    return "the value " + name_of(own, form != nullptr ? *form : own.make(std::get<Simple>(here)));
}

}  // namespace whowins::solve
