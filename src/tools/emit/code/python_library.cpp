#include "tools/emit/code/library.hpp"

namespace whowins::tools::emit {

std::string_view python_helpers() {
    return R"code(
## WIN DRAW LOSS
WIN, DRAW, LOSS = 1, 0, -1  # Results, always for the player to move.
## give_up
def give_up(reason):
    print(reason, file=sys.stderr)
    sys.exit(3)
## not_negative
def not_negative(n):
    return n if n >= 0 else give_up("the rules raise an error: a number is negative")
## sized
def sized(items, size):
    return items if len(items) == size else give_up("the rules raise an error: a wrong length")
## read_words
# A last one marks the end, so that an error names it if the input is cut short.
def read_words():
    return iter([*map(bytes.decode, sys.stdin.buffer.read().split()), "the end of the input"])
## read_word
def read_word(words):
    word = next(words)
    return "" if word == '""' else word  # Two quotes stand for the empty word.
## read_up_to
def read_up_to(words, most):
    n = int(next(words))
    return n if 0 <= n <= most else give_up("a length or a bool of the input is out of range")
## read_end
def read_end(words):
    if len(list(words)) != 1:
        give_up("the input is cut short, or goes on after its last value")
## count_ones
def count_ones(n):
    return bin(n).count("1")
## is_prime
def is_prime(n):
    return n >= 2 and all(n % d for d in range(2, isqrt(n) + 1))
## divisors_of
def divisors_of(n):
    if n < 1:
        give_up("the rules raise an error: divisors of a number below 1")
    small = [d for d in range(1, isqrt(n) + 1) if n % d == 0]
    return tuple(small + [n // d for d in reversed(small) if d * d != n])
## divisors_between
def divisors_between(n, first, last):
    return tuple(d for d in divisors_of(n) if first <= d <= last)
## primes_up_to
# The sieve of Eratosthenes.
def primes_up_to(n):
    stays = [True] * (n + 1)
    for p in range(2, isqrt(max(n, 0)) + 1):
        stays[p * p::p] = [False] * (n // p - p + 1)
    return tuple(p for p in range(2, n + 1) if stays[p])
## digits_of
def digits_of(n):
    return tuple(map(int, str(+n)))
## xor_of
def xor_of(numbers):
    result = 0
    for number in numbers:
        result ^= number
    return result
## replaced
# Positions are made of tuples and strs, which can be keys but cannot be changed in place.
def replaced(items, i, item):
    i = range(len(items))[i]
    return items[:i] + (sized(item, 1) if isinstance(items, str) else (item,)) + items[i + 1:]
## bag_of
# A bag is a sorted tuple.
def bag_of(counter):
    return tuple(sorted(counter.elements()))
## either_of
def either_of(a, b):
    return (a - b) + (b - a)
## subsets_of
# The smaller ones come first.
def subsets_of(items, sizes, join):
    sizes = [size for size in sizes if 0 <= size <= len(items)]
    return (join(picked) for size in sizes for picked in combinations(items, size))
## bags_within
# They are all different, and the smaller ones come first.
def bags_within(bag, sizes):
    for size in sizes:
        if size == 0:
            yield ()
        for i in range(len(bag) - size + 1 if size > 0 else 0):
            if i == 0 or bag[i] != bag[i - 1]:
                yield from ((bag[i],) + rest for rest in bags_within(bag[i + 1:], [size - 1]))
## reachable
def reachable(starts, cells, touch):
    found = set(starts & cells)
    stack = list(found)
    while stack:
        cell = stack.pop()
        fresh = [other for other in cells - found if touch(cell, other)]
        found.update(fresh)
        stack += fresh
    return frozenset(found)
## components
def components(cells, touch):
    found = []
    while cells:
        found.append(reachable({min(cells)}, cells, lambda a, b: touch(a, b) or touch(b, a)))
        cells = cells - found[-1]
    return tuple(found)
## mex
# The least number from 0 on that is not among the values.
def mex(values):
    least = 0
    while least in values:
        least += 1
    return least
)code";
}

std::string_view python_solvers() {
    return R"code(
## Node
class Node:
    def __init__(self, moves):
        self.moves = moves  # Those not tried yet.
        self.result = DRAW
        self.open = 1  # Its moves that may not lose, and 1 until all of them have been tried.
        self.waiting = []  # Nodes, with the sign that turns its result into theirs.
@stuck         self.is_stuck = True
## outcome_of
# Searches depth first, on a stack of its own. Once a position is settled, it tells those that wait
# for it. One that is never settled is a draw: neither player can force a win from there.
def outcome_of(start, moves):
    root = Node(moves(*start))
    nodes, stack = {start: root}, [root]
    while stack and root.result == DRAW:
        node = stack[-1]
        move = next(node.moves, None) if node.result == DRAW else None
        news = []  # What one move of a position has turned out to be worth.
        if move is None:
@!stuck             news.append((node, LOSS))
@stuck             news.append((node, $Stuck if node.is_stuck else LOSS))
            stack.pop().moves = None
        else:
            node.open += 1
@stuck             node.is_stuck = False
            if isinstance(move, int):
                news.append((node, move))
            else:
@!again                 position, sign = move, -1
@again                 position, sign = move[0], 1 if move[1] else -1
                after = nodes.get(position)
                if after is None:
                    after = nodes[position] = Node(moves(*position))
                    stack.append(after)
                if after.result == DRAW:
                    after.waiting.append((node, sign))
                else:
                    news.append((node, sign * after.result))
        while news:
            told, worth = news.pop()
            told.open -= worth == LOSS
            if told.result == DRAW and (worth == WIN or told.open == 0):
                told.result = worth
                news += [(earlier, sign * worth) for earlier, sign in told.waiting]
                told.waiting = None
    return root.result
## in_any_part
# The moves of a whole game, from those of one part. A part with no move left is dropped.
def in_any_part(splits):
    splits_of = lru_cache(maxsize=None)(lambda *state: list(splits(*state)))

@!partizan     def moves(parts):
@partizan     def moves(parts, turn):
        for i, part in enumerate(parts):
@!partizan             for pieces in splits_of(*part):
@!partizan                 live = [piece for piece in pieces if splits_of(*piece)]
@!partizan                 yield (tuple(sorted([*parts[:i], *parts[i + 1:], *live], key=hash)),)
@partizan             for pieces in splits_of(*part, turn):
@partizan                 live = [piece for piece in pieces if splits_of(*piece, 0) or splits_of(*piece, 1)]
@partizan                 yield tuple(sorted([*parts[:i], *parts[i + 1:], *live], key=hash)), 1 - turn

    return moves
## memoized
# Works out a recursion with a memo, on a stack of its own. In place of calling itself, `value`
# yields a position, and is sent what that is worth.
def memoized(start, value):
    memo = {start: None}  # None while the position waits for others.
    stack, result = [(start, value(*start))], None
    while stack:
        position, call = stack[-1]
        try:
            needed = call.send(result)
        except StopIteration as stop:
            result = memo[position] = stop.value
            stack.pop()
            continue
        if needed not in memo:
            memo[needed] = None
            stack.append((needed, value(*needed)))
        elif memo[needed] is None:
            raise ValueError("play comes back to a position")
        result = memo[needed]
    return result
)code";
}

}  // namespace whowins::tools::emit
