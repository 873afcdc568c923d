#include "solve/engine/interpreted_game.hpp"

#include <array>

#include "solve/runtime/codec.hpp"

namespace whowins::solve {
namespace {

class Writer {
public:
    Writer(std::string& bytes, Meter& meter) : bytes_(bytes), meter_(meter) { bytes.clear(); }

    void position(const Program& program, const Position& position) {
        if (program.partizan) put<rt::put_int>(position.turn);
        for (size_t slot = 0; slot < program.state.size(); ++slot)
            value(position.state[slot], program.state[slot]);
    }

private:
    template <auto kPut>
    void put(auto number) {
        meter_.spend();
        std::array<char, rt::kMaxWordBytes> word;
        char* end = word.data();
        kPut(end, number);
        for (const char* at = word.data(); at != end; ++at) bytes_ += *at;
    }

    void value(const Value& written, const Type& type) {
        if (type.is_number()) {
            put<rt::put_int>(written.number());
            return;
        }
        const auto is_bit = [&](i64 n) { return type == kSet && n >= 0 && n < 64; };
        i64 size = written.size();
        if (type == kSet) {
            u64 bits = 0;
            for (const i64 n : written.numbers()) bits |= is_bit(n) ? u64{1} << n : 0;
            put<rt::put_word>(bits);
            size -= __builtin_popcountll(bits);
        }
        put<rt::put_word>(size);
        for (const i64 n : written.numbers()) {
            if (!is_bit(n)) put<rt::put_int>(n);
        }
        for (i64 i = 0; i < std::ssize(written.items()); ++i)
            value(written.items()[i], type.element(i));
    }

    std::string& bytes_;
    Meter& meter_;
};

Value read_value(const char*& in, const Type& type) {
    if (type.is_number()) return Value(rt::take_int(in));
    if (!type.holds_numbers()) {
        std::vector<Value> items(rt::take_word(in));
        for (i64 i = 0; i < std::ssize(items); ++i) items[i] = read_value(in, type.element(i));
        return Value(std::move(items));
    }
    u64 bits = type == kSet ? rt::take_word(in) : 0;
    Buffer<i64> numbers(__builtin_popcountll(bits) + rt::take_word(in));
    for (i64& n : numbers) {
        n = bits != 0 ? __builtin_ctzll(bits) : rt::take_int(in);
        bits &= bits - 1;
    }
    return type == kSet ? Value::set_of(std::move(numbers)) : Value(std::move(numbers));
}

}  // namespace

std::string encode(const Program& program, const Position& position, Meter& meter) {
    std::string bytes;
    Writer(bytes, meter).position(program, position);
    return bytes;
}

Position decode(const Program& program, Key key) {
    const char* in = key.data();
    Position position;
    if (program.partizan) position.turn = static_cast<int>(rt::take_int(in));
    position.state.reserve(program.state.size());
    for (const Type& type : program.state) position.state.push_back(read_value(in, type));
    return position;
}

Result InterpretedGame::expand(Key position, Visit visit) {
    const Program& program = interpreter_.program();
    const Position from = decode(program, position);
    const Result ending = interpreter_.ending(from);
    if (ending != Result::Continue) return ending;
    interpreter_.each_move(from, [&](const Step& step) {
        keys_.resize(std::max(keys_.size(), step.parts.size()));
        parts_.clear();
        for (const Position& part : step.parts) {
            std::string& key = keys_[parts_.size()];
            Writer(key, interpreter_.evaluator().meter()).position(program, part);
            parts_.push_back(bytes_of(key));
        }
        return visit({step.result, step.again, step.score, parts_.data(), std::ssize(parts_)});
    });
    return Result::Continue;
}

std::string InterpretedGame::show(Key position) {
    return interpreter_.show(decode(interpreter_.program(), position));
}

}  // namespace whowins::solve
