// A game against the solver. Nothing is kept between requests: each brings the moves so far, which
// are played again.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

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
    Replay(Games& games, int person)
        : job_(games.job()),
          game_(games),
          analyst_(game_.analyst()),
          evaluator_(analyst_.interpreter(0).evaluator()),
          session_(analyst_, person),
          parts_(parts_of(layout())) {}

    void play_named(const MoveMade& move) {
        if (session_.is_over())
            throw InputError(fmt::format("the game is over before the move {}", quote(move.name)));
        if (move.part >= layout().parts.size())
            throw InputError(fmt::format("the position has no part {}", move.part));
        const std::optional<LegalMove> option =
            play::read_move_in(move.part, analyst_, layout(), move.name);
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
        Json result = {{"history", history_},       {"params", params()},
                       {"variables", variables()},  {"parts", parts_},
                       {"turn", layout().turn},     {"repeats", now.repeats},
                       {"over", session_.is_over()}};
        if (!now.ended_by_move) result["position"] = analyst_.show(layout());
        if (analyst_.is_scoring()) {
            result["points"] = Json::array({points_of(now.points[0]), points_of(now.points[1])});
        }
        if (session_.is_over() || request.values)
            result["outcome"] =
                Verdict{session_.outcome_for(request.person), {}, {}}.outcome_name();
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

    void play(const LegalMove& option) {
        Json& entry = history_.emplace_back(naming(option));
        entry["player"] = session_.now().player;
        entry["before"] = std::move(parts_);
        parts_ = parts_after(option);
        session_.play(option);
        entry["after"] = parts_;
        if (!session_.now().ended_by_move) parts_ = parts_of(layout());
        // A drawing needs them for the latest move alone.
        if (history_.size() > 1) {
            history_[history_.size() - 2].erase("before");
            history_[history_.size() - 2].erase("after");
        }
    }

    Json params() {
        Json params = Json::array();
        for (const Setting& input : job_.rules().settings) {
            if (input.kind != Setting::Kind::Input || input.target->op != Op::Constant) continue;
            const Value value =
                evaluator_.value(*evaluator_.program().find_input(input.name)->target);
            params.push_back({{"name", input.name},
                              {"type", input.target->type.name()},
                              {"value", json_of_value(value, input.target->type)}});
        }
        return params;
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
    Json parts_;
    Json history_ = Json::array();
};

}  // namespace

Json play_moves(const JobRequest& request, Question& question) {
    Replay match(detail::Access::games(question), request.person);
    for (const MoveMade& move : request.moves) match.play_named(move);
    match.let_solver_move();
    return match.report(request);
}

}  // namespace whowins
