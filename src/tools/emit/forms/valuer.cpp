#include "tools/emit/forms/valuer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/tables/slides.hpp"

namespace whowins::tools::emit {
namespace {

using Statements = std::span<const Statement>;

class Valuer final : public MoveListener {
public:
    Valuer(Writer& writer, const Valuation& how, Lookup lookup)
        : writer_(writer),
          script_(writer.script()),
          how_(how),
          worth_(how.worth),
          lookup_(lookup),
          stuck_(script_.program.stuck) {}

    void run() {
        if (worth_ == Worth::Form) return value_for_both();
        write_moves(writer_, *this);
        close();
    }

    void end(Result result) override {
        give(worth_ == Worth::Wins      ? writer_.text(truth(result == Result::Win))
             : worth_ == Worth::Outcome ? name_of(result)
             : result == Result::Win    ? "-1"
                                        : "0");
    }

    void begin_moves() override {
        if (worth_ == Worth::Grundy) {
            best_ = !how_.shared.empty() ? how_.shared : writer_.names().take("options");
            if (how_.shared.empty())
                writer_.line(writer_.either("Mex " + best_, best_ + " = set()"));
        } else if (worth_ != Worth::Wins) {
            nothing_ = !how_.nothing.empty()    ? how_.nothing
                       : worth_ == Worth::Score ? writer_.either("LLONG_MIN", "-inf")
                       : stuck_ == Result::Loss ? "LOSS"
                                                : "LOSS - 1";
            best_ = writer_.let("best", returned_type(worth_),
                                how_.so_far.empty() ? nothing_ : how_.so_far);
        } else if (stuck_ == Result::Win) {
            best_ = writer_.let("is_stuck", "bool", writer_.text(truth(true)));
        } else if (!how_.so_far.empty()) {
            writer_.when(code(how_.so_far, kBool), [&] { end(Result::Win); });
        }
    }

    void finish(Result result) override {
        if (result == Result::Win) return end(result);
        if (worth_ == Worth::Wins) return note_move();
        if (result == Result::Draw || stuck_ != Result::Loss) offer(name_of(result));
    }

    void go_on(const Statement& split) override {
        if (worth_ == Worth::Grundy)
            return writer_.line(fmt::format("{}.add({})", best_, sum_of_parts(split)));
        if (worth_ == Worth::Form)
            return writer_.line(fmt::format("{}.offer({}, {}, {})", how_.shared, best_,
                                            writer_.text(make(Op::Turn, kInt, {})),
                                            sum_of_parts(split)));
        take(worth_of(split, value_of(split, split.parts[0]), how_));
    }

    bool takes_over(const Move& move) const override { return is_sliding(script_, move); }

    void write_rest(Statements rest) override {
        const std::string best = best_in_range(rest.back());
        if (worth_ == Worth::Grundy) return writer_.line(best);
        if (only_seeks_win(worth_, script_)) return take(code(best, kBool));
        const ExprPtr top = code(writer_.let("top", "const long long", best), kInt);
        writer_.when(apply(Op::NotEqual, top, no_move()), [&] {
            take(worth_ == Worth::Wins ? apply(Op::Less, make_int(0), top)
                                       : with_points(rest, top));
        });
    }

private:
    ExprPtr code(const std::string& text, const Type& type) { return writer_.verbatim(text, type); }
    ExprPtr no_move() { return code(writer_.either("NONE", "-inf"), kInt); }
    void give(const std::string& value) { writer_.line("return " + how_.keeps + value); }
    void offer(const std::string& value) {
        writer_.set(best_, fmt::format("max({}, {})", best_, value));
    }
    void note_move() {
        if (!best_.empty()) writer_.set(best_, writer_.text(truth(false)));
    }

    void take(const ExprPtr& worth) {
        if (worth_ == Worth::Wins) {
            writer_.when(worth, [&] { end(Result::Win); });
            return note_move();
        }
        // The cells of a table may be of a narrower type.
        const bool is_narrow = writer_.is_cpp() && (worth_ == Worth::Outcome || !how_.may_overflow);
        const std::string greater =
            is_narrow ? fmt::format("max<{}>", returned_type(worth_)) : "max";
        writer_.set(best_, fmt::format("{}({}, {})", greater, best_, writer_.text(worth)));
        if (worth_ == Worth::Outcome)
            writer_.when(code(best_ + " == WIN", kBool), [&] { end(Result::Win); });
    }

    void close() {
        if (worth_ == Worth::Grundy)
            return give(writer_.is_cpp() || !how_.shared.empty() ? best_ + ".least()"
                                                                 : "mex(" + best_ + ")");
        if (worth_ == Worth::Wins) return give(best_.empty() ? writer_.text(truth(false)) : best_);
        if (stuck_ == Result::Loss) return give(best_);
        const std::string is_stuck =
            worth_ == Worth::Score ? best_ + " == " + nothing_ : best_ + " < LOSS";
        give(writer_.text(choose(code(is_stuck, kBool),
                                 code(worth_ == Worth::Score ? "0" : name_of(stuck_), kInt),
                                 code(best_, kInt))));
    }

    void value_for_both() {
        best_ = writer_.names().take("options");
        writer_.line(writer_.either("Forms::Options " + best_, best_ + " = [set(), set()]"));
        writer_.each(make(Op::Turn, kInt, {}), range_of(make_int(0), make_int(1)),
                     [&] { write_moves(writer_, *this, script_.program.moves); });
        give(fmt::format("{}.made_of({})", how_.shared, best_));
    }

    ExprPtr value_of(const Statement& split, const Part& part) {
        return code(lookup_(next_position(script_, split, part)),
                    worth_ == Worth::Wins ? kBool : kInt);
    }

    std::string added(const std::string& a, const std::string& b) const {
        if (worth_ == Worth::Form) return fmt::format("{}.add({}, {})", how_.shared, a, b);
        return script_.has_sudden_wins ? fmt::format("nim_add({}, {})", a, b) : a + " ^ " + b;
    }

    std::string sum_of_parts(const Statement& split) {
        std::string sum;
        const auto is_spread = [](const Part& part) { return part.source != nullptr; };
        if (std::ranges::any_of(split.parts, is_spread)) {
            sum = writer_.let("total", "long long", "0");
            each_part(writer_, split, [&](const Part& part) {
                writer_.set(sum, added(sum, writer_.text(value_of(split, part))));
            });
            return sum;
        }
        for (const Part& part : split.parts) {
            const std::string value = writer_.text(value_of(split, part));
            sum = sum.empty() ? value : added(sum, value);
        }
        return sum.empty() ? "0" : sum;
    }

    ExprPtr with_points(Statements block, const ExprPtr& worth) const {
        if (block.size() < 2 || block[block.size() - 2].kind != Statement::Kind::Score)
            return worth;
        const ExprPtr& points = block[block.size() - 2].value;
        return with_checks(points->op == Op::Negate ? apply(Op::Subtract, worth, points->args[0])
                                                    : apply(Op::Add, points, worth),
                           how_.may_overflow ? kFits : 0);
    }

    // Code that asks the loop's window. The function that it is given is written first.
    std::string best_in_range(const Statement& loop) {
        const bool is_bool = only_seeks_win(worth_, script_);
        const std::string term = writer_.names().take(is_bool ? "wins_by" : "worth_of");
        writer_.function(term, {}, {loop.target}, is_bool ? "bool" : "long long",
                         [&] { write_term(loop.body, is_bool); });
        const std::string range = fmt::format("{}, {}, {}", writer_.text(loop.value->args[0]),
                                              writer_.text(loop.value->args[1]), term);
        if (worth_ == Worth::Grundy)
            return fmt::format("{}.slide({}, {})", best_, ranges_++, range);
        std::string window = how_.windows.at(loop.target->slot);
        for (const Slide::Index& index : script_.slides.at(loop.target->slot).indices)
            window += "[" + writer_.text(index.place) + "]";
        return fmt::format("{}.best({})", window, range);
    }

    void write_term(Statements block, bool is_bool) {
        const auto give_term = [&](const ExprPtr& worth) {
            writer_.line("return " + writer_.text(worth));
        };
        const ExprPtr illegal = is_bool                   ? truth(false)
                                : worth_ == Worth::Grundy ? make_int(-1)
                                                          : no_move();
        if (block.front().kind == Statement::Kind::Require)
            writer_.when(negated(block.front().value), [&] { give_term(illegal); });
        const Statement& last = block.back();
        if (last.kind == Statement::Kind::Finish)
            return give_term(worth_ == Worth::Wins ? truth(last.result == Result::Win)
                                                   : code(name_of(last.result), kInt));
        if (last.kind == Statement::Kind::Split) {
            return give_term(worth_ == Worth::Grundy
                                 ? code(sum_of_parts(last), kInt)
                                 : worth_of(last, value_of(last, last.parts[0]), how_));
        }
        const std::string best = best_in_range(last);
        if (worth_ != Worth::Score) return give_term(code(best, kInt));
        const ExprPtr top = code(writer_.let("top", "const long long", best), kInt);
        give_term(choose(apply(Op::Equal, top, illegal), illegal, with_points(block, top)));
    }

    Writer& writer_;
    Script& script_;
    const Valuation& how_;
    Worth worth_;
    Lookup lookup_;
    Result stuck_;
    std::string best_;     // What the moves so far have shown.
    std::string nothing_;  // Its value before any move.
    int ranges_ = 0;
};

}  // namespace

void write_valuation(Writer& writer, const Valuation& how, Lookup lookup) {
    Valuer(writer, how, lookup).run();
}

ExprPtr worth_of(const Statement& split, const ExprPtr& next, const Valuation& how) {
    const ExprPtr& again = split.indices[0];
    if (how.worth == Worth::Wins)
        return again->op != Op::Literal ? apply(Op::Equal, next, again)
               : again->is_number(1)    ? next
                                        : negated(next);
    const bool is_theirs = again->is_number(0);
    const ExprPtr gain = again->op == Op::Literal
                             ? next
                             : apply(Op::Multiply, choose(again, make_int(1), make_int(-1)), next);
    if (split.value->is_number(0)) return is_theirs ? make(Op::Negate, kInt, {}, {gain}) : gain;
    return with_checks(apply(is_theirs ? Op::Subtract : Op::Add, split.value, gain),
                       how.may_overflow ? kFits : 0);
}

// A game has fewer than 2^31 moves if all its positions are kept, and no run makes 2^42.
bool may_scores_overflow(const Script& script, bool is_rolling) {
    return !script.score_bits || *script.score_bits > (is_rolling ? 20 : 31);
}

bool only_seeks_win(Worth worth, const Script& script) {
    return worth == Worth::Wins && script.program.stuck == Result::Loss;
}

const char* function_name(Worth worth) {
    return std::array{"can_win", "outcome", "lead", "grundy", "value"}.at(
        static_cast<size_t>(worth));
}

const char* returned_type(Worth worth) {
    return std::array{"bool", "int", "long long", "int", "long long"}.at(
        static_cast<size_t>(worth));
}

const char* stored_type(Worth worth) {
    return std::array{"char", "signed char", "long long", "int", "long long"}.at(
        static_cast<size_t>(worth));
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
        case Worth::Form:
            return "Each part has a value in Conway's sense, which follows from those of both "
                   "players' "
                   "moves, and the values of parts add.";
        default:
            return fmt::format(
                "The Grundy value of a position is the least number that none of its moves leads "
                "to{}; the player to move loses exactly where it is 0.",
                script.program.splits ? ", and that of several parts is the xor of theirs" : "");
    }
}

}  // namespace whowins::tools::emit
