// A Explanation for people, and for Graphviz.
#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/text.hpp"
#include "whowins/explanation.hpp"

namespace whowins {
namespace {

using Node = Explanation::Node;
using Edge = Explanation::Edge;

constexpr size_t kLabelWidth = 40;
// The hero's `again` moves may be many, or go round for ever.
constexpr size_t kMostRetold = 6;

std::string result_text(Outcome result, int player) {
    if (result == Outcome::Draw) return "a draw";
    return fmt::format("{} wins", player_name(player ^ (result == Outcome::Win ? 0 : 1)));
}

std::string end_text(const Node& node) {
    assert(node.edges.empty());
    if (node.verdict.score) return "the end";
    if (!node.is_stuck) return result_text(node.result, node.player);
    return fmt::format("{} cannot move, {}", player_name(node.player),
                       node.result == Outcome::Draw  ? "a draw"
                       : node.result == Outcome::Win ? "and wins"
                                                     : "and loses");
}

std::string move_text(const Explanation& strategy, const Edge& edge) {
    return strategy.name_of(edge) + (edge.points != 0 ? fmt::format(" [{:+}]", edge.points) : "");
}

std::string headline(const Explanation& strategy) {
    const Verdict& verdict = strategy.nodes[0].verdict;
    return fmt::format(
        "How the {} player {}{}", player_name(strategy.hero),
        verdict.outcome == 0 ? "holds the draw" : "wins",
        verdict.score.value_or(0) != 0 ? " by " + counted(std::abs(*verdict.score), "point") : "");
}

class Narrator {
public:
    explicit Narrator(const Explanation& strategy)
        : strategy_(strategy), is_told_(strategy.nodes.size()) {}

    std::string run() {
        const Node& start = strategy_.nodes[0];
        if (start.result != Outcome::None)
            return fmt::format("The game is over at {}: {}.\n", start.position, end_text(start));
        text_ = fmt::format("{}, from {}:\n", headline(strategy_), start.position);
        is_told_[0] = true;
        if (start.player != strategy_.hero) {
            tell_replies(start, 1);
        } else if (!start.edges.empty()) {
            text_ += "  play ";
            tell_line(start, start.edges[0], 1);
        }
        if (!strategy_.is_whole())
            text_ += "Lines that end in ... go on; --depth N follows them.\n";
        return text_;
    }

private:
    void tell_replies(const Node& node, size_t depth) {
        const std::string indent(2 * depth, ' ');
        for (const Edge& reply : node.edges) {
            text_ += indent + "if ";
            tell_line(node, reply, depth);
        }
        if (!node.is_whole) text_ += indent + "and so on; --width N shows more replies\n";
    }

    // The move, the hero's moves after it, and where they lead.
    void tell_line(const Node& from, const Edge& first, size_t depth) {
        const i128 gain_before = gain_;
        const Node* node = &from;
        const Edge* edge = &first;
        size_t retold = 0;  // Moves of this line to a position that another line reached first.
        for (;; edge = node->edges.data()) {
            text_ += (edge == &first ? "" : ", then ") + move_text(strategy_, *edge);
            gain_ += node->player == strategy_.hero ? edge->points : -i128{edge->points};
            if (!edge->to) break;
            node = &strategy_.nodes[*edge->to];
            const bool goes_on = node->player == strategy_.hero && !node->edges.empty();
            if (retold > 0 || !edge->is_first) ++retold;
            if (!goes_on || retold > kMostRetold) break;
        }
        if (edge->to) {
            tell_arrival(*edge->to, retold > 0, depth);
        } else {
            text_ += ": " + result_text(edge->result, node->player) + "\n";
        }
        gain_ = gain_before;
    }

    void tell_arrival(size_t index, bool is_elsewhere, size_t depth) {
        const Node& node = strategy_.nodes[index];
        text_ += " -> " + node.position;
        if (const std::optional<i64> score = node.verdict.score) {
            text_ += fmt::format(" (margin {})",
                                 gain_ + (node.player == strategy_.hero ? *score : -i128{*score}));
        }
        if (node.result != Outcome::None) {
            text_ += ": " + end_text(node) + "\n";
        } else if (node.edges.empty()) {
            text_ += " ...\n";
        } else if (is_elsewhere) {
            text_ += node.player == strategy_.hero ? ", as in another line\n"
                     : is_told_[index]             ? ", as above\n"
                                                   : ", as below\n";
        } else {
            text_ += "\n";
            is_told_[index] = true;
            tell_replies(node, depth + 1);
        }
    }

    const Explanation& strategy_;
    std::vector<bool> is_told_;
    i128 gain_ = 0;  // The hero's points less the other's, on the way to the line in hand.
    std::string text_;
};

// For a label between quotes, in which Graphviz reads backslashes and entities. A long text is
// broken into lines.
std::string escaped(const std::string& text) {
    std::u32string made;
    size_t width = 0;
    for (const char32_t c : from_utf8(text)) {
        if (c == '\n' || (c == ' ' && width >= kLabelWidth)) {
            made += U"\\n";
            width = 0;
            continue;
        }
        if (c == '"' || c == '\\') made += '\\';
        made += c < ' ' ? kBadCharacter : c;
        if (c == '&') made += U"amp;";
        ++width;
        if (width >= 2 * kLabelWidth || (c == ',' && width >= kLabelWidth)) {
            made += U"\\n";
            width = 0;
        }
    }
    return to_utf8(made);
}

std::string node_statement(const Explanation& strategy, size_t index) {
    const Node& node = strategy.nodes[index];
    std::string label = node.position;
    const bool is_over = node.result != Outcome::None;
    if (is_over) {
        label += "\n" + end_text(node);
    } else if (node.verdict.score) {
        label += fmt::format("\n{:+} for {}", *node.verdict.score, player_name(node.player));
    }
    if (!node.is_whole) label += "\n...";
    return fmt::format(
        "  p{} [label=\"{}\", style=\"filled{}{}\", fillcolor=\"{}\"{}];\n", index, escaped(label),
        node.player == strategy.hero ? "" : ",rounded", node.is_whole ? "" : ",dashed",
        node.player == strategy.hero ? "#c6e0f5" : "#ffffff", is_over ? ", peripheries=2" : "");
}

}  // namespace

bool Explanation::is_whole() const { return std::ranges::all_of(nodes, &Node::is_whole); }

std::string Explanation::name_of(const Edge& edge) const {
    return is_sum ? fmt::format("{} in game {}", edge.name, edge.game + 1) : edge.name;
}

std::string Explanation::text() const { return Narrator(*this).run(); }

std::string Explanation::dot() const {
    const Explanation& strategy = *this;
    std::string text = fmt::format(
        "digraph strategy {{\n"
        "  graph [labelloc=t, fontname=\"Helvetica\", label=\"{}\\nBlue boxes and bold arrows are "
        "that player's{}\"];\n"
        "  node [shape=box, fontname=\"Helvetica\"];\n"
        "  edge [fontname=\"Helvetica\", fontsize=11];\n",
        headline(strategy), strategy.is_whole() ? "" : "; play goes on from dashed boxes");
    for (size_t index = 0; index < strategy.nodes.size(); ++index) {
        const Node& node = strategy.nodes[index];
        text += node_statement(strategy, index);
        for (size_t i = 0; i < node.edges.size(); ++i) {
            const Edge& edge = node.edges[i];
            const std::string to =
                edge.to ? fmt::format("p{}", *edge.to) : fmt::format("end{}_{}", index, i);
            if (!edge.to) {
                text += fmt::format("  {} [label=\"{}\", peripheries=2];\n", to,
                                    result_text(edge.result, node.player));
            }
            text += fmt::format("  p{} -> {} [label=\" {} \"{}];\n", index, to,
                                escaped(move_text(strategy, edge)),
                                node.player == strategy.hero ? ", penwidth=2.5" : "");
        }
    }
    return text + "}\n";
}

}  // namespace whowins
