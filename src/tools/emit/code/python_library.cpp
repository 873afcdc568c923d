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
# They are popped one by one. A last one marks the end, so that an error names it.
def read_words():
    return ["the end of the input", *map(bytes.decode, reversed(sys.stdin.buffer.read().split()))]
## read_word
def read_word(words):
    word = words.pop()
    return "" if word == '""' else word  # Two quotes stand for the empty word.
## read_bool
def read_bool(words):
    n = int(words.pop())
    return n == 1 if n in (0, 1) else give_up("a bool of the input is not 0 or 1")
## as_length
def as_length(n):
    return n if 0 <= n <= 1 << 28 else give_up("a length is out of range")
## to_the_end
def to_the_end(words):
    while len(words) > 1:
        yield
## frozen
def frozen(items):
    return tuple(frozen(item) if isinstance(item, list) else item for item in items)
## thawed
def thawed(items, depth):
    return [thawed(item, depth - 1) if depth > 1 else item for item in items]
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
## spread
def spread(starts, cells, neighbours):
    found = set(starts & cells)
    stack = list(found)
    while stack:
        fresh = {cell for cell in neighbours(stack.pop()) if cell in cells} - found
        found |= fresh
        stack += fresh
    return frozenset(found)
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
)code";
}

}  // namespace whowins::tools::emit
