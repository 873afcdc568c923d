#include "tools/play/dialogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "tools/play/move_reader.hpp"
#include "tools/play/position_view.hpp"

namespace whowins::tools::play {
namespace {

constexpr size_t kMovesOnPage = 40;
constexpr size_t kLineWidth = 100;
// A longer list of moves is set in columns, without the positions that they leave.
constexpr size_t kMostInOneColumn = 12;

struct Command {
    std::string_view name;
    std::string_view help;
};

constexpr std::array<Command, 10> kCommands = {{
    {"hint", "a best move, and how the game stands"},
    {"values", "the value of each listed move"},
    {"more", "the next moves of a long list"},
    {"show", "the position and its moves again"},
    {"undo", "take back your latest move"},
    {"swap", "change sides"},
    {"restart", "begin again"},
    {"rules", "what the rules say of the game"},
    {"help", "this list"},
    {"quit", "leave, as Ctrl-D does"},
}};

// A command's name, in any case, or its first letter for the first command that has it.
std::string command_in(std::string_view text) {
    std::string word(text.substr(text.starts_with('/') ? 1 : 0));
    for (char& c : word) c = static_cast<char>(std::tolower(static_cast<u8>(c)));
    if (word == "?") return "help";
    if (word == "exit") return "quit";
    if (word == "moves") return "show";
    for (const Command& command : kCommands) {
        if (word == command.name || (word.size() == 1 && word[0] == command.name[0]))
            return std::string(command.name);
    }
    return {};
}

std::string help_text() {
    std::string text =
        "Make a move by its number, or by its name, as in take(2) or take 2. Or type:\n";
    for (const auto& [name, help] : kCommands) text += fmt::format("  {:8} {}\n", name, help);
    return text + "Where a move has the name of a command, /name is the command.\n";
}

std::string in_columns(const std::vector<std::string>& cells) {
    size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, cell.size() + 1);
    const size_t across = std::max<size_t>(1, kLineWidth / width);
    const size_t down = (cells.size() + across - 1) / across;
    std::string text;
    for (size_t row = 0; row < down; ++row) {
        for (size_t at = row; at < cells.size(); at += down)
            text += at + down < cells.size() ? fmt::format("{:{}}", cells[at], width) : cells[at];
        text += "\n";
    }
    return text;
}

size_t widest_name(const std::vector<LegalMove>& options) {
    size_t width = 0;
    for (const LegalMove& option : options) width = std::max(width, option.name.size());
    return width;
}

std::string points_text(i128 points) {
    return fmt::format("{} point{}", points, points == 1 ? "" : "s");
}

std::string effects_of(const LegalMove& option) {
    return (option.score != 0 ? " for " + points_text(option.score) : "") +
           (option.again ? ", with another move to follow" : "");
}

}  // namespace

Conversation::Conversation(Analyst& analyst, int person, size_t columns, Print print)
    : analyst_(analyst), session_(analyst, person), columns_(columns), print_(std::move(print)) {}

void Conversation::begin() {
    for (size_t game = 0; game < analyst_.games(); ++game) {
        const Program& rules = analyst_.rules(game);
        if (analyst_.games() > 1)
            print_(fmt::format("Game {} is {}.\n", game + 1, rules.source->name()));
        if (!rules.description.empty()) print_(rules.description + "\n\n");
    }
    print_(fmt::format("You move {}. Type the number or the name of a move, or help.\n",
                       player_name(session_.person())));
    go_on();
}

bool Conversation::hear(std::string_view line) {
    const std::string text(trim(line));
    if (text.empty()) return true;
    const std::string command = command_in(text);
    std::optional<LegalMove> option;
    try {
        option = move_in(text);
        if (!option && command.empty()) {
            std::vector<std::string> words;
            for (size_t game = 0; game < analyst_.games(); ++game) {
                for (const Move& move : analyst_.rules(game).moves) words.push_back(move.name);
            }
            for (const Command& known : kCommands) words.emplace_back(known.name);
            throw InputError(quote(text) + " is neither a move nor a command",
                             did_you_mean(text.substr(0, text.find_first_of(" (")), words,
                                          "type help for a list"));
        }
    } catch (const PlayError&) {
        throw;
    } catch (const InputError& error) {
        if (command.empty()) {
            print_(fmt::format("Sorry, {}{}{}\n", error.what(), error.hint().empty() ? "" : "; ",
                               error.hint()));
            return true;
        }
    }
    if (option) {
        play(*option);
        go_on();
    } else if (command == "quit") {
        return false;
    } else {
        obey(command);
    }
    return true;
}

std::optional<LegalMove> Conversation::move_in(const std::string& text) {
    if (session_.is_over()) throw InputError("the game is over", "type undo, restart or quit");
    const Layout& layout = session_.now().layout;
    if (!std::ranges::all_of(text, is_digit)) return read_move_in_sum(analyst_, layout, text);
    size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    Analyst::Listing found =
        number > 0 ? analyst_.options(layout, 1, number - 1) : Analyst::Listing{};
    if (!found.options.empty()) return std::move(found.options[0]);
    if (found.has_more)
        throw InputError("there are too many moves to count that far", "give the move by its name");
    throw InputError("there is no move number " + quote(text), "type show for the list");
}

void Conversation::obey(const std::string& word) {
    if (word == "help") {
        print_(help_text());
    } else if (word == "rules") {
        for (size_t game = 0; game < analyst_.games(); ++game)
            print_(to_utf8(analyst_.rules(game).source->text()) + "\n");
    } else if (word == "undo" && !session_.undo()) {
        print_("You have made no move yet.\n");
    } else if (word == "undo" || word == "show" || word == "swap" || word == "restart") {
        if (word == "swap") session_.swap_sides();
        if (word == "restart") session_.restart();
        go_on();
    } else if (session_.is_over()) {
        tell_result();
    } else if (word == "hint") {
        hint();
    } else if (word == "values") {
        list_values();
    } else {
        list_moves(page_.has_more ? skipped_ + page_.options.size() : 0);
    }
}

void Conversation::play(const LegalMove& option) {
    print_(fmt::format("{} {}{}.\n",
                       session_.now().player == session_.person() ? "You play" : "I play",
                       full_name(analyst_, option), effects_of(option)));
    session_.play(option);
}

void Conversation::go_on() {
    const int person = session_.person();
    while (!session_.is_over() && session_.now().player != person) play(session_.best_option());
    const Session::Moment& now = session_.now();
    if (!now.ended_by_move) print_("\n" + view_of(now.layout, analyst_, columns_));
    if (analyst_.is_scoring()) {
        print_(fmt::format("Points: you {}, me {}.\n", now.points[person], now.points[1 - person]));
    }
    if (session_.is_over()) {
        tell_result();
        return;
    }
    if (now.repeats) print_("This position has come back. Endless play is a draw.\n");
    print_("Your moves:\n");
    list_moves(0);
}

void Conversation::list_moves(size_t skipped) {
    skipped_ = skipped;
    page_ = analyst_.options(session_.now().layout, kMovesOnPage, skipped);
    for (LegalMove& option : page_.options) option.name = full_name(analyst_, option);
    const size_t width = widest_name(page_.options);
    std::vector<std::string> names;
    std::string detailed;
    bool has_room = page_.options.size() <= kMostInOneColumn;
    for (const LegalMove& option : page_.options) {
        names.push_back(fmt::format("{:4}. {}", skipped + names.size() + 1, option.name));
        if (!has_room) continue;
        const std::string line = fmt::format(
            "{:{}}  {}{}\n", names.back(), width + 6,
            analyst_.is_scoring() ? fmt::format("{:+}  ", option.score) : "",
            option.result == Result::Continue ? "-> " + analyst_.show(analyst_.after(option))
                                              : "ends the game");
        has_room = line.size() <= kLineWidth;
        detailed += line;
    }
    print_(has_room ? detailed : in_columns(names));
    if (page_.has_more) print_("  ... type more for the next ones, or the name of any move.\n");
}

void Conversation::tell_result() {
    const Session::Moment& now = session_.now();
    const int outcome = session_.outcome_for(session_.person());
    const bool is_person = now.player == session_.person();
    const char* reason = now.repeats ? "I can repeat these moves for ever. "
                         : now.ended_by_move || analyst_.is_scoring() ||
                                 analyst_.ending(now.layout) != Result::Continue
                             ? ""
                         : is_person ? "You have no move. "
                                     : "I have no move. ";
    const i128 margin = session_.margin_for(session_.person()) * outcome;
    print_(fmt::format("The game is over. {}{}{}.\n", reason,
                       outcome == 0  ? "It is a draw"
                       : outcome > 0 ? "You win"
                                     : "I win",
                       margin > 0 ? " by " + points_text(margin) : ""));
}

std::string Conversation::prospect() {
    const int outcome = session_.outcome_for(session_.person());
    if (outcome == 0) return "With best play it is a draw";
    const i128 margin = session_.margin_for(session_.person()) * outcome;
    return fmt::format("With best play you {}{}", outcome > 0 ? "win" : "lose",
                       margin > 0 ? " by " + points_text(margin) : "");
}

void Conversation::hint() {
    const bool is_hopeless = !analyst_.is_scoring() && session_.outcome_for(session_.person()) < 0;
    print_(fmt::format("{}{} {}.\n", prospect(),
                       is_hopeless ? ", whatever you play. You might try" : ". Play",
                       full_name(analyst_, session_.best_option())));
}

void Conversation::list_values() {
    const Session::Moment& now = session_.now();
    const i128 lead = now.points[now.player] - now.points[1 - now.player];
    const size_t width = widest_name(page_.options);
    size_t number = skipped_;
    for (const LegalMove& option : page_.options) {
        Verdict verdict = analyst_.verdict(option);
        std::string detail;
        if (verdict.grundy) detail = fmt::format(", leaves Grundy value {}", *verdict.grundy);
        if (verdict.score) {
            const i128 margin = lead + *verdict.score;
            verdict.outcome = static_cast<int>(std::clamp<i128>(margin, -1, 1));
            if (margin != 0) detail = " by " + points_text(margin * verdict.outcome);
        }
        print_(fmt::format("{:4}. {:{}}  {}{}\n", ++number, option.name, width,
                           verdict.outcome_name(), detail));
    }
}

}  // namespace whowins::tools::play
