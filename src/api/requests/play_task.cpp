// A game against the solver. Nothing is kept between requests: each brings the moves so far, which
// are played again.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "api/json.hpp"
#include "api/requests/answer.hpp"
#include "api/workings.hpp"
#include "base/text.hpp"
#include "solve/answers/open_game.hpp"
#include "tools/play/move_reader.hpp"
#include "tools/play/session.hpp"

namespace whowins {
namespace {

constexpr size_t kMovesInReply = 500;
constexpr i64 kMostElements = 2500;

// Counts `room` down, and gives up once it is used.
Json json_within(const Value& value, const Type& type, i64& room) {
    if (type == kBool) return value.number() != 0;
    if (type.is_number()) return value.number();
    room -= value.size();
    if (room < 0) return {};
    if (type == kStr) return value.text();
    Json items = Json::array();
    for (i64 i = 0; i < value.size(); ++i)
        items.push_back(json_within(value.element(i, type), type.element(i), room));
    return items;
}

// Null if it is too large to draw.
Json json_of_value(const Value& value, const Type& type) {
    i64 room = kMostElements;
    Json json = json_within(value, type, room);
    return room < 0 ? Json() : std::move(json);
}

// As text, since a sum of points may not fit in 64 bits.
std::string points_of(i128 points) { return fmt::format("{}", points); }

class Replay {
public:
    Replay(Games& games, int person, bool keeps_trail)
        : job_(games.job()),
          game_(games),
          analyst_(game_.analyst()),
          evaluator_(analyst_.interpreter(0).evaluator()),
          session_(analyst_, person),
          keeps_trail_(keeps_trail),
          parts_(parts_of(layout())) {}

    void play_named(const MoveMade& move) {
        if (session_.is_over())
            throw InputError(fmt::format("the game is over before the move {}", quote(move.name)));
        if (move.part >= layout().parts.size())
            throw InputError(fmt::format("the position has no part {}", move.part.value_or(0)));
        const std::optional<LegalMove> option =
            move.part ? play::read_move_in(*move.part, analyst_, layout(), move.name)
                      : read_anywhere(move.name);
        if (!option) {
            throw InputError(fmt::format("{} is not the name of a move", quote(move.name)),
                             "write it as in the list of moves");
        }
        play(*option);
    }

    void let_solver_move() {
        while (!session_.is_over() && session_.now().player != session_.person())
            play(session_.best_option());
    }

    Json report(const JobRequest& request) {
        const play::Session::Moment& now = session_.now();
        Json result = {{"history", history_},
                       {"params", settings(Setting::Kind::Input)},
                       {"constants", settings(Setting::Kind::Computed)},
                       {"variables", variables()},
                       {"parts", parts_},
                       {"turn", layout().turn},
                       {"repeats", now.repeats},
                       {"over", session_.is_over()}};
        if (!now.ended_by_move) result["position"] = analyst_.show(layout());
        if (analyst_.is_scoring()) {
            result["points"] = Json::array({points_of(now.points[0]), points_of(now.points[1])});
        }
        if (session_.is_over()) result["ending"] = ending();
        if (session_.is_over() || request.values)
            result["outcome"] =
                Verdict{session_.outcome_for(request.person), {}, {}}.outcome_name();
        if (!session_.is_over() && request.values) {
            const Verdict verdict = analyst_.verdict(layout());
            if (verdict.score) result["score"] = *verdict.score;
            if (verdict.grundy) result["grundy"] = *verdict.grundy;
        }
        result["moves"] = Json::array();
        result["more"] = false;
        if (!session_.is_over()) add_moves(result, request);

        return result;
    }

private:
    const Layout& layout() const { return session_.now().layout; }
    const std::vector<Shown>& shown() const { return evaluator_.program().shown; }

    static Json naming(const LegalMove& option) {
        return {{"move", play::bare_name(option)}, {"part", option.part}};
    }

    // In the first part if it is legal there; or else in the part that it names, or the only one
    // that allows it.
    std::optional<LegalMove> read_anywhere(const std::string& text) {
        try {
            return play::read_move_in(0, analyst_, layout(), text);
        } catch (const PlayError&) {
            throw;
        } catch (const InputError&) {
            return play::read_move(analyst_, layout(), text);
        }
    }

    // The lines of the rules that may have ended the game.
    std::set<int> ending_lines() {
        const Program& program = evaluator_.program();
        const play::Session::Moment& now = session_.now();
        std::set<int> lines;
        if (!now.ended_by_move) {
            evaluator_.look_at(layout().parts[0]);
            for (const Ending& ending : program.endings) {
                if (evaluator_.holds(*ending.condition))
                    return {program.source->place(ending.condition->span).line};
            }
            return lines;
        }
        const std::string name = history_.back()["move"];
        for (const Move& move : program.moves) {
            if (move.name != name.substr(0, name.find('('))) continue;
            each_statement(move.body, [&](const Statement& statement) {
                if (statement.kind == Statement::Kind::Finish && statement.result == now.result)
                    lines.insert(program.source->place(statement.span).line);
            });
        }
        return lines;
    }

    Json ending() {
        const play::Session::Moment& now = session_.now();
        const bool is_by_rule = !now.ended_by_move && analyst_.ending(layout()) != Result::Continue;
        Json ending = {{"by", now.ended_by_move ? "move"
                              : is_by_rule      ? "rule"
                              : now.repeats     ? "repetition"
                                                : "stuck"},
                       {"player", now.player}};
        if (!now.ended_by_move && !is_by_rule) return ending;
        if (const std::set<int> lines = ending_lines(); lines.size() == 1)
            ending["line"] = *lines.begin();
        return ending;
    }

    void play(const LegalMove& option) {
        Json& entry = history_.emplace_back(naming(option));
        entry["player"] = session_.now().player;
        if (analyst_.is_scoring()) entry["points"] = option.score;
        entry["before"] = std::move(parts_);
        parts_ = parts_after(option);
        session_.play(option);
        entry["after"] = parts_;
        if (!session_.now().ended_by_move) parts_ = parts_of(layout());
        if (!keeps_trail_ && history_.size() > 1) {
            history_[history_.size() - 2].erase("before");
            history_[history_.size() - 2].erase("after");
        }
    }

    // The params, or the constants of `let` lines.
    Json settings(Setting::Kind kind) {
        Json settings = Json::array();
        const std::vector<Setting>& played = evaluator_.program().settings;
        for (const Setting& written : job_.rules().settings) {
            if (written.kind != kind || written.target->op != Op::Constant) continue;
            const auto setting = std::ranges::find(played, written.name, &Setting::name);
            if (setting == played.end() || !job_.rules().names.contains(written.name)) continue;
            const Type& type = written.target->type;
            settings.push_back(
                {{"name", written.name},
                 {"type", type.name()},
                 {"value", json_of_value(evaluator_.value(*setting->target), type)}});
        }
        return settings;
    }

    Json variables() const {
        Json variables = Json::array();
        for (const auto& [name, value] : shown())
            variables.push_back({{"name", name}, {"type", value->type.name()}});
        return variables;
    }

    Json parts_of(const Layout& layout) {
        Json parts = Json::array();
        for (const Position& part : layout.parts) {
            evaluator_.look_at(part);
            Json& values = parts.emplace_back(Json::array());
            for (const Shown& variable : shown())
                values.push_back(
                    json_of_value(evaluator_.value(*variable.value), variable.value->type));
        }
        return parts;
    }

    Json parts_after(const LegalMove& option) {
        if (option.result == Result::Continue) return parts_of(option.next);
        const std::optional<std::vector<Value>> state =
            play::state_at_end(analyst_, layout(), option);
        if (!state) return parts_of(layout());
        Json values = Json::array();
        for (size_t i = 0; i < state->size(); ++i)
            values.push_back(json_of_value((*state)[i], shown()[i].value->type));
        return Json::array({std::move(values)});
    }

    void add_moves(Json& result, const JobRequest& request) {
        if (request.values) result["best"] = naming(session_.best_option());
        const Analyst::Listing listing = analyst_.options(layout(), kMovesInReply, request.skip);
        for (const LegalMove& option : listing.options) {
            Json& move = result["moves"].emplace_back(naming(option));
            move["after"] = parts_after(option);
            if (request.values) add_verdict(move, analyst_.verdict(option));
        }
        result["more"] = listing.has_more;
    }

    Job& job_;
    OpenGame game_;
    Analyst& analyst_;
    Evaluator& evaluator_;
    play::Session session_;
    bool keeps_trail_;
    Json parts_;
    Json history_ = Json::array();
};

}  // namespace

Json play_moves(const JobRequest& request, Question& question) {
    Replay match(detail::Access::games(question), request.person, request.trail);
    for (const MoveMade& move : request.moves) match.play_named(move);
    match.let_solver_move();
    return match.report(request);
}

}  // namespace whowins
