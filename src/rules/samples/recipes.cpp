#include "rules/samples/recipes.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace whowins::rules::samples {
namespace {

using Edges = std::vector<std::pair<i64, i64>>;

// Vertices are counted from 0 here, and from `first_` in the inputs.
class Cook {
public:
    Cook(u64 recipe, u64 size, std::mt19937_64& noise, FunctionRef<Pick(const Shape&)> any)
        : recipe_(static_cast<u32>(recipe)),
          size_(static_cast<i64>(size)),
          noise_(noise),
          any_(any),
          first_(choose(3) > 0 ? 1 : 0) {}

    Pick input(const Shape& shape) {
        if (shape.kind == Shape::Kind::Number) {
            const u64 role = choose(3);
            if (role == 0) return any_(shape);
            return role == 1 && !std::exchange(has_size_, true) ? number(shape, size_)
                                                                : vertex(shape, below(size_));
        }
        if (shape.kind == Shape::Kind::Record) return any_(shape);
        const Shape& item = shape.inner[0];
        if (item.kind == Shape::Kind::Number) return row(item, length(), choose(kRowKinds));
        if (item.kind == Shape::Kind::Record) return edge_list(item);
        const u64 kind = choose(3);
        if (kind == 0 && item.type == kIntList) return edge_list(item);
        if (kind == 1 && item.inner[0].type == kInt) return neighbours(item.inner[0]);
        const i64 width = choose(2) == 0 ? size_ : 1 + below(size_);
        return listed(size_, [&](i64) { return row(item.inner[0], width, 0); });
    }

private:
    static constexpr u64 kRowKinds = 7;

    u64 choose(u64 ways) { return recipe_() / 8 % ways; }
    i64 below(i64 limit) { return static_cast<i64>(noise_() % limit); }

    Pick number(const Shape& shape, i64 wanted) {
        const std::optional<u64> rank =
            shape.type == kInt ? shape.numbers.rank_of(wanted) : std::nullopt;
        return rank ? Pick{*rank, {}} : any_(shape);
    }
    Pick vertex(const Shape& shape, i64 index) { return number(shape, first_ + index); }

    static Pick listed(i64 count, FunctionRef<Pick(i64)> make) {
        Pick list;
        for (i64 i = 0; i < count; ++i) list.items.push_back(make(i));
        return list;
    }

    i64 length() {
        return std::array{size_, size_, size_ - 1, 2 * size_, 1 + below(size_)}[choose(5)];
    }

    std::vector<i64> permutation(i64 count) {
        std::vector<i64> order(count);
        std::iota(order.begin(), order.end(), 0);
        for (i64 i = 1; i < count; ++i) std::swap(order[i], order[below(i + 1)]);
        return order;
    }

    // Any elements; a permutation; vertices; parents; even numbers; or no two alike in a row.
    Pick row(const Shape& item, i64 count, u64 kind) {
        const std::vector<i64> order = permutation(count);
        u64 before = ~u64{0};
        return listed(count, [&](i64 i) {
            Pick made = any_(item);
            if (item.kind != Shape::Kind::Number || kind < 2) return made;
            if (kind < 5)
                return vertex(item, kind == 2 ? order[i] : below(kind == 3 ? size_ : i + 1));
            if (kind == 5) return number(item, std::max<i64>(2, item.numbers.at(made.rank) & ~1));
            if (made.rank == before) made.rank = (before + 1) % item.numbers.size();
            before = made.rank;
            return made;
        });
    }

    // Paths and stars are among them. Each edge leads to the later vertex.
    Edges tree() {
        const i64 reach = 1 + below(size_);
        const bool is_bushy = below(4) == 0;
        Edges edges;
        for (i64 child = 1; child < size_; ++child) {
            const i64 offset = below(std::min(child, reach));
            edges.emplace_back(is_bushy ? offset : child - 1 - offset, child);
        }
        return edges;
    }

    // A tree; one with one edge more, or with many; a way out of each vertex; or ascending pairs.
    Edges graph() {
        const u64 kind = choose(6);
        Edges edges = kind < 4 ? tree() : Edges();
        std::set present(edges.begin(), edges.end());
        const i64 most = size_ * (size_ - 1) / 2;
        const i64 wanted = kind == 2 ? size_ : kind == 3 ? size_ + below(size_) : 0;
        while (std::ssize(edges) < std::min(wanted, most)) {
            const std::pair edge(below(size_), below(size_));
            if (edge.first < edge.second && present.insert(edge).second) edges.push_back(edge);
        }
        for (i64 from = 0; kind >= 4 && from < size_; ++from) {
            for (i64 count = kind == 4 ? 1 + below(2) : below(3) / 2; count > 0; --count)
                edges.emplace_back(from, kind == 4 ? below(size_) : below(2) - first_);
        }
        if (kind >= 4 || choose(3) == 0) return edges;
        const std::vector<i64> names = permutation(size_);
        Edges renamed;
        for (const i64 index : permutation(std::ssize(edges))) {
            auto& [u, v] =
                renamed.emplace_back(names[edges[index].first], names[edges[index].second]);
            if (below(2) == 0) std::swap(u, v);
        }
        return renamed;
    }

    Pick edge_list(const Shape& item) {
        const Edges edges = graph();
        const bool is_tuple = item.kind == Shape::Kind::Record;
        const i64 width = is_tuple ? std::ssize(item.inner) : std::max<i64>(2, item.least_length);
        return listed(std::ssize(edges), [&](i64 edge) {
            return listed(width, [&](i64 field) {
                const Shape& shape = item.of_item(field);
                if (field >= 2) return any_(shape);
                return vertex(shape, field == 0 ? edges[edge].first : edges[edge].second);
            });
        });
    }

    Pick neighbours(const Shape& item) {
        const bool is_directed = choose(2) == 0;
        Pick lists = listed(size_, [](i64) { return Pick(); });
        for (const auto& [u, v] : graph()) {
            if (v < 0 || v >= size_) continue;
            lists.items[u].items.push_back(vertex(item, v));
            if (!is_directed) lists.items[v].items.push_back(vertex(item, u));
        }
        return lists;
    }

    std::minstd_rand recipe_;
    i64 size_;
    std::mt19937_64& noise_;
    FunctionRef<Pick(const Shape&)> any_;
    i64 first_;
    bool has_size_ = false;
};

}  // namespace

Pick follow_recipe(const Shape& inputs, u64 recipe, u64 size, std::mt19937_64& noise,
                   FunctionRef<Pick(const Shape&)> any) {
    Cook cook(recipe, size, noise, any);
    Pick made;
    for (const Shape& input : inputs.inner) made.items.push_back(cook.input(input));
    return made;
}

}  // namespace whowins::rules::samples
