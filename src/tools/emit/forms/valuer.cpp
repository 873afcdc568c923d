#include "tools/emit/forms/valuer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace whowins::tools::emit {
namespace {

class Valuer final : public MoveListener {
public:
    Valuer(Writer& writer, Worth worth, Lookup lookup, std::string keeps)
        : writer_(writer),
          worth_(worth),
          lookup_(lookup),
          keeps_(std::move(keeps)),
          stuck_(writer.script().program.stuck) {}

    void end(Result result) override {
        give(worth_ == Worth::Wins      ? writer_.text(truth(result == Result::Win))
             : worth_ == Worth::Outcome ? name_of(result)
                                        : "0");
    }

    void begin_moves() override {
        if (worth_ == Worth::Grundy) {
            best_ = writer_.names().take("options");
            writer_.line(writer_.either("vector<int> " + best_, best_ + " = set()"));
        } else if (worth_ != Worth::Wins) {
            best_ = writer_.names().take("best");
            nothing_ = worth_ == Worth::Score   ? writer_.either("LLONG_MIN", "-inf")
                       : stuck_ == Result::Loss ? "LOSS"
                                                : "LOSS - 1";
            writer_.line(writer_.either(returned_type(worth_) + (" " + best_), best_) + " = " +
                         nothing_);
        } else if (stuck_ == Result::Win) {
            best_ = writer_.names().take("is_stuck");
            writer_.line(writer_.either("bool " + best_ + " = true", best_ + " = True"));
        }
    }

    void finish(Result result) override {
        if (result == Result::Win) return end(result);
        if (worth_ == Worth::Wins) return note_move();
        if (result == Result::Draw || stuck_ != Result::Loss) offer(name_of(result));
    }

    void go_on(const Statement& split) override {
        if (worth_ == Worth::Grundy) return add_option(split);
        const ExprPtr& again = split.indices[0];
        const ExprPtr next = value_of(split, split.parts[0]);
        if (worth_ == Worth::Wins) {
            const ExprPtr is_good = again->op != Op::Literal ? apply(Op::Equal, next, again)
                                    : again->is_number(1)    ? next
                                                             : negated(next);
            writer_.when(is_good, [&] { end(Result::Win); });
            return note_move();
        }
        ExprPtr gain = next;
        if (again->op != Op::Literal)
            gain = apply(Op::Multiply, choose(again, make_int(1), make_int(-1)), next);
        if (worth_ == Worth::Score) {
            if (split.value->is_number(0))
                return offer((again->is_number(0) ? "-" : "") + writer_.text(gain));
            const ExprPtr sum =
                apply(again->is_number(0) ? Op::Subtract : Op::Add, split.value, gain);
            return offer(writer_.text(with_checks(sum, kFits)));
        }
        offer((again->is_number(0) ? "-" : "") + writer_.text(gain));
        writer_.when(writer_.verbatim(best_ + " == WIN", kBool), [&] { end(Result::Win); });
    }

    void close() {
        if (worth_ == Worth::Grundy) return give("mex(" + best_ + ")");
        if (worth_ == Worth::Wins) return give(best_.empty() ? writer_.text(truth(false)) : best_);
        if (stuck_ == Result::Loss) return give(best_);
        const std::string is_stuck =
            worth_ == Worth::Score ? best_ + " == " + nothing_ : best_ + " < LOSS";
        give(writer_.text(
            choose(writer_.verbatim(is_stuck, kBool),
                   writer_.verbatim(worth_ == Worth::Score ? "0" : name_of(stuck_), kInt),
                   writer_.verbatim(best_, kInt))));
    }

private:
    void give(const std::string& value) { writer_.line("return " + keeps_ + value); }
    void offer(const std::string& value) {
        writer_.line(fmt::format("{0} = max({0}, {1})", best_, value));
    }
    void note_move() {
        if (!best_.empty()) writer_.line(best_ + " = " + writer_.text(truth(false)));
    }

    ExprPtr value_of(const Statement& split, const Part& part) {
        const std::string code = lookup_(next_position(writer_.script(), split, part));
        return writer_.verbatim(worth_ == Worth::Outcome && writer_.is_cpp() && code.ends_with(']')
                                    ? "int(" + code + ")"
                                    : code,
                                worth_ == Worth::Wins ? kBool : kInt);
    }

    void add_option(const Statement& split) {
        const auto is_spread = [](const Part& part) { return part.source != nullptr; };
        ExprPtr sum;
        if (std::any_of(split.parts.begin(), split.parts.end(), is_spread)) {
            sum = writer_.script().new_local(kInt, "nim_sum");
            writer_.declare(sum, make_int(0));
            each_part(writer_, split, [&](const Part& part) {
                writer_.assign(sum, apply(Op::BitXor, sum, value_of(split, part)));
            });
        } else {
            std::string code;
            for (const Part& part : split.parts)
                code += (code.empty() ? "" : " ^ ") + writer_.text(value_of(split, part));
            sum = writer_.verbatim(code, kInt);
        }
        writer_.line(
            fmt::format("{}.{}({})", best_, writer_.either("push_back", "add"), writer_.text(sum)));
    }

    Writer& writer_;
    Worth worth_;
    Lookup lookup_;
    std::string keeps_;
    Result stuck_;
    std::string best_;     // What the moves so far have shown.
    std::string nothing_;  // Its value before any move.
};

}  // namespace

void write_valuation(Writer& writer, Worth worth, Lookup lookup, const std::string& keeps) {
    Valuer valuer(writer, worth, lookup, keeps);
    write_moves(writer, valuer);
    valuer.close();
}

const char* function_name(Worth worth) {
    return std::array{"can_win", "outcome", "lead", "grundy"}.at(static_cast<size_t>(worth));
}

const char* returned_type(Worth worth) {
    return std::array{"bool", "int", "long long", "int"}.at(static_cast<size_t>(worth));
}

const char* stored_type(Worth worth) {
    return std::array{"char", "signed char", "long long", "int"}.at(static_cast<size_t>(worth));
}

std::string recurrence_of(Worth worth, const Script& script) {
    const char* but = script.moves_again
                          ? " After a move that keeps the turn, the next value is the mover's own."
                          : "";
    switch (worth) {
        case Worth::Wins:
            return fmt::format(
                "The player to move wins if some move leaves the other player lost.{}", but);
        case Worth::Outcome:
            return fmt::format(
                "A position is worth its best move, and a move the opposite of what it leaves the "
                "other player.{}",
                but);
        case Worth::Score:
            return fmt::format(
                "The lead of the player to move is the best, over all moves, of the move's points "
                "less the other player's lead after it.{}",
                but);
        default:
            return fmt::format(
                "The Grundy value of a position is the least number that none of its moves leads "
                "to{}; the player to move loses exactly where it is 0.",
                script.program.splits ? ", and that of several parts is the xor of theirs" : "");
    }
}

}  // namespace whowins::tools::emit
