#include "apps/cli/commands.hpp"

#include <fmt/format.h>

#include "apps/cli/count_option.hpp"
#include "apps/cli/outputs.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr size_t kMaxDepth = 1000;
constexpr size_t kMaxMoves = 100'000;
constexpr size_t kUsualDepth = 8;
constexpr size_t kUsualWidth = 100;
constexpr size_t kReadableMoves = 60;
constexpr size_t kUsualTreeMoves = 500;

}  // namespace

void ExplainRequest::declare(OptionList& options) {
    const auto count = [&](const char* name, const char* help, std::optional<size_t>& value,
                           size_t most) {
        options.text(name, "N", help, [name, most, &value](const std::string& text) {
            value = parse_count(text, name, 1, static_cast<i64>(most));
        });
    };
    options.flag("--explain", "Why: the best move, and the answer to each reply", in_words);
    options.text("--tree", "FILE", "Write that strategy for Graphviz",
                 [this](const std::string& path) { tree_path = path; });
    count("--depth", "For those two: how many replies to follow along a line", depth, kMaxDepth);
    count("--width", "For those two: how many replies to a move; by default, 100", width,
          kMaxMoves);
    count("--tree-size", "The most moves in the tree; by default, 500", tree_size, kMaxMoves);
}

void check_explain_request(const Request& whole) {
    const ExplainRequest& request = whole.explain;
    if (request.tree_size && !request.tree_path)
        throw InputError("--tree-size limits a tree, but none is asked for", "add --tree FILE");
    if ((request.depth || request.width) && !request.in_words && !request.tree_path) {
        throw InputError("--depth and --width limit an explanation, but none is asked for",
                         "add --explain or --tree FILE; the search itself is always complete");
    }
    if (!request.tree_path) return;
    for (const char* ending : {".png", ".svg", ".pdf", ".game"}) {
        if (!request.tree_path->ends_with(ending)) continue;
        throw InputError(fmt::format("--tree writes text for Graphviz, not a {} file", ending),
                         "write --tree tree.dot, and draw it by 'dot -Tsvg tree.dot -o tree.svg'");
    }
    need_own_output(whole, "--tree", *request.tree_path, "digraph strategy {");
}

std::optional<Explanation> explain_answer(const Request& request, Question& question,
                                          const Answer& answer, Console& console) {
    const ExplainRequest& wanted = request.explain;
    const size_t width = wanted.width.value_or(kUsualWidth);
    if (wanted.tree_path) {
        const size_t moves = wanted.tree_size.value_or(kUsualTreeMoves);
        const Explanation tree =
            question.explain(answer, {wanted.depth.value_or(moves), width, moves});
        replace_file(*wanted.tree_path, tree.dot());
        console.note(fmt::format(
            "wrote {} to {}{}", counted(tree.nodes.size(), "position"), quote(*wanted.tree_path),
            tree.is_whole() ? ", the whole strategy"
                            : "; the strategy goes on past --tree-size, --width or --depth"));
    }
    if (!wanted.in_words) return {};
    return question.explain(
        answer,
        wanted.depth
            ? ExplanationLimits{*wanted.depth, width, kMaxMoves}
            : ExplanationLimits{kUsualDepth, width,
                                std::min(kMaxMoves, kUsualTreeMoves + 4 * width), kReadableMoves},
        request.json);
}

}  // namespace whowins::apps::cli
