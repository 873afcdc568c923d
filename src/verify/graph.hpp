// The positions that a check has met, by their whole texts, and the moves between them.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "base/function_ref.hpp"

namespace whowins::verify {

class Graph {
public:
    // The node of this text, and whether it is new. Nodes are numbered from 0 as they come.
    std::pair<size_t, bool> add(std::string text);
    const std::string& text(size_t node) const { return *nodes_[node].text; }
    size_t size() const { return nodes_.size(); }

    // Edges are numbered from 0 as they come.
    void link(size_t from, size_t to);
    size_t first_edge(size_t node) const { return nodes_[node].first_edge; }
    std::span<const size_t> targets(size_t node) const {
        return {targets_.data() + nodes_[node].first_edge, nodes_[node].edges};
    }

    // Visits each node after all that it leads to. If a cycle prevents that, it stops and gives a
    // node on the cycle.
    std::optional<size_t> from_the_end(Meter& meter, FunctionRef<void(size_t)> visit) const;

private:
    struct Node {
        const std::string* text;
        size_t first_edge;
        size_t edges;
    };

    std::unordered_map<std::string, size_t> index_;
    Buffer<Node> nodes_;
    Buffer<size_t> targets_;
};

}  // namespace whowins::verify
