#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/cli/command_options.hpp"

namespace whowins::apps::cli {

enum class Command : u8 {
    Solve,
    Table,
    Check,
    Test,
    List,
    Show,
    Law,
    Emit,
    Stress,
    Play,
    Verify,
    Survey,
    Serve,
    Value,
    Quotient
};
enum class TableFormat : u8 { Text, Csv, Jsonl, Bfile };

enum ExitStatus : u8 {
    kAnswered = 0,
    kCheckFailed = 1,
    kWrongInput = 2,
    kLimitReached = 3,
    kInternalError = 70
};

// A game of a sum, and the inputs that follow it.
struct NamedGame {
    std::string game;
    std::vector<std::string> inputs;
    bool is_negated = false;
};

// A command line, understood.
struct Request {
    Command command = Command::Solve;
    std::vector<std::string> games;
    std::vector<std::string> inputs;
    std::vector<NamedGame> sum;        // Takes the place of those two, unless it is empty.
    std::optional<std::string> after;  // Moves to make first.
    Options options;
    Limits limits;
    Wishes wishes;
    TableFormat format = TableFormat::Text;
    bool json = false;
    bool stats = false;
    std::vector<std::string> program;       // The words after `--`, for `stress`.
    std::optional<std::string> cases_file;  // For `solve --read`.
    FormatRequest judge;
    ExplainRequest explain;
    TableRequest table;
    PlotRequest plot;
    LawRequest law;
    EmitRequest emit;
    StressRequest stress;
    PlayRequest play;
    CertificateRequest certificate;
    SurveyRequest survey;
    ServeRequest serve;

    // The one game, or those of the sum.
    std::vector<NamedGame> named_games() const {
        return sum.empty() ? std::vector<NamedGame>{{games.front(), inputs}} : sum;
    }
};

// Nothing if all that was asked for is help or the version, which it has printed. Throws
// InputError.
std::optional<Request> parse_command_line(int argc, const char* const* argv);

}  // namespace whowins::apps::cli
