#include "whowins/play.hpp"

#include "api/workings.hpp"
#include "base/text.hpp"
#include "solve/answers/open_game.hpp"
#include "tools/play/dialogue.hpp"
#include "tools/play/move_reader.hpp"

namespace whowins {

struct Match::Workings {
    explicit Workings(Question& question)
        : budget(detail::Access::budget(question)),
          game(detail::Access::games(question)),
          session(game.analyst(), 0) {}

    const Layout& layout() const { return session.now().layout; }

    Budget& budget;
    OpenGame game;
    play::Session session;
};

Match::Match(Question& question) : workings_(std::make_unique<Workings>(question)) {}
Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

std::string Match::position() const { return workings_->game.analyst().show(workings_->layout()); }
int Match::player() const { return workings_->session.now().player; }
bool Match::is_over() const { return workings_->session.is_over(); }
bool Match::undo() { return workings_->session.take_back(); }

int Match::outcome_for(int player) {
    if (player != 0 && player != 1) throw InputError("there is no such player", "give 0 or 1");
    return workings_->budget.guard([&] { return workings_->session.outcome_for(player); });
}

std::vector<std::string> Match::moves(size_t most) {
    std::vector<std::string> names;
    if (is_over()) return names;
    Analyst& analyst = workings_->game.analyst();
    for (const LegalMove& option : analyst.options(workings_->layout(), most).options)
        names.push_back(play::full_name(analyst, option));
    return names;
}

std::optional<std::string> Match::best_move() {
    if (is_over()) return {};
    return workings_->budget.guard([&] {
        return play::full_name(workings_->game.analyst(), workings_->session.best_option());
    });
}

void Match::play(std::string_view move) {
    if (is_over()) throw InputError("the game is over before the move " + quote(move));
    const std::optional<LegalMove> option =
        play::read_move_in_sum(workings_->game.analyst(), workings_->layout(), move);
    if (!option)
        throw InputError(quote(move) + " is not the name of a move",
                         "write it as in the list of moves");
    workings_->session.play(*option);
}

struct Dialogue::Workings {
    Workings(Question& question, int person, size_t columns, Print print)
        : budget(detail::Access::budget(question)),
          game(detail::Access::games(question)),
          conversation(game.analyst(), person, columns, std::move(print)) {}

    Budget& budget;
    OpenGame game;
    play::Conversation conversation;
};

Dialogue::Dialogue(Question& question, int person, size_t columns, Print print)
    : workings_(
          std::make_unique<Workings>(question, person == 0 ? 0 : 1, columns, std::move(print))) {
    workings_->budget.guard([&] {
        // A game that is too large should say so before the person has made a move.
        Analyst& analyst = workings_->game.analyst();
        analyst.verdict(analyst.start());
        workings_->conversation.begin();
    });
}

Dialogue::Dialogue(Dialogue&& other) noexcept = default;
Dialogue& Dialogue::operator=(Dialogue&& other) noexcept = default;
Dialogue::~Dialogue() = default;

bool Dialogue::hear(std::string_view line) {
    return workings_->budget.guard([&] { return workings_->conversation.hear(line); });
}

}  // namespace whowins
