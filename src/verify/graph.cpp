#include "verify/graph.hpp"

#include <cassert>

namespace whowins::verify {

std::pair<size_t, bool> Graph::add(std::string text) {
    const auto [entry, is_new] = index_.try_emplace(std::move(text), size());
    if (is_new) nodes_.push_back({&entry->first, 0, 0});
    return {entry->second, is_new};
}

void Graph::link(size_t from, size_t to) {
    assert(nodes_[from].edges == 0 ||
           nodes_[from].first_edge + nodes_[from].edges == targets_.size());
    if (nodes_[from].edges++ == 0) nodes_[from].first_edge = targets_.size();
    targets_.push_back(to);
}

// Depth first, on a stack of its own. An edge to a node that is still on the stack closes a cycle.
std::optional<size_t> Graph::from_the_end(Meter& meter, FunctionRef<void(size_t)> visit) const {
    enum class Mark : u8 { New, OnStack, Done };
    std::vector<Mark> marks(size(), Mark::New);
    std::vector<std::pair<size_t, size_t>>
        stack;  // A node, and how many of its edges are followed.
    for (size_t root = 0; root < size(); ++root) {
        if (marks[root] == Mark::New) stack.emplace_back(root, 0);
        while (!stack.empty()) {
            meter.spend();
            const size_t node = stack.back().first;
            const size_t edge = stack.back().second++;
            marks[node] = Mark::OnStack;
            if (edge == nodes_[node].edges) {
                visit(node);
                marks[node] = Mark::Done;
                stack.pop_back();
                continue;
            }
            const size_t next = targets(node)[edge];
            if (marks[next] == Mark::OnStack) return next;
            if (marks[next] == Mark::New) stack.emplace_back(next, 0);
        }
    }
    return {};
}

}  // namespace whowins::verify
