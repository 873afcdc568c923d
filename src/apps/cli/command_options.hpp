// The options that belong to one command. Each record declares them beside the code that reads
// them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/cli/option_list.hpp"
#include "base/integers.hpp"
#include "whowins/question.hpp"

namespace whowins::apps::cli {

struct ExplainRequest {
    bool in_words = false;
    std::optional<std::string> tree_path;
    std::optional<size_t> depth;
    std::optional<size_t> width;
    std::optional<size_t> tree_size;

    void declare(OptionList& options);
};

struct PlotRequest {
    std::optional<std::string> path;

    void declare(OptionList& options) {
        options.text("--plot", "FILE", "Draw it as FILE.png or FILE.svg",
                     [this](const std::string& text) { path = text; });
    }
};

struct TableRequest {
    bool values = false;
    bool counts = false;

    void declare(OptionList& options) {
        options.flag("--value", "The canonical form of each row", values);
        options.flag("--count", "Only how many rows have each outcome", counts);
    }
};

struct LawRequest {
    std::optional<std::string> claim;
    std::optional<std::string> proof_folder;

    void declare(OptionList& options) {
        options.text("--claim", "EXPR",
                     "Prove or refute your own law: true exactly at the losses or, with --grundy, "
                     "the value",
                     [this](const std::string& text) { claim = text; });
        options.text("--proof", "DIR", "Write the proof in words, and its SMT-LIB files, there",
                     [this](const std::string& path) { proof_folder = path; });
    }
};

// The judge's format, which `solve --read`, `emit` and `stress` share.
struct FormatRequest {
    void declare(OptionList& options);
    // Throws InputError.
    JudgeFormat format() const;
    bool is_given() const { return input || output || words || is_counted || runs_to_end; }

    std::optional<std::string> input;
    std::optional<std::string> output;
    std::optional<std::string> words;
    bool is_counted = false;
    bool runs_to_end = false;
};

// The option of that name, which `emit` and `stress` share.
void declare_signature(OptionList& options, const std::string& help, std::string& signature);

struct EmitRequest {
    EmitWishes wishes;

    void declare(OptionList& options);
};

struct StressRequest : StressPlan {
    void declare(OptionList& options);
};

struct PlayRequest {
    int person = 0;  // 0 to make the first move.
    size_t columns = 0;

    void declare(OptionList& options);
};

struct CertificateRequest {
    std::optional<std::string> path;
    std::optional<std::uint64_t> positions;

    void declare(OptionList& options);
};

struct SurveyRequest {
    static constexpr const char* kFamilyHelp =
        "octal:3 (up to 3 digits), octal:0.1xx, subtract:1..10 (every subset), or a GAME with "
        "ranges. Left out, the database is only read";
    static constexpr const char* kInputsHelp =
        "For a GAME, name=a..b and name=value; the laws are about the inputs that are left out. "
        "For subtract, size=a..b";

    std::string database;
    std::optional<std::int64_t> bound;
    std::optional<double> game_seconds;
    bool outcomes = false;
    bool retries = false;
    std::optional<size_t> format;  // A survey::ExportFormat.

    void declare(OptionList& options);
};

struct ServeRequest {
    int port = 8394;
    int jobs = 6;
    int queue = 24;
    bool no_browser = false;

    void declare(OptionList& options);
};

}  // namespace whowins::apps::cli
