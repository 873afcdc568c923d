// The helpers that the forms of Python programs rest on.
#include "tools/emit/code/library.hpp"

namespace whowins::tools::emit {

std::string_view python_solvers() {
    return R"code(
## mex
# The least number from 0 on that is not among the values.
def mex(values):
    least = 0
    while least in values:
        least += 1
    return least
## nim_add
# The value of two parts together. It is -1 if one of them has a move that wins at once.
def nim_add(a, b):
    return -1 if a < 0 or b < 0 else a ^ b
## SlidingMex
# A mex for one position after another, which keeps the values of each range of moves as it slides.
class SlidingMex:
    def __init__(self):
        self.ranges, self.used, self.added = {}, set(), []
        self.times = Counter()
        self.gaps, self.top = [], 0  # Below `top`, a number that occurs 0 times is in this heap.

    def count(self, value, by):
        self.times[value] += by
        if self.times[value] == 0 and 0 <= value < self.top:
            heappush(self.gaps, value)

    def add(self, value):
        self.added.append(value)
        self.count(value, 1)

    def slide(self, which, low, high, worth):
        first, values = self.ranges.get(which) or (low, deque())
        while values and first < low:
            self.count(values.popleft(), -1)
            first += 1
        while values and first + len(values) > high + 1:
            self.count(values.pop(), -1)
        for place in range(first - 1, low - 1, -1) if values else ():
            values.appendleft(worth(place))
            self.count(values[0], 1)
        for place in range(low + len(values), high + 1):
            values.append(worth(place))
            self.count(values[-1], 1)
        self.ranges[which] = low, values
        self.used.add(which)

    def least(self):
        for which in self.ranges.keys() - self.used:
            self.slide(which, 0, -1, None)
        while self.gaps and self.times[self.gaps[0]] > 0:
            heappop(self.gaps)
        while not self.gaps and self.times[self.top] > 0:
            self.top += 1
        found = self.gaps[0] if self.gaps else self.top
        while self.added:
            self.count(self.added.pop(), -1)
        self.used.clear()
        return found
## Window
# The greatest worth in a range, in O(1) on average while the range moves up (way 1) or down (-1).
class Window:
    def __init__(self, way, nothing=-inf):
        self.way, self.nothing = way, nothing
        self.tops, self.begin, self.end = deque(), inf, 0  # Places whose worth falls.

    def best(self, low, high, worth):
        if low > high:
            return self.nothing
        if self.way < 0:
            low, high = -high, -low
        if low < self.begin or high + 1 < self.end or low >= self.end:
            self.tops.clear()
            self.end = low
        for place in range(self.end, high + 1):
            value = worth(self.way * place)
            while self.tops and self.tops[-1][1] <= value:
                self.tops.pop()
            self.tops.append((place, value))
        self.begin, self.end = low, high + 1
        while self.tops[0][0] < low:
            self.tops.popleft()
        return self.tops[0][1]
## Forms
# Conway's values, in canonical form: a number, or else the sets of Left's and of Right's options.
class Forms:
    def options_of(self, g):
        if isinstance(g, tuple):
            return g
        step = Fraction(1, g.denominator) if g.denominator > 1 else 1
        return ({g - step} if g > 0 or step < 1 else set(), {g + step} if g < 0 or step < 1 else set())

    def at_most(self, a, b):
        return self.game_at_most(a, b) if isinstance(a, tuple) or isinstance(b, tuple) else a <= b

    @lru_cache(maxsize=None)
    def game_at_most(self, a, b):
        return not (any(self.at_most(b, left) for left in self.options_of(a)[0])
                    or any(self.at_most(right, a) for right in self.options_of(b)[1]))

    def is_worse(self, side, a, b):
        return self.at_most(b, a) if side else self.at_most(a, b)

    # Only the options that no other dominates are kept.
    def offer(self, options, side, g):
        if not any(self.is_worse(side, g, other) for other in options[side]):
            options[side] = {g, *(other for other in options[side] if not self.is_worse(side, other, g))}

    def add(self, a, b):
        return self.add_games(a, b) if isinstance(a, tuple) or isinstance(b, tuple) else a + b

    @lru_cache(maxsize=None)
    def add_games(self, a, b):
        options = [set(), set()]
        for moved, other in (a, b), (b, a):
            for side in (0, 1) if isinstance(moved, tuple) else ():
                for g in moved[side]:
                    self.offer(options, side, self.add(g, other))
        return self.made_of(options)

    def simplest(self, low, high):
        if low < 0:
            return 0 if high > 0 else -self.simplest(-high, -low)
        step = 1
        while (low // step + 1) * step >= high:
            step *= Fraction(1, 2)
        return (low // step + 1) * step

    # Reversible options are bypassed.
    def made_of(self, options):
        whole = frozenset(options[0]), frozenset(options[1])
        if not any(isinstance(g, tuple) for g in whole[0] | whole[1]):
            low, high = max(whole[0], default=-inf), min(whole[1], default=inf)
            if low < high:
                return self.simplest(low, high)
        for side in 0, 1:
            for g in whole[side]:
                for back in self.options_of(g)[1 - side]:
                    if self.is_worse(side, back, whole):
                        options[side].remove(g)
                        for onward in self.options_of(back)[side]:
                            self.offer(options, side, onward)
                        return self.made_of(options)
        return whole

    def wins(self, g, side):
        return not self.is_worse(side, g, 0)
## toggled
# Adds the vertex (by 1), or takes the latest one back (by -1). Whether that has changed the set.
def toggled(trail, were_new, vertex, by):
    if by > 0:
        were_new.append(vertex not in trail)
    is_new = were_new[-1] if by > 0 else were_new.pop()
    if is_new:
        trail ^= {vertex}
    return is_new
## best_walk
# Tries every walk, on a stack of its own. `visit` keeps the trail up with it. A step is the next
# position, the vertex that the trail gains, the points or else the result, and the sign that turns
# the value of the next position into the mover's, which is 0 if the game ends.
def best_walk(start, steps, visit):
    def opened(step):
        untried = []
        steps(untried, *step[0])
        return [step, untried, -inf if untried else $Stuck]

    stack = [opened((start, 0, 0, 0))]
    while True:
        (_, added, points, sign), untried, best = stack[-1]
        if untried and best != $Best:
            step = untried.pop()
            if step[3] == 0:
                stack[-1][2] = max(best, step[2])
            else:
                visit(step[1], 1)
                stack.append(opened(step))
            continue
        stack.pop()
        if not stack:
            return best
        visit(added, -1)
        stack[-1][2] = max(stack[-1][2], points + sign * best)
## InOrder
class InOrder(list):
    def change(self, x, by):
        place = bisect_left(self, x)
        self[place:place + (by < 0)] = [x] if by > 0 else []
## Placements
# The Grundy value of a game in which moves only rule each other out. A position is the set of the
# moves that are left, as bits, and its parts are the groups that have no bearing on each other.
class Placements:
    # `moves` visits the number of each legal move, and the position that it leaves.
    def __init__(self, start, moves):
        def listed(position):
            found = {}
            moves(found.__setitem__, *position)
            return found

        after = listed(start)
        bits = {number: 1 << i for i, number in enumerate(after)}
        self.spared = [sum(bits[number] for number in listed(position)) for position in after.values()]
        if any(spared >> i & 1 for i, spared in enumerate(self.spared)):
            give_up("the program assumes that no move can be made twice")
        self.linked = [~spared | sum(1 << j for j, other in enumerate(self.spared) if not other >> i & 1)
                       for i, spared in enumerate(self.spared)]
        self.known = {}
        sys.setrecursionlimit(sys.getrecursionlimit() + 2 * len(after))

    def value(self, left=None):
        total, left = 0, (1 << len(self.spared)) - 1 if left is None else left
        while left:
            part, fresh, members = 0, left & -left, []
            while fresh:
                members.append(fresh.bit_length() - 1)
                part |= 1 << members[-1]
                fresh = (fresh | self.linked[members[-1]] & left) & ~part
            if part not in self.known:
                self.known[part] = mex({self.value(part & self.spared[i]) for i in members})
            total, left = total ^ self.known[part], left ^ part
        return total
## Node
class Node:
    def __init__(self, moves):
        self.moves = moves  # Those not tried yet.
        self.result = DRAW
        self.open = 1  # Its moves that may not lose, and 1 until all of them have been tried.
        self.waiting = []  # Nodes, with the sign that turns its result into theirs.
@stuck         self.is_stuck = True
## Search
# Searches depth first, on a stack of its own. Once a position is settled, it tells those that wait
# for it. One that is never settled is a draw: neither player can force a win from there.
class Search:
    def __init__(self, moves):
        self.moves, self.nodes, self.stack = moves, {}, []

    def of(self, start):
        moves, nodes, stack = self.moves, self.nodes, self.stack
        if start not in nodes:
            nodes[start] = Node(moves(*start))
            stack.append(nodes[start])
        root = nodes[start]
        while stack and root.result == DRAW:
            node = stack[-1]
            move = next(node.moves, None) if node.result == DRAW else None
            news = []  # What one move of a position has turned out to be worth.
            if move is None:
@!stuck                 news.append((node, LOSS))
@stuck                 news.append((node, $Stuck if node.is_stuck else LOSS))
                stack.pop().moves = None
            else:
                node.open += 1
@stuck                 node.is_stuck = False
                if isinstance(move, int):
                    news.append((node, move))
                else:
@!again                     position, sign = move, -1
@again                     position, sign = move[0], 1 if move[1] else -1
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
## Memo
# Works out a recursion with a memo, on a stack of its own. In place of calling itself, `value`
# yields a position, and is sent what that is worth.
class Memo:
    def __init__(self, value):
        self.value, self.known = value, {}  # None while the position waits for others.

    def of(self, start):
        value, memo = self.value, self.known
        if start in memo:
            return memo[start]
        memo[start] = None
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
